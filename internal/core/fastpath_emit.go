package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Signal is a type of event with the fields that the game gives it, in the game's order. It is the fast path for
// emitting: the names are looked up and checked once.
type Signal struct {
	// Bare is set if its events at an entity need no record.
	Bare bool

	item        Item        // for such an event, but for the target
	exact       []flow.Type // of its fields, if they are the type's own and its events at an entity are plain
	checkFinite bool        // some field is no int, and so may hold a number that is not finite
	typ         *EventType
	args        []flow.Arg
}

// Signal returns a signal of the type, which lasts as long as the program.
func (t *EventType) Signal(fields ...string) Signal {
	g := Signal{typ: t, item: Item{Ref: ^t.Index, Type: t.Index + 1}}
	for _, name := range fields {
		g.args = append(g.args, flow.Arg{Name: name})
	}
	if t.Heard && !t.HeardAtName && slices.EqualFunc(fields, t.Fields, func(name string, field flow.Field) bool { return name == field.Name }) {
		g.Bare = len(fields) == 0
		for _, field := range t.Fields {
			g.exact = append(g.exact, field.Type)
			g.checkFinite = g.checkFinite || field.Type != flow.TypeInt
		}
	}
	return g
}

// inboxHasRoom reports whether growInbox may be called. To stay small enough to be inlined, the fast paths leave it to
// the general path to allocate a larger Inbox.
func (st *store) inboxHasRoom() bool { return uint(len(st.Inbox)) < uint(cap(st.Inbox)) }

// growInbox returns a new item at the end of the Inbox, all of which the caller must write.
func (st *store) growInbox() *Item {
	n := len(st.Inbox)
	item := &st.Inbox[:n+1][n]
	st.Inbox = st.Inbox[:n+1]
	return item
}

// EmitBare is the fast path of EmitSignal that writes only an item. It reports whether it did.
//
// Precondition: the signal is Bare, the target is an entity, and the engine is Unwatched.
func (e *Engine) EmitBare(g *Signal, target flow.EntityID) bool {
	if !e.inboxHasRoom() {
		return false
	}
	item := e.growInbox()
	*item = g.item
	item.Ticket = uint64(target)
	return true
}

// EmitValues is the fast path of EmitSignal for an event with data. It skips matching names and converting values, and
// falls back on EmitSignal if a value is not of its field's very type.
//
// Precondition: the target is an entity, and the engine is Unwatched.
func (e *Engine) EmitValues(g *Signal, target flow.EntityID, values []flow.Value) error {
	id := dense.Get(e.spareEvents, ^g.item.Ref)
	if id == 0 || !e.inboxHasRoom() || len(values) != len(g.exact) || len(values) == 0 {
		return e.EmitSignal(g, target, values)
	}
	for i, typ := range g.exact {
		if values[i].Type() != typ {
			return e.EmitSignal(g, target, values)
		}
	}
	if g.checkFinite && slices.ContainsFunc(values, func(value flow.Value) bool { return !Finite(value) }) {
		return e.EmitSignal(g, target, values)
	}
	event := e.Events.At(id)
	slots, first := e.Slots.Values, int(event.Data)
	*e.growInbox() = Item{Ticket: uint64(target), Ref: id, Type: g.item.Type}
	e.takeSpare(id, event, target)
	for i := range values { // for a few values, copy takes longer
		slots[first+i] = values[i]
	}
	return nil
}

// EmitSignal is Emit for a value for each of a signal's fields.
func (e *Engine) EmitSignal(g *Signal, target flow.EntityID, values []flow.Value) error {
	if len(values) != len(g.args) {
		return problem(flow.CodeBadValue, "the signal %s takes %d values, not %d", g.typ.Name, len(g.args), len(values))
	}
	for i, value := range values {
		g.args[i].Value = value
	}
	return e.Emit(g.typ, target, 0, g.args, nil)
}
