package core

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Send queues a new event, unless nobody listens or the event limit cuts it. The place that raises it is nil for
// the game and its world.
func (e *Engine) Send(from *Place, event *Event) {
	caused := e.caused()
	if caused && !e.Deepen(from) {
		e.Release(event)
		return
	}
	if e.Tracer != nil {
		event.Trace = e.Tracer.Note(Note{Kind: NoteRaise, Thread: e.Cur, Place: from, Event: event})
	}
	item := e.enqueue()
	item.Kind, item.Ref, item.Cause.Trace = ItemEvent, event.ID, e.Cause.Trace
	if event.Target != 0 && event.Name|event.Level == 0 && event.Delivery == (Delivery{}) {
		item.Ticket, item.Plain = uint64(event.Target), event.Type+1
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
	if e.Wanted(t) {
		e.Send(from, event)
		return
	}
	if e.Tracer != nil && !t.Fleeting {
		e.Tracer.Note(Note{Kind: NoteRaise, Thread: e.Cur, Place: from, Event: event})
	}
	e.Release(event)
}

// Wanted reports whether events of a type need to be made at all.
func (e *Engine) Wanted(t *EventType) bool { return t.Heard || t.Subscribed }

// Raise makes and sends an event, if anyone may listen.
func (e *Engine) Raise(from *Place, t *EventType, target, other flow.EntityID, data ...flow.Value) {
	if e.Wanted(t) || e.Tracer != nil {
		e.offer(from, t, e.NewEvent(t, target, other, data))
	}
}

// Deliver is Raise with a policy.
func (e *Engine) Deliver(from *Place, t *EventType, target, other flow.EntityID, delivery *Delivery, data []flow.Value) {
	if e.Wanted(t) || e.Tracer != nil {
		event := e.NewEvent(t, target, other, data)
		event.Delivery = *delivery
		e.offer(from, t, event)
	}
}

// CanBeBare reports whether an event of the type, at an entity and with nothing else, is one for EmitBare.
func (t *EventType) CanBeBare() bool { return t.CanBeExact() && len(t.Fields) == 0 }

// Unwatched reports whether the game calls between ticks, from outside any script, with nobody looking on. What it
// queues is then an outside cause, and needs no note.
func (e *Engine) Unwatched() bool {
	return !e.Ticking && e.Tap == nil && e.Tracer == nil && e.Resting()
}

// EmitBare is Emit for a bare event of the type with that index, while the engine is Unwatched. If the Inbox has to
// grow, it does nothing and reports false.
func (e *Engine) EmitBare(typ int32, target flow.EntityID) bool {
	n := len(e.Inbox)
	if uint(n) >= uint(cap(e.Inbox)) {
		return false
	}
	e.Inbox = e.Inbox[:n+1]
	e.Inbox[n] = Item{Ticket: uint64(target), Ref: ^typ, Plain: typ + 1}
	return true
}

// CanBeExact reports whether an event of the type, at an entity, is one for EmitExact.
func (t *EventType) CanBeExact() bool { return t.Heard && !t.HeardAtName }

// EmitExact is Emit for an event with a value for each field, while the engine is Unwatched. If a value needs a closer
// look, or there is no record to spare, it does nothing and reports false.
func (e *Engine) EmitExact(t *EventType, target flow.EntityID, data []flow.Value) bool {
	id := dense.Get(e.spares, t.Index)
	if id == 0 || len(data) != len(t.Fields) {
		return false
	}
	event := e.Events.At(id)
	for i := range data {
		value := &data[i]
		if typ := value.Type(); typ != t.Fields[i].Type || typ != flow.TypeInt && !Finite(*value) {
			return false
		}
		e.Slots.Values[int(event.Data)+i] = *value
	}
	e.takeSpare(id, event, target)
	item := e.post()
	item.Ticket, item.Ref, item.Plain = uint64(target), id, event.Type+1
	return true
}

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
