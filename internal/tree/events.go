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

// EventSource is where a step listens. The zero value is at the script's own entity, and for broadcasts.
type EventSource struct {
	name   *core.Name
	entity func(*core.Engine) flow.EntityID
	tag    expr.Expr
	kept   *core.Variable // in the step's Data: the entity, or the tag, if that is worked out
}

// EventSource compiles the `at` and the `tagged` of a step that waits for an event. Both may be left out. The type is nil
// if the event's name is worked out at run time.
func (b *Builder) EventSource(step *core.Step, at, tagged flow.Expr, src *flow.Source, typ *core.EventType) EventSource {
	if tagged != "" {
		source := EventSource{tag: b.ListenedTag(at, tagged, src, typ)}
		if !source.tag.IsConstant() {
			source.kept = Keep(step, "tagged", flow.TypeText)
		}
		return source
	}
	if at == "" {
		return EventSource{}
	}
	if name := b.EntityName(at); name != nil {
		if typ != nil {
			typ.HeardAtName = true
		}
		return EventSource{name: name}
	}
	return EventSource{entity: b.Scope.Field(at, flow.TypeEntity, src.At("at")).Entity, kept: Keep(step, "at", flow.TypeEntity)}
}

// ListenedTag compiles the `tagged` of a step or a node that listens for a type of event, which is nil if it may be any.
func (b *Builder) ListenedTag(at, tagged flow.Expr, src *flow.Source, typ *core.EventType) expr.Expr {
	if at != "" {
		b.Errorf(flow.CodeBadValue, src.At("tagged").Head(), "give either at or tagged; to ask for both, add `when: tagged(event.target, '%s')` to at", tagged)
	}
	if typ == nil {
		b.Program.HearAllAtTags()
	} else {
		typ.HeardAtTag = true
	}
	tag := b.Scope.Field(tagged, flow.TypeText, src.At("tagged"))
	if err := core.CheckTag(tag.Constant.Text()); err != nil && tag.IsConstant() {
		b.Errorf(flow.CodeBadValue, src.At("tagged").Start(), "%s", core.AsDiagnostic(err).Message)
	}
	return tag
}

// WorkOutTag evaluates a tag that is not constant. One that no entity could have is a fault.
func WorkOutTag(e *core.Engine, tag expr.Expr) flow.Value {
	text := tag.Text(e)
	if err := core.CheckTag(text); err != nil {
		e.FaultError(err)
	}
	return flow.Text(text)
}

// Listen works out the source, and makes a thread that stands at the step listen there. It reports false after a fault.
func (s *EventSource) Listen(e *core.Engine, t *core.Thread, topic core.Topic) bool {
	if s.kept != nil {
		var value flow.Value
		if s.entity != nil {
			value = flow.Ref(s.entity(e))
			e.RequireEntity(value.Entity())
		} else {
			value = WorkOutTag(e, s.tag)
		}
		if e.Faulted() {
			return false
		}
		*e.Slot(t, s.kept) = value
	}
	s.ListenAgain(e, t, topic)
	return true
}

// ListenAgain listens where Listen did, for Step.Restore.
func (s *EventSource) ListenAgain(e *core.Engine, t *core.Thread, topic core.Topic) {
	switch {
	case s.name != nil:
		e.ListenAtName(t, topic, s.name)
	case s.tag.IsConstant():
		e.ListenAtTag(t, topic, s.tag.Constant.Text())
	case s.kept == nil:
		e.Listen(t, topic)
	case s.entity == nil:
		e.ListenAtTag(t, topic, e.Slot(t, s.kept).Text())
	case e.Slot(t, s.kept).Entity() != 0:
		e.ListenAt(t, topic, e.Slot(t, s.kept).Entity())
	}
}

// Keep returns a new variable that a thread has while it stands at a step.
func Keep(step *core.Step, name string, typ flow.Type) *core.Variable {
	return step.Data.Add(&core.Variable{Name: name, Type: typ, Home: core.InData, Pos: step.Place.Pos})
}

// Delivery compiles an event's policy. The closure works it out for the executing thread.
func (b *Builder) Delivery(policy flow.Policy, src *flow.Source) func(*core.Engine) core.Delivery {
	if policy == (flow.Policy{}) {
		return func(*core.Engine) core.Delivery { return core.Delivery{} }
	}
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
