package core

import "github.com/stagecraft/stagecraft/flow"

// deliverToCachedListeners is the fast path for events at the head of the queue. It skips collecting and sorting listeners.
//
// Precondition: the event is aimed at an entity and has no policy, one thread of that entity is all that listens for
// it there, and neither the game nor a trigger wants to see it.
func (e *Engine) deliverToCachedListeners() {
	for uint(e.next) < uint(len(e.queue)) && e.mayTakeFastPath() {
		item := &e.queue[e.next]
		index, types := uint(item.Type-1), e.Program.Events.List
		if index >= uint(len(types)) || types[index].Subscribed || types[index].Observe != nil {
			return
		}
		target := flow.EntityID(item.Ticket)
		t := e.cachedListenerAt(target, item.Type)
		if t == nil {
			t = e.cacheListener(target, types[index])
			if t == nil {
				return
			}
		}
		step := e.StepOf(t)
		if step.direct != nil && e.takeDirectTransitions(types[index]) {
			continue
		}
		e.next++
		e.Cause = item.Cause
		e.activate(t)
		event := e.eventRecord(item.Ref, target)
		if status := step.Hear(e, t, event); !e.suspendQuickly(t, status) {
			e.continueFrom(t, status)
		}
		e.Release(event)
	}
}
