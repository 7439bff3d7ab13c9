package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

func (m *Machine) begin(e *engine, t *thread) flow.Status {
	m.listen(e, t)
	if !m.start.depart(e, t) {
		return flow.Waiting
	}
	return m.start.arrive(e, t)
}

// holds evaluates a guard. One that goes wrong is reported, and does not hold.
func holds(e *engine, t *thread, guard *expr.Condition, place *core.Place) bool {
	if guard.Holds(e) {
		return true
	}
	e.Blame(t, place)
	return false
}

// choose returns the first transition whose guard holds, or nil.
func choose(e *engine, t *thread, transitions ...*transition) *transition {
	for _, x := range transitions {
		if x.guard == nil || holds(e, t, x.guard, x.place) {
			return x
		}
		x.guard.Mention(e, t)
	}
	return nil
}

// commit counts a transition, for an event or for nil, and reports false if the event limit cuts it.
func (x *transition) commit(e *engine, t *thread, event *core.Event) bool {
	if !e.Deepen(x.from.step.Place) {
		return false
	}
	if event != nil {
		e.Note(core.NoteHear, t, x.place, event)
		e.SetEvent(t, event.ID)
	}
	e.Note(core.NoteTransition, t, x.place, event)
	return true
}

// take makes a transition, unless it is nil, and those that follow from it at once.
func (x *transition) take(e *engine, t *thread, event *core.Event) flow.Status {
	depth, status := e.Cause.Depth, flow.Waiting
	if x != nil && x.commit(e, t, event) && x.depart(e, t) {
		status = x.arrive(e, t)
	}
	e.Cause.Depth = depth
	return status
}

// depart leaves the state and starts the `do`. It reports whether that is over, and the machine goes on.
func (x *transition) depart(e *engine, t *thread) bool {
	if x.from != nil {
		x.from.leave(e, t, x.cause)
	}
	if x.do == nil {
		return true
	}
	e.Park(t, x.step)
	status := e.Fork(t, x.do)
	if status == flow.Failed {
		e.Unclaimed(t)
	}
	return status != flow.Waiting
}

// joined goes on after a `do` that waited, however it ended: there is no state to stay in.
func (x *transition) joined(e *engine, t *thread, _ *core.Block, status flow.Status) flow.Status {
	if status == flow.Failed {
		e.Unclaimed(t)
	}
	return x.arrive(e, t)
}

// arrive enters the transition's target, and moves on from state to state until the machine waits or ends.
func (x *transition) arrive(e *engine, t *thread) flow.Status {
	s, status := x.target(e, t)
	if s == nil {
		return status
	}
	return s.settle(e, t)
}

func (s *state) settle(e *engine, t *thread) flow.Status {
	depth, trace, status := e.Cause.Depth, e.Cause.Trace, flow.Waiting
	for s != nil {
		x := s.open(e, t, depth)
		if x == nil || !x.depart(e, t) {
			break
		}
		s, status = x.target(e, t)
	}
	e.Cause.Depth, e.Cause.Trace = depth, trace
	return status
}

// target returns the state to enter or, if there is none, the status of the machine.
func (x *transition) target(e *engine, t *thread) (*state, flow.Status) {
	for _, to := range x.targets {
		taken := to.guard == nil || holds(e, t, to.guard, x.place)
		switch {
		case t.Doomed():
			// The state has been left, so stopping must not leave it again.
			e.Park(t, x.machine.start.step)
			return nil, flow.Waiting
		case taken && to.state != nil:
			return to.state, flow.Waiting
		case taken:
			abandonMail(e, t)
			return nil, flow.Done
		}
	}
	e.Faultf(flow.CodeBadValue, "none of its targets holds, so the machine has no state to go to; end the list with one that has no when")
	e.Blame(t, x.place)
	abandonMail(e, t)
	return nil, flow.Failed
}
