package stage

import (
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Event is an event as the game sends it or hears it. In the last events of an entity that the game has removed,
// Target or Other is the handle that it had, which is no longer alive; Stage.On still reads it.
type Event[E comparable] struct {
	Name   string
	Target E // zero for a broadcast
	Other  E // the other party, if any
	Data   []flow.Arg

	// Policy tells machines how to treat an event that the game sends. Its Expire is a literal such as "2s".
	Policy flow.Policy
}

// Get returns a field of the event, or the zero Value.
func (e Event[E]) Get(field string) flow.Value { return core.Argument(e.Data, field) }

// lastEvent caches the last name that was looked up, since games emit in runs of one name.
type lastEvent struct {
	lastName   string // the caller's own string, which compares at once with itself
	lastType   *core.EventType
	lastSignal core.Signal // of that type, with no fields
}

func (s *Base) isLast(name string) bool { return s.lastType != nil && s.lastName == name }

func (s *Base) eventType(name string) (*core.EventType, error) {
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
	s.lastName, s.lastType, s.lastSignal = name, t, t.Signal()
	return t, nil
}

// Emit queues an event: a broadcast, or one at an entity. It is safe inside queries, physics callbacks and actions.
// The project must declare the event, or a script must name it.
func (s Subject) Emit(name string, data ...flow.Arg) error {
	if stage := s.stage; len(data) == 0 && s.id != 0 && stage.isLast(name) {
		if e := stage.engine; stage.lastSignal.Bare && e.Unwatched() && e.EmitBare(&stage.lastSignal, s.id) {
			return nil
		}
	}
	t, err := s.stage.eventType(name)
	switch {
	case err != nil:
		return err
	case s.absent:
		return errOffStage
	case s.stage.calledByPreview():
		return errCalledByPreview
	}
	return s.stage.engine.Emit(t, s.id, 0, data, nil)
}

// Send is Emit for an event with another party or a policy.
func (s *Stage[E]) Send(event Event[E]) error {
	t, err := s.eventType(event.Name)
	if err != nil {
		return err
	}
	if s.calledByPreview() {
		return errCalledByPreview
	}
	var none E
	target, other := s.entities.ID(event.Target), s.entities.ID(event.Other)
	if target == 0 && event.Target != none || other == 0 && event.Other != none {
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
func (s *Base) Press(input string) error { return s.emitNamed(core.InputPressed, input) }

// Release raises Input.Released for a named input.
func (s *Base) Release(input string) error { return s.emitNamed(core.InputReleased, input) }
