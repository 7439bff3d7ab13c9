package plugin

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Signal is an event whose name and fields are looked up once, for a game that emits it often.
// It may be made before Load, and lasts across restores and reloads.
type Signal struct {
	engine  *core.Engine
	program *core.Program // that signal belongs to
	signal  core.Signal

	stage  *Stage
	name   string
	fields []string
}

// Signal returns the signal of an event, with the fields that its Emit gives. Emit reports a name that is unknown.
func (s *Stage) Signal(name string, fields ...string) *Signal {
	return &Signal{stage: s, engine: s.engine, name: name, fields: slices.Clone(fields)}
}

// Emit is Subject.Emit, with a value for each of the signal's fields. The stage's own Subject makes it a broadcast.
func (g *Signal) Emit(at Subject, values ...flow.Value) error {
	e := g.engine
	if g.program != e.Program || at.id == 0 {
		return g.lookUpAndEmit(at, values)
	}
	if g.signal.Bare && len(values) == 0 && e.Unwatched() && e.EmitBare(g.signal.Index(), at.id) {
		return nil
	}
	return e.EmitValues(&g.signal, at.id, values)
}

func (g *Signal) lookUpAndEmit(at Subject, values []flow.Value) error {
	if g.program != g.engine.Program {
		t, err := g.stage.eventType(g.name)
		if err != nil {
			return err
		}
		g.program, g.signal = g.engine.Program, t.Signal(g.fields...)
	}
	if at.absent {
		return errOffStage
	}
	return g.engine.EmitValues(&g.signal, at.id, values)
}
