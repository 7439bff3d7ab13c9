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
	if !in.Same {
		m.skipPassedElsewhere(root, saved, passedInRun)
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

// skipPassedElsewhere keeps the steps that an edit has moved out of what the machine has just done from running again:
// in the state's exit, in a transition or in another state. PassedInBlock is for the state's run or the transition's do,
// and is nil if that is over.
func (m *migrator) skipPassedElsewhere(root *core.Thread, saved *savedThread, passedInBlock func(old int) bool) {
	in := m.scriptOf(saved)
	was, is := saved.node(), in.Forward[saved.node()]
	passed := func(old int) bool {
		switch {
		case !in.Old.Holds(was, old):
			return false
		case in.Old.Kind(was) != "state" || holdsInPart(in.Old, was, "run", old):
			return passedInBlock == nil || passedInBlock(old)
		}
		return holdsInPart(in.Old, was, "enter", old)
	}
	isElsewhere := func(node int) bool {
		if in.New.Kind(is) != "state" {
			return !in.New.Holds(is, node)
		}
		return !holdsInPart(in.New, is, "enter", node) && !holdsInPart(in.New, is, "run", node)
	}
	m.skipPassed(root, in, 1, len(in.Backward), in.Old.End(was), passed, isElsewhere, nil)
}

// holdsInPart reports whether a place is in the enter, run or exit of a state.
func holdsInPart(tree *outline.Tree, state int, kind string, place int) bool {
	part := partOf(tree, state, kind)
	return part != outline.None && tree.Holds(part, place)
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
