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
	followed := make([]int, len(d.Nodes)) // how many of each node's arrows
	// A browser's stack is too small for recursion along a long chain.
	visit := func(first int) {
		finished[first] = -1
		for path := []int{first}; len(path) > 0; {
			node := path[len(path)-1]
			if followed[node] == len(next[node]) {
				order, path = append(order, node), path[:len(path)-1]
				finished[node] = len(order)
				continue
			}
			to := next[node][followed[node]]
			followed[node]++
			if finished[to] == 0 {
				finished[to], path = -1, append(path, to)
			}
		}
	}
	for _, sources := range []bool{true, false} {
		for node := range d.Nodes {
			if entered[node] != sources && finished[node] == 0 {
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
