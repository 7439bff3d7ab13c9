package stage

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

type subscription[E comparable] struct{ hear func(Event[E]) }

// Subscribe calls hear with each event of that name, wherever it is aimed, after the scripts that listen for it.
// The event's Data lasts only for the call. It may come before Load, and lasts across restores and reloads.
func (s *Stage[E]) Subscribe(name string, hear func(Event[E])) (cancel func()) {
	own := &subscription[E]{hear}
	s.setSubscribers(name, append(slices.Clip(s.subscriptions[name]), own))
	return func() {
		own.hear = nil
		s.setSubscribers(name, slices.DeleteFunc(slices.Clone(s.subscriptions[name]), func(other *subscription[E]) bool { return other == own }))
	}
}

func (s *Stage[E]) setSubscribers(name string, list []*subscription[E]) {
	s.subscriptions[name] = list
	_ = s.engine.Command(core.Input{Op: core.OpSubscribe, Name: name, Value: flow.Bool(len(list) > 0)}) // it has no error
	s.host.RecordContacts()
}

// show returns an event as the game sees it, with its data in a buffer.
func (s *Stage[E]) show(raised *core.Event, buffer *[]flow.Arg) Event[E] {
	t, data := s.engine.TypeOf(raised), (*buffer)[:0]
	for i, value := range s.engine.EventData(raised) {
		data = append(data, flow.Arg{Name: t.Fields[i].Name, Value: value})
	}
	*buffer = data
	event := Event[E]{Name: t.Name, Data: data}
	event.Target, event.Other = s.party(raised.Target), s.party(raised.Other)
	return event
}

func (s *Stage[E]) publish(raised *core.Event) {
	if !s.lacking || !s.postponeEvent(raised) {
		s.tellSubscribers(s.show(raised, &s.eventData))
	}
}

func (s *Stage[E]) tellSubscribers(event Event[E]) {
	for _, sub := range s.subscriptions[event.Name] {
		if sub.hear != nil {
			sub.hear(event)
		}
	}
}

// subscribed returns the names of the events that have subscribers, in order.
func (s *Stage[E]) subscribed() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.subscriptions)), func(name string) bool { return len(s.subscriptions[name]) == 0 })
}

// resubscribe tells a new program what the game listens for.
func (s *Base) resubscribe() {
	s.lastType = nil
	for _, name := range s.typed.subscribed() {
		s.engine.Program.EventType(name).Subscribed = true
	}
}
