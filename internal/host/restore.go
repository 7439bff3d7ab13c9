package host

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Restore makes the world match the engine's state, which replace is to swap for the one that s goes with, and
// perhaps for another program's. Nothing is sensed twice. The world must not be locked. FinishRestore must follow.
//
// It makes and removes the stage's own entities. One of the game's that s does not know starts anew in the next tick;
// one that s knows but the world lacks is missing, until the game attaches it.
func (h *Host) Restore(s *State, replace func()) {
	h.findEntities()
	h.world.FindEdits(Everything)
	before, levels := h.Engine.Program, h.externalLevels(s)
	replace()
	h.orders.clear()
	r := &h.reattachment
	r.open, r.candidates, r.ticksSinceRestore = true, nil, 0
	if s.origin != h.origin() || before != h.Engine.Program || len(r.places) > 0 {
		h.reconcile(s, before, levels)
	}
	for _, order := range s.Orders {
		if h.roster.find(order.ID) != nil {
			*h.orders.of(order.ID) = order
		}
	}
	h.restorePlaces(s)
	h.interactions.requests = append(h.interactions.requests[:0], s.Requests...)
	h.sensors.occupantsStale = true
	h.contacts.restored()
	if h.space != nil {
		h.space.Forget()
		h.RecordContacts()
	}
	if h.TreeRunners != nil {
		h.TreeRunners.Restore(s.TreeRunners)
	}
}

// restorePlaces makes every entity stand as a state says, and touches only those that do not already.
func (h *Host) restorePlaces(s *State) {
	h.restored = slices.Grow(h.restored[:0], len(h.placements.list))[:len(h.placements.list)]
	clear(h.restored)
	for _, saved := range s.Poses {
		if rec := h.roster.find(saved.ID); rec != nil {
			*dense.At(&h.restored, core.Index(saved.ID)) = true
			h.restorePose(rec, saved.Pose, true)
		}
	}
	for i := range s.Places {
		if place := h.localPlace(s, i); h.roster.find(place.ID) != nil {
			*dense.At(&h.restored, core.Index(place.ID)) = true
			h.restorePlace(&place)
		}
	}
	// The others go back to their declarations.
	for index := range h.placements.list {
		if rec := &h.roster.records[index]; h.placements.list[index].Parts != nil && !dense.Get(h.restored, int32(index)) {
			h.restorePose(rec, h.declared(rec.template).pose, false)
		}
	}
}

func (h *Host) restorePose(rec *record, pose sense.Pose, moved bool) {
	if placement := h.Placement(rec.id); placement.Pose == pose && h.onlyPosed(rec, placement, h.declared(rec.template)) {
		h.Refresh(rec.id)
	} else if moved {
		h.restorePlace(&Place{ID: rec.id, Moved: true, Pose: pose})
	} else {
		h.restorePlace(&Place{ID: rec.id})
	}
}

// localPlace returns one of a state's places, with this host's handles of texts and outlines.
func (h *Host) localPlace(s *State, i int) Place {
	p := s.Places[i]
	if s.origin.host == h || !p.Edited {
		return p
	}
	for _, text := range []*Text{&p.Parts.Volume.Tag, &p.Parts.Interactable.Prompt} {
		*text = h.Text(dense.Get(s.Texts, *text))
	}
	for _, shape := range []*Shape{&p.Parts.Actor.Shape, &p.Parts.Volume.Shape} {
		if shape.Outline != 0 {
			shape.Outline = h.Shape(dense.Get(s.Outlines, shape.Outline)).Outline
		}
	}
	return p
}

// restorePlace applies a place, unless the entity is awaited and so has its place kept for later.
func (h *Host) restorePlace(p *Place) {
	if h.reattachment.places[p.ID] == nil {
		h.apply(p)
	}
}

// apply makes an entity stand as a place says. A body that does so already is left alone, asleep if it sleeps.
func (h *Host) apply(p *Place) {
	id := p.ID
	pose, parts := h.resolve(p)
	if h.Placement(id).Parts != parts {
		h.setParts(id, parts)
	}
	if (p.Moved || !h.roster.find(id).is(flagExternal)) && h.pose(id) != pose {
		h.writePose(id, pose)
	}
	if b := h.movingBody(id); b != nil {
		b.velocity = p.Velocity
		if velocity, spin := b.Velocity(); sense.Vec(velocity) != p.Velocity || spin != p.Spin {
			b.setVelocity(p.Velocity, p.Spin)
		}
	}
	h.placements.of(id).Pose = h.pose(id)
	h.updateSensors(id)
	h.restoreSweeps(id, &p.Sweeps)
	h.Refresh(id)
}

// restoreSweeps sets where an entity's next sweeps start.
func (h *Host) restoreSweeps(id flow.EntityID, sweeps *[2]Sweep) {
	pose, hasBody, s := h.pose(id), h.body(id) != nil, &h.sensors
	for i, proxy := range s.entry(id).proxies {
		side, sweep, from := sense.Side(i), sweeps[i], pose
		if proxy == 0 {
			continue
		}
		h.markStale(id)
		if sweep.Unseen && (side == sense.Volume || !hasBody) {
			s.drop(side, id)
			continue
		}
		if sweep.Behind {
			from = sweep.From
		}
		s.field.Place(side, proxy, from, sweep.Teleported)
		if sweep.Swept {
			s.field.Move(side, proxy, pose)
		} else if sweep.Behind && hasBody {
			h.placements.of(id).Pose = from // so that the next tick finds the move
		}
	}
}
