package core

import "github.com/stagecraft/stagecraft/flow"

// ItemKind tells what a queued Item asks for.
type ItemKind uint8

// The kinds of item.
const (
	ItemEvent     ItemKind = iota // hand an event to its listeners
	ItemHeldEvent                 // hand it to those that a freeze kept it from
	ItemWake                      // call a thread's Wake
	ItemComplete                  // end a thread's step with Status
	ItemStopped                   // tell a thread's parent that its run was stopped; Status is Failed if by an error
	ItemSlice                     // begin a sliced thread's step
)

// Item is one piece of queued work.
type Item struct {
	Ticket uint64 // the thread's or, if Type is set, the event's target
	Ref    int32  // an event, which the item holds, or a thread
	// Type is 1 + the index of the type of a plain event: one with no policy, that only those who listen at its target
	// can hear. It is always set for a bare event, and otherwise only saves time.
	Type   int32
	Cause  Cause
	Kind   ItemKind
	Status flow.Status
}

// enqueue returns a new item at the end of this tick's queue or, between ticks, of the Inbox.
// Filling it in place is several times faster than copying one there.
func (e *Engine) enqueue() *Item {
	if e.Ticking {
		return extend(&e.queue)
	}
	return e.post()
}

func (e *Engine) post() *Item { return extend(&e.Inbox) }

func extend(list *[]Item) *Item {
	n := len(*list)
	*list = append(*list, Item{})
	return &(*list)[n]
}

func (e *Engine) push(item Item) {
	if e.Ticking {
		*e.enqueue() = item
	} else {
		e.postpone(item)
	}
}

// postpone queues an item for the next tick, in which it counts as an outside cause.
func (e *Engine) postpone(item Item) {
	item.Cause = Cause{Trace: item.Cause.Trace}
	e.Inbox = append(e.Inbox, item)
}

// WakeLater queues a call of the Wake of a thread's step, unless one is queued.
func (e *Engine) WakeLater(t *Thread) {
	if t.Flags&FlagWoken == 0 {
		e.wakeLater(t, ItemWake, flow.Done, e.StepOf(t).Place)
	}
}

// wakeLater never loses a wake-up: past the event limit it goes to the next tick.
func (e *Engine) wakeLater(t *Thread, kind ItemKind, status flow.Status, place *Place) {
	t.Flags |= FlagWoken
	if e.caused() {
		e.share()
	}
	item := Item{Kind: kind, Ref: t.ID, Ticket: t.Ticket, Status: status, Cause: e.Cause}
	if !e.Resting() {
		depth := e.Cause.Depth
		if !e.ExtendCause(place) {
			e.postpone(item)
			return
		}
		item.Cause, e.Cause.Depth = e.Cause, depth
	}
	e.push(item)
}

// Drain handles what is queued for this tick until nothing is. It does nothing while a thread executes.
func (e *Engine) Drain() {
	if !e.Resting() {
		return
	}
	cause := e.Cause
	for e.next < len(e.queue) {
		e.drainCaught()
	}
	e.dismissStandIn()
	e.queue, e.next, e.Cause = e.queue[:0], 0, cause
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
func (e *Engine) drainCaught() {
	defer e.rescue()
	for e.next < len(e.queue) {
		item := &e.queue[e.next]
		if item.Type != 0 && e.handOver() || item.Kind == ItemComplete && e.completeAll() {
			continue
		}
		e.next++
		e.Cause = item.Cause
		if item.Kind <= ItemHeldEvent {
			e.dispatch(e.record(item.Ref, flow.EntityID(item.Ticket)), item.Kind == ItemEvent)
		} else if t := e.Threads.At(item.Ref); t.Ticket == item.Ticket {
			e.wake(t, *item)
		}
	}
}

// rescue, which must be deferred, goes on after the panic of an exposed call.
func (e *Engine) rescue() {
	t, exposed := e.Current, e.exposed
	if e.exposed = 0; exposed == exposedStep {
		e.goOn(t, e.Recovered(recover()))
	} else if exposed != 0 {
		e.land(t, exposed, e.Recovered(recover()))
	}
}

func (e *Engine) wake(t *Thread, item Item) {
	if e.Frozen(t) {
		item.Cause = Cause{Trace: item.Cause.Trace}
		e.Held = append(e.Held, item)
		return
	}
	e.rouse(t)
	t.Flags &^= FlagWoken
	status, s := item.Status, e.StepOf(t)
	switch item.Kind {
	case ItemWake:
		if s.Wake != nil {
			status = s.Wake(e, t)
		}
	case ItemSlice:
		t.Flags &^= FlagIdle
		e.rest(t, e.advance(t, s, unbegun))
		return
	case ItemStopped:
		caller := e.StepOf(e.Threads.At(t.Parent)).Place
		status = e.Fail(t, caller, "the script was stopped")
		e.failure.known = item.Status == flow.Failed
	case ItemComplete:
		if status != flow.Done {
			status = e.Fail(t, s.Place, "the game failed the action")
		}
	}
	e.proceed(t, status)
}
