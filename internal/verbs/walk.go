package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// walking is the variables in which a walk step keeps what it was started with.
type walking struct {
	around         bool
	who, to, speed *core.Variable
	followed       *core.Variable // the entity that a walk around solids leads to; nil if it leads to a point
}

// walk compiles a step that moves its entity a little in each tick, until it is there.
func walk(b *tree.Builder, s flow.Walk) tree.Fragment {
	find, goal := movedEntity(b, s.Entity), b.PointOrEntity(s.To, b.Source.At("walk", "to"))
	pace := b.Field(s.Speed, flow.TypeFloat, "walk", "speed").Float
	whole := b.Leaf("", nil)
	step := whole.Entry
	w := walking{
		around: s.Around,
		who:    tree.Keep(step, "entity", flow.TypeEntity), to: tree.Keep(step, "to", flow.TypeVec), speed: tree.Keep(step, "speed", flow.TypeFloat),
	}
	point := b.Position(goal).Vec
	if s.Around && goal.Type == flow.TypeEntity {
		w.followed = tree.Keep(step, "followed", flow.TypeEntity)
	}

	step.Begin = func(e *engine, t *thread) flow.Status {
		entity, to := find(e), core.Destination{}
		if w.followed == nil {
			to.Point = point(e)
		} else if other := e.RequireEntity(goal.Entity(e)); other != nil {
			to.Entity = other.ID
		}
		speed := pace(e)
		if speed <= 0 || e.Faulted() {
			return e.Faultf(flow.CodeBadValue, "the speed must be above 0, not %v", speed)
		}
		data := e.Data(t)
		data[w.who.Slot], data[w.to.Slot], data[w.speed.Slot] = flow.Ref(entity.ID), flow.Vector(to.Point), flow.Float(speed)
		if w.followed != nil {
			// The point serves if an edit turns this into a straight walk before it ends.
			data[w.followed.Slot], data[w.to.Slot] = flow.Ref(to.Entity), flow.Vector(e.World.Pose(to.Entity).At)
		}
		return w.advance(e, t, true)
	}
	step.Wake = func(e *engine, t *thread) flow.Status { return w.advance(e, t, false) }
	step.Cancel = func(e *engine, t *thread) {
		if entity := e.Entity(e.Slot(t, w.who).Entity()); entity != nil {
			e.World.Release(entity.ID)
		}
	}
	return whole
}

// advance walks for one tick. A walk takes at least one, even if it starts at its goal.
func (w *walking) advance(e *engine, t *thread, start bool) flow.Status {
	data := e.Data(t)
	entity := e.RequireEntity(data[w.who.Slot].Entity())
	if entity == nil {
		return flow.Failed
	}
	to, speed := core.Destination{Point: data[w.to.Slot].Vec()}, data[w.speed.Slot].Float()
	if w.followed != nil {
		to.Entity = data[w.followed.Slot].Entity()
	}
	switch {
	case !w.around:
		if e.World.Walk(entity.ID, to.Point, speed, start) && !start {
			return flow.Done
		}
	case to.Entity != 0 && e.Entity(to.Entity) == nil:
		// What is chased may well be removed on the way, so that is no fault.
		e.World.Release(entity.ID)
		return flow.Failed
	default:
		tick := core.WalkGoesOn
		if start {
			tick = core.WalkStarts
		}
		if status := e.World.WalkAround(entity.ID, to, speed, tick); status != flow.Waiting {
			return status
		}
	}
	return e.Sleep(t, 1)
}
