package stage

import (
	"errors"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Signal is an event whose name and fields are looked up once, for a game that emits it often. It is a small
// value that the game keeps. It may be made before Load, and lasts across restores and reloads.
type Signal struct {
	engine *core.Engine
	known  *signal
}

type signal struct {
	era uint64 // of the engine, in which it was last found unwatched, with this program
	core.Signal

	program *core.Program
	stage   *Base
	name    string
	fields  []string
}

// Signal returns the signal of an event, with the fields that its Emit gives. Emit reports a name that is unknown.
func (s *Base) Signal(name string, fields ...string) Signal {
	return Signal{s.engine, &signal{stage: s, name: name, fields: slices.Clone(fields)}}
}

// Emit is Subject.Emit, with a value for each of the signal's fields. The stage's own Subject makes it a broadcast.
func (g Signal) Emit(at Subject, values ...flow.Value) error {
	if e, known := g.engine, g.known; known != nil && known.era == e.Era && at.id != 0 {
		if known.Bare && len(values) == 0 && e.EmitBare(&known.Signal, at.id) {
			return nil
		}
		return e.EmitValues(&known.Signal, at.id, values)
	}
	return g.lookUpAndEmit(at, values)
}

func (g Signal) lookUpAndEmit(at Subject, values []flow.Value) error {
	e, known := g.engine, g.known
	if known == nil {
		return errors.New("stagecraft: a Signal must come from Stage.Signal")
	}
	if known.program != e.Program {
		t, err := known.stage.eventType(known.name)
		if err != nil {
			return err
		}
		known.program, known.Signal = e.Program, t.Signal(known.fields...)
	}
	switch {
	case at.absent:
		return errOffStage
	case known.stage.calledByPreview():
		return errCalledByPreview
	case at.id != 0 && e.Unwatched():
		known.era = e.Era
		return g.Emit(at, values...)
	}
	return e.EmitSignal(&known.Signal, at.id, values)
}
