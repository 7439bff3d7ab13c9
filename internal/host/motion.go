package host

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Teleport puts an entity somewhere and stops it.
func (h *Host) Teleport(id flow.EntityID, to flow.Vec) {
	pose := h.intendedPose(id)
	pose.At = sense.Vec(to)
	h.teleport(id, pose)
}

// Put is Teleport with a rotation.
func (h *Host) Put(id flow.EntityID, to core.Pose) { h.teleport(id, radians(to)) }

func (h *Host) teleport(id flow.EntityID, pose sense.Pose) {
	order := h.orders.find(id)
	driven := order != nil && order.Driven
	h.halt(id)
	if driven {
		order.Target, order.Driven = pose, true
	}
	if b := h.movingBody(id); b != nil {
		b.Stop()
	}
	h.move(id, pose, true)
}

// Push sets an entity's velocity. The host itself moves one that has no body for the space to move.
func (h *Host) Push(id flow.EntityID, velocity flow.Vec) {
	b := h.movingBody(id)
	if b == nil {
		h.orders.of(id).Drift = sense.Vec(velocity)
		return
	}
	h.arrive(id)
	_, spin := b.Velocity()
	b.setVelocity(sense.Vec(velocity), spin)
}

// Drive makes an entity follow a track for one tick.
func (h *Host) Drive(id flow.EntityID, to core.Pose, sensed bool) {
	if h.orders.hidden(id) == sensed {
		h.orders.of(id).Hidden = !sensed
		h.Refresh(id)
	}
	from, target, b := h.pose(id), radians(to), h.movingBody(id)
	jumped := h.jumped(from, target, sense.Vec{})
	if b == nil || jumped {
		h.halt(id)
		h.move(id, target, jumped)
		from = target
	}
	if b == nil {
		return
	}
	order, rate := h.orders.of(id), 1/h.physicsTime()
	order.Target, order.Driven = target, true
	b.setVelocity(target.At.Sub(from.At).Mult(rate), math.Remainder(target.Angle-from.Angle, 2*math.Pi)*rate)
}

// Release ends a Drive or a Walk.
func (h *Host) Release(id flow.EntityID) {
	if h.roster.find(id) == nil {
		return
	}
	h.arrive(id)
	h.halt(id)
	h.endRoute(id)
	if h.orders.hidden(id) {
		h.orders.of(id).Hidden = false
		h.Refresh(id)
		h.sensors.move(id, h.pose(id), true)
	}
}

// arrive puts a body where a track has sent it, without waiting for the step, and ends that and any walk.
func (h *Host) arrive(id flow.EntityID) {
	order := h.orders.find(id)
	if order == nil {
		return
	}
	driven := order.Driven
	order.Driven, order.Walking = false, false
	if driven {
		h.move(id, order.Target, false)
	}
}

// halt ends whatever moves an entity.
func (h *Host) halt(id flow.EntityID) {
	if order := h.orders.find(id); order != nil {
		*order = Order{ID: id, Hidden: order.Hidden}
	}
	if b := h.movingBody(id); b != nil {
		b.setVelocity(sense.Vec{}, 0)
	}
}

// continueOrders stops the bodies that had a velocity for one step, so that none runs on while its script is held,
// and moves what drifts.
func (h *Host) continueOrders(stepped bool) {
	for i := len(h.orders.list) - 1; i >= 0; i-- {
		order := h.orders.list[i]
		switch b := h.movingBody(order.ID); {
		case b != nil && order.Driven:
			h.orders.list[i].Walking = false
			b.setVelocity(sense.Vec{}, 0)
			b.SetPose(order.Target.Physics())
		case b != nil && order.Walking && stepped:
			h.orders.list[i].Walking = false
			_, spin := b.Velocity()
			b.setVelocity(sense.Vec{}, spin)
		case b == nil && order.Drift != (sense.Vec{}):
			if !h.Engine.PausedOrHalted() {
				pose := h.pose(order.ID)
				pose.At = advance(pose.At, order.Drift, h.tickTime())
				h.move(order.ID, pose, false)
			}
		case !order.Hidden && (b == nil || !order.Walking):
			h.orders.drop(order.ID)
		}
	}
}

// advance rounds its products, so that every machine gets the same sum.
func advance(from, direction sense.Vec, by float64) sense.Vec {
	return sense.Vec{X: from.X + float64(direction.X*by), Y: from.Y + float64(direction.Y*by)}
}
