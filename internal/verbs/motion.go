package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// movedEntity compiles the entity that a step moves, which is self if it is left out.
func movedEntity(b *tree.Builder, entity flow.Expr) func(*engine) *core.Entity {
	if entity == "" {
		entity = "self"
	}
	return existingEntity(b, entity, b.Place.Kind, "entity")
}

// motionStep returns a step that works out a vec, and hands it to the world for an entity.
func motionStep(b *tree.Builder, entity flow.Expr, vec func(*engine) flow.Vec, move func(core.World, flow.EntityID, flow.Vec)) tree.Fragment {
	find := movedEntity(b, entity)
	return b.Leaf("", func(e *engine, _ *thread) flow.Status {
		entity, v := find(e), vec(e)
		if e.Faulted() {
			return flow.Failed
		}
		move(e.World, entity.ID, v)
		return flow.Done
	})
}

func teleport(b *tree.Builder, s flow.Teleport) tree.Fragment {
	return motionStep(b, s.Entity, b.Point(s.To, b.Source.At("teleport", "to")).Vec, core.World.Teleport)
}

func push(b *tree.Builder, s flow.Push) tree.Fragment {
	return motionStep(b, s.Entity, b.Field(s.Velocity, flow.TypeVec, "push", "velocity").Vec, core.World.Push)
}

// walk compiles a step that moves its entity a little in each tick, until it is there.
func walk(b *tree.Builder, s flow.Walk) tree.Fragment {
	find, goal := movedEntity(b, s.Entity), b.Point(s.To, b.Source.At("walk", "to")).Vec
	pace := b.Field(s.Speed, flow.TypeFloat, "walk", "speed").Float
	whole := b.Leaf("", nil)
	step := whole.Entry
	who, to, speed := tree.Keep(step, "entity", flow.TypeEntity), tree.Keep(step, "to", flow.TypeVec), tree.Keep(step, "speed", flow.TypeFloat)

	step.Begin = func(e *engine, t *thread) flow.Status {
		entity, target, fast := find(e), goal(e), pace(e)
		if fast <= 0 || e.Faulted() {
			return e.Faultf(flow.CodeBadValue, "the speed must be above 0, not %v", fast)
		}
		data := e.Data(t)
		data[who.Slot], data[to.Slot], data[speed.Slot] = flow.Ref(entity.ID), flow.Vector(target), flow.Float(fast)
		e.World.Walk(entity.ID, target, fast, true)
		return e.Sleep(t, 1)
	}
	step.Wake = func(e *engine, t *thread) flow.Status {
		data := e.Data(t)
		entity := e.RequireEntity(data[who.Slot].Entity())
		if entity == nil {
			return flow.Failed
		}
		if e.World.Walk(entity.ID, data[to.Slot].Vec(), data[speed.Slot].Float(), false) {
			return flow.Done
		}
		return e.Sleep(t, 1)
	}
	step.Cancel = func(e *engine, t *thread) {
		if entity := e.Entity(e.Slot(t, who).Entity()); entity != nil {
			e.World.Release(entity.ID)
		}
	}
	return whole
}
