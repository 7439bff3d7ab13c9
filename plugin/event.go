package plugin

import (
	"maps"
	"slices"
	"time"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Event is an event as the game sends it or hears it.
type Event struct {
	Name   string
	Target ecs.Entity // zero for a broadcast
	Other  ecs.Entity // the other party, if any
	Data   []flow.Arg

	// Policy tells machines how to treat an event that the game sends. Its Expire is a literal such as "2s".
	Policy flow.Policy
}

// Get returns a field of the event, or the zero Value.
func (e Event) Get(field string) flow.Value { return core.Argument(e.Data, field) }

type events struct {
	lastType      *core.EventType // games emit in runs of one name
	lastSignal    core.Signal     // of that type, with no fields
	subscriptions map[string][]*subscription
	data          []flow.Arg
}

type subscription struct{ hear func(Event) }

func (s *Stage) isLast(name string) bool { return s.lastType != nil && s.lastType.Name == name }

func (s *Stage) eventType(name string) (*core.EventType, error) {
	if s.isLast(name) {
		return s.lastType, nil
	}
	if s.parts.Linked == nil {
		return nil, errNotLoaded
	}
	t := s.engine.Program.KnownEvent(name)
	if t == nil || name == "" {
		return core.Lookup(&s.engine.Program.Events, "event, declared or named by a script, called", name)
	}
	s.lastType, s.lastSignal = t, t.Signal()
	return t, nil
}

// Emit queues an event: a broadcast, or one at an entity. It is safe inside queries, physics callbacks and actions.
// The project must declare the event, or a script must name it.
func (s Subject) Emit(name string, data ...flow.Arg) error {
	t, e := s.stage.lastType, s.stage.engine
	if !s.stage.isLast(name) { // spares the call
		var err error
		if t, err = s.stage.eventType(name); err != nil {
			return err
		}
	}
	switch {
	case s.id != 0 && len(data) == 0 && s.stage.lastSignal.Bare && e.Unwatched() && e.EmitBare(&s.stage.lastSignal, s.id):
		return nil
	case s.absent:
		return errOffStage
	}
	return e.Emit(t, s.id, 0, data, nil)
}

// Send is Emit for an event with another party or a policy.
func (s *Stage) Send(event Event) error {
	t, err := s.eventType(event.Name)
	if err != nil {
		return err
	}
	target, other := s.host.ID(event.Target), s.host.ID(event.Other)
	if target == 0 && !event.Target.IsZero() || other == 0 && !event.Other.IsZero() {
		return errOffStage
	}
	e, expire := s.engine, -time.Second
	if event.Policy.Expire != "" {
		if expire, err = time.ParseDuration(string(event.Policy.Expire)); err != nil {
			return err
		}
		expire = max(expire, 0)
	}
	var delivery core.Delivery
	e.Peek(e.Current, func() { delivery, err = e.Delivery(e.Current, event.Policy, expire.Seconds()), e.TakeFault() })
	if err != nil {
		return err
	}
	if target == 0 && event.Policy.Scope == flow.ScopeState {
		target = e.RunOf(e.Current).Self
	}
	return e.Emit(t, target, other, event.Data, &delivery)
}

func (s Subject) emitNamed(builtin core.Builtin, name string) error {
	if err := s.check(); err != nil {
		return err
	}
	e := s.stage.engine
	return e.Emit(e.Builtin(builtin), s.id, 0, []flow.Arg{{Name: "name", Value: flow.Text(name)}}, nil)
}

// Mark raises Animation.Marker at the subject, from the game's own animation code.
func (s Subject) Mark(marker string) error { return s.emitNamed(core.AnimationMarker, marker) }

// Press raises Input.Pressed for a named input.
func (s *Stage) Press(input string) error { return s.emitNamed(core.InputPressed, input) }

// Release raises Input.Released for a named input.
func (s *Stage) Release(input string) error { return s.emitNamed(core.InputReleased, input) }

// Subscribe calls hear with each event of that name, wherever it is aimed, after the scripts that listen for it.
// The event's Data lasts only for the call. It may come before Load, and lasts across restores and reloads.
func (s *Stage) Subscribe(name string, hear func(Event)) (cancel func()) {
	if s.subscriptions == nil {
		s.subscriptions = map[string][]*subscription{}
	}
	own := &subscription{hear}
	s.setSubscribers(name, append(slices.Clip(s.subscriptions[name]), own))
	return func() {
		own.hear = nil
		s.setSubscribers(name, slices.DeleteFunc(slices.Clone(s.subscriptions[name]), func(other *subscription) bool { return other == own }))
	}
}

func (s *Stage) setSubscribers(name string, list []*subscription) {
	s.subscriptions[name] = list
	_ = s.engine.Command(core.Input{Op: core.OpSubscribe, Name: name, Value: flow.Bool(len(list) > 0)}) // it has no error
}

// resubscribe tells a new program what the game listens for.
func (s *Stage) resubscribe() {
	s.lastType = nil
	for _, name := range slices.Sorted(maps.Keys(s.subscriptions)) {
		s.engine.Program.EventType(name).Subscribed = len(s.subscriptions[name]) > 0
	}
}

// show returns an event as the game sees it, with its data in a buffer.
func (s *Stage) show(raised *core.Event, buffer *[]flow.Arg) Event {
	t, data := s.engine.TypeOf(raised), (*buffer)[:0]
	for i, value := range s.engine.EventData(raised) {
		data = append(data, flow.Arg{Name: t.Fields[i].Name, Value: value})
	}
	*buffer = data
	event := Event{Name: t.Name, Data: data}
	event.Target, _ = s.host.Entity(raised.Target)
	event.Other, _ = s.host.Entity(raised.Other)
	return event
}

func (s *Stage) publish(raised *core.Event) {
	event := s.show(raised, &s.data)
	for _, sub := range s.subscriptions[event.Name] {
		if sub.hear != nil {
			sub.hear(event)
		}
	}
}
