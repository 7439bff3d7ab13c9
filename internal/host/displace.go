package host

import (
	"maps"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/physics"
)

// This file lets a preview show entities away from where they are. Nothing senses that, so no tick may run meanwhile.

// displacing is what a preview has to undo in the game's world.
type displacing struct {
	displaced map[flow.EntityID]poses // where each really is
	held      map[flow.EntityID]motion
}

// poses is an entity's pose in each of the places that keep one. The game may keep a position of its own beside the
// body's, which need not be the same.
type poses struct {
	placement sense.Pose
	inWorld   sense.Pose
	body      physics.Pose
}

// motion is a body as HoldBodies last saw it.
type motion struct {
	pose     physics.Pose
	velocity flow.Vec
	spin     float64
}

// Displace shows an entity at a pose until PutBack.
func (h *Host) Displace(id flow.EntityID, to sense.Pose) {
	if !h.Present(id) {
		return
	}
	if _, known := h.displaced[id]; !known {
		pose := h.pose(id)
		inWorld, _ := h.world.Pose(id, pose)
		if h.displaced == nil {
			h.displaced = map[flow.EntityID]poses{}
		}
		h.displaced[id] = poses{h.Placement(id).Pose, inWorld, pose.Physics()}
	}
	h.show(id, poses{to, to, to.Physics()})
}

// PutBack undoes Displace. It does nothing for an entity that is where it should be.
func (h *Host) PutBack(id flow.EntityID) {
	was, known := h.displaced[id]
	delete(h.displaced, id)
	if !known || h.roster.find(id) == nil {
		return
	}
	// The game may have removed the entity, and moved its body for another to use.
	if b := h.body(id); b != nil && !h.Present(id) && b.Pose() != h.Placement(id).Pose.Physics() {
		was.body = b.Pose()
	}
	h.show(id, was)
}

// PutAllBack is PutBack for every entity, oldest first. It also ends HoldBodies.
func (h *Host) PutAllBack() {
	for _, id := range slices.Sorted(maps.Keys(h.displaced)) {
		h.PutBack(id)
	}
	clear(h.held)
}

// ShowSpawned places an entity that only a preview has, and that therefore need not be put back.
func (h *Host) ShowSpawned(id flow.EntityID, at sense.Pose) {
	if h.Present(id) && h.pose(id) != at {
		h.writePose(id, at)
	}
}

// show is writePose, except that it gives the game's entity no component which that lacks.
func (h *Host) show(id flow.EntityID, at poses) {
	if b := h.body(id); b != nil && b.Pose() != at.body {
		b.SetPose(at.body)
	}
	if _, held := h.world.Pose(id, at.inWorld); held && h.Present(id) {
		h.world.SetPose(id, at.inWorld)
	}
	h.placements.of(id).Pose = at.placement
	h.noteSolid(id)
}

// HoldBodies takes back the steps that the game has made in its space since the last call, for a game that does not
// stop its physics in a pause. Call it before and after bodies are displaced.
func (h *Host) HoldBodies() {
	if !h.MakesBodies() {
		return
	}
	if h.held == nil {
		h.held = map[flow.EntityID]motion{}
	}
	elapsed, readings := h.space.Sync()
	if elapsed > 0 && len(h.held) > 0 {
		h.contacts.stepped, h.contacts.ofPreview = false, true
	}
	for _, reading := range readings {
		id := reading.Owner
		if reading.Changed {
			h.senseBody(id)
		}
		b := h.movingBody(id)
		if b == nil {
			continue
		}
		if was, known := h.held[id]; known && elapsed > 0 {
			b.Stop()
			b.SetPose(was.pose)
			b.SetVelocity(was.velocity, was.spin)
		} else {
			velocity, spin := b.Velocity()
			h.held[id] = motion{reading.Pose, velocity, spin}
		}
	}
}
