package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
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
	var passedInRun func(old int) bool
	lostRun := false
	for child := range saved.children() {
		if !saved.forked(child) {
			m.callee(root, child)
			continue
		}
		passed := m.forkedBlock(root, child)
		if passed != nil {
			passedInRun = passed
		}
		lostRun = lostRun || passed == nil && !in.isStateHelper(child)
	}
	if step.State == "" {
		if passedInRun == nil {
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
	if !in.Same {
		m.skipPassedInExit(root, saved, passedInRun)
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

// skipPassedInExit keeps the steps that an edit has moved from enter or run to later in the state from running again.
// PassedInRun is nil if the state's run is over.
func (m *migrator) skipPassedInExit(root *core.Thread, saved *savedThread, passedInRun func(old int) bool) {
	in := m.scriptOf(saved)
	passed := func(old int) bool {
		if in.holdsInPart(saved.node(), "run", old) {
			return passedInRun == nil || passedInRun(old)
		}
		return in.holdsInPart(saved.node(), "enter", old)
	}
	exit := partOf(in.New, in.Forward[saved.node()], "exit")
	if exit != outline.None {
		m.skipPassed(root, in, exit+1, in.New.End(exit), len(in.Forward), passed, everywhere, nil)
	}
}

// holdsInPart reports whether an old place is in the enter, run or exit of an old state.
func (in *scriptMatch) holdsInPart(state int, kind string, old int) bool {
	part := partOf(in.Old, state, kind)
	return part != outline.None && in.Old.Holds(part, old)
}

func partOf(tree *outline.Tree, state int, kind string) int {
	if state == outline.None || tree.Kind(state) != "state" {
		return outline.None
	}
	for child := range tree.Children(state) {
		if tree.Kind(child) == kind {
			return child
		}
	}
	return outline.None
}
