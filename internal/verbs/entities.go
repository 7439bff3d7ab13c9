package verbs

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// existingEntity compiles an entity field. The closure gives nil, with a fault, for an entity that has gone.
func existingEntity(b *tree.Builder, text flow.Expr, keys ...string) func(*engine) *core.Entity {
	entity := b.Field(text, flow.TypeEntity, keys...).Entity
	return func(e *engine) *core.Entity { return e.RequireEntity(entity(e)) }
}

// onEntity returns a step that does something to the entity that is its only field.
func onEntity(b *tree.Builder, text flow.Expr, do func(*engine, *core.Entity)) tree.Fragment {
	find := existingEntity(b, text, b.Place.Kind)
	return b.Leaf("", func(e *engine, _ *thread) flow.Status {
		entity := find(e)
		if e.Faulted() {
			return flow.Failed
		}
		do(e, entity)
		return flow.Done
	})
}

func despawn(b *tree.Builder, s flow.Despawn) tree.Fragment {
	return onEntity(b, s.Entity, (*engine).Despawn)
}

func enable(b *tree.Builder, s flow.Enable) tree.Fragment {
	return onEntity(b, s.Entity, func(e *engine, entity *core.Entity) { e.SetEnabled(entity, true) })
}

func disable(b *tree.Builder, s flow.Disable) tree.Fragment {
	return onEntity(b, s.Entity, func(e *engine, entity *core.Entity) { e.SetEnabled(entity, false) })
}

// spawn compiles the step that makes an entity from a prefab.
func spawn(b *tree.Builder, s flow.Spawn) tree.Fragment {
	place, src := b.Place, b.Source.At("spawn")
	known, find := namedItem(b, &b.Program.Prefabs, "prefab", s.Prefab, src.At("prefab"))
	name, pose := b.Text(s.Name, src.At("name")), Pose(b, s.At, s.Rotation, src)
	if text := name.Constant.Text(); text != "" {
		b.Program.Name(text) // so that a trigger may wait at it
	}
	vars, values := entityVars(b, s.With, src.At("with"))
	if known != nil {
		for script, input := range known.MissingInputs() {
			if !slices.ContainsFunc(s.With, func(a flow.Assign) bool { return a.Name == input.Name }) {
				b.Errorf(flow.CodeMissingInput, place.Pos, "%s, which %s runs, needs the input %s (%s); give it in with", script.Name, s.Prefab, input.Name, input.Type)
			}
		}
	}
	result := b.Result("entity", flow.TypeEntity)
	return b.Leaf("", func(e *engine, t *thread) flow.Status {
		template := find(e)
		if template == nil {
			return flow.Failed
		}
		base, called, at := len(e.Scratch), name.Text(e), pose(e, template)
		for _, value := range values {
			v := value(e)
			e.Push(v)
		}
		if e.TooManyEntities(t, place, template) {
			e.Scratch = e.Scratch[:base]
			return flow.Failed
		}
		entity := e.NewEntity(template, called, e.RunOf(t).Level)
		for i, v := range vars {
			e.SetEntityVar(entity, v, e.Scratch[base+i])
		}
		e.Scratch = e.Scratch[:base]
		if result != nil {
			e.Store(t, result, flow.Ref(entity.ID))
		}
		e.World.Create(entity.ID, template, at)
		return flow.Done
	})
}

// Pose compiles the `at` and `rotation` of what is spawned. The prefab gives those that are left out.
func Pose(b *tree.Builder, at, rotation flow.Expr, src *flow.Source) func(*engine, *core.Template) core.Pose {
	var point, angle expr.Expr
	if at != "" {
		point = b.Point(at, src.At("at"))
	}
	if rotation != "" {
		angle = b.Scope.Field(rotation, flow.TypeFloat, src.At("rotation"))
	}
	return func(e *engine, template *core.Template) core.Pose {
		pose := template.Pose()
		if point.OK() {
			pose.At = point.Vec(e)
		}
		if angle.OK() {
			pose.Rotation = angle.Float(e)
		}
		return pose
	}
}

// entityVars compiles the `with` of a spawn: the entity variables that it gives, and their values.
func entityVars(b *tree.Builder, with []flow.Assign, src *flow.Source) (vars []*core.Variable, values []func(*engine) flow.Value) {
	for _, assign := range with {
		at := src.At(assign.Name)
		if v := expr.Find(&b.Scope, &b.Program.EntityVars.Table, "entity variable", assign.Name, at.Head()); v != nil {
			vars, values = append(vars, v), append(values, b.Assigned(assign, v, at).Value())
		}
	}
	return vars, values
}

func load(b *tree.Builder, s flow.Load) tree.Fragment { return changeLevel(b, s.Level, true) }

func unload(b *tree.Builder, s flow.Unload) tree.Fragment { return changeLevel(b, s.Level, false) }

// changeLevel compiles load or unload.
func changeLevel(b *tree.Builder, name flow.Expr, load bool) tree.Fragment {
	src := b.Source.At(b.Place.Kind)
	known, find := namedItem(b, &b.Program.Levels, "level", name, src)
	if known != nil && known.Index == 0 && !load {
		b.Errorf(flow.CodeBadValue, src.Start(), "the main level stays loaded")
	}
	return b.Leaf("", func(e *engine, _ *thread) flow.Status {
		level := find(e)
		if level == nil {
			return flow.Failed
		}
		if err := e.ChangeLevel(level.Name, load); err != nil {
			return e.FaultError(err)
		}
		return flow.Done
	})
}
