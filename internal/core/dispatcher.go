package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// dispatcher knows which threads listen for what, and keeps the queue of work for this tick. It runs nothing itself:
// raising an event or waking a thread only adds an Item, which the scheduler takes off later. That is why a step can
// raise events freely, and no script ever runs in the middle of another.
//
// Items are handled in the order queued. The queue is empty between ticks: what comes then goes to the State's Inbox.
type dispatcher struct {
	*store
	gateway *gateway
	limiter *limiter

	queue       []Item // the work of this tick
	next        int    // the first item of the queue that has not been handled
	inboxOfTick []Item // what was in the Inbox when this tick began

	listeners       []listener       // a stack: each delivery pushes its listeners, and pops them when it is done
	cachedListeners []cachedListener // by entity index
}

// ItemKind tells what a queued Item asks the scheduler to do.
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

// Item is one piece of queued work: an event to deliver, or a thread to wake.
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

// enqueue returns a new item at the end of this tick's queue or, between ticks, of the Inbox. The caller fills it in,
// which is several times faster than copying a whole item there.
func (d *dispatcher) enqueue() *Item {
	if d.Ticking {
		return extend(&d.queue)
	}
	return extend(&d.Inbox)
}

// extend appends a zero item to a list, and returns it.
func extend(list *[]Item) *Item {
	n := len(*list)
	*list = append(*list, Item{})
	return &(*list)[n]
}

// enqueueCopy queues an item that is already filled in.
func (d *dispatcher) enqueueCopy(item Item) {
	if d.Ticking {
		*d.enqueue() = item
	} else {
		d.postpone(item)
	}
}

// postpone queues an item for the next tick, in which it counts as an outside cause.
func (d *dispatcher) postpone(item Item) {
	item.Cause = Cause{Trace: item.Cause.Trace}
	d.Inbox = append(d.Inbox, item)
}

// WakeLater queues a call of the Wake of a thread's step, unless one is queued.
func (d *dispatcher) WakeLater(t *Thread) {
	if t.Flags&FlagWoken == 0 {
		d.wakeLater(t, ItemWake, flow.Done, d.StepOf(t).Place)
	}
}

// wakeLater queues an item that wakes a thread. A wake-up is never lost: past the event limit, it goes to the next
// tick.
func (d *dispatcher) wakeLater(t *Thread, kind ItemKind, status flow.Status, place *Place) {
	t.Flags |= FlagWoken
	if d.limiter.hasCause() {
		d.limiter.shareCause()
	}
	item := Item{Kind: kind, Ref: t.ID, Ticket: t.Ticket, Status: status, Cause: d.limiter.Cause}
	if !d.Resting() {
		depth := d.limiter.Cause.Depth
		if !d.limiter.ExtendCause(place) {
			d.postpone(item)
			return
		}
		item.Cause, d.limiter.Cause.Depth = d.limiter.Cause, depth
	}
	d.enqueueCopy(item)
}

// wakeTraced is WakeLater with a note in the trace, so that the thread's next steps are shown as caused by the change.
func (d *dispatcher) wakeTraced(t *Thread) {
	trace := d.limiter.Cause.Trace
	d.limiter.Cause.Trace = d.gateway.Tracer.Note(Note{Kind: NoteWake, Thread: t, Place: d.StepOf(t).Place})
	d.WakeLater(t)
	d.limiter.Cause.Trace = trace
}

// pending reports whether the queue has an item that has not been handled.
func (d *dispatcher) pending() bool { return d.next < len(d.queue) }

// takeItem takes the item at the head of the queue. The pointer lasts until another is queued.
func (d *dispatcher) takeItem() *Item {
	d.next++
	return &d.queue[d.next-1]
}

// clearQueue empties a queue whose items have all been handled.
func (d *dispatcher) clearQueue() { d.queue, d.next = d.queue[:0], 0 }

// countDeliveries counts an event's listeners against the limit of its cause, and reports whether they are to hear it.
// If not, the cause is a storm, and the other events that it has queued are dropped too.
func (d *dispatcher) countDeliveries(event *Event, listeners int) bool {
	// Sending the event has counted one. An outside cause itself may have any number.
	if listeners <= 1 || d.limiter.Cause.Depth == 0 || d.limiter.countDeliveries(d.TypeOf(event), listeners-1) {
		return true
	}
	kept := slices.DeleteFunc(d.queue[d.next:], func(item Item) bool {
		drop := item.Kind == ItemEvent && item.Cause.Root == d.limiter.Cause.Root
		if drop && item.Ref > 0 {
			d.Release(d.Events.At(item.Ref))
		}
		return drop
	})
	d.queue = d.queue[:d.next+len(kept)]
	return false
}
