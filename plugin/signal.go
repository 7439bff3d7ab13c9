package plugin

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Signal is an event whose name and fields are looked up once, for a game that emits it often.
// It may be made before Load, and lasts across restores and reloads.
type Signal struct {
	stage  *Stage
	engine *core.Engine
	name   string
	args   []flow.Arg

	program         *core.Program // for which the rest holds
	typ             *core.EventType
	index           int32
	bareIn, exactIn *core.Program
}

// Signal returns the signal of an event, with the fields that its Emit gives. Emit reports a name that is unknown.
func (s *Stage) Signal(name string, fields ...string) *Signal {
	g := &Signal{stage: s, engine: s.engine, name: name, args: make([]flow.Arg, len(fields))}
	for i, field := range fields {
		g.args[i].Name = field
	}
	return g
}

// Emit is Subject.Emit, with a value for each of the signal's fields. The stage's own Subject makes it a broadcast.
func (g *Signal) Emit(at Subject, values ...flow.Value) error {
	if e := g.engine; g.bareIn == e.Program && len(values) == 0 && at.id != 0 && e.Unwatched() && e.EmitBare(g.index, at.id) {
		return nil
	}
	return g.emit(at, values)
}

func (g *Signal) emit(at Subject, values []flow.Value) error {
	if e := g.engine; g.exactIn == e.Program && at.id != 0 && e.Unwatched() && e.EmitExact(g.typ, at.id, values) {
		return nil
	}
	if g.program != g.engine.Program {
		t, err := g.stage.eventType(g.name)
		if err != nil {
			return err
		}
		g.program, g.typ, g.index = g.engine.Program, t, t.Index
		if t.CanBeBare() && len(g.args) == 0 {
			g.bareIn = g.program
		}
		if t.CanBeExact() && slices.EqualFunc(g.args, t.Fields, func(arg flow.Arg, field flow.Field) bool { return arg.Name == field.Name }) {
			g.exactIn = g.program
		}
	}
	switch {
	case len(values) != len(g.args):
		return fmt.Errorf("stagecraft: the signal %s takes %d values, not %d", g.name, len(g.args), len(values))
	case at.absent:
		return errOffStage
	}
	for i, value := range values {
		g.args[i].Value = value
	}
	return g.engine.Emit(g.typ, at.id, 0, g.args, nil)
}
