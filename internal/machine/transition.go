package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// begin starts a run of the machine with this transition.
func (x *transition) begin(e *engine, t *thread) flow.Status {
	x.machine.listen(e, t)
	if x.machine.quest != nil {
		x.machine.quest.begin(e, t)
	}
	return follow(e, t, &x.Transition, e.Cause.Depth)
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

// commit decides on a transition: it counts it against the event limit, and makes `event` mean the event that set it
// off, if one did. It returns what the engine is to take, which is nil if x is, or if the limit cuts it.
func (x *transition) commit(e *engine, t *thread, event *core.Event) *core.Transition {
	if x == nil || !e.ExtendCause(x.from.step.Place) {
		return nil
	}
	if event != nil {
		e.Note(core.NoteHear, t, x.place, event)
		e.SetHeardEvent(t, event)
	}
	e.Note(core.NoteTransition, t, x.place, event)
	return &x.Transition
}

// take commits a transition, which may be nil, and has the engine take it.
func (x *transition) take(e *engine, t *thread, event *core.Event) flow.Status {
	depth := e.Cause.Depth
	return follow(e, t, x.commit(e, t, event), depth)
}

// follow has the engine take a transition, unless that is nil, and then puts the cause back at the depth of the wake-up.
func follow(e *engine, t *thread, x *core.Transition, depth int32) flow.Status {
	if x == nil {
		return flow.Waiting
	}
	status := e.TakeTransition(t, x, depth)
	e.Cause.Depth = depth
	return status
}

// joined is called when a `do` that has waited ends. The machine goes on even if it has failed, since there is no state
// to stay in.
func (x *transition) joined(e *engine, t *thread, _ *core.Block, status flow.Status) flow.Status {
	succeeded(e, t, status)
	return follow(e, t, &x.afterDo, e.Cause.Depth)
}

// route is the transition's core.Transition.Route: it runs the `do` and then, unless that waits, chooses a target.
func (x *transition) route(e *engine, t *thread) (*core.MachineState, flow.Status) {
	if x.do != nil {
		e.MoveTo(t, x.step)
		status := e.Fork(t, x.do)
		if status == flow.Waiting {
			return nil, flow.Waiting
		}
		succeeded(e, t, status)
	}
	return x.chooseTarget(e, t)
}

// chooseTarget returns the state to enter or, if there is none, the status with which the machine ends.
func (x *transition) chooseTarget(e *engine, t *thread) (*core.MachineState, flow.Status) {
	to := x.firstTarget(e, t)
	if t.CancelPending() {
		// The state has been left, so stopping the machine must not leave it again.
		e.MoveTo(t, x.machine.start.step)
		return nil, flow.Waiting
	}
	if to != nil && to.state != nil {
		return &to.state.MachineState, flow.Waiting
	}
	status := flow.Done
	if to == nil {
		status = e.Faultf(flow.CodeBadValue, "none of its targets holds, so the machine has no state to go to; end the list with one that has no when")
		e.ReportFault(t, x.place)
	} else if to.fails {
		status = e.FailOnPurpose(t, x.place, "the machine went to fail")
	}
	discardKept(e, t)
	return nil, status
}

// firstTarget returns the first target whose guard holds. It returns nil if none does, or the machine is being stopped.
func (x *transition) firstTarget(e *engine, t *thread) *target {
	for i := range x.targets {
		if to := &x.targets[i]; to.guard == nil || holds(e, t, to.guard, x.place) {
			return to
		}
		if t.CancelPending() {
			break
		}
	}
	return nil
}
