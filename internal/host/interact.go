package host

import (
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// interactions is what it takes to tell who can use what.
type interactions struct {
	asking     []flow.EntityID // actors that interact in this tick
	candidates []candidate
}

// candidate is an interactable that a query came by, of which the game may be asked afterwards.
type candidate struct {
	id     flow.EntityID
	entity ecs.Entity
	reach  float64
}

// Interact has an actor use what is nearest in the next tick, unless the stage is paused.
func (h *Host) Interact(actor flow.EntityID) {
	if !h.Engine.Still() {
		h.asking = append(h.asking, actor)
	}
}

// SenseInteractions tells the engine who uses what.
func (h *Host) SenseInteractions() {
	if len(h.asking) == 0 {
		return
	}
	slices.Sort(h.asking)
	for _, actor := range h.asking {
		if target := h.Nearest(actor); target != 0 && h.Engine.Ticking {
			h.Engine.Sense(core.Sensed{Kind: core.SensedInteract, A: actor, B: target})
		}
	}
	h.asking = h.asking[:0]
}

func reach(i *components.Interactable) float64 {
	if i.Range == 0 {
		return components.DefaultRange
	}
	return i.Range
}

func squaredDistance(a, b sense.Vec) float64 {
	way := b.Sub(a)
	return float64(way.X*way.X) + float64(way.Y*way.Y)
}

// nextInReach moves a query of interactables on, past those whose components show that a point is out of their range.
// Since nothing tells of an edit, there is no index to ask instead.
func (h *Host) nextInReach(query *ecs.Query, of sense.Vec) bool {
	if h.GetPosition != nil {
		return query.Next()
	}
	for query.Next() {
		t, within := (*components.Transform)(query.Get(h.ids.transform)), reach((*components.Interactable)(query.Get(h.ids.interactable)))
		if t == nil || squaredDistance(of, sense.Vec(t.Position)) <= within*within || query.Has(h.ids.body) {
			return true
		}
	}
	return false
}

// mayReach lists the interactables that may have a point in their range. The list lasts until the next call.
func (h *Host) mayReach(point sense.Vec) []candidate {
	h.candidates = h.candidates[:0]
	query := h.world.Query(&h.find.interactables)
	for h.nextInReach(&query, point) {
		if runner := (*components.Runner)(query.Get(h.ids.runner)); runner.Self == query.Entity() {
			h.candidates = append(h.candidates, candidate{runner.ID, runner.Self, reach((*components.Interactable)(query.Get(h.ids.interactable)))})
		}
	}
	return h.candidates
}

// locate is aim, by the shortest way for an entity whose position the game keeps.
func (h *Host) locate(c *candidate) sense.Vec {
	if h.GetPosition != nil && h.bodyOf(c.id) == nil {
		if at, ok := h.GetPosition(c.entity); ok {
			return sense.Vec(at)
		}
	}
	return h.aim(c.id).At
}

// Nearest returns the nearest enabled interactable that has an actor in its range, the oldest on a tie, or 0.
func (h *Host) Nearest(actor flow.EntityID) (nearest flow.EntityID) {
	if !h.Engine.Alive(actor) || h.record(actor) == nil {
		return 0
	}
	from, best := h.aim(actor).At, 0.0
	for _, c := range h.mayReach(from) {
		if c.id == actor || h.record(c.id) == nil {
			continue
		}
		id, within, distance := c.id, c.reach, squaredDistance(from, h.locate(&c))
		if distance <= within*within && within > 0 && (nearest == 0 || distance < best || distance == best && id < nearest) &&
			h.Engine.Alive(id) && h.mode(id) != sense.Off {
			nearest, best = id, distance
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
