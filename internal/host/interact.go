package host

import (
	"slices"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// interactions is what it takes to tell who can use what.
type interactions struct {
	asking      []flow.EntityID // actors that interact in this tick
	ranges      sense.Index     // of the interactables, by index; kept from when it is first asked
	reaches     []float64       // by index: their radii
	rangesFresh bool            // whether the game's edits have been looked for since the last tick began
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
	h.rangesFresh = false
	for _, actor := range h.asking {
		if target := h.Nearest(actor); target != 0 && h.Engine.Ticking {
			h.Engine.Sense(core.Sensed{Kind: core.SensedInteract, A: actor, B: target})
		}
	}
	h.asking, h.rangesFresh = h.asking[:0], false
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

// indexRanges brings the index up to date with the game's edits. That takes a look at each interactable,
// so it is done only once between two ticks.
func (h *Host) indexRanges() {
	m := &h.usable
	m.compare(h)
	h.rangesFresh = true
	for _, id := range m.changed {
		h.indexRange(id)
	}
	for _, b := range h.watched {
		if m.has(core.Index(b.id)) {
			h.indexRange(b.id)
		}
	}
	if h.GetPosition == nil {
		for _, moved := range m.moved {
			if index := core.Index(moved.id); h.bodyOf(moved.id) == nil {
				h.ranges.Set(index, moved.to.At, h.reaches[index])
			}
		}
		return
	}
	for _, s := range m.shelves {
		for row, runner := range s.runners.was {
			if at, ok := h.GetPosition(runner.Self); ok && h.bodyOf(runner.ID) == nil {
				h.ranges.Set(core.Index(runner.ID), sense.Vec(at), reach(&s.interactables.was[row]))
			} else {
				h.indexRange(runner.ID)
			}
		}
	}
}

// followRange has the index follow what the stage has done to an entity.
func (h *Host) followRange(id flow.EntityID) {
	if h.usable.on && h.Interactable(id) != nil {
		h.usable.doubt(core.Index(id))
		h.indexRange(id)
	}
}

func (h *Host) indexRange(id flow.EntityID) {
	index, i := core.Index(id), h.Interactable(id)
	if i == nil {
		h.ranges.Remove(index)
		return
	}
	*dense.At(&h.reaches, index) = reach(i)
	h.ranges.Set(index, h.aim(id).At, h.reaches[index])
}

// Nearest returns the nearest enabled interactable that has an actor in its range, the oldest on a tie, or 0.
func (h *Host) Nearest(actor flow.EntityID) (nearest flow.EntityID) {
	if !h.Engine.Alive(actor) || h.record(actor) == nil {
		return 0
	}
	if !h.rangesFresh {
		h.indexRanges()
	}
	from, best := h.aim(actor).At, 0.0
	for _, index := range h.ranges.Near(from) {
		id := h.records[index].id
		i := h.Interactable(id)
		if i == nil || id == actor {
			continue
		}
		within := reach(i)
		distance := squaredDistance(from, h.aim(id).At)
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
