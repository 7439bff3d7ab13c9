package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Drain handles what is queued for this tick, until nothing is. It does nothing while a thread is executing.
func (sc *scheduler) Drain() {
	if !sc.Resting() {
		return
	}
	cause := sc.limiter.Cause
	if sc.dispatcher.pending() {
		sc.engine.withSharedGuard(sc.handleItems)
	}
	sc.engine.freePlaceholder()
	sc.dispatcher.clearQueue()
	sc.limiter.Cause = cause
}

// drainForRemoval is Drain while entities or levels are being removed. It also delivers the events about them that a
// freeze holds back: when the freeze ends, their listeners would be cancelled and their entities gone.
func (sc *scheduler) drainForRemoval() {
	sc.Drain()
	sc.Held = slices.DeleteFunc(sc.Held, func(item Item) bool {
		urgent := item.Kind == ItemHeldEvent && sc.dispatcher.concernsRemoval(sc.Events.At(item.Ref))
		if urgent {
			sc.dispatcher.enqueueCopy(item)
		}
		return urgent
	})
	sc.Drain()
}

// handleItems is Drain's loop.
func (sc *scheduler) handleItems() {
	for sc.dispatcher.pending() {
		if sc.engine.handleByFastPath() {
			continue
		}
		item := sc.dispatcher.takeItem()
		sc.limiter.Cause = item.Cause
		if item.Kind == ItemEvent || item.Kind == ItemHeldEvent {
			sc.dispatch(sc.eventRecord(item.Ref, flow.EntityID(item.Ticket)), item.Kind == ItemEvent)
		} else if t := sc.Threads.At(item.Ref); t.Ticket == item.Ticket {
			sc.wake(t, *item)
		}
	}
}

// wake handles an item that is for one thread. If the thread is frozen, the item is held until the freeze ends.
func (sc *scheduler) wake(t *Thread, item Item) {
	if sc.dispatcher.Frozen(t) {
		item.Cause = Cause{Trace: item.Cause.Trace}
		sc.Held = append(sc.Held, item)
		return
	}
	sc.activate(t)
	t.Flags &^= FlagWoken
	status, s := item.Status, sc.StepOf(t)
	switch item.Kind {
	case ItemWake:
		if s.Wake != nil {
			status = s.Wake(sc.engine, t)
		}
	case ItemSlice:
		t.Flags &^= FlagIdle
		sc.endWakeUp(t, sc.advance(t, s, notBegun))
		return
	case ItemStopped:
		caller := sc.StepOf(sc.Threads.At(t.Parent)).Place
		status = sc.failures.Fail(t, caller, "the script was stopped")
		sc.failures.failure.known = item.Status == flow.Failed
	case ItemComplete:
		if status != flow.Done {
			status = sc.failures.Fail(t, s.Place, "the game failed the action")
		}
	}
	sc.continueFrom(t, status)
}

// dispatch delivers a queued event: to the triggers, then to scripts, and then to the game. First is false when a
// freeze has ended, and the event is delivered to the scripts that were frozen.
func (sc *scheduler) dispatch(event *Event, first bool) {
	typ, target := sc.TypeOf(event), sc.Entity(event.Target)
	if first && target != nil && target.Flags&EntityUnstarted != 0 && typ.Heard {
		sc.dispatcher.postpone(Item{Kind: ItemEvent, Ref: event.ID, Cause: sc.limiter.Cause})
		return
	}
	sc.limiter.Cause.Trace = event.Trace
	if first && typ.Observe != nil {
		typ.Observe(sc.engine, event)
	}
	// As with a wait, a subscription that begins while the event is handled does not hear it.
	frozen, subscribed := sc.Freezes > 0, first && typ.Subscribed
	sc.deliverToAll(typ.Topic, event, target, first)
	if subscribed {
		sc.notifyGame(event)
	}
	if frozen && typ.Heard && !typ.EveryTick && (first || !sc.dispatcher.concernsRemoval(event)) {
		sc.dispatcher.holdUntilUnfrozen(Item{Kind: ItemHeldEvent, Ref: event.ID})
		return
	}
	sc.gateway.Note(NoteHandled, nil, nil, event)
	sc.Release(event)
}

// deliverToAll wakes each thread that listens for an event, in the order in which their scripts started. The listeners
// are those of the moment at which it begins, less any that have moved on by their turn.
func (sc *scheduler) deliverToAll(topic Topic, event *Event, target *Entity, first bool) {
	d, cause := sc.dispatcher, &sc.limiter.Cause
	base := len(d.listeners)
	d.collectListeners(topic, event, target)
	next, end, depth := base, len(d.listeners), cause.Depth
	if !d.countDeliveries(event, end-base) {
		end = base
	}
	filtered := sc.Freezes > 0 || !first || event.Within != 0 || event.Level != 0
	sc.engine.withSharedGuard(func() {
		for next < end {
			listener := d.listeners[next]
			t := listener.thread
			if !filtered && listener.unmoved() && sc.StepOf(t).direct != nil {
				tried := next
				sc.engine.deliverDirectly(event, &next, end, depth)
				if next != tried {
					continue
				}
			}
			next++
			if listener.unmoved() && (!filtered || d.inScope(event, t, first)) {
				cause.Depth, cause.Trace = depth, event.Trace
				sc.activate(t)
				sc.continueFrom(t, sc.StepOf(t).Hear(sc.engine, t, event))
			}
		}
	})
	sc.Current = sc.NoThread()
	cause.Depth, cause.Trace = depth, event.Trace
	d.listeners = d.listeners[:base]
}

// notifyGame shows an event to the game's subscribers.
func (sc *scheduler) notifyGame(event *Event) {
	// What the game emits in answer stems from this event, so that a cycle through Go is cut too.
	sc.limiter.shareCause()
	sc.gateway.Note(NoteHear, nil, nil, event)
	sc.gateway.CallGame(nil, func() { sc.gateway.Heard(event) })
}
