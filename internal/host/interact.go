package host

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Interact has an actor use what is nearest in the next tick, unless the stage is paused.
func (h *Host) Interact(actor flow.EntityID) {
	if !h.Engine.Still() {
		h.asking = append(h.asking, actor)
	}
}

// SenseInteractions tells the engine who uses what.
func (h *Host) SenseInteractions() {
	slices.Sort(h.asking)
	for _, actor := range h.asking {
		if target := h.Nearest(actor); target != 0 && h.Engine.Ticking {
			h.Engine.Sense(core.Sensed{Kind: core.SensedInteract, A: actor, B: target})
		}
	}
	h.asking = h.asking[:0]
}

func reach(i *components.Interactable) float64 { return cmp.Or(i.Range, components.DefaultRange) }

// Nearest returns the nearest enabled interactable that has an actor in its range, the oldest on a tie, or 0.
func (h *Host) Nearest(actor flow.EntityID) (nearest flow.EntityID) {
	if !h.Engine.Alive(actor) || h.record(actor) == nil {
		return 0
	}
	from, best := h.aim(actor).At, 0.0
	consider := func(id flow.EntityID, at sense.Vec, within float64) {
		way := at.Sub(from)
		distance := float64(way.X*way.X) + float64(way.Y*way.Y)
		if distance <= within*within && within > 0 && (nearest == 0 || distance < best || distance == best && id < nearest) &&
			id != actor && h.Engine.Alive(id) && h.mode(id) != sense.Off {
			nearest, best = id, distance
		}
	}
	h.scratch, h.sightings = h.scratch[:0], h.sightings[:0]
	query := h.world.Query(&h.find.interactables)
	for query.Next() {
		runner, t := (*components.Runner)(query.Get(h.ids.runner)), (*components.Transform)(query.Get(h.ids.transform))
		switch within := reach((*components.Interactable)(query.Get(h.ids.interactable))); {
		case runner.Self != query.Entity():
		case t == nil || query.Has(h.ids.body):
			h.scratch = append(h.scratch, runner.ID)
		case h.GetPosition != nil:
			h.sightings = append(h.sightings, sighting{runner.ID, runner.Self, poseOf(t), within})
		default:
			consider(runner.ID, sense.Vec(t.Position), within)
		}
	}
	for i := range h.sightings {
		s := &h.sightings[i]
		consider(s.id, h.locate(s).At, s.reach)
	}
	for _, id := range h.scratch {
		if i := h.Interactable(id); i != nil {
			within := reach(i)
			consider(id, h.aim(id).At, within)
		}
	}
	return nearest
}

// Interactable returns an entity's component, or nil.
func (h *Host) Interactable(id flow.EntityID) *components.Interactable {
	if entity, ok := h.Entity(id); ok {
		return (*components.Interactable)(h.world.Get(entity, h.ids.interactable))
	}
	return nil
}
