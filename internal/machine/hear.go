package machine

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// hear is the Hear of a state's step: it takes a transition for the event, defers it, or handles it within the state. A
// submachine listens for itself and hears the event next, unless the state has been left.
func (s *state) hear(e *engine, t *thread, event *core.Event) flow.Status {
	if !passesPolicy(e, t, event) {
		return flow.Waiting
	}
	r := s.reactionTo(event.Type)
	if x := r.choose(e, t, event); x != nil {
		return x.take(e, t, event)
	}
	if r != nil && r.defers {
		keep(e, t, event, deferred)
	} else {
		s.handle(e, t, r, event)
	}
	return flow.Waiting
}

// hear is the Hear of a transition's step. No state is active, so the event is kept for the next one.
func (x *transition) hear(e *engine, t *thread, event *core.Event) flow.Status {
	if e.TypeOf(event).EveryTick {
		discard(e, t, event, "no state is active, and it comes again in each tick")
	} else if passesPolicy(e, t, event) {
		keep(e, t, event, queued)
	}
	return flow.Waiting
}

// choose returns the first transition for an event whose guard holds, or nil. The reaction may be nil.
func (r *reaction) choose(e *engine, t *thread, event *core.Event) *transition {
	if r == nil {
		return nil
	}
	earlier := t.Event
	t.Event = event.ID
	x := choose(e, t, r.transitions...)
	if x != nil && x.stays(e, t) {
		x = nil
	}
	t.Event = earlier
	return x
}

// handle takes an event that sets off no transition and is not deferred.
func (s *state) handle(e *engine, t *thread, r *reaction, event *core.Event) {
	earlier := t.Event
	t.Event = event.ID
	switch {
	case r == nil:
		discard(e, t, event, "the state does not name it")
	case r.handler == nil && !r.toClass:
		if e.Tracer != nil {
			discard(e, t, event, r.whyNoTransition(e))
		}
	case event.NoInternal:
		discard(e, t, event, "it was sent with internal: false")
	default:
		if r.handler != nil {
			e.Note(core.NoteHear, t, r.handler.Place, event)
			runInstant(e, t, r.handler)
		}
		if r.toClass && !t.CancelPending() {
			s.class.hear(e, t, event)
		}
	}
	t.Event = earlier
}

// whyNoTransition says, for the trace, why none of the reaction's transitions was taken.
func (r *reaction) whyNoTransition(e *engine) string {
	if slices.ContainsFunc(r.transitions, func(x *transition) bool { return x.mayStay }) {
		return "no transition for it leads out of this state"
	}
	return r.transitions[len(r.transitions)-1].guard.Why(e)
}

// offerKept offers the kept events to a state that has just been entered, oldest first, until one sets off a
// transition. It returns that transition, already committed. It also reports whether the submachine has succeeded
// meanwhile.
func (s *state) offerKept(e *engine, t *thread, depth int32) (x *transition, ended bool) {
	trace := e.Cause.Trace
	dropExpired(e, t)
	for edge, id := range e.KeptEvents.From(core.Left, t.ID) {
		if t.CancelPending() {
			break
		}
		event := e.Events.At(id)
		e.Cause.Trace = event.Trace
		r := s.reactionTo(event.Type)
		x = r.choose(e, t, event)
		if x != nil {
			// The list only shrinks here, so working through it cannot loop, and does not count towards the depth limit.
			e.Cause.Depth = depth
			if x.commit(e, t, event) == nil {
				break
			}
			e.DropKeptEvent(edge)
			return x, ended
		}
		if r == nil || !r.defers {
			s.handle(e, t, r, event)
			ended = s.offerToSubmachine(e, t, event) || ended
			e.DropKeptEvent(edge)
			continue
		}
		// The submachine gets it only once. Otherwise it would act on the same event at each entry.
		e.Note(core.NoteDefer, t, s.step.Place, event)
		if kept := e.KeptEvents.At(edge); kept.N&deferred == 0 {
			kept.N |= deferred
			ended = s.offerToSubmachine(e, t, event) || ended
		}
	}
	e.Cause.Trace = trace
	return nil, ended
}

// offerToSubmachine hands a kept event to the state's submachine, and reports whether that has then succeeded.
func (s *state) offerToSubmachine(e *engine, t *thread, event *core.Event) bool {
	root := s.subThread(e, t)
	if root == nil || !slices.Contains(s.sub.heard, e.TypeOf(event)) {
		return false
	}
	return succeeded(e, t, e.RunChild(root, func(e *engine, root *thread) flow.Status { return e.StepOf(root).Hear(e, root, event) }))
}
