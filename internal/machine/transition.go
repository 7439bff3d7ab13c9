package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// begin starts a run of the machine with this transition.
func (x *transition) begin(e *engine, t *thread) flow.Status {
	x.machine.listen(e, t)
	return x.follow(e, t, e.Cause.Depth, false)
}

// holds evaluates a guard. One that goes wrong is reported, and does not hold.
func holds(e *engine, t *thread, guard *expr.Condition, place *core.Place) bool {
	if guard.Holds(e) {
		return true
	}
	e.ReportFault(t, place)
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
	if !e.ExtendCause(x.from.step.Place) {
		return false
	}
	if event != nil {
		e.Note(core.NoteHear, t, x.place, event)
		e.SetHeardEvent(t, event)
	}
	e.Note(core.NoteTransition, t, x.place, event)
	return true
}

// take makes a transition, unless it is nil, and those that follow from it at once.
func (x *transition) take(e *engine, t *thread, event *core.Event) flow.Status {
	if depth := e.Cause.Depth; x != nil && x.commit(e, t, event) {
		return x.follow(e, t, depth, false)
	}
	return flow.Waiting
}

// joined goes on after a `do` that waited, however it ended: there is no state to stay in.
func (x *transition) joined(e *engine, t *thread, _ *core.Block, status flow.Status) flow.Status {
	succeeded(e, t, status)
	return x.follow(e, t, e.Cause.Depth, true)
}

// follow moves from state to state until the machine waits or ends. Depth is that of the machine's wake-up, and
// midway tells that the first transition has only its target left.
func (x *transition) follow(e *engine, t *thread, depth int32, midway bool) flow.Status {
	status := flow.Waiting
	for ; x != nil; midway = false {
		if !midway && x.from != nil {
			x.from.leave(e, t, x.cause)
		}
		if !midway && x.do != nil && x.waits(e, t) {
			break
		}
		s := x.sure
		if s == nil || t.CancelPending() {
			if s, status = x.target(e, t); s == nil {
				break
			}
		}
		x = s.open(e, t, depth)
	}
	e.Cause.Depth = depth
	return status
}

// waits starts the transition's `do`, and reports whether that is not over yet.
func (x *transition) waits(e *engine, t *thread) bool {
	e.MoveTo(t, x.step)
	status := e.Fork(t, x.do)
	succeeded(e, t, status)
	return status == flow.Waiting
}

// target returns the state to enter or, if there is none, the status of the machine.
func (x *transition) target(e *engine, t *thread) (*state, flow.Status) {
	for _, to := range x.targets {
		taken := to.guard == nil || holds(e, t, to.guard, x.place)
		switch {
		case t.CancelPending():
			// The state has been left, so stopping must not leave it again.
			e.MoveTo(t, x.machine.start.step)
			return nil, flow.Waiting
		case taken && to.state != nil:
			return to.state, flow.Waiting
		case taken:
			abandonMail(e, t)
			return nil, flow.Done
		}
	}
	e.Faultf(flow.CodeBadValue, "none of its targets holds, so the machine has no state to go to; end the list with one that has no when")
	e.ReportFault(t, x.place)
	abandonMail(e, t)
	return nil, flow.Failed
}
