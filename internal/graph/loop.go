package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// arrival is a wire back into a node that is still firing.
type arrival struct {
	at    *input
	run   int32
	depth int32
}

// findLoops marks the nodes that an event may reach while they fire: those on a loop of wires, and for simplicity those
// behind one. Whoever holds the graph may wire any of its outputs to any of its inputs.
// It returns the others, each before those that it fires.
func (g *graph) findLoops() (free []*node) {
	holder := &node{}
	leads, sources := map[*node][]*node{}, map[*node]int{}
	link := func(from, to *node) {
		leads[from], to.looped = append(leads[from], to), true
		sources[to]++
	}
	for _, w := range g.wires {
		link(w.from, w.to.node)
	}
	for _, n := range g.nodes.List {
		switch n.spec.Is.(type) {
		case flow.InputNode:
			link(holder, n)
		case flow.OutputNode:
			link(n, holder)
		}
	}
	free = slices.DeleteFunc(append(slices.Clone(g.nodes.List), holder), func(n *node) bool { return n.looped })
	for i := 0; i < len(free); i++ {
		for _, to := range leads[free[i]] {
			if sources[to]--; sources[to] == 0 {
				free, to.looped = append(free, to), false
			}
		}
	}
	return free
}

// reachInTurn is reach, and fire, for a node on a loop. If that is firing, the event waits until it has finished.
func (in *input) reachInTurn(e *engine, root *thread) {
	n := in.node
	if n.firing != 0 && (n.firing == root.Run || slices.Contains(n.nested, root.Run)) {
		n.postponed = append(n.postponed, arrival{in, root.Run, e.Cause.Depth})
		return
	}
	n.open(root)
	in.reach(e, root).fire(e, root)
	n.close(e, root)
}

// fireFrom fires the wires of one of a node's outputs when no wire has led to the node.
func (n *node) fireFrom(e *engine, root *thread, first *wire) {
	if !n.looped {
		first.fire(e, root)
		return
	}
	n.open(root)
	first.fire(e, root)
	n.close(e, root)
}

func (n *node) open(root *thread) {
	if n.firing != 0 {
		n.nested = append(n.nested, n.firing)
	}
	n.firing = root.Run
}

// close ends a node's firing, after it has taken what came back to it meanwhile.
func (n *node) close(e *engine, root *thread) {
	depth := e.Cause.Depth
	for i := 0; i < len(n.postponed); {
		next := n.postponed[i]
		if next.at.node != n || next.run != root.Run {
			i++
			continue
		}
		if i == 0 && len(n.postponed) > 1 {
			n.postponed = n.postponed[1:]
		} else {
			n.postponed = slices.Delete(n.postponed, i, i+1)
		}
		if e.Cause.Depth = next.depth; !root.CancelPending() {
			e.Moment++
			next.at.reach(e, root).fire(e, root)
		}
	}
	e.Cause.Depth, n.firing = depth, 0
	if last := len(n.nested) - 1; last >= 0 {
		n.firing, n.nested = n.nested[last], n.nested[:last]
	}
}
