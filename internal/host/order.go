package host

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Order is what scripts have told an entity to do that outlasts the call.
type Order struct {
	ID      flow.EntityID
	Target  sense.Pose
	Drift   sense.Vec // the velocity of an entity that no body moves
	Driven  bool      // its body reaches Target in the next step, and is kept there
	Walking bool      // its body has a walk's velocity, for one step
	Hidden  bool      // it is not sensed
}

func (h *Host) orderOf(id flow.EntityID) *Order {
	if n := dense.Get(h.places, core.Index(id)).order; n != 0 {
		return &h.orders[n-1]
	}
	return nil
}

func (h *Host) order(id flow.EntityID) *Order {
	p := h.place(id)
	if p.order == 0 {
		h.orders = append(h.orders, Order{ID: id})
		p.order = int32(len(h.orders))
	}
	return &h.orders[p.order-1]
}

func (h *Host) dropOrder(id flow.EntityID) {
	if n := h.place(id).order; n != 0 {
		last := h.orders[len(h.orders)-1]
		h.orders[n-1], h.place(last.ID).order = last, n
		h.orders, h.place(id).order = h.orders[:len(h.orders)-1], 0
	}
}

func (h *Host) hidden(id flow.EntityID) bool {
	order := h.orderOf(id)
	return order != nil && order.Hidden
}

// mobile returns an entity's body if the space moves it, and otherwise nil.
func (h *Host) mobile(id flow.EntityID) *body {
	if b := h.bodyOf(id); b != nil && b.GetType() != cp.BODY_STATIC {
		return b
	}
	return nil
}

// halt ends whatever moves an entity.
func (h *Host) halt(id flow.EntityID) {
	if order := h.orderOf(id); order != nil {
		*order = Order{ID: id, Hidden: order.Hidden}
	}
	if b := h.mobile(id); b != nil {
		b.propel(sense.Vec{}, 0)
	}
}

func (h *Host) move(id flow.EntityID, to sense.Pose, teleported bool) {
	h.put(id, to)
	h.relocate(id, to, teleported)
}

// settle stops the bodies that had a velocity for one step, so that none runs on while its script is held,
// and moves what drifts.
func (h *Host) settle(stepped bool) {
	for i := len(h.orders) - 1; i >= 0; i-- {
		order := h.orders[i]
		switch b := h.mobile(order.ID); {
		case b != nil && (order.Driven || order.Walking && stepped):
			h.orders[i].Walking = false
			b.SetVelocity(0, 0)
			if order.Driven {
				b.SetAngularVelocity(0)
				b.write(order.Target)
			}
		case b == nil && order.Drift != (sense.Vec{}):
			if !h.Engine.PausedOrHalted() {
				pose := h.actual(order.ID)
				pose.At = advance(pose.At, order.Drift, h.tickTime())
				h.move(order.ID, pose, false)
			}
		case !order.Hidden && (b == nil || !order.Walking):
			h.dropOrder(order.ID)
		}
	}
}

// advance rounds its products, so that every machine gets the same sum.
func advance(from, direction sense.Vec, by float64) sense.Vec {
	return sense.Vec{X: from.X + float64(direction.X*by), Y: from.Y + float64(direction.Y*by)}
}

// Teleport puts an entity somewhere and stops it.
func (h *Host) Teleport(id flow.EntityID, to flow.Vec) {
	pose := h.aim(id)
	pose.At = sense.Vec(to)
	order := h.orderOf(id)
	driven := order != nil && order.Driven
	h.halt(id)
	if driven {
		order.Target, order.Driven = pose, true
	}
	if b := h.mobile(id); b != nil {
		// This drops the push with which the solver was parting it from what it touched.
		cp.BodyUpdatePosition(b.Body, 0)
	}
	h.move(id, pose, true)
}

// Push sets an entity's velocity. The host itself moves one that has no body for the space to move.
func (h *Host) Push(id flow.EntityID, velocity flow.Vec) {
	if b := h.mobile(id); b == nil {
		h.order(id).Drift = sense.Vec(velocity)
	} else {
		h.land(id)
		b.propel(sense.Vec(velocity), b.AngularVelocity())
	}
}

// Drive makes an entity follow a track for one tick.
func (h *Host) Drive(id flow.EntityID, to core.Pose, sensed bool) {
	if h.hidden(id) == sensed {
		h.order(id).Hidden = !sensed
		h.Refresh(id)
	}
	from, target, b := h.actual(id), radians(to), h.mobile(id)
	jumped := h.jumped(from, target, sense.Vec{})
	if b == nil || jumped {
		h.halt(id)
		h.move(id, target, jumped)
		from = target
	}
	if b == nil {
		return
	}
	order, rate := h.order(id), 1/h.stepTime()
	order.Target, order.Driven = target, true
	b.propel(target.At.Sub(from.At).Mult(rate), math.Remainder(target.Angle-from.Angle, 2*math.Pi)*rate)
}

// Release ends a Drive or a Walk.
func (h *Host) Release(id flow.EntityID) {
	if h.record(id) == nil {
		return
	}
	h.land(id)
	h.halt(id)
	if h.hidden(id) {
		h.order(id).Hidden = false
		h.Refresh(id)
		h.relocate(id, h.actual(id), true)
	}
}

// land puts a body where a track has sent it, without waiting for the step, and ends that and any walk.
func (h *Host) land(id flow.EntityID) {
	if order := h.orderOf(id); order != nil {
		driven := order.Driven
		if order.Driven, order.Walking = false, false; driven {
			h.move(id, order.Target, false)
		}
	}
}
