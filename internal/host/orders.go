package host

import (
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

// orders has at most one Order for each entity.
type orders struct {
	list      []Order
	positions []int32 // by the index of the id: 1 + the position in list

	// Walks around solids need these too.
	routes []route // by the index of the id
	solids solids

	standstills []standstill // of walkers, by the index of the id
}

// find returns an entity's order, or nil.
func (o *orders) find(id flow.EntityID) *Order {
	if position := dense.Get(o.positions, core.Index(id)); position != 0 {
		return &o.list[position-1]
	}
	return nil
}

// of returns an entity's order, which it makes if need be.
func (o *orders) of(id flow.EntityID) *Order {
	if o.find(id) == nil {
		o.list = append(o.list, Order{ID: id})
		*dense.At(&o.positions, core.Index(id)) = int32(len(o.list))
	}
	return o.find(id)
}

func (o *orders) drop(id flow.EntityID) {
	if position := dense.Get(o.positions, core.Index(id)); position != 0 {
		last := o.list[len(o.list)-1]
		o.list[position-1], o.positions[core.Index(last.ID)] = last, position
		o.list, o.positions[core.Index(id)] = o.list[:len(o.list)-1], 0
	}
}

func (o *orders) clear() {
	for _, order := range o.list {
		o.positions[core.Index(order.ID)] = 0
	}
	o.list, o.standstills = o.list[:0], nil
	o.forgetRoutes()
}

func (o *orders) hidden(id flow.EntityID) bool {
	order := o.find(id)
	return order != nil && order.Hidden
}
