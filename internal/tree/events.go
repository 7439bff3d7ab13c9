package tree

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// Heard returns the type of an event that a script listens for, which from now on is worth raising.
func (b *Builder) Heard(name string, pos flow.Pos) *core.EventType {
	if name == "" {
		b.Errorf(flow.CodeMissingKey, pos, "%s needs the name of an event", b.Place.Kind)
	}
	t := b.EventType(name, pos)
	t.Heard = true
	return t
}

// EventType returns the type of an event that a script names. Events need no declaration, but a name
// that nearly is a built-in one's is a slip.
func (b *Builder) EventType(name string, pos flow.Pos) *core.EventType {
	if known := b.Program.Events.Find(name); known == nil || !known.Declared {
		if meant := core.NearBuiltin(b.Program, name); meant != "" {
			b.Errorf(flow.CodeUnknownName, pos, "there is no event %q; did you mean %q? If not, declare it under events", name, meant)
		}
	}
	return b.Program.EventType(name)
}

// Ear is where a step listens: at its own entity and for broadcasts, at a name, or at an entity.
type Ear struct {
	name   *core.Name
	entity func(*core.Engine) flow.EntityID
	kept   *core.Variable // the entity, in the step's Data
}

// Ear compiles the `at` of a step that listens for events of those types. It may be left out.
func (b *Builder) Ear(step *core.Step, at flow.Expr, src *flow.Source, types ...*core.EventType) Ear {
	if at == "" {
		return Ear{}
	}
	if name := b.EntityName(at); name != nil {
		for _, t := range types {
			t.HeardAtName = true
		}
		return Ear{name: name}
	}
	return Ear{entity: b.Scope.Field(at, flow.TypeEntity, src).Entity, kept: Keep(step, "at", flow.TypeEntity)}
}

// Open makes a thread that stands at the step listen. It reports false after a fault.
func (ear Ear) Open(e *core.Engine, t *core.Thread, topic core.Topic) bool {
	if ear.kept != nil {
		id := ear.entity(e)
		if e.RequireEntity(id); e.Faulted() {
			return false
		}
		*e.Slot(t, ear.kept) = flow.Ref(id)
	}
	ear.Reopen(e, t, topic)
	return true
}

// Reopen listens where Open did, for Step.Restore.
func (ear Ear) Reopen(e *core.Engine, t *core.Thread, topic core.Topic) {
	switch {
	case ear.name != nil:
		e.ListenAtName(t, topic, ear.name)
	case ear.kept == nil:
		e.Listen(t, topic)
	case e.Slot(t, ear.kept).Entity() != 0:
		e.ListenAt(t, topic, e.Slot(t, ear.kept).Entity())
	}
}

// Keep returns a new variable that a thread has while it stands at a step.
func Keep(step *core.Step, name string, typ flow.Type) *core.Variable {
	return step.Data.Add(&core.Variable{Name: name, Type: typ, Home: core.InData, Pos: step.Place.Pos})
}

// Delivery compiles an event's policy. The closure works it out for the executing thread.
func (b *Builder) Delivery(policy flow.Policy, src *flow.Source) func(*core.Engine) core.Delivery {
	var expire expr.Expr
	if policy.Expire != "" {
		expire = b.Scope.Field(policy.Expire, flow.TypeDuration, src.At("expire"))
	}
	return func(e *core.Engine) core.Delivery {
		seconds := -1.0
		if expire.OK() {
			seconds = max(expire.Float(e), 0)
		}
		return e.Delivery(e.Current, policy, seconds)
	}
}
