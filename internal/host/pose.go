package host

import (
	"cmp"
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

const (
	radiansPerDegree = math.Pi / 180
	degreesPerRadian = 180 / math.Pi
)

func radians(p core.Pose) sense.Pose {
	return sense.Pose{At: sense.Vec(p.At), Angle: p.Rotation * radiansPerDegree}
}

// degrees undoes radians, exactly for the numbers that people write.
func degrees(p sense.Pose) core.Pose {
	rotation := p.Angle * degreesPerRadian
	if round := math.Round(rotation*1e9) / 1e9; round*radiansPerDegree == p.Angle {
		rotation = round
	}
	return core.Pose{At: flow.Vec(p.At), Rotation: rotation}
}

// Pose returns where an entity is, as scripts see it.
func (h *Host) Pose(id flow.EntityID) core.Pose {
	if h.roster.find(id) == nil {
		return core.Pose{}
	}
	return degrees(h.intendedPose(id))
}

// intendedPose is pose, but for a body that follows a track it is where that has been sent.
func (h *Host) intendedPose(id flow.EntityID) sense.Pose {
	if order := h.orders.find(id); order != nil && order.Driven && h.movingBody(id) != nil {
		return order.Target
	}
	return h.pose(id)
}

// pose returns where an entity is: by its body, else by the world, else where it last was.
func (h *Host) pose(id flow.EntityID) sense.Pose {
	extra, last := h.placements.peek(id), h.Placement(id).Pose
	if extra.body != nil {
		return sense.PoseOf(extra.body.Pose())
	}
	if extra.unwritten || h.IsLost(id) {
		return last
	}
	pose, held := h.world.Pose(id, last)
	if held && (pose != last || !extra.inWorld) {
		h.placements.of(id).Pose, h.placements.extra(id).inWorld = pose, true
		h.markStale(id)
		h.noteSolid(id)
	}
	return pose
}

// Reread takes an entity's pose and parts from the world. The sensors follow in the next tick.
func (h *Host) Reread(id flow.EntityID) {
	if !h.IsEquipped(id) || h.IsLost(id) {
		return
	}
	h.pose(id)
	if parts, held := h.world.Parts(id); held && parts != *cmp.Or(h.Placement(id).Parts, &noParts) {
		h.noteParts(id, &parts)
	}
}

// writePose puts a pose wherever an entity keeps one. It tells the sensors nothing.
func (h *Host) writePose(id flow.EntityID, pose sense.Pose) {
	h.moves++
	h.placements.of(id).Pose = pose
	h.noteSolid(id)
	if due := h.reattachment.places[id]; due != nil {
		due.Moved, due.Pose = true, pose
	}
	if b := h.body(id); b != nil && b.Pose() != pose.Physics() {
		b.SetPose(pose.Physics())
	}
	if !h.IsLost(id) && !h.world.SetPose(id, pose) {
		h.placements.extra(id).unwritten = true
		h.finish(id)
	}
}

// Moves returns a number that changes whenever the host moves an entity.
func (h *Host) Moves() uint64 { return h.moves }

// move puts an entity somewhere. The way there crosses volumes, unless it is a teleport.
func (h *Host) move(id flow.EntityID, to sense.Pose, teleported bool) {
	h.writePose(id, to)
	h.sensors.move(id, to, teleported)
}

// jumped reports whether a move ends further than the teleport distance from anywhere that a velocity leads in a tick.
// A move from or to what is no place at all is a jump too.
func (h *Host) jumped(from, to sense.Pose, velocity sense.Vec) bool {
	if h.isShortMove(&from, to.At) {
		return false
	}
	limit, way := h.Engine.Program.Settings.TeleportDistance, to.At.Sub(from.At)
	return !from.Finite() || !(sense.FromSegment(way, velocity.Mult(h.physicsTime())).LengthSq() <= limit*limit)
}

// isShortMove reports whether a move is too short to be a jump, as nearly all are. It is small enough to be inlined.
func (h *Host) isShortMove(from *sense.Pose, to sense.Vec) bool {
	x, y, limit := to.X-from.At.X, to.Y-from.At.Y, h.Engine.Program.Settings.TeleportDistance
	return float64(x*x)+float64(y*y) <= limit*limit && math.Abs(from.Angle) <= math.MaxFloat64
}
