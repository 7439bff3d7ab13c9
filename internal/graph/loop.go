package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// arrival is an event that has come back to a node that is still firing, and waits its turn.
type arrival struct {
	at    *input
	run   int32
	depth int32
}

// findLoops marks the nodes that an event may reach again while they fire: those on a loop of wires, and for simplicity
// those after one. An outer graph may wire any output pin to any input pin, which counts as a loop too. It returns the
// other nodes, each before those that it fires.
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
			sources[to]--
			if sources[to] == 0 {
				free, to.looped = append(free, to), false
			}
		}
	}
	return free
}

// receiveOnLoop gives an event to a node on a loop, and fires what follows. If the node is still firing, the event
// waits until it has finished.
func (in *input) receiveOnLoop(e *engine, root *thread) {
	n := in.node
	if n.firing != 0 && (n.firing == root.Run || slices.Contains(n.nested, root.Run)) {
		n.postponed = append(n.postponed, arrival{in, root.Run, e.Cause.Depth})
		return
	}
	n.beginFiring(root)
	in.receive(e, root).fire(e, root)
	n.endFiring(e, root)
}

// fireFrom fires the wires of one of a node's outputs, where no wire has led to the node: from an emitter, or after a
// wait.
func (n *node) fireFrom(e *engine, root *thread, first *wire) {
	if !n.looped {
		first.fire(e, root)
		return
	}
	n.beginFiring(root)
	first.fire(e, root)
	n.endFiring(e, root)
}

// beginFiring notes that a node on a loop is firing in a run.
func (n *node) beginFiring(root *thread) {
	if n.firing != 0 {
		n.nested = append(n.nested, n.firing)
	}
	n.firing = root.Run
}

// endFiring ends a node's firing, after it has handled the events that came back to it meanwhile.
func (n *node) endFiring(e *engine, root *thread) {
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
		e.Cause.Depth = next.depth
		if !root.CancelPending() {
			e.Moment++
			next.at.receive(e, root).fire(e, root)
		}
	}
	e.Cause.Depth, n.firing = depth, 0
	if last := len(n.nested) - 1; last >= 0 {
		n.firing, n.nested = n.nested[last], n.nested[:last]
	}
}
