package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// queues builds the work that waits for a later tick, once the threads that it is for are built.
func (m *migrator) queues() {
	m.Inbox, m.Held, m.Sliced = m.items(m.image.Inbox), m.items(m.image.Held), m.items(m.image.Sliced)
	for _, event := range m.events {
		if event != nil {
			m.Release(event) // only those who hold it now keep it alive
		}
	}
}

// event returns the index of a saved event, which it builds the first time.
func (m *migrator) event(ref int) int32 {
	if ref == 0 {
		return 0
	}
	if m.events[ref] == nil {
		m.events[ref] = m.newEvent(&m.image.Events[ref-1])
	}
	return m.events[ref].ID
}

func (m *migrator) newEvent(saved *Event) *core.Event {
	typ := m.Program.EventType(saved.Type)
	event := m.NewEvent(typ, m.IDs.Of(saved.Target), m.IDs.Of(saved.Other), nil)
	event.Delivery = core.Delivery{
		Expires: m.time(saved.Expires), Within: saved.Within, Queue: flow.Queue(saved.Queue), NoSubstates: saved.NoSubstates, NoInternal: saved.NoInternal,
	}
	event.Name = 0
	if name, known := m.Program.Names.Index(saved.Name); known && saved.Name != "" {
		event.Name = name + 1
	}
	if level, known := m.Program.Levels.Index(saved.Level); known {
		event.Level = level + 1
	}
	for _, old := range saved.Data {
		field := typ.Field(old.Name)
		if field < 0 {
			continue
		}
		to := typ.Fields[field].Type
		if value, ok := convert(m.IDs.Value(m.image.later.value(old.Value, to)), to); ok {
			m.EventData(event)[field] = value
		}
	}
	return event
}

func (m *migrator) items(saved []Item) (items []core.Item) {
	kinds := itemKinds()
	for _, old := range saved {
		item := core.Item{Kind: core.ItemKind(slices.Index(kinds, old.Kind)), Status: flow.Status(old.Status)}
		if item.Kind <= core.ItemHeldEvent {
			item.Ref = m.event(old.Ref)
			m.Retain(m.events[old.Ref])
			items = append(items, item)
		} else if t := m.threads[old.Ref].built; t != nil && canTake(m.StepOf(t), item.Kind) {
			item.Ref, item.Ticket = t.ID, t.Ticket
			items = append(items, item)
		}
	}
	return items
}

// canTake reports whether a thread at a step can take a kind of queued work.
func canTake(step *core.Step, kind core.ItemKind) bool {
	switch kind {
	case core.ItemWake:
		return canWake(step)
	case core.ItemComplete:
		return step.Call != nil && step.Place.Spec != nil
	}
	return true
}
