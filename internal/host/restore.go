package host

import (
	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Restore makes the world match the engine's state, which replace is to swap for the one that s goes with, and
// perhaps for another program's. Nothing is sensed twice. The world must not be locked.
//
// It makes and removes the stage's own entities. One of the game's that s does not know starts anew in the next tick;
// one that s knows but the world lacks is removed then, unless the game has attached it meanwhile.
func (h *Host) Restore(s *State, replace func()) {
	h.reconcile()
	before := h.Engine.Program
	replace()
	for len(h.orders) > 0 {
		h.dropOrder(h.orders[0].ID)
	}
	if s.host != h || s.version != h.version || before != h.Engine.Program {
		h.recast(s, before)
	}
	for _, order := range s.Orders {
		if h.record(order.ID) != nil {
			*h.order(order.ID) = order
		}
	}
	h.restorePlaces(s)
	h.asking, h.crossings = append(h.asking[:0], s.Asking...), h.crossings[:0]
	h.occupantsStale, h.touchingStale = true, true
	h.countSteps()
	h.solved = false
}

// restorePlaces touches only the entities that do not already stand as the state says.
func (h *Host) restorePlaces(s *State) {
	stills, others := h.survey()
	for _, still := range stills {
		rec := h.record(still.ID)
		rec.flags |= flagStill
		*dense.At(&h.poses, core.Index(rec.id)) = still.Pose
	}
	visit := func(id flow.EntityID) (known, still bool) {
		rec := h.record(id)
		if rec == nil || rec.flags&flagSeen != 0 {
			return false, false
		}
		rec.flags |= flagSeen
		h.visited = append(h.visited, id)
		return true, rec.flags&flagStill != 0
	}
	stand := func(id flow.EntityID, pose sense.Pose, moved bool) {
		if known, still := visit(id); still && h.poses[core.Index(id)] == pose {
			h.Refresh(id)
		} else if known {
			h.apply(&Place{ID: id, Moved: moved, Pose: pose})
		}
	}
	asDeclared := func(id flow.EntityID) {
		if rec := h.record(id); rec != nil && rec.flags&flagSeen == 0 {
			stand(id, h.kit(rec.template).pose, false)
		}
	}
	for i := range s.Places {
		if known, _ := visit(s.Places[i].ID); known {
			p := s.translate(h, s.Places[i])
			h.apply(&p)
		}
	}
	for _, still := range s.Stills {
		stand(still.ID, still.Pose, true)
	}
	for _, still := range stills {
		asDeclared(still.ID)
	}
	for _, id := range others {
		asDeclared(id)
	}
	for _, id := range h.visited {
		h.records[core.Index(id)].flags &^= flagSeen | flagStill
	}
	h.visited = h.visited[:0]
}

// translate returns a place with this host's handles.
func (s *State) translate(h *Host, p Place) Place {
	if s.host != h && p.Edited {
		for _, text := range []*components.Text{&p.Parts.Volume.Tag, &p.Parts.Interactable.Prompt} {
			*text = h.Text(dense.Get(s.Texts, *text))
		}
		for _, shape := range []*components.Shape{&p.Parts.Actor.Shape, &p.Parts.Volume.Shape} {
			if shape.Outline != 0 {
				shape.Outline = h.Shape(dense.Get(s.Outlines, shape.Outline)).Outline
			}
		}
	}
	return p
}

// apply makes an entity stand as a place says. A body that does so already is left alone, asleep if it sleeps.
func (h *Host) apply(p *Place) {
	id := p.ID
	rec := h.record(id)
	guest := rec.flags&flagGuest != 0
	pose, parts := p.over(h.kit(rec.template))
	if entity, ok := h.Entity(id); ok && h.partsOf(entity) != *parts {
		h.setParts(entity, parts)
	}
	if (p.Moved || !guest) && h.actual(id) != pose {
		h.put(id, pose)
	}
	if b := h.mobile(id); b != nil {
		if b.velocity = p.Velocity; b.Velocity() != p.Velocity || b.AngularVelocity() != p.Spin {
			b.propel(p.Velocity, p.Spin)
		}
	}
	h.introduce(id)
	h.rewind(id, &p.Trails)
	h.Refresh(id)
}

// rewind sets where an entity's next sweeps start.
func (h *Host) rewind(id flow.EntityID, trails *[2]Trail) {
	pose, b := h.actual(id), h.bodyOf(id)
	if b != nil {
		b.pose = pose
		h.solids.Move(b.solid, pose)
	}
	for i, proxy := range dense.Get(h.proxies, core.Index(id)) {
		side, trail, from := sense.Side(i), trails[i], pose
		if proxy == 0 || trail.Unseen && (side == sense.Volume || b == nil) {
			h.dropProbe(side, core.Index(id))
			continue
		}
		if trail.Behind {
			from = trail.From
		}
		h.revise(side, proxy).pose = from
		h.field.Place(side, proxy, from, trail.Teleported)
		if trail.Swept {
			h.follow(side, proxy, pose, false)
		} else if trail.Behind && b != nil {
			b.pose = from
		}
	}
}
