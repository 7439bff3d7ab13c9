package core

import "github.com/stagecraft/stagecraft/flow"

// directTransition is an entry in a state's list of the transitions that an event always sets off. It is a copy of the
// machine's own, in which an exit or an enter that is one call goes straight to the game, and skips the interpreter.
type directTransition struct {
	Transition
	eventType int32 // as Item.Type has it
	next      *directTransition
}

// AddDirectTransition tells the engine that the step's Hear, given an event of this type with no policy, always takes
// this transition. The engine may then take it without calling Hear. The states at both its ends must be compiled.
func (s *Step) AddDirectTransition(event *EventType, x Transition) {
	x.Exit = x.Exit.direct(exitCall)
	if x.To != nil {
		to := *x.To
		to.Enter = to.Enter.direct(enterCall)
		x.To = &to
	}
	s.direct = &directTransition{x, event.Index + 1, s.direct}
}

// direct returns the action as a direct transition runs it.
func (a StateAction) direct(kind callKind) StateAction {
	if a.Call != nil {
		a.Run, a.kind = a.Call.Start, kind
	}
	return a
}

// directTransitionFor returns the step's direct transition for a type of event, as Item.Type has it, or nil.
func (s *Step) directTransitionFor(eventType int32) *Transition {
	for entry := s.direct; entry != nil; entry = entry.next {
		if entry.eventType == eventType {
			return &entry.Transition
		}
	}
	return nil
}

// takeDirectTransitions is the fast path for events of one type at the head of the queue, since games emit in runs of
// one name. It skips the state's search for a transition, and reports whether there was such an event.
//
// Precondition: that of deliverToCachedListeners; the event is an outside cause, far from the limits; and the state of
// its cached listener has a direct transition for it.
func (e *Engine) takeDirectTransitions(typ *EventType) bool {
	var (
		first, eventType = e.next, typ.Index + 1
		from             = int32(-1) // the step whose transition x is
		x                *Transition
	)
	if e.safeCount < 1 || e.safeDepth < 1 {
		return false
	}
	for uint(e.next) < uint(len(e.queue)) && e.mayTakeFastPath() && !typ.Subscribed {
		item := &e.queue[e.next]
		t := e.cachedListenerAt(flow.EntityID(item.Ticket), eventType)
		if item.Type != eventType || item.Cause.Root != 0 || t == nil {
			break
		}
		if t.Step != from {
			from, x = t.Step, e.StepOf(t).directTransitionFor(eventType)
			if x == nil {
				break
			}
		}
		e.next++
		e.Cause = Cause{Root: -1, Depth: 1} // an outside cause, with this transition as its only link
		e.activate(t)
		e.moveEventTo(t, item.Ref)
		if status := e.TakeTransition(t, x, 0); !e.suspendQuickly(t, status) {
			e.continueFrom(t, status)
		}
	}
	return e.next != first
}

// deliverDirectly is takeDirectTransitions for the collected listeners of one event, from next up to end. It moves next
// past those that it has dealt with.
//
// Precondition: nothing narrows the event's audience, it has no policy, the cause is far from its limits, and the
// listener's state has a direct transition for the event.
func (e *Engine) deliverDirectly(event *Event, next *int, end int, depth int32) {
	var (
		from = int32(-1) // the step whose transition x is
		x    *Transition
	)
	if event.hasPolicy() {
		return
	}
	for *next < end && e.mayTakeFastPath() {
		listener := e.listeners[*next]
		t := listener.thread
		if !listener.unmoved() {
			return
		}
		if t.Step != from {
			from, x = t.Step, e.StepOf(t).directTransitionFor(event.Type+1)
			if x == nil {
				return
			}
		}
		e.Cause.Depth = depth
		if !e.TryExtendCause() {
			return
		}
		*next++
		e.activate(t)
		e.Retain(event)
		e.moveEventTo(t, event.ID)
		if status := e.TakeTransition(t, x, depth); !e.suspendQuickly(t, status) {
			e.continueFrom(t, status)
		}
	}
}

// continueDirectTransition goes on with a direct transition whose exit or enter has panicked.
func (e *Engine) continueDirectTransition(t *Thread, kind callKind, answer flow.Status) {
	step, depth := e.StepOf(t), e.Cause.Depth-1
	var rest *Transition
	if kind == enterCall {
		e.endStateCall(t, step.Machine.Enter.Call, answer)
		rest = step.Machine.Settle(e, t, depth)
	} else {
		x := step.directTransitionFor(e.EventOf(t).Type + 1)
		e.endStateCall(t, x.Exit.Call, answer)
		rest = &Transition{Route: x.Route}
	}
	status := flow.Waiting
	if rest != nil {
		status = e.TakeTransition(t, rest, depth)
	}
	e.continueFrom(t, status)
}
