package graph

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// last keeps a field of an emitter's last event, for the chains of other emitters.
type last struct {
	slot  int32 // of the run
	field int32 // of the event's data; -2 for its target, and -1 for the other party
}

// declareData makes each field of the emitter's events readable: the chain's own if the emitter started it,
// and otherwise the last.
func (em *emitter) declareData() {
	fields := append([]flow.Field{{Name: "target", Type: flow.TypeEntity}, {Name: "other", Type: flow.TypeEntity}}, em.types[0].Fields...)
	for i, field := range fields {
		em.datum(field.Name, func(*tree.Builder) expr.Expr {
			v := em.variable("last "+field.Name, field.Type, flow.Value{})
			l := last{v.Slot, int32(i - 2)}
			em.lasts = append(em.lasts, l)
			return em.reading(l, v, em.spec.Name+"."+field.Name+" is not set")
		})
	}
}

func (em *emitter) reading(l last, v *core.Variable, missing string) expr.Expr {
	set, id := em.Set, em.id
	read := func(e *engine) (value flow.Value) {
		c := set.chain
		if e.Current.ID != set.carrier {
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
			if set.origin == id && e.Current.ID == set.carrier {
				if value := &e.Slots.Values[set.data+field]; value.IsSet() {
					return value.Int()
				}
			}
			return read(e).Int()
		}
	}
	return x
}

func (em *emitter) keepLasts(e *engine, root *thread, event *core.Event) {
	locals, values := e.RunOf(root).Locals, e.Slots.Values
	for _, l := range em.lasts {
		if l.field >= 0 {
			values[locals+l.slot] = values[event.Data+l.field]
		} else {
			values[locals+l.slot] = l.of(e, event)
		}
	}
}

func (l last) of(e *engine, event *core.Event) flow.Value {
	switch l.field {
	case -2:
		return flow.Ref(event.Target)
	case -1:
		return flow.Ref(event.Other)
	}
	return e.Slots.Values[event.Data+l.field]
}
