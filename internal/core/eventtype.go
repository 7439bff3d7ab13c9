package core

import "github.com/stagecraft/stagecraft/flow"

// EventType is a kind of event: its name and its fields.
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
	// HeardAtTag is set if a script may listen at the entities that have some tag.
	HeardAtTag bool
	// Subscribed is set if Engine.Heard wants it.
	Subscribed bool
	// EveryTick events come again in each tick, so a freeze drops them rather than holding them.
	EveryTick bool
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
		t = &EventType{Name: name, Index: p.Events.Len(), Topic: p.NewTopic(), Heard: p.HearsAll, HeardAtName: p.HearsAll, HeardAtTag: p.hearsAllAtTags}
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

// HearAll makes every event worth raising, for a script that waits for a name that is known only at run time.
func (p *Program) HearAll() {
	p.HearsAll = true
	for _, t := range p.Events.List {
		t.Heard, t.HeardAtName = true, true
	}
}

// HearAllAtTags is HearAll for a script that listens at a tag.
func (p *Program) HearAllAtTags() {
	p.hearsAllAtTags = true
	for _, t := range p.Events.List {
		t.HeardAtTag = true
	}
}
