package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// assignment is a variable that a set or an unset writes, with what gives its new value.
type assignment struct {
	expr.Target
	value func(*engine) flow.Value
}

func set(b *tree.Builder, s flow.Set) tree.Fragment {
	var list []assignment
	for i, assign := range s.Values {
		src := expr.Entry(b.Source.At("set"), i, assign.Name)
		if target := b.Target(assign.Name, src.Head()); target.Variable != nil {
			list = append(list, assignment{target, b.Assigned(assign, target.Variable, src).Value()})
		}
	}
	return b.Leaf("", func(e *engine, _ *thread) flow.Status { return assign(e, list) })
}

func unset(b *tree.Builder, s flow.Unset) tree.Fragment {
	list := make([]assignment, len(s.Names))
	for i, name := range s.Names {
		pos := b.Source.At("unset").Item(i).Start()
		list[i] = assignment{b.Target(name, pos), expr.Expr{}.Value()}
		if list[i].Property != nil {
			b.Errorf(flow.CodeTypeMismatch, pos, "%s is one of the game's properties, which cannot be unset", name)
		}
	}
	return b.Leaf("", func(e *engine, _ *thread) flow.Status { return assign(e, list) })
}

// assign makes the assignments in order, and takes them back if a later one cannot be worked out.
func assign(e *engine, list []assignment) flow.Status {
	if len(list) == 0 {
		return flow.Done
	}
	first := &list[0]
	owner, value := first.Entity(e), first.value(e)
	if e.Faulted() {
		return flow.Failed
	}
	if len(list) == 1 {
		first.Store(e, owner, value)
		return flow.Done
	}
	old := first.Load(e, owner)
	first.Store(e, owner, value)
	status := assign(e, list[1:])
	if status == flow.Failed {
		first.Store(e, owner, old)
	}
	return status
}

func log(b *tree.Builder, s flow.Log) tree.Fragment {
	text, place := b.Field(s.Text, flow.TypeText, "log").Text, b.Place
	return b.Leaf("", func(e *engine, t *thread) flow.Status {
		line := text(e)
		if e.Faulted() {
			return flow.Failed
		}
		if e.Tracer != nil {
			e.Tracer.Note(core.Note{Kind: core.NoteLog, Thread: t, Place: place, Detail: line})
		}
		e.WriteLog(t, place, line)
		return flow.Done
	})
}

func tag(b *tree.Builder, s flow.Tag) tree.Fragment { return setTag(b, s, true) }

func untag(b *tree.Builder, s flow.Untag) tree.Fragment { return setTag(b, flow.Tag(s), false) }

// setTag compiles tag or untag.
func setTag(b *tree.Builder, s flow.Tag, held bool) tree.Fragment {
	src := b.Source.At(b.Place.Kind)
	name := b.Text(s.Tag, src.At("tag"))
	if name.IsConstant() && core.CheckTag(name.Constant.Text()) != nil {
		b.Errorf(flow.CodeBadValue, src.At("tag").Start(), "%s needs a tag of 1 to %d bytes", b.Place.Kind, core.MaxTag)
	}
	holder := (*engine).Game
	if s.Entity != "" {
		holder = existingEntity(b, s.Entity, b.Place.Kind, "entity")
	}
	return b.Leaf("", func(e *engine, _ *thread) flow.Status {
		entity, text := holder(e), name.Text(e)
		if err := core.CheckTag(text); err != nil || e.Faulted() {
			return e.FaultError(err)
		}
		e.SetTag(entity, e.Program.Tag(text), held)
		return flow.Done
	})
}
