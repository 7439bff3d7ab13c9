package host

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Lost takes note that the game has removed an entity, or is about to. The engine is told at the next tick or save,
// so that until then the game can rebuild the entity under the same key. It is safe while the world is locked.
func (h *Host) Lost(id flow.EntityID) {
	if !h.IsLost(id) {
		h.pose(id) // so that scripts can still read where it was
		h.LostUnseen(id)
	}
}

// LostUnseen is Lost for an entity whose handle may already mean another, so that it must not be read.
func (h *Host) LostUnseen(id flow.EntityID) {
	if h.IsLost(id) {
		return
	}
	rec := h.roster.find(id)
	h.roster.setFlags(rec, rec.flags|flagLost)
	// What the game clears away after asking for a level to unload goes with the level, and is not destroyed for good.
	if entity := h.Engine.Entity(id); entity != nil && !h.Engine.Levels[entity.Level].WantUnload {
		h.roster.lost = append(h.roster.lost, id)
	}
}

// beforeUnload finds what the game has removed so far, which a level that is about to unload must remember as destroyed.
func (h *Host) beforeUnload() {
	if h.Engine.Levels[0].WantUnload {
		return // the stage is closing, and has looked once
	}
	h.FindLost()
}

// FindLost asks the world about each entity, and calls Lost for those that have gone.
func (h *Host) FindLost() {
	for i := range h.roster.records {
		if rec := &h.roster.records[i]; rec.is(flagBound) && !rec.is(flagLost) && !h.world.Alive(rec.id) {
			h.Lost(rec.id)
		}
	}
}

// reportLost tells the engine of the entities that the game has removed and not rebuilt.
func (h *Host) reportLost() {
	slices.Sort(h.roster.lost)
	for _, id := range h.roster.lost {
		if rec := h.roster.find(id); rec != nil && rec.is(flagLost) && rec.is(flagBound) {
			h.releaseGamesBody(id)
			h.Engine.Remove(id)
		}
	}
	h.roster.lost = h.roster.lost[:0]
}

// Destroy removes an entity and its body. When the stage closes, the game's own entities only leave it.
// The body of one that the game has removed itself is left in the space.
func (h *Host) Destroy(id flow.EntityID) {
	rec := h.roster.find(id)
	if rec == nil {
		return
	}
	external, bound, present := rec.is(flagExternal), rec.is(flagBound), h.Present(id)
	known := h.Engine.Entity(id)
	closing := h.Engine.Levels[0].WantUnload && known != nil && known.Flags&core.EntityUnloading != 0
	if external && closing {
		if entity := h.forget(id); present {
			entity.Leave()
		}
		return
	}
	if h.Gone != nil && bound && !rec.is(flagNeverMade) && (present || !external) {
		h.Engine.CallGame(nil, func() { h.Gone(id) })
		present = h.Present(id)
	}
	if b := h.body(id); b != nil && (b.made || present) {
		b.Remove()
	}
	if !present {
		h.forget(id)
		return
	}
	h.dropRecord(id)
	h.world.Remove(id)
}

// forget drops all that the host knows of an entity. It returns the entity, which it leaves as it is, or nil if that
// is not in the world.
func (h *Host) forget(id flow.EntityID) Unbound {
	entity := h.world.Unbind(id)
	h.dropRecord(id)
	return entity
}

func (h *Host) dropRecord(id flow.EntityID) {
	h.orders.drop(id)
	if h.Placement(id).Parts != nil {
		h.dropBody(id)
		h.sensors.drop(sense.Actor, id)
		h.sensors.drop(sense.Volume, id)
		h.placements.clear(id)
	}
	delete(h.reattachment.places, id)
	h.roster.remove(h.roster.find(id))
}
