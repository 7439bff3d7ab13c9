package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Drain handles what is queued for this tick until nothing is. It does nothing while a thread executes.
func (sc *scheduler) Drain() {
	if !sc.Resting() {
		return
	}
	cause := sc.limiter.Cause
	for sc.dispatcher.next < len(sc.dispatcher.queue) {
		sc.drainCaught()
	}
	sc.engine.dismissStandIn()
	sc.dispatcher.queue, sc.dispatcher.next, sc.limiter.Cause = sc.dispatcher.queue[:0], 0, cause
}

// drainForRemoval is Drain for a removal. A freeze lets go of the events that are about what goes: by the thaw,
// their listeners would be cancelled and their parties would no longer answer.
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

// exposure tells which of the game's actions runs with no guard nearer than the queue's.
type exposure uint8

const (
	exposedStep  exposure = iota + 1 // that of the executing thread's step
	exposedExit                      // its Exit, in a leap
	exposedEnter                     // its Enter, in a leap
)

// drainCaught handles items until there are none, or a call panics. Where an item leads straight to a call, nothing
// stands between here and the game that keeps what the thread does not. So one guard serves all such calls, and
// loses nothing.
func (sc *scheduler) drainCaught() {
	defer sc.rescue()
	for sc.dispatcher.next < len(sc.dispatcher.queue) {
		item := &sc.dispatcher.queue[sc.dispatcher.next]
		if item.Type != 0 && sc.engine.handOver() || item.Kind == ItemComplete && sc.engine.completeAll() {
			continue
		}
		sc.dispatcher.next++
		sc.limiter.Cause = item.Cause
		if item.Kind <= ItemHeldEvent {
			sc.dispatch(sc.eventRecord(item.Ref, flow.EntityID(item.Ticket)), item.Kind == ItemEvent)
		} else if t := sc.Threads.At(item.Ref); t.Ticket == item.Ticket {
			sc.wake(t, *item)
		}
	}
}

// rescue, which must be deferred, goes on after the panic of an exposed call.
func (sc *scheduler) rescue() {
	t, exposed := sc.Current, sc.exposed
	if sc.exposed = 0; exposed == exposedStep {
		sc.engine.goOn(t, sc.faults.Recovered(recover()))
	} else if exposed != 0 {
		sc.engine.land(t, exposed, sc.faults.Recovered(recover()))
	}
}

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

// dispatch hands a queued event to its listeners: for the first time, or to those that a freeze kept it from.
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

func (sc *scheduler) deliverTo(t *Thread, event *Event) {
	s, depth := sc.StepOf(t), sc.limiter.Cause.Depth
	if leap := s.leapFor(event.Type + 1); leap != nil && event.Delivery == (Delivery{}) && sc.engine.beginLeap(t) {
		sc.engine.leapAlone(t, leap, event)
	} else {
		sc.activate(t)
		sc.continueFrom(t, s.Hear(sc.engine, t, event))
	}
	sc.limiter.Cause.Depth, sc.limiter.Cause.Trace = depth, event.Trace
}

func (sc *scheduler) deliverToAll(topic Topic, event *Event, target *Entity, first bool) {
	base := len(sc.dispatcher.listeners)
	sc.dispatcher.collectListeners(topic, event, target)
	filtered := sc.Freezes > 0 || !first || event.Within != 0 || event.Level != 0
	for i, end := base, len(sc.dispatcher.listeners); i < end; i++ {
		if t := sc.dispatcher.threadIfUnmoved(sc.dispatcher.listeners[i]); t != nil && (!filtered || sc.dispatcher.inScope(event, t, first)) {
			sc.deliverTo(t, event)
		}
	}
	sc.dispatcher.listeners = sc.dispatcher.listeners[:base]
}

func (sc *scheduler) notifyGame(event *Event) {
	// What the game emits in answer stems from this event, so that a cycle through Go is cut too.
	sc.limiter.shareCause()
	sc.gateway.Note(NoteHear, nil, nil, event)
	sc.gateway.CallGame(nil, func() { sc.gateway.Heard(event) })
}
