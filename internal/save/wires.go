package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// wiresOf returns the wires of a graph or the transitions of a machine, and none for another kind of script.
func wiresOf(script *core.Script, refs map[*core.Place]int) (wires []Wire) {
	for _, arrow := range script.Arrows {
		if arrow.Data || refs[arrow.From] == 0 || refs[arrow.To] == 0 {
			continue
		}
		if script.Kind == flow.KindGraph || arrow.From.Kind == "state" || arrow.From.Kind == "start" {
			wires = append(wires, Wire{refs[arrow.From], refs[arrow.To]})
			continue
		}
		// A transition of the whole machine leads from each of its states.
		for _, state := range script.Place.Children {
			if state.Kind == "state" {
				wires = append(wires, Wire{refs[state], refs[arrow.To]})
			}
		}
	}
	return wires
}

// wiring has, for each node of a graph or state of a machine, those at the other ends of its wires in one direction.
type wiring map[int][]int

func downstream(wires []Wire) wiring {
	next := wiring{}
	for _, wire := range wires {
		next[wire.From-1] = append(next[wire.From-1], wire.To-1)
	}
	return next
}

func upstream(wires []Wire) wiring {
	previous := wiring{}
	for _, wire := range wires {
		previous[wire.To-1] = append(previous[wire.To-1], wire.From-1)
	}
	return previous
}

// from returns the nodes that one or more wires lead to from a node.
func (w wiring) from(node int) map[int]bool { return w.avoiding(node, nil) }

// avoiding is from without the ways that lead to some nodes or through them.
func (w wiring) avoiding(node int, avoided map[int]bool) map[int]bool {
	reached := map[int]bool{}
	for due := []int{node}; len(due) > 0; due = due[1:] {
		for _, next := range w[due[0]] {
			if !reached[next] && !avoided[next] {
				reached[next], due = true, append(due, next)
			}
		}
	}
	return reached
}

// isEditedOrRewired reports whether the places or the wires of a script differ from the saved ones. A save of format 1
// has no wires.
func (in *scriptMatch) isEditedOrRewired() bool {
	return !in.Same || len(in.saved.Wires) > 0 && !slices.Equal(in.saved.Wires, in.wires)
}

// surroundings are the nodes of a graph that come before one in the saved graph, and after it in the edited one.
type surroundings struct{ before, after map[int]bool }

// nodesBefore returns the nodes that wires lead from to a node. One on a loop with it counts as after it only.
func nodesBefore(wires []Wire, node int) map[int]bool {
	before := upstream(wires).from(node)
	for later := range downstream(wires).from(node) {
		delete(before, later)
	}
	return before
}

// surroundingsOf takes an old node that has a partner.
func (in *scriptMatch) surroundingsOf(node int) surroundings {
	around, known := in.surroundings[node]
	if known {
		return around
	}
	around = surroundings{nodesBefore(in.saved.Wires, node), downstream(in.wires).from(in.Forward[node])}
	delete(around.after, in.Forward[node])
	in.surroundings[node] = around
	return around
}

// skipPassedDownstream keeps the steps that an edit has moved or wired to after a node that waits from running again.
// Passed tells the old places that had had their turn.
func (m *migrator) skipPassedDownstream(root *core.Thread, in *scriptMatch, node int, passed func(old int) bool) {
	around := in.surroundingsOf(node)
	for later := range in.New.Children(0) {
		if around.after[later] {
			m.skipPassed(root, in, later+1, in.New.End(later), len(in.Forward), passed, everywhere, nil)
		}
	}
}

// topPlace returns the state, node or track that is or holds a place.
func topPlace(tree *outline.Tree, place int) int {
	for tree.Parent(place) > 0 {
		place = tree.Parent(place)
	}
	return place
}
