package save

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// forkedBlock builds the threads of a state's run, a transition's do, a graph's node or a sequence's key, and reports
// whether it did. It does not if the block is gone, or is none of those.
func (m *migrator) forkedBlock(parent *core.Thread, saved *savedThread) bool {
	in := m.scriptOf(saved)
	scope := blockOf(in.Old, saved.node())
	block := ownBlock(in.place(scope))
	if block == nil || !mayFork(m.StepOf(parent), block) {
		if !in.isStateHelper(saved) {
			m.warnOfStep(saved, "it is cancelled")
		}
		m.discard(saved)
		return false
	}
	if block.Entry.Place == block.Place && block.Entry.Part != core.PartEmpty {
		m.helperThread(parent, saved, block)
		return false
	}
	passed := m.activation(m.NewThread(parent.Run, parent, block), saved, block, scope)
	if in.script.Kind == flow.KindGraph && in.isEditedOrRewired() {
		m.skipPassedDownstream(parent, in, scope, passed)
	}
	return true
}

// isStateHelper reports whether a thread only serves a state: it updates its class, or watches its conditions.
func (in *scriptMatch) isStateHelper(t *savedThread) bool {
	return t.node() > 0 && in.Old.Kind(in.Old.Parent(t.node())) == "state"
}

// blockOf returns the nearest place at or above one that isOwnBlock, or else the script's own.
func blockOf(tree *outline.Tree, place int) int {
	for place > 0 && !isOwnBlock(tree, place) {
		place = tree.Parent(place)
	}
	return place
}

// isOwnBlock reports whether a place has a block that a machine, a graph or a sequence runs by itself.
func isOwnBlock(tree *outline.Tree, place int) bool {
	switch tree.Kind(tree.Parent(place)) {
	case "state", "start", "graph":
		return true
	}
	parent := tree.Parent(place)
	inTransition := parent > 0 && tree.Kind(0) == "machine" && tree.Kind(place) == "do" &&
		(tree.Parent(parent) == 0 || tree.Kind(tree.Parent(parent)) == "state" && tree.Kind(parent) != "run")
	return inTransition || tree.Kind(0) == "sequence" && tree.Kind(place) == outline.Key
}

// ownBlock returns the block that belongs to a place, which may be nil, or nil if there is none.
func ownBlock(place *core.Place) *core.Block {
	if place == nil {
		return nil
	}
	for inner := range place.All {
		for _, step := range inner.Steps {
			if step.Block.Place == place && step.Block != place.Script.Body {
				return step.Block
			}
		}
	}
	return nil
}

// mayFork reports whether a thread at a step can go on when a block that runs below it ends.
func mayFork(step *core.Step, block *core.Block) bool {
	if step.Place.Script.Kind == flow.KindGraph {
		return block.Ending != nil || block.Entry.Callee != nil
	}
	return !block.Shielded && block.Place.Within(step.Place)
}

// helperThread builds a thread that runs no step of the designer's: it serves a state, or waits for a subgraph or a
// sub-sequence.
func (m *migrator) helperThread(parent *core.Thread, saved *savedThread, block *core.Block) {
	step := m.scriptOf(saved).step(saved.StepRef)
	if step == block.Entry && !m.lostCallee(saved, step) {
		t := m.NewThread(parent.Run, parent, block)
		m.resume(t, saved, step)
		m.callees(t, saved)
		return
	}
	m.discard(saved)
	if block.Place.Kind == outline.GraphNode {
		m.toBegin = append(m.toBegin, m.NewThread(parent.Run, parent, block))
	}
}
