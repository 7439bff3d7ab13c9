package core

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Send queues a new event, unless the event limit cuts it. The place that raises it is nil for
// the game and its world.
func (e *Engine) Send(from *Place, event *Event) {
	caused := (e.Ticking || from != nil) && e.caused()
	if caused && !e.ExtendCause(from) {
		e.Release(event)
		return
	}
	if e.Tracer != nil {
		event.Trace = e.Tracer.Note(Note{Kind: NoteRaise, Thread: e.Current, Place: from, Event: event})
	}
	item := e.enqueue()
	item.Kind, item.Ref, item.Cause.Trace = ItemEvent, event.ID, e.Cause.Trace
	if event.Target != 0 && event.Name|event.Level == 0 && event.Delivery == (Delivery{}) {
		item.Ticket, item.Type = uint64(event.Target), event.Type+1
	}
	if caused {
		if e.Ticking {
			e.share()
			item.Cause = e.Cause
		}
		e.Cause.Depth--
	}
}

// offer is Send for an event that may not be wanted.
func (e *Engine) offer(from *Place, t *EventType, event *Event) {
	if e.HasListeners(t) {
		e.Send(from, event)
		return
	}
	if e.Tracer != nil && !t.EveryTick {
		e.Tracer.Note(Note{Kind: NoteRaise, Thread: e.Current, Place: from, Event: event})
	}
	e.Release(event)
}

// HasListeners reports whether events of a type need to be made at all.
func (e *Engine) HasListeners(t *EventType) bool { return t.Heard || t.Subscribed }

// Raise makes and sends an event, if anyone may listen.
func (e *Engine) Raise(from *Place, t *EventType, target, other flow.EntityID, data ...flow.Value) {
	if e.HasListeners(t) || e.Tracer != nil {
		e.offer(from, t, e.NewEvent(t, target, other, data))
	}
}

// Deliver is Raise with a policy.
func (e *Engine) Deliver(from *Place, t *EventType, target, other flow.EntityID, delivery *Delivery, data []flow.Value) {
	if e.HasListeners(t) || e.Tracer != nil {
		event := e.NewEvent(t, target, other, data)
		event.Delivery = *delivery
		e.offer(from, t, event)
	}
}

// Unwatched reports whether it is between ticks, with nobody looking on. An event from the game is then an outside
// cause, and needs no note. That holds at least until Era changes.
func (e *Engine) Unwatched() bool { return !e.Ticking && !e.watched() }

func (e *Engine) watched() bool { return e.Tap != nil || e.Tracer != nil }

// Emit queues an event from the game. The delivery may be nil.
func (e *Engine) Emit(t *EventType, target, other flow.EntityID, args []flow.Arg, delivery *Delivery) error {
	event := e.blankEvent(t, target, other)
	if err := t.fill(e.Slots.Block(event.Data, len(t.Fields)), args); err != nil {
		e.Release(event)
		return err
	}
	if e.address(t, event); delivery != nil {
		event.Delivery = *delivery
	}
	if e.Tap != nil {
		e.Tap.Input(Input{Op: OpEmit, Name: t.Name, Entity: target, Other: other, Args: slices.Clone(args), Delivery: event.Delivery})
	}
	e.offer(nil, t, event)
	return nil
}

// PushData checks the data of an event, and pushes it onto the scratch stack in the order of its fields.
func (e *Engine) PushData(t *EventType, args []flow.Arg) error {
	base := len(e.Scratch)
	e.Scratch = append(e.Scratch, make([]flow.Value, len(t.Fields))...)
	return t.fill(e.Scratch[base:], args)
}

// fill checks the data of an event, and writes it in the order of the fields.
func (t *EventType) fill(values []flow.Value, args []flow.Arg) (err error) {
	found := 0
	for i := range values {
		field := &t.Fields[i]
		value := Argument(args, field.Name)
		if value.IsSet() {
			found++
			if value.Type() != field.Type || !Finite(value) {
				if value, err = Checked(value, field.Type, field.Name); err != nil {
					return err
				}
			}
		}
		values[i] = value
	}
	for i := 0; found < len(args) && i < len(args); i++ {
		if t.Field(args[i].Name) < 0 {
			return problem(flow.CodeUnknownName, "the event %s has no field %q", t.Name, strings.Clone(args[i].Name))
		}
	}
	return nil
}
