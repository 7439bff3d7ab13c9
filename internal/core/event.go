package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Event is one event that is queued, or that a thread still refers to.
//
// A bare event is at an entity and has nothing else but its type, so it needs no record. An item or a thread refers
// to it by the complement of its type's index, and has the target itself: the item's Ticket, or the run's entity.
type Event struct {
	Target flow.EntityID
	extras

	ID, Type int32 // a record that is not in use has no ID
	Data     int32 // slots
	refs     int32
}

// extras are what most events do without.
type extras struct {
	Other flow.EntityID
	Delivery
	Name  int32 // 1 + the index of the name that the target bore when it was raised, if a script listens there
	Level int32 // 1 + the index of the level that it is about, if it is one of a level's own
	Trace uint32
	spare int32 // while the record is not in use: the next such of its type
}

// Bare reports whether an event could do without its record.
func (event *Event) Bare() bool {
	return event.Data|event.Name|event.Level == 0 && event.Other == 0 && event.Target != 0 && event.Delivery == Delivery{}
}

// eventAt returns the event that a reference means, at a target if it is bare. Such a one lasts until the next call.
func (e *Engine) eventAt(ref int32, target flow.EntityID) *Event {
	if ref >= 0 {
		return e.Events.At(ref)
	}
	e.bare.ID, e.bare.Type, e.bare.Target = ref, ^ref, target
	return &e.bare
}

// EventOf returns what `event` means in a thread. That has no ID if it is none. See eventAt.
func (e *Engine) EventOf(t *Thread) *Event {
	if t.Event >= 0 {
		return e.Events.At(t.Event)
	}
	return e.eventAt(t.Event, e.RunOf(t).Self)
}

// EventIn returns the event of an item that has one. See eventAt.
func (e *Engine) EventIn(item Item) *Event { return e.eventAt(item.Ref, flow.EntityID(item.Ticket)) }

// record returns the record that a reference holds, which it makes for a bare event.
func (e *Engine) record(ref int32, target flow.EntityID) *Event {
	if ref >= 0 {
		return e.Events.At(ref)
	}
	return e.blankEvent(e.Program.Events.List[^ref], target, 0)
}

// TypeOf returns an event's type.
func (e *Engine) TypeOf(event *Event) *EventType { return e.Program.Events.List[event.Type] }

// EventData returns an event's values, in the order of its type's fields.
func (e *Engine) EventData(event *Event) []flow.Value {
	return e.Slots.Block(event.Data, len(e.TypeOf(event).Fields))
}

// NewEvent returns an event that the caller holds, and passes to Send or Release.
func (e *Engine) NewEvent(t *EventType, target, other flow.EntityID, data []flow.Value) *Event {
	event := e.blankEvent(t, target, other)
	values := e.Slots.Block(event.Data, len(t.Fields))
	for i := range values {
		values[i] = dense.Get(data, int32(i))
	}
	e.address(t, event)
	return event
}

// blankEvent returns an event whose data the caller must fill.
func (e *Engine) blankEvent(t *EventType, target, other flow.EntityID) *Event {
	id := dense.Get(e.spares, t.Index)
	if id == 0 {
		id = e.addSpare(t)
	}
	event := e.Events.At(id)
	e.takeSpare(id, event, target)
	event.Other = other
	return event
}

func (e *Engine) addSpare(t *EventType) int32 {
	id, event := e.reclaimSpare()
	if id == 0 {
		id, event = e.Events.New()
	}
	event.Type, event.Data, event.spare = t.Index, e.Slots.Alloc(len(t.Fields)), 0
	*dense.At(&e.spares, t.Index) = id
	return id
}

// reclaimSpare takes a record from another type's, so that bursts of different events do not add up. It looks at only
// a few types, in turn.
func (e *Engine) reclaimSpare() (int32, *Event) {
	for range min(len(e.spares), 8) {
		e.donor %= len(e.spares)
		if id := e.spares[e.donor]; id != 0 {
			event := e.Events.At(id)
			e.spares[e.donor] = event.spare
			e.Slots.Free(event.Data, len(e.TypeOf(event).Fields))
			return id, event
		}
		e.donor++
	}
	return 0, nil
}

// takeSpare takes the first of a type's records that are not in use.
func (e *Engine) takeSpare(id int32, event *Event, target flow.EntityID) {
	e.spares[event.Type] = event.spare
	event.ID, event.refs, event.Target = id, 1, target
	event.extras = extras{}
}

// address notes the name that a new event's target bears, if a script may listen there.
func (e *Engine) address(t *EventType, event *Event) {
	if t.HeardAtName {
		e.findName(event)
	}
}

func (e *Engine) findName(event *Event) {
	if entity := e.Entity(event.Target); entity != nil && (entity.Flags&EntityOwnsName != 0 || e.sharedName(entity) != nil) {
		if index, ok := e.Program.Names.Index(entity.Name); ok {
			event.Name = index + 1
		}
	}
}

// Retain adds a holder of an event.
func (e *Engine) Retain(event *Event) { event.refs++ }

// Release takes a holder of an event away. After the last, its record and slots wait for the next of its type.
func (e *Engine) Release(event *Event) {
	if event.refs--; event.refs == 0 {
		first := &e.spares[event.Type]
		event.ID, event.spare, *first = 0, *first, event.ID
	}
}

// SetEvent makes `event` mean an event, or for 0 none, in a thread and in those that it forks from now on.
func (e *Engine) SetEvent(t *Thread, ref int32) {
	if ref > 0 {
		e.Events.At(ref).refs++
	}
	if t.Event > 0 {
		e.Release(e.Events.At(t.Event))
	}
	t.Event = ref
}

// SetHeardEvent is SetEvent for an event that a thread has heard. It keeps no record that it can do without.
func (e *Engine) SetHeardEvent(t *Thread, event *Event) {
	ref := event.ID
	if event.Bare() && event.Target == e.RunOf(t).Self {
		ref = ^event.Type
	}
	e.SetEvent(t, ref)
}

// KeepEvent adds an event to the end of a thread's KeptEvents, with a mark that means what the keeper wants.
func (e *Engine) KeepEvent(t *Thread, event *Event, mark int32) {
	t.Flags |= flagKeeping
	e.Retain(event)
	e.KeptEvents.Add(t.ID, event.ID, mark)
}

// DropKeptEvent removes an edge of KeptEvents.
func (e *Engine) DropKeptEvent(edge int32) {
	ends := e.KeptEvents.At(edge).Ends
	e.Release(e.Events.At(ends[Right]))
	if e.KeptEvents.Remove(edge); e.KeptEvents.First(Left, ends[Left])|e.EachQueue.First(Left, ends[Left]) == 0 {
		e.Threads.At(ends[Left]).Flags &^= flagKeeping
	}
}
