package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// recover is the machine's core.Script.Recover.
func (m *Machine) recover(e *engine, root *thread, to *core.Place) flow.Status {
	active := m.states.Find(e.StepOf(root).State)
	if active != nil {
		return active.catchUp(e, root)
	}
	if e.StepOf(root) == m.start.step {
		e.Unlisten(root)
		m.listen(e, root)
	}
	if x := m.transitions[to]; x != nil {
		return follow(e, root, &x.afterDo, e.Cause.Depth)
	}
	state, status := m.stateAt(e, root, to)
	if state == nil {
		return status
	}
	withoutEnter := *state
	withoutEnter.Enter = core.StateAction{Run: m.states.Find(state.Step.State).adopt}
	return follow(e, root, &core.Transition{To: &withoutEnter, Route: m.start.chooseTarget}, e.Cause.Depth)
}

// stateAt returns the state at a place or, if that is nil or no state, the one that the machine starts in.
func (m *Machine) stateAt(e *engine, root *thread, place *core.Place) (*core.MachineState, flow.Status) {
	if place == nil || m.states.Find(place.Name) == nil {
		return m.start.chooseTarget(e, root)
	}
	return &m.states.Find(place.Name).MachineState, flow.Waiting
}

// adopt is runEnter without the enter steps.
func (s *state) adopt(_ core.Call, e *engine) flow.Status {
	if s.class != nil {
		s.class.enter(e, e.Current)
	}
	if s.journal != nil {
		s.journal.enter(e, e.Current)
	}
	return flow.Done
}

// catchUp takes an active state whose submachine an edit has replaced, or whose run it has removed.
func (s *state) catchUp(e *engine, t *thread) flow.Status {
	finished := s.sub == nil && s.class == nil
	if s.sub != nil && s.subThread(e, t) == nil {
		finished = succeeded(e, t, s.startSub(e, t))
	}
	if !finished || s.run != nil {
		return flow.Waiting
	}
	return choose(e, t, s.done...).take(e, t, nil)
}

// startTimer starts the clock of the state's `after`, if it has one.
func (s *state) startTimer(e *engine, t *thread) flow.Status {
	if s.after == nil || t.CancelPending() {
		return flow.Waiting
	}
	if seconds := s.time(e); !e.ReportFault(t, s.after.place) {
		e.Sleep(t, e.Program.Ticks(seconds))
	}
	return flow.Waiting
}
