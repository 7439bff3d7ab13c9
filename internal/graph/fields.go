package graph

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// lastField is a field of an emitter's last event that the run keeps, so that the chains of other emitters can read it.
type lastField struct {
	slot  int32 // of the run
	field int32 // of the event's data; -2 for its target, and -1 for the other party
}

// declareData makes each field of the emitter's events readable: the chain's own if the emitter started it,
// and otherwise the last.
func (em *emitter) declareData() {
	fields := append([]flow.Field{{Name: "target", Type: flow.TypeEntity}, {Name: "other", Type: flow.TypeEntity}}, em.types[0].Fields...)
	for i, field := range fields {
		em.addValue(field.Name, func(*tree.Builder) expr.Expr {
			v := em.variable("last "+field.Name, field.Type, flow.Value{})
			l := lastField{v.Slot, int32(i - 2)}
			em.lastFields = append(em.lastFields, l)
			return em.reading(l, v, em.spec.Name+"."+field.Name+" is not set")
		})
	}
}

// reading returns the expression for one field of the emitter's event. It reads the chain's own event if this emitter
// started the chain, and otherwise the variable with the last one's.
func (em *emitter) reading(l lastField, v *core.Variable, missing string) expr.Expr {
	set, id := em.Set, em.id
	read := func(e *engine) (value flow.Value) {
		c := set.chain
		if e.Current.ID != set.rootID {
			c = set.chainOf(e)
		}
		if c.origin == id {
			value = l.of(e, e.Events.At(c.event))
		} else {
			value = *e.Slot(e.Current, v)
		}
		if !value.IsSet() {
			e.Missing(missing)
		}
		return value
	}
	x, field := expr.FromValue(v.Type, read), l.field
	if x.Type == flow.TypeInt {
		x.Int = func(e *engine) int64 {
			if set.origin == id && e.Current.ID == set.rootID {
				if value := &e.Slots.Values[set.data+field]; value.IsSet() {
					return value.Int()
				}
			}
			return read(e).Int()
		}
	}
	return x
}

// keepLastFields copies from an event the fields that expressions read.
func (em *emitter) keepLastFields(e *engine, root *thread, event *core.Event) {
	locals, values := e.RunOf(root).Locals, e.Slots.Values
	for _, l := range em.lastFields {
		if l.field >= 0 {
			values[locals+l.slot] = values[event.Data+l.field]
		} else {
			values[locals+l.slot] = l.of(e, event)
		}
	}
}

// of returns the field of an event.
func (l lastField) of(e *engine, event *core.Event) flow.Value {
	switch l.field {
	case -2:
		return flow.Ref(event.Target)
	case -1:
		return flow.Ref(event.Other)
	}
	return e.Slots.Values[event.Data+l.field]
}
