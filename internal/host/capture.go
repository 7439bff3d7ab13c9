package host

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Capture fills a state, reusing its memory. It first tells the engine what the game has removed,
// so the engine's state is to be copied after it. The world must not be locked.
func (h *Host) Capture(s *State) {
	h.reconcile()
	h.survey()
	l, was := &h.ledger, s.origin
	s.origin = origin{
		host: h, program: h.Engine.Program, roster: h.version, guests: h.guestVersion, clock: h.clock,
		stills: l.stills.version, places: l.places.version, settled: len(l.places.lines),
	}
	if was.host != h || was.guests != s.guests {
		s.Guests = h.appendGuests(s.Guests[:0])
	}
	if was.host != h || was.stills != s.stills {
		s.Stills = append(s.Stills[:0], l.stills.lines...)
	}
	if was.host != h || was.places != s.places {
		s.Places = append(s.Places[:0], l.places.lines...)
	}
	s.Places = s.Places[:s.settled]
	for _, id := range h.unsettled() {
		s.Places = append(s.Places, Place{})
		if p := &s.Places[len(s.Places)-1]; !h.capture(id, p) {
			s.Places = s.Places[:len(s.Places)-1]
		}
	}
	for _, v := range h.vacant() {
		s.Places = append(s.Places, *v.placed())
	}
	s.Orders, s.Asking = append(s.Orders[:0], h.orders...), append(s.Asking[:0], h.asking...)
	s.Texts, s.Outlines = slices.Clip(h.texts), slices.Clip(h.outlines)
}

func (h *Host) appendGuests(guests []Member) []Member {
	for i := range h.records {
		if rec := &h.records[i]; rec.flags&flagGuest != 0 {
			guests = append(guests, Member{ID: rec.id, Key: h.badges[rec.id].Key, entity: rec.entity})
		}
	}
	return guests
}

// unsettled lists the entities for which the ledger has no answer: the restless, and those that the game has removed.
func (h *Host) unsettled() []flow.EntityID {
	h.scratch = h.scratch[:0]
	for _, id := range h.ledger.restless.lines {
		h.scratch = append(h.scratch, id.owner())
	}
	for _, id := range h.Engine.Removing {
		if rec := h.record(id); rec != nil && rec.flags&flagLost != 0 {
			h.scratch = append(h.scratch, id)
		}
	}
	return h.scratch
}

// capture fills a zero place, and tells whether the entity differs from its declaration.
func (h *Host) capture(id flow.EntityID, p *Place) (differs bool) {
	pose, rec := h.actual(id), h.record(id)
	kit, guest, b := h.kit(rec.template), rec.flags&flagGuest != 0, h.bodyOf(id)
	if p.ID = id; h.present(rec) {
		if !kit.parts.heldBy(h, rec.entity) {
			p.Edited, p.Parts = true, h.partsOf(rec.entity)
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
	return p.Moved || p.Edited || p.Velocity != sense.Vec{} || p.Spin != 0 || !p.Trails[sense.Actor].zero() || !p.Trails[sense.Volume].zero()
}

func (h *Host) trail(side sense.Side, proxy sense.Proxy, pose sense.Pose) Trail {
	from, to, teleported := h.field.Motion(side, proxy)
	if from == pose && to == pose {
		return Trail{Teleported: teleported}
	}
	return Trail{Behind: true, From: from, Swept: to == pose, Teleported: teleported}
}
