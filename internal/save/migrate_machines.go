package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// machineRoot builds the root of a machine, which stands at a state or at a transition whose `do` waits.
func (m *migrator) machineRoot(root *core.Thread, saved *savedThread) {
	in := m.scriptOf(saved)
	place := in.place(saved.node())
	if place == nil || len(place.Steps) == 0 || place.Steps[0].Block != in.script.Body {
		m.displacedMachine(root, saved, place)
		return
	}
	step := place.Steps[0]
	m.resume(root, saved, step)
	m.restoreSkips(root, saved)
	if saved.Idle {
		return
	}
	hasRun, lostRun := false, false
	for child := range saved.children() {
		if !saved.forked(child) {
			m.callee(root, child)
			continue
		}
		built := m.forkedBlock(root, child)
		hasRun, lostRun = hasRun || built, lostRun || !built && !in.isStateHelper(child)
	}
	if in.isEditedOrRewired() {
		m.skipPassedElsewhere(root, saved)
	}
	if step.State == "" {
		if !hasRun {
			m.recoverMachine(root, place)
		}
		return
	}
	if step.Part != saved.Part {
		m.adoptClass(root, step)
	}
	if lostRun || m.lostCallee(saved, step) {
		m.recoverMachine(root, place)
	}
}

// displacedMachine takes a machine whose state or transition is gone, or whose transition has lost its `do`.
func (m *migrator) displacedMachine(root *core.Thread, saved *savedThread, transition *core.Place) {
	in, to := m.scriptOf(saved), transition
	if from := in.Old.Parent(saved.node()); to == nil && from > 0 {
		to = in.place(from)
	}
	switch {
	case transition != nil:
	case to != nil:
		m.warnOfStep(saved, "it goes back to "+to.Name+", without running enter")
	default:
		m.warnOfStep(saved, "it goes to its start, without running enter")
	}
	m.restoreSkips(root, saved)
	// The machine begins another round, in which only the steps of what is gone have had their turn.
	passed := func(old int) bool { return in.Old.Holds(saved.node(), old) && m.progressOf(saved).passed(old) }
	m.skipPassed(root, in, 1, len(in.Backward), len(in.Forward), passed, everywhere, nil)
	m.discard(saved)
	m.keepEvents(root, saved)
	m.SetEvent(root, m.event(saved.Event))
	m.recoverMachine(root, to)
}

func (m *migrator) recoverMachine(root *core.Thread, to *core.Place) {
	m.recoveries = append(m.recoveries, recovery{m.RunOf(root).ID, to})
}

// adoptClass has the game take up a class that an edit has given to the active state.
func (m *migrator) adoptClass(root *core.Thread, state *core.Step) {
	if state.Call == nil {
		return
	}
	if root.Flags&core.FlagCalling == 0 {
		m.OpenCall(root)
	}
	for _, place := range state.Place.Children {
		if place.Kind != "class" {
			continue
		}
		updates := ownBlock(place)
		if !slices.ContainsFunc(slices.Collect(m.Children(root)), func(t *core.Thread) bool { return t.Step == updates.Entry.Index }) {
			m.toBegin = append(m.toBegin, m.NewThread(root.Run, root, updates))
		}
	}
}

// skipPassedElsewhere keeps the steps that an edit has moved out of what the machine has done in this round from running
// again: in the state's exit, in a transition or in another state.
func (m *migrator) skipPassedElsewhere(root *core.Thread, saved *savedThread) {
	in := m.scriptOf(saved)
	was, is := topPlace(in.Old, saved.node()), in.Forward[saved.node()]
	active := topPlace(in.New, is)
	isElsewhere := func(node int) bool {
		old, state := in.Backward[node], topPlace(in.New, node)
		switch from := topPlace(in.Old, old); {
		case state == active && is != active: // the machine is on its way out of that state
			return !in.New.Holds(is, node) && in.Old.Holds(saved.node(), old)
		case state == active:
			kind := in.New.Kind(blockOf(in.New, node))
			return kind != "enter" && kind != "run"
		case from == was:
			return true
		case in.Forward[from] == state && in.rounds.at(in.outline, in.wires, active).leadHere[state]:
			return false // a new way back to a state is meant to run that state's own steps again
		}
		return in.comesInRound(is, node)
	}
	m.skipPassed(root, in, 1, len(in.Backward), len(in.Forward), m.progressOf(saved).passed, isElsewhere, nil)
}
