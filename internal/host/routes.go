package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/nav"
)

// route is the way of an entity that walks around solids. Saves leave it out, since it is found again at the next step.
type route struct {
	nav.Route
	walker flow.EntityID // 0 while no such walk is under way

	// target is the shape of the last solid entity that was walked to. targetFor is a hash of that and the walker's.
	target    *nav.Target
	targetFor digest.Sum
}

// WalkAround moves an entity for one tick along the shortest way round the enabled static solids.
func (h *Host) WalkAround(id flow.EntityID, to core.Destination, speed float64, tick core.WalkTick) flow.Status {
	h.arrive(id)
	r := dense.At(&h.orders.routes, core.Index(id))
	if r.walker != id {
		r.Reset()
		r.walker = id
		h.noteSolid(id)
	}
	mesh, goal := h.MeshFor(id), nav.Goal{At: to.Point}
	if to.Entity != 0 {
		goal = nav.Goal{At: h.Pose(to.Entity).At, Target: h.targetOf(to.Entity, r, mesh)}
	}
	seconds := h.tickTime()
	if h.movingBody(id) != nil && tick != core.WalkIsSkipped {
		seconds = h.physicsTime()
	}
	next, progress := r.Step(mesh, flow.Vec(h.pose(id).At), goal, float64(speed*seconds))
	if progress == nav.NoWay {
		h.halt(id)
		h.endRoute(id)
		return flow.Failed
	}
	kind := passing
	switch {
	case progress == nav.Underway:
	case to.Entity != 0:
		kind = catching
	default:
		kind = arriving
	}
	arrived := true
	if tick == core.WalkIsSkipped {
		h.Teleport(id, next)
	} else {
		arrived = h.walkTowards(id, next, speed, tick == core.WalkStarts, kind)
	}
	if !arrived || tick == core.WalkStarts || kind == passing {
		return flow.Waiting
	}
	h.endRoute(id)
	return flow.Done
}

// targetOf returns what a route's walker has to touch of an entity, or nil if the entity is not solid.
func (h *Host) targetOf(id flow.EntityID, r *route, mesh *nav.Mesh) *nav.Target {
	if _, solid := h.bodyKind(id); !solid {
		return nil
	}
	shape := h.footprint(id)
	if sum := sumOf(shape).Add(uint64(sumOf(h.footprint(r.walker)))); r.target == nil || sum != r.targetFor {
		r.target, r.targetFor = mesh.Target(shape), sum
	}
	return r.target
}

// endRoute notes that an entity no longer walks around solids, if it did.
func (h *Host) endRoute(id flow.EntityID) {
	if index := core.Index(id); dense.Get(h.orders.routes, index).walker == id {
		h.orders.routes[index].walker = 0
		h.noteSolid(id)
	}
}

// forgetRoutes is for a restore, which may have changed any walk and any solid.
func (o *orders) forgetRoutes() {
	for i := range o.routes {
		o.routes[i].walker = 0
	}
	o.solids.current = false
}
