package host

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// there is the distance within which a walk has arrived, far above what rounding adds up to.
const there = 1e-6

// Walk moves an entity for one tick towards a point, and reports whether it is there.
func (h *Host) Walk(id flow.EntityID, to flow.Vec, speed float64, start bool) (arrived bool) {
	h.land(id)
	pose, b := h.actual(id), h.mobile(id)
	way := sense.Vec(to).Sub(pose.At)
	left := math.Sqrt(float64(way.X*way.X) + float64(way.Y*way.Y))
	stride := float64(speed * h.tickTime())
	switch {
	case left <= there || b == nil && !start && left <= stride+there:
	case b == nil:
		if h.halt(id); !start {
			pose.At = advance(pose.At, way, stride/left)
			h.move(id, pose, false)
		}
		return false
	default:
		wanted := way.Mult(min(speed/left, 1/h.stepTime()))
		velocity, occupied := h.slide(b, wanted, sense.Vec(to))
		if occupied && velocity.LengthSq() < wanted.LengthSq()/400 {
			h.halt(id)
			return true
		}
		if start || left > stride || !b.touches() {
			h.order(id).Walking = true
			b.propel(velocity, b.AngularVelocity())
			return false
		}
		// What it touches would keep it off the very point for ever.
	}
	pose.At = sense.Vec(to)
	h.halt(id)
	h.move(id, pose, false)
	return true
}

func (b *body) touches() (touches bool) {
	b.EachArbiter(func(*cp.Arbiter) { touches = true })
	return touches
}

// slide takes from a dynamic body's velocity what would carry it into a wall: cp moves a body before it solves its
// contacts, so a velocity that is set anew each tick goes through anything. It also tells whether such a wall
// leaves no room for the body at the goal.
func (h *Host) slide(b *body, velocity, goal sense.Vec) (_ sense.Vec, occupied bool) {
	wanted := velocity
	for pass := range 2 {
		b.EachArbiter(func(arbiter *cp.Arbiter) {
			_, wall := arbiter.Shapes()
			normal := arbiter.Normal()
			if into := velocity.Dot(normal); wall.Body().GetType() == cp.BODY_DYNAMIC || into <= there {
				return
			} else if velocity = velocity.Sub(normal.Mult(into)); pass == 1 || velocity.Dot(wanted) < 0 {
				velocity = sense.Vec{} // in a corner
			}
			wall.Class.PointQuery(goal, &h.nearest)
			occupied = occupied || h.nearest.Distance <= arbiter.ContactPointSet().Points[0].PointA.Sub(b.Position()).Dot(normal)
		})
	}
	h.nearest.Shape = nil
	return velocity, occupied
}
