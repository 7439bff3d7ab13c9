package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Signal is a type of event with the fields that the game gives it, in the game's order.
type Signal struct {
	Bare  bool // it has none, and the type CanBeBare
	index int32
	exact []flow.Type // of its fields, if they are the type's own and a plain Item does for its events
	typ   *EventType
	args  []flow.Arg
}

// plain reports whether scripts listen for the type, and only at entities or for its broadcasts.
func (t *EventType) plain() bool { return t.Heard && !t.HeardAtName }

// CanBeBare reports whether an event of the type, at an entity and with nothing else, needs no record.
func (t *EventType) CanBeBare() bool { return t.plain() && len(t.Fields) == 0 }

// Signal returns a signal of the type, which lasts as long as the program.
func (t *EventType) Signal(fields ...string) Signal {
	g := Signal{typ: t, index: t.Index}
	for _, name := range fields {
		g.args = append(g.args, flow.Arg{Name: name})
	}
	if g.Bare = len(fields) == 0 && t.CanBeBare(); t.plain() && slices.EqualFunc(fields, t.Fields, func(name string, field flow.Field) bool { return name == field.Name }) {
		for _, field := range t.Fields {
			g.exact = append(g.exact, field.Type)
		}
	}
	return g
}

// Index returns that of the signal's type.
func (g *Signal) Index() int32 { return g.index }

// EmitBare queues a bare event while the engine is Unwatched. If the Inbox has to grow, it does nothing and reports false.
func (e *Engine) EmitBare(typ int32, target flow.EntityID) bool {
	n := len(e.Inbox)
	if uint(n) >= uint(cap(e.Inbox)) {
		return false
	}
	e.Inbox = e.Inbox[:n+1]
	e.Inbox[n] = Item{Ticket: uint64(target), Ref: ^typ, Plain: typ + 1}
	return true
}

// EmitValues is Emit for a value for each of a signal's fields.
func (e *Engine) EmitValues(g *Signal, target flow.EntityID, values []flow.Value) error {
	id, n := dense.Get(e.spares, g.index), len(e.Inbox)
	if id == 0 || target == 0 || uint(n) >= uint(cap(e.Inbox)) || !e.Unwatched() || !g.takes(values) {
		return e.emitNamed(g, target, values)
	}
	e.Inbox = e.Inbox[:n+1]
	e.Inbox[n] = Item{Ticket: uint64(target), Ref: id, Plain: g.index + 1}
	event := e.Events.At(id)
	e.takeSpare(id, event, target)
	slots := e.Slots.Values[event.Data:]
	for i := range values {
		slots[i] = values[i]
	}
	return nil
}

// takes reports whether there are values, and they can be stored as they are.
func (g *Signal) takes(values []flow.Value) bool {
	if len(values) != len(g.exact) {
		return false
	}
	for i, typ := range g.exact {
		if values[i].Type() != typ || typ != flow.TypeInt && !Finite(values[i]) {
			return false
		}
	}
	return len(values) > 0
}

func (e *Engine) emitNamed(g *Signal, target flow.EntityID, values []flow.Value) error {
	if len(values) != len(g.args) {
		return problem(flow.CodeBadValue, "the signal %s takes %d values, not %d", g.typ.Name, len(g.args), len(values))
	}
	for i, value := range values {
		g.args[i].Value = value
	}
	return e.Emit(g.typ, target, 0, g.args, nil)
}
