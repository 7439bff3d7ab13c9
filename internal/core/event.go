package core

import (
	"github.com/stagecraft/stagecraft/flow"
)

// EventType is a name that events bear, with their fields.
type EventType struct {
	Name     string
	Index    int32
	Topic    Topic
	Fields   []flow.Field
	Declared bool // by the project, or built in
	// Heard is set if a script, a trigger or the game may listen. Events of other types are never made.
	Heard bool
	// HeardAtName is set if a script may listen at a name.
	HeardAtName bool
	// Subscribed is set if Engine.Heard wants it.
	Subscribed bool
	// Fleeting events come again in each tick, so a freeze drops them rather than holding them.
	Fleeting bool
	// Observe, if set, sees each event before its listeners do.
	Observe func(e *Engine, event *Event)
}

// Field returns the position of a field in an event's data, or -1.
func (t *EventType) Field(name string) int {
	for i := range t.Fields {
		if t.Fields[i].Name == name {
			return i
		}
	}
	return -1
}

// EventType returns the type of that name, which it adds if it is new.
func (p *Program) EventType(name string) *EventType {
	t := p.Events.Find(name)
	if t == nil {
		t = &EventType{Name: name, Index: p.Events.Len(), Topic: p.NewTopic(), Heard: p.HearsAll, HeardAtName: p.HearsAll}
		p.Events.Add(name, t)
	}
	return t
}

// KnownEvent returns the type of a name that is worked out at run time, or nil if nothing can listen for it.
func (p *Program) KnownEvent(name string) *EventType {
	if p.HearsAll {
		return p.EventType(name)
	}
	return p.Events.Find(name)
}

// Event is one event that is queued, or that a thread still refers to.
type Event struct {
	Target, Other flow.EntityID
	Delivery

	ID, Type int32
	Data     int32 // slots
	Name     int32 // 1 + the index of the name that the target bore when it was raised, if a script listens there
	Level    int32 // 1 + the index of the level that it is about, if it is one of a level's own
	Trace    uint32
	refs     int32
}

// Delivery is an event's flow.Policy, worked out.
type Delivery struct {
	Expires     int64  // the last time on the first clock at which a machine may handle it; 0 for never
	Within      uint64 // if not 0, only machines below the thread with this ticket hear it
	Queue       flow.Queue
	NoSubstates bool
	NoInternal  bool
}

// TypeOf returns an event's type.
func (e *Engine) TypeOf(event *Event) *EventType { return e.Program.Events.List[event.Type] }

// EventData returns an event's values, in the order of its type's fields.
func (e *Engine) EventData(event *Event) []flow.Value {
	return e.Slots.Block(event.Data, len(e.TypeOf(event).Fields))
}

// NewEvent returns an event that the caller holds, and passes to Send or Release.
func (e *Engine) NewEvent(t *EventType, target, other flow.EntityID, data []flow.Value) *Event {
	id, event := e.Events.New()
	event.ID, event.Type, event.Target, event.Other, event.refs = id, t.Index, target, other, 1
	if len(t.Fields) > 0 {
		event.Data = e.Slots.Alloc(len(t.Fields))
		for i, value := range data {
			e.Slots.Values[int(event.Data)+i] = value
		}
	}
	if t.HeardAtName {
		if entity := e.Entity(target); entity != nil && (entity.Flags&EntityBearer != 0 || e.sharedName(entity) != nil) {
			if index, ok := e.Program.Names.Index(entity.Name); ok {
				event.Name = index + 1
			}
		}
	}
	return event
}

// Send queues a new event, unless the event limit cuts it. The place that raises it is nil for the game and its world.
func (e *Engine) Send(from *Place, event *Event) {
	caused := !e.Resting() || e.Cause.Root != 0
	if caused && !e.Deepen(from) {
		e.Release(event)
		return
	}
	if e.Tracer != nil {
		event.Trace = e.Tracer.Note(Note{Kind: NoteRaise, Thread: e.Cur, Place: from, Event: event})
	}
	item := e.enqueue()
	item.Kind, item.Ref, item.Cause.Trace = ItemEvent, event.ID, e.Cause.Trace
	if caused {
		if e.Ticking {
			item.Cause = e.Cause
		}
		e.Cause.Depth--
	}
}

// Wanted reports whether events of a type need to be made at all.
func (e *Engine) Wanted(t *EventType) bool { return t.Heard || t.Subscribed }

// Raise makes and sends an event, if anyone may listen.
func (e *Engine) Raise(from *Place, t *EventType, target, other flow.EntityID, data ...flow.Value) {
	if e.Wanted(t) || e.Tracer != nil {
		e.Deliver(from, t, target, other, nil, data)
	}
}

// Deliver is Raise with a policy, which may be nil.
func (e *Engine) Deliver(from *Place, t *EventType, target, other flow.EntityID, delivery *Delivery, data []flow.Value) {
	if e.Wanted(t) {
		event := e.NewEvent(t, target, other, data)
		if delivery != nil {
			event.Delivery = *delivery
		}
		e.Send(from, event)
	} else if e.Tracer != nil && !t.Fleeting {
		event := e.NewEvent(t, target, other, data)
		e.Tracer.Note(Note{Kind: NoteRaise, Thread: e.Cur, Place: from, Event: event})
		e.Release(event)
	}
}

// Retain adds a holder of an event.
func (e *Engine) Retain(event *Event) { event.refs++ }

// Release takes a holder of an event away, and frees it after the last.
func (e *Engine) Release(event *Event) {
	if event.refs--; event.refs == 0 {
		e.freeEvent(event)
	}
}

func (e *Engine) freeEvent(event *Event) {
	if event.Data != 0 {
		e.Slots.Free(event.Data, len(e.TypeOf(event).Fields))
	}
	e.Events.Free(event.ID, event)
}

// SetEvent makes `event` mean an event, or for 0 none, in a thread and in those that it forks from now on.
func (e *Engine) SetEvent(t *Thread, event int32) {
	if event != 0 {
		e.Events.At(event).refs++
	}
	if t.Event != 0 {
		e.Release(e.Events.At(t.Event))
	}
	t.Event = event
}

// Keep adds an event to the end of a thread's Mail, with a mark that means what the keeper wants.
func (e *Engine) Keep(t *Thread, event *Event, mark int32) {
	t.Flags |= flagKeeping
	e.Retain(event)
	e.Mail.Add(t.ID, event.ID, mark)
}

// DropMail removes an edge of Mail.
func (e *Engine) DropMail(edge int32) {
	e.Release(e.Events.At(e.Mail.At(edge).Ends[Right]))
	e.Mail.Remove(edge)
}

// StateTicket returns the Delivery.Within that confines an event to the submachines of the state in which
// a thread works, or 0 if it works in no machine.
func (e *Engine) StateTicket(t *Thread) uint64 {
	for t.ID != 0 {
		run := e.RunOf(t)
		root := e.Threads.At(run.Root)
		if e.ScriptOf(run).Kind == flow.KindMachine {
			return root.Ticket
		}
		t = e.Threads.At(root.Parent)
	}
	return 0
}

// Delivery works out a policy for an event that a thread emits now. Negative seconds never expire.
// A scope of state where there is none is a fault.
func (e *Engine) Delivery(t *Thread, policy flow.Policy, expireSeconds float64) Delivery {
	d := Delivery{Queue: policy.Queue, NoSubstates: policy.NoSubstates, NoInternal: policy.NoInternal}
	if expireSeconds >= 0 {
		d.Expires = e.Clocks[0] + max(e.Program.Ticks(expireSeconds), 1)*SubTicks
	}
	if policy.Scope == flow.ScopeState {
		if d.Within = e.StateTicket(t); d.Within == 0 {
			e.Faultf(flow.CodeBadValue, "only a machine can emit with the scope state")
		}
	}
	return d
}

// HearAll makes every event worth raising, for a script that waits for a name that is known only at run time.
func (p *Program) HearAll() {
	p.HearsAll = true
	for _, t := range p.Events.List {
		t.Heard, t.HeardAtName = true, true
	}
}
