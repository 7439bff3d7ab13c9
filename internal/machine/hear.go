package machine

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// hear takes an event that arrives. A submachine listens for itself, and is gone if the state is left.
func (s *state) hear(e *engine, t *thread, event *core.Event) flow.Status {
	if !admits(e, t, event) {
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

// hear queues an event that arrives while no state is active.
func (x *transition) hear(e *engine, t *thread, event *core.Event) flow.Status {
	if e.TypeOf(event).EveryTick {
		discard(e, t, event, "no state is active, and it comes again in each tick")
	} else if admits(e, t, event) {
		keep(e, t, event, queued)
	}
	return flow.Waiting
}

// choose returns the transition that an event sets off, or nil.
func (r *reaction) choose(e *engine, t *thread, event *core.Event) *transition {
	if r == nil {
		return nil
	}
	if len(r.transitions) > 0 && r.transitions[0].guard == nil {
		return r.transitions[0]
	}
	earlier := t.Event
	t.Event = event.ID
	x := choose(e, t, r.transitions...)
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
			discard(e, t, event, r.transitions[len(r.transitions)-1].guard.Why(e))
		}
	case event.NoInternal:
		discard(e, t, event, "it was sent with internal: false")
	default:
		if r.handler != nil {
			e.Note(core.NoteHear, t, r.handler.Place, event)
			perform(e, t, r.handler)
		}
		if r.toClass && !t.CancelPending() {
			s.class.hear(e, t, event)
		}
	}
	t.Event = earlier
}

// reoffer offers the machine's mail to a state that it has just entered, oldest first, until an event sets off a
// transition, which it returns committed. It also reports whether the submachine has succeeded meanwhile.
func (s *state) reoffer(e *engine, t *thread, depth int32) (x *transition, ended bool) {
	trace := e.Cause.Trace
	dropExpired(e, t)
	for edge, id := range e.KeptEvents.From(core.Left, t.ID) {
		if t.CancelPending() {
			break
		}
		event := e.Events.At(id)
		e.Cause.Trace = event.Trace
		r := s.reactionTo(event.Type)
		if x = r.choose(e, t, event); x != nil {
			// The mail only shrinks here, so working it off is no cycle.
			e.Cause.Depth = depth
			if x.commit(e, t, event) == nil {
				break
			}
			e.DropKeptEvent(edge)
			return x, ended
		}
		if r == nil || !r.defers {
			s.handle(e, t, r, event)
			ended = s.passDown(e, t, event) || ended
			e.DropKeptEvent(edge)
			continue
		}
		// A submachine that heard it at each entry would act on one event again and again.
		e.Note(core.NoteDefer, t, s.step.Place, event)
		if mail := e.KeptEvents.At(edge); mail.N&deferred == 0 {
			mail.N |= deferred
			ended = s.passDown(e, t, event) || ended
		}
	}
	e.Cause.Trace = trace
	return nil, ended
}

// passDown hands an event from the mail to the submachine, and reports whether that then succeeded.
func (s *state) passDown(e *engine, t *thread, event *core.Event) bool {
	root := s.subThread(e, t)
	if root == nil || !slices.Contains(s.sub.names, e.TypeOf(event)) {
		return false
	}
	return succeeded(e, t, e.RunChild(root, func(e *engine, root *thread) flow.Status { return e.StepOf(root).Hear(e, root, event) }))
}
