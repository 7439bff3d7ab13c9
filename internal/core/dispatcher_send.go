package core

import "github.com/stagecraft/stagecraft/flow"

// Send queues a new event, unless the event limit cuts it. From is the step that raises it, or nil for the game and
// its world.
func (d *dispatcher) Send(from *Place, event *Event) {
	// An event that follows from other work counts towards the event limits of that work's cause.
	caused := (d.Ticking || from != nil) && d.limiter.hasCause()
	if caused && !d.limiter.ExtendCause(from) {
		d.Release(event)
		return
	}
	if d.gateway.Tracer != nil {
		event.Trace = d.gateway.Tracer.Note(Note{Kind: NoteRaise, Thread: d.Current, Place: from, Event: event})
	}
	item := d.enqueue()
	item.Kind, item.Ref, item.Cause.Trace = ItemEvent, event.ID, d.limiter.Cause.Trace
	// For a plain event, the item also holds the target and the type, which is all that the fast paths need. See Item.
	if event.Target != 0 && event.Name|event.Level == 0 && event.Delivery == (Delivery{}) {
		item.Ticket, item.Type = uint64(event.Target), event.Type+1
	}
	if caused {
		d.limiter.lastSender = from
		if d.Ticking {
			d.limiter.shareCause()
			item.Cause = d.limiter.Cause
		}
		d.limiter.Cause.Depth--
	}
}

// sendIfWanted is Send for an event that may have no listeners. Without any, it only shows in the trace.
func (d *dispatcher) sendIfWanted(from *Place, t *EventType, event *Event) {
	if d.HasListeners(t) {
		d.Send(from, event)
		return
	}
	if d.gateway.Tracer != nil && !t.EveryTick {
		d.gateway.Tracer.Note(Note{Kind: NoteRaise, Thread: d.Current, Place: from, Event: event})
	}
	d.Release(event)
}

// HasListeners reports whether events of a type need to be made at all.
func (d *dispatcher) HasListeners(t *EventType) bool { return t.Heard || t.Subscribed }

// Raise makes and sends an event, if anyone may listen.
func (d *dispatcher) Raise(from *Place, t *EventType, target, other flow.EntityID, data ...flow.Value) {
	if d.HasListeners(t) || d.gateway.Tracer != nil {
		d.sendIfWanted(from, t, d.NewEvent(t, target, other, data))
	}
}

// Deliver is Raise with a policy.
func (d *dispatcher) Deliver(from *Place, t *EventType, target, other flow.EntityID, delivery *Delivery, data []flow.Value) {
	if d.HasListeners(t) || d.gateway.Tracer != nil {
		event := d.NewEvent(t, target, other, data)
		event.Delivery, event.SenderLevel = *delivery, d.RunOf(d.Current).Level
		d.sendIfWanted(from, t, event)
	}
}
