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
