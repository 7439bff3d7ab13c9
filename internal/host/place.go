package host

import (
	"math"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// place is what the host knows of where an entity is.
type place struct {
	pose      sense.Pose // the last one read or written
	body      *body
	due       *Place // what a restore has yet to apply
	order     int32  // 1 + its position in Host.orders
	unwritten bool   // whether pose has yet to reach the world
}

// place returns an entity's place. The pointer does not outlast a call of the game's code.
func (h *Host) place(id flow.EntityID) *place { return dense.At(&h.places, core.Index(id)) }

func radians(p core.Pose) sense.Pose {
	return sense.Pose{At: sense.Vec(p.At), Angle: p.Rotation * cp.RadianConst}
}

// degrees undoes radians, exactly for the numbers that people write.
func degrees(p sense.Pose) core.Pose {
	rotation := p.Angle * cp.DegreeConst
	if round := math.Round(rotation*1e9) / 1e9; round*cp.RadianConst == p.Angle {
		rotation = round
	}
	return core.Pose{At: flow.Vec(p.At), Rotation: rotation}
}

func poseOf(t *components.Transform) sense.Pose {
	return sense.Pose{At: sense.Vec(t.Position), Angle: t.Angle}
}

func transformOf(p sense.Pose) components.Transform {
	return components.Transform{Position: flow.Vec(p.At), Angle: p.Angle}
}

// Pose returns where an entity is or, for a body that follows a track, where it has been sent.
func (h *Host) Pose(id flow.EntityID) core.Pose {
	if h.record(id) == nil {
		return core.Pose{}
	}
	return degrees(h.aim(id))
}

func (h *Host) aim(id flow.EntityID) sense.Pose {
	if order := h.orderOf(id); order != nil && order.Driven && h.mobile(id) != nil {
		return order.Target
	}
	return h.actual(id)
}

// actual returns where an entity is: by its body, else by the game's own component, else by its Transform.
func (h *Host) actual(id flow.EntityID) sense.Pose {
	known, rec := dense.Get(h.places, core.Index(id)), h.record(id)
	if known.body != nil {
		return known.body.read()
	}
	if known.unwritten || !h.present(rec) {
		return known.pose
	}
	entity, pose := rec.entity, known.pose
	if t := h.transform(entity); t != nil {
		pose = poseOf(t)
	}
	if h.GetPosition != nil {
		if at, ok := h.GetPosition(entity); ok {
			pose.At = sense.Vec(at)
			h.record(id).flags |= flagOwnPlace
		}
	}
	if pose != known.pose {
		h.remember(id, pose)
	}
	return pose
}

// remember notes the last pose of an entity.
func (h *Host) remember(id flow.EntityID, pose sense.Pose) *place {
	h.unsensed.expect(core.Index(id), pose)
	p := h.place(id)
	p.pose = pose
	return p
}

// ownsPosition tells whether the game keeps an entity's position in a component of its own.
func (h *Host) ownsPosition(id flow.EntityID, entity ecs.Entity) (owns bool) {
	if h.GetPosition != nil {
		if _, owns = h.GetPosition(entity); owns {
			h.record(id).flags |= flagOwnPlace
		}
	}
	return owns
}

// put writes a pose wherever an entity keeps one. It tells the field nothing.
func (h *Host) put(id flow.EntityID, pose sense.Pose) {
	p := h.remember(id, pose)
	b := p.body
	if b != nil && b.read() != pose {
		b.write(pose)
		if b.GetType() == cp.BODY_STATIC {
			p.unwritten = true
		}
	}
	if entity, ok := h.Entity(id); ok && !h.publish(id, entity, pose) && b == nil {
		h.place(id).unwritten = true
	}
	if h.place(id).unwritten {
		h.finish(id)
	}
	h.spatial.doubt(core.Index(id))
}

// publish writes a pose to an entity's components, and tells whether they can hold all of it.
func (h *Host) publish(id flow.EntityID, entity ecs.Entity, pose sense.Pose) (whole bool) {
	if t := h.transform(entity); t != nil {
		*t, whole = transformOf(pose), true
	}
	if h.ownsPosition(id, entity) {
		h.SetPosition(entity, flow.Vec(pose.At))
		return whole || pose.Angle == 0
	}
	return whole
}

// finishPlace does what a change of place needs an unlocked world or space for.
func (h *Host) finishPlace(id flow.EntityID) {
	entity, ok := h.Entity(id)
	if !ok {
		return
	}
	known := dense.Get(h.places, core.Index(id))
	if h.require(entity, h.ids.body, known.body != nil) {
		(*components.Body)(h.world.Get(entity, h.ids.body)).Kind = kindOf(known.body.Body)
	}
	if known.unwritten {
		h.place(id).unwritten = false
		if known.body != nil {
			known.body.reindex()
		} else if h.require(entity, h.ids.transform, true) {
			h.publish(id, entity, known.pose)
		}
	}
	h.introduce(id)
	if known.due != nil {
		h.place(id).due = nil
		h.apply(known.due)
	}
}
