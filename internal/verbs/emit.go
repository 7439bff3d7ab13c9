package verbs

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func emit(b *tree.Builder, s flow.Emit) tree.Fragment {
	place, src := b.Place, b.Source.At("emit")
	data, delivery := eventData(b, s, src), b.Delivery(s.Policy, src)
	to := func(*engine) flow.EntityID { return 0 }
	if s.To != "" {
		entity := b.Scope.Field(s.To, flow.TypeEntity, src.At("to")).Entity
		to = func(e *engine) flow.EntityID {
			id := entity(e)
			e.RequireEntity(id)
			return id
		}
	} else if s.Policy.Scope == flow.ScopeState {
		to = expr.Self().Entity
	}
	return b.Leaf("", func(e *engine, t *thread) flow.Status {
		base := len(e.Scratch)
		typ, target, policy := data(e), to(e), delivery(e)
		if typ != nil && !e.Faulted() {
			e.Deliver(place, typ, target, e.RunOf(t).Self, &policy, e.Scratch[base:])
		}
		e.Scratch = e.Scratch[:base]
		if e.Faulted() {
			return flow.Failed
		}
		return flow.Done
	})
}

// eventData returns what pushes an event's data onto the scratch stack and gives its type, or nil for a name
// that nothing listens for.
func eventData(b *tree.Builder, s flow.Emit, src *flow.Source) func(*engine) *core.EventType {
	name := b.Text(s.Event, src.At("event"))
	if !name.IsConstant() {
		data := computedArgs(b, s.Data, src.At("data"), b.Program.Events.List, fieldType)
		return func(e *engine) *core.EventType {
			typ := e.Program.KnownEvent(name.Text(e))
			if typ == nil {
				return nil
			}
			args := data(e, typ)
			if e.Faulted() {
				return nil
			}
			if err := e.PushData(typ, args); err != nil {
				e.FaultError(err)
			}
			return typ
		}
	}
	if s.Event == "" {
		b.Errorf(flow.CodeMissingKey, src.Start(), "emit needs the name of an event")
	}
	typ := b.EventType(name.Constant.Text(), src.At("event").Start())
	if !typ.Declared && len(s.Data) > 0 {
		b.Unknown(src.At("event").Start(), "declaration, which an event with data needs, of the event", typ.Name, b.Program.Events.Names)
		return nil
	}
	fields := Fields(b, "field of "+typ.Name+" called", typ.Fields, s.Data, src.At("data"))
	values := make([]func(*engine) flow.Value, len(fields))
	for i, field := range fields {
		values[i] = field.Value()
	}
	return func(e *engine) *core.EventType {
		for _, value := range values {
			v := value(e)
			e.Push(v)
		}
		return typ
	}
}

// Fields compiles what a step gives for declared fields, in their order. Those left out are the zero Expr,
// and an error if they are required.
func Fields(b *tree.Builder, what string, declared []flow.Field, given []flow.Assign, src *flow.Source) []expr.Expr {
	fields := make([]expr.Expr, len(declared))
	var names core.Table[struct{}]
	for _, field := range declared {
		names.Add(field.Name, struct{}{})
	}
	for i, assign := range given {
		entry := expr.Entry(src, i, assign.Name)
		if at, known := names.Index(assign.Name); known {
			fields[at] = b.Passed(assign, declared[at].Type, entry)
		} else {
			b.Unknown(entry.Head(), what, assign.Name, names.Names)
		}
	}
	for _, field := range declared {
		if field.Required && !slices.ContainsFunc(given, func(assign flow.Assign) bool { return assign.Name == field.Name }) {
			b.Errorf(flow.CodeMissingKey, src.Head(), "the %s %s (%s) is required", what, field.Name, field.Type)
		}
	}
	return fields
}
