package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Capture fills a state, reusing its memory. It first tells the engine what the game has removed,
// so the engine's state is to be copied after it. The world must not be locked.
func (h *Host) Capture(s *State) {
	h.findEntities()
	h.world.FindEdits(Everything)
	removing := h.Engine.Removing
	if s.origin != h.origin() || len(removing) > 0 || s.hadRemovals {
		s.origin, s.Externals, s.hadRemovals = h.origin(), h.appendExternals(s.Externals[:0]), len(removing) > 0
	}
	clear(s.handles)
	s.Removed = s.Removed[:0]
	for _, id := range removing {
		if rec := h.roster.find(id); rec != nil && rec.is(flagBound) && rec.is(flagLost) {
			if s.handles == nil {
				s.handles = map[flow.EntityID]func(){}
			}
			s.Removed, s.handles[id] = append(s.Removed, id), h.world.Remember(id)
		}
	}
	s.Poses, s.Places = s.Poses[:0], s.Places[:0]
	for index := range h.placements.list {
		placement, rec := &h.placements.list[index], &h.roster.records[index]
		if placement.Parts == nil {
			continue
		}
		if declared := h.declared(rec.template); !h.onlyPosed(rec, placement, declared) {
			h.capturePlace(s, rec)
		} else if h.poseCounts(rec, &placement.Pose, declared) {
			s.Poses = append(s.Poses, SavedPose{rec.id, placement.Pose})
		}
	}
	s.Orders = append(s.Orders[:0], h.orders.list...)
	s.Requests = append(s.Requests[:0], h.interactions.requests...)
	s.Texts, s.Outlines = slices.Clip(h.texts), slices.Clip(h.outlines)
	s.TreeRunners = s.TreeRunners[:0]
	if h.TreeRunners != nil {
		s.TreeRunners = h.TreeRunners.AppendSaved(s.TreeRunners)
	}
}

func (h *Host) appendExternals(list []SavedExternal) []SavedExternal {
	for i := range h.roster.records {
		if rec := &h.roster.records[i]; rec.is(flagExternal) {
			despawned := !h.Engine.Alive(rec.id) && (!rec.is(flagLost) || h.isAwaited(rec.id))
			list = append(list, SavedExternal{rec.id, h.roster.identities[rec.id].Key, despawned, rec.binding})
		}
	}
	return list
}

// capturePlace adds how an entity differs from its declaration, if it does.
func (h *Host) capturePlace(s *State, rec *record) {
	if due := h.reattachment.places[rec.id]; due != nil {
		s.Places = append(s.Places, *due)
		return
	}
	place := Place{ID: rec.id}
	h.describe(&place)
	switch place {
	case Place{ID: rec.id}:
	case Place{ID: rec.id, Moved: true, Pose: place.Pose}:
		s.Poses = append(s.Poses, SavedPose{rec.id, place.Pose})
	default:
		s.Places = append(s.Places, place)
	}
}

// onlyPosed is a quick test that an entity's placement says all there is to say of it, and that its parts are as declared.
func (h *Host) onlyPosed(rec *record, placement *Placement, declared *declaration) bool {
	parts := declared.partsFor(rec, nil)
	return (placement.Parts == parts || placement.Parts == &noParts && parts.empty()) && rec.is(flagEquipped) &&
		h.body(rec.id) == nil && h.sensors.entry(rec.id).movedIn != h.sensors.tick
}

// poseCounts reports whether a save must hold an entity's pose. Where the game's own entities start is the game's
// affair, so their poses always count.
func (h *Host) poseCounts(rec *record, pose *sense.Pose, declared *declaration) bool {
	extra := h.placements.peek(rec.id)
	return *pose != declared.pose || rec.is(flagExternal) && (extra.inWorld || extra.body != nil)
}

// describe fills a Place that has only its ID.
func (h *Host) describe(p *Place) {
	id := p.ID
	pose, b, parts := h.pose(id), h.body(id), cmp.Or(h.Placement(id).Parts, &noParts)
	rec := h.roster.find(id)
	if h.poseCounts(rec, &pose, h.declared(rec.template)) {
		p.Moved, p.Pose = true, pose
	}
	if rec.is(flagEquipped) && *parts != *h.declaredParts(id) {
		p.Edited, p.Parts = true, *parts
	}
	if b != nil {
		velocity, spin := b.Velocity()
		p.Velocity, p.Spin = sense.Vec(velocity), spin
	}
	for i, proxy := range h.sensors.entry(id).proxies {
		side := sense.Side(i)
		if proxy == 0 {
			_, sensed := parts.sensed(side)
			p.Sweeps[side].Unseen = sensed && (side == sense.Volume || b == nil)
			continue
		}
		from, to, teleported := h.sensors.field.Motion(side, proxy)
		p.Sweeps[side].Teleported = teleported
		if from != pose || to != pose {
			p.Sweeps[side] = Sweep{Behind: true, From: from, Swept: to == pose, Teleported: teleported}
		}
	}
}
