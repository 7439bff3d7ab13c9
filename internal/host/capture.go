package host

import (
	"slices"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Capture fills a state, reusing its memory. It first tells the engine what the game has removed,
// so the engine's state is to be copied after it. The world must not be locked.
func (h *Host) Capture(s *State) {
	h.reconcile()
	if s.host != h || s.version != h.version {
		s.host, s.version, s.Guests = h, h.version, s.Guests[:0]
		for i := range h.records {
			if rec := &h.records[i]; rec.flags&flagGuest != 0 {
				s.Guests = append(s.Guests, Member{ID: rec.id, Key: h.badges[rec.id].Key, entity: rec.entity})
			}
		}
	}
	stills, others := h.survey()
	s.Stills, s.Places = s.Stills[:0], s.Places[:0]
	for _, still := range stills {
		if rec := h.record(still.ID); rec.flags&flagGuest != 0 || still.Pose != h.kit(rec.template).pose {
			s.Stills = append(s.Stills, still)
		}
	}
	for _, id := range others {
		if p := h.capture(id); p != (Place{ID: id}) {
			s.Places = append(s.Places, p)
		}
	}
	s.Places = append(s.Places, h.vacant()...)
	s.Orders, s.Asking = append(s.Orders[:0], h.orders...), append(s.Asking[:0], h.asking...)
	s.Texts, s.Outlines = slices.Clip(h.texts), slices.Clip(h.outlines)
}

// survey goes over the entities that have, or had when the game removed them, a position, a part or a body.
// It returns the poses of those that are as declared in all else and at rest, and lists the others.
func (h *Host) survey() (stills []Still, others []flow.EntityID) {
	h.stills, h.scratch = h.stills[:0], h.scratch[:0]
	query := h.world.Query(&h.find.spatial)
	for query.Next() {
		runner, t := (*components.Runner)(query.Get(h.ids.runner)), (*components.Transform)(query.Get(h.ids.transform))
		rec := h.record(runner.ID)
		if rec == nil || runner.Self != query.Entity() {
			continue
		}
		parts := &h.kit(rec.template).parts
		if t != nil && !query.Has(h.ids.body) && parts.heldBy(&query, &h.ids) && (h.GetPosition != nil || h.atRest(rec.id, poseOf(t), parts)) {
			h.stills = append(h.stills, Still{rec.id, poseOf(t)})
		} else {
			h.scratch = append(h.scratch, rec.id)
		}
	}
	if h.GetPosition != nil {
		h.locateStills()
		query = h.world.Query(&h.find.bare)
		for query.Next() {
			if runner := (*components.Runner)(query.Get(h.ids.runner)); runner.Self == query.Entity() && h.record(runner.ID) != nil {
				h.scratch = append(h.scratch, runner.ID)
			}
		}
	}
	for _, id := range h.Engine.Dying {
		if rec := h.record(id); rec != nil && rec.flags&flagLost != 0 {
			h.scratch = append(h.scratch, id)
		}
	}
	return h.stills, h.scratch
}

// locateStills asks the game where the stills are, and lists those that are not at rest there with the others.
func (h *Host) locateStills() {
	stills := h.stills[:0]
	for _, s := range h.stills {
		s.Pose = h.locate(&sighting{entity: h.record(s.ID).entity, pose: s.Pose})
		if h.atRest(s.ID, s.Pose, &h.kit(h.record(s.ID).template).parts) {
			stills = append(stills, s)
		} else {
			h.scratch = append(h.scratch, s.ID)
		}
	}
	h.stills = stills
}

// atRest tells whether the field has an entity that is as declared just where it is, with nothing to sweep.
func (h *Host) atRest(id flow.EntityID, pose sense.Pose, parts *Parts) bool {
	for i, proxy := range dense.Get(h.proxies, core.Index(id)) {
		side := sense.Side(i)
		if (proxy != 0) != parts.sensed(side) || proxy != 0 && h.trail(side, proxy, pose) != (Trail{}) {
			return false
		}
	}
	return true
}

func (h *Host) trail(side sense.Side, proxy sense.Proxy, pose sense.Pose) Trail {
	from, to, teleported := h.field.Motion(side, proxy)
	if from == pose && to == pose {
		return Trail{Teleported: teleported}
	}
	return Trail{Behind: true, From: from, Swept: to == pose, Teleported: teleported}
}

func (h *Host) capture(id flow.EntityID) Place {
	p, pose, rec := Place{ID: id}, h.actual(id), h.record(id)
	kit, guest, b := h.kit(rec.template), rec.flags&flagGuest != 0, h.bodyOf(id)
	if h.present(rec) {
		if parts := h.partsOf(rec.entity); parts != kit.parts {
			p.Edited, p.Parts = true, parts
		}
		// Where the game's own entities start is the game's affair, so their poses always hold.
		p.Moved = guest && (b != nil || rec.flags&flagOwnPlace != 0 || h.transform(rec.entity) != nil)
	}
	if p.Moved = p.Moved || pose != kit.pose; p.Moved {
		p.Pose = pose
	}
	if b != nil {
		p.Velocity, p.Spin = b.Velocity(), b.AngularVelocity()
	}
	_, parts := p.over(kit)
	for i, proxy := range dense.Get(h.proxies, core.Index(id)) {
		if side := sense.Side(i); proxy != 0 {
			p.Trails[side] = h.trail(side, proxy, pose)
		} else {
			p.Trails[side].Unseen = parts.sensed(side) && (side == sense.Volume || b == nil)
		}
	}
	return p
}
