package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

type subject = stage.Subject

// Subject is one entity, or the game as a whole. It has all the methods of [stage.Subject]; those below take and
// give the types of arche and cp.
type Subject struct {
	subject
	stage *Stage
}

// On returns the subject of an entity. If that is not on the stage, its changes return an error and its reads zero.
func (s *Stage) On(entity ecs.Entity) Subject { return Subject{s.typed.On(entity), s} }

// Inside reports whether an entity was inside a volume in the last tick.
func (s Subject) Inside(volume ecs.Entity) bool { return s.subject.Inside(s.stage.typed.On(volume)) }

// Prompt is an interactable that an actor can use.
type Prompt struct {
	Entity ecs.Entity
	At     flow.Vec
	Text   string // may be ""
}

// Prompt returns what the entity would use if it interacted where it stands now.
func (s Subject) Prompt() (Prompt, bool) {
	prompt, ok := s.subject.Prompt()
	entity, _ := s.stage.Entity(prompt.Entity)
	return Prompt{Entity: entity, At: prompt.At, Text: prompt.Text}, ok
}

// Signal is an event whose name and fields are looked up once. See [stage.Signal].
type Signal struct{ signal stage.Signal }

// Signal returns the signal of an event, with the fields that its Emit gives. Emit reports a name that is unknown.
func (s *Stage) Signal(name string, fields ...string) Signal {
	return Signal{s.typed.Signal(name, fields...)}
}

// Emit queues the event, with a value for each of the signal's fields. The stage's own Subject makes it a broadcast.
func (g Signal) Emit(at Subject, values ...flow.Value) error {
	return g.signal.Emit(at.subject, values...)
}
