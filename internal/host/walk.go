package host

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

const (
	// arrivalDistance is the distance within which a walk has arrived, far above what rounding adds up to.
	arrivalDistance = 1e-6
	// gameArrivalDistance is the same for a walk that the game moves, perhaps in float32.
	gameArrivalDistance = 0.01
)

// Walk moves an entity for one tick towards a point, and reports whether it is there. No time has passed at the
// start, so only a body's velocity is set then.
func (h *Host) Walk(id flow.EntityID, to flow.Vec, speed float64, start bool) (arrived bool) {
	return h.walkTowards(id, to, speed, start, straight)
}

// walkKind tells what the point is that an entity walks towards.
type walkKind uint8

const (
	straight walkKind = iota // the goal of a plain walk
	arriving                 // the end of a route
	catching                 // the end of a route, which may have moved on by the next tick
	passing                  // a point along a route
)

// walkTowards is Walk for any kind of point.
func (h *Host) walkTowards(id flow.EntityID, to flow.Vec, speed float64, start bool, kind walkKind) (arrived bool) {
	h.arrive(id)
	pose, goal := h.pose(id), sense.Vec(to)
	way := goal.Sub(pose.At)
	left := math.Sqrt(squaredDistance(pose.At, goal))
	stride := float64(speed * h.tickTime())
	h.warnIfBlocked(id, pose.At, speed, start)
	switch b := h.movingBody(id); {
	case left <= arrivalDistance:
	case b != nil:
		wanted := way.Mult(min(speed/left, 1/h.physicsTime()))
		slid, goalOccupied := b.Slide(flow.Vec(wanted), to, kind != straight)
		if goalOccupied && kind != passing && sense.Vec(slid).LengthSq() < wanted.LengthSq()/400 {
			h.halt(id)
			return true
		}
		// What a body touches would keep it off the very point for ever, so its last stride puts it there.
		lands := kind == catching || kind != passing && b.Touching()
		if start || left > stride || !lands {
			_, spin := b.Velocity()
			h.orders.of(id).Walking = true
			b.setVelocity(sense.Vec(slid), spin)
			return false
		}
	case start:
		h.halt(id)
		return false
	case h.Hooks.Walk != nil && h.Present(id):
		h.halt(id)
		return h.walkByGame(id, goal, way.Mult(min(1, stride/left)), speed)
	case left > stride+arrivalDistance:
		h.halt(id)
		pose.At = advance(pose.At, way, stride/left)
		h.move(id, pose, false)
		return false
	}
	pose.At = goal
	h.halt(id)
	h.move(id, pose, false)
	return true
}

// walkByGame has the game's own collision code take one step of a walk.
func (h *Host) walkByGame(id flow.EntityID, goal, step sense.Vec, speed float64) (arrived bool) {
	h.Engine.CallGame(nil, func() { arrived = h.Hooks.Walk(id, flow.Vec(goal), flow.Vec(step), speed) })
	return arrived || h.pose(id).At.Near(goal, gameArrivalDistance)
}
