package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Event is one event that is queued, or that a thread still refers to. Records are counted references: see Retain and
// Release.
//
// A bare event is aimed at an entity and has nothing else but its type, so it needs no record. An item or a thread
// refers to it by the bitwise complement of its type's index, which is negative. Its target is then the item's Ticket,
// or the entity of the thread's run.
type Event struct {
	Target flow.EntityID
	extras

	ID, Type int32 // a record that is not in use has no ID
	Data     int32 // the block of Slots with its fields
	refs     int32
}

// extras are the fields that most events leave zero.
type extras struct {
	Other flow.EntityID
	Delivery
	Name  int32 // 1 + the index of the name that the target had when it was raised, if a script listens there
	Level int32 // 1 + the index of the level that it is about, if it is one of a level's own
	// SenderLevel is the level of the script that emitted it, for the triggers that see it. It is not saved.
	SenderLevel int32
	Trace       uint32
	spare       int32 // while the record is not in use: the next such of its type
}

// Bare reports whether an event could do without its record.
func (event *Event) Bare() bool {
	return event.Data|event.Name|event.Level == 0 && event.Other == 0 && event.Target != 0 && !event.hasPolicy()
}

// hasPolicy reports whether an event was sent with anything but the default policy.
func (event *Event) hasPolicy() bool { return event.Delivery != Delivery{} }

// eventAt returns the event that a reference means. For a bare event it fills in a shared record, which lasts until the
// next call.
func (st *store) eventAt(ref int32, target flow.EntityID) *Event {
	if ref >= 0 {
		return st.Events.At(ref)
	}
	st.bareEvent.ID, st.bareEvent.Type, st.bareEvent.Target = ref, ^ref, target
	return &st.bareEvent
}

// EventOf returns what `event` means in a thread. Its ID is 0 if there is none. It lasts only as eventAt says.
func (st *store) EventOf(t *Thread) *Event {
	if t.Event >= 0 {
		return st.Events.At(t.Event)
	}
	return st.eventAt(t.Event, st.RunOf(t).Self)
}

// EventIn returns the event of an item that has one. See eventAt.
func (st *store) EventIn(item Item) *Event { return st.eventAt(item.Ref, flow.EntityID(item.Ticket)) }

// eventRecord returns the record that a reference holds. For a bare event it makes one, which the caller then holds.
func (st *store) eventRecord(ref int32, target flow.EntityID) *Event {
	if ref >= 0 {
		return st.Events.At(ref)
	}
	return st.blankEvent(st.Program.Events.List[^ref], target, 0)
}

// TypeOf returns an event's type.
func (st *store) TypeOf(event *Event) *EventType { return st.Program.Events.List[event.Type] }

// EventData returns an event's values, in the order of its type's fields.
func (st *store) EventData(event *Event) []flow.Value {
	return st.Slots.Block(event.Data, len(st.TypeOf(event).Fields))
}

// NewEvent returns an event that the caller holds, and passes to Send or Release.
func (st *store) NewEvent(t *EventType, target, other flow.EntityID, data []flow.Value) *Event {
	event := st.blankEvent(t, target, other)
	values := st.Slots.Block(event.Data, len(t.Fields))
	for i := range values {
		values[i] = dense.Get(data, int32(i))
	}
	st.noteTargetName(t, event)
	return event
}

// blankEvent returns an event whose data the caller must fill.
func (st *store) blankEvent(t *EventType, target, other flow.EntityID) *Event {
	id := dense.Get(st.spareEvents, t.Index)
	if id == 0 {
		id = st.addSpare(t)
	}
	event := st.Events.At(id)
	st.takeSpare(id, event, target)
	event.Other = other
	return event
}

// addSpare adds a record to a type's list of unused ones, and returns its id.
func (st *store) addSpare(t *EventType) int32 {
	id, event := st.reclaimSpare()
	if id == 0 {
		id, event = st.Events.New()
	}
	event.Type, event.Data, event.spare = t.Index, st.Slots.Alloc(len(t.Fields)), 0
	*dense.At(&st.spareEvents, t.Index) = id
	return id
}

// reclaimSpare takes an unused record from another type, so that bursts of different events do not each keep their
// memory. It looks at only a few types at a time, and returns 0 if they have none.
func (st *store) reclaimSpare() (int32, *Event) {
	for range min(len(st.spareEvents), 8) {
		st.nextSpareType %= len(st.spareEvents)
		if id := st.spareEvents[st.nextSpareType]; id != 0 {
			event := st.Events.At(id)
			st.spareEvents[st.nextSpareType] = event.spare
			st.Slots.Free(event.Data, len(st.TypeOf(event).Fields))
			return id, event
		}
		st.nextSpareType++
	}
	return 0, nil
}

// takeSpare takes the first of a type's records that are not in use.
func (st *store) takeSpare(id int32, event *Event, target flow.EntityID) {
	st.spareEvents[event.Type] = event.spare
	event.ID, event.refs, event.Target = id, 1, target
	event.extras = extras{}
}

// noteTargetName notes the name of a new event's target, if a script may listen at that name.
func (st *store) noteTargetName(t *EventType, event *Event) {
	if t.HeardAtName {
		st.findName(event)
	}
}

// findName is the part of noteTargetName that is not inlined.
func (st *store) findName(event *Event) {
	if entity := st.Entity(event.Target); entity != nil && (entity.Flags&EntityOwnsName != 0 || st.sharedName(entity) != nil) {
		if index, ok := st.Program.Names.Index(entity.Name); ok {
			event.Name = index + 1
		}
	}
}

// Retain adds a holder of an event.
func (st *store) Retain(event *Event) { event.refs++ }

// Release takes a holder of an event away. After the last, its record and slots wait for the next of its type.
func (st *store) Release(event *Event) {
	event.refs--
	if event.refs == 0 {
		first := &st.spareEvents[event.Type]
		event.ID, event.spare, *first = 0, *first, event.ID
	}
}

// SetEvent makes `event` mean an event, or for 0 none, in a thread and in those that it forks from now on.
func (st *store) SetEvent(t *Thread, ref int32) {
	if ref > 0 {
		st.Retain(st.Events.At(ref))
	}
	st.moveEventTo(t, ref)
}

// moveEventTo is SetEvent for a caller that holds the event, and passes its hold on to the thread.
func (st *store) moveEventTo(t *Thread, ref int32) {
	if t.Event > 0 {
		st.Release(st.Events.At(t.Event))
	}
	t.Event = ref
}

// SetHeardEvent is SetEvent for an event that the thread has heard. If that can be bare, the thread keeps no record of
// it.
func (st *store) SetHeardEvent(t *Thread, event *Event) {
	ref := event.ID
	if event.Bare() && event.Target == st.RunOf(t).Self {
		ref = ^event.Type
	}
	st.SetEvent(t, ref)
}

// KeepEvent makes a thread hold an event for later, as a machine defers one. The mark is for the caller's own use.
func (st *store) KeepEvent(t *Thread, event *Event, mark int32) {
	t.Flags |= flagKeeping
	st.Retain(event)
	st.KeptEvents.Add(t.ID, event.ID, mark)
}

// DropKeptEvent lets go of a kept event, given its edge of KeptEvents.
func (st *store) DropKeptEvent(edge int32) {
	ends := st.KeptEvents.At(edge).Ends
	st.Release(st.Events.At(ends[Right]))
	st.KeptEvents.Remove(edge)
	if t := ends[Left]; st.KeptEvents.First(Left, t)|st.EachQueue.First(Left, t)|st.Skips.First(Left, t)|st.Handovers.First(Left, t) == 0 {
		st.Threads.At(t).Flags &^= flagKeeping
	}
}
