package diagram

import (
	"cmp"
	"slices"
)

// rankNodes gives each node a rank after those that lead to it, leaving out the arrows that close cycles.
func rankNodes(d *Diagram) []int {
	next, entered := make([][]int, len(d.Nodes)), make([]bool, len(d.Nodes))
	for _, edge := range d.Edges {
		next[edge.From], entered[edge.To] = append(next[edge.From], edge.To), true
	}
	finished, order := make([]int, len(d.Nodes)), []int(nil)
	var visit func(node int)
	visit = func(node int) {
		if finished[node] != 0 {
			return
		}
		finished[node] = -1
		for _, to := range next[node] {
			visit(to)
		}
		order = append(order, node)
		finished[node] = len(order)
	}
	for _, sources := range []bool{true, false} {
		for node := range d.Nodes {
			if entered[node] != sources {
				visit(node)
			}
		}
	}
	ranks := make([]int, len(d.Nodes))
	for _, node := range slices.Backward(order) {
		for _, to := range next[node] {
			if finished[to] < finished[node] {
				ranks[to] = max(ranks[to], ranks[node]+1)
			}
		}
	}
	// A node that nothing leads to moves up to the first that it leads to.
	for node, targets := range next {
		if !entered[node] && len(targets) > 0 {
			ranks[node] = ranks[slices.MinFunc(targets, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })] - 1
		}
	}
	return ranks
}
