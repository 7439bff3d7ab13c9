package host

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// interactions is what it takes to tell who can use what.
type interactions struct {
	asking     []flow.EntityID // actors that interact in this tick
	seekers    []seeker
	candidates []candidate
}

// seeker is an actor, with the best interactable found for it so far.
type seeker struct {
	id, nearest flow.EntityID
	at          sense.Vec
	distance    float64 // squared
}

// candidate is an interactable that a query came by, of which the game may be asked afterwards.
type candidate struct {
	id     flow.EntityID
	entity ecs.Entity
	reach  float64
}

// Interact has an actor use what is nearest in the next tick, unless the stage is paused.
func (h *Host) Interact(actor flow.EntityID) {
	if !h.Engine.PausedOrHalted() {
		h.asking = append(h.asking, actor)
	}
}

// SenseInteractions tells the engine who uses what.
func (h *Host) SenseInteractions() {
	if len(h.asking) == 0 {
		return
	}
	seekers := h.seekers[:0]
	for _, actor := range h.asking {
		seekers = h.appendSeeker(seekers, actor)
	}
	h.seek(seekers)
	slices.SortFunc(seekers, func(a, b seeker) int { return cmp.Compare(a.id, b.id) })
	for _, s := range seekers {
		if s.nearest != 0 && h.Engine.Ticking {
			h.Engine.Sense(core.Sensed{Kind: core.SensedInteract, A: s.id, B: s.nearest})
		}
	}
	h.asking, h.seekers = h.asking[:0], seekers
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

// nextInReach moves a query of interactables on, past those whose components show that a disc is out of their range.
// Since nothing tells of an edit, there is no index to ask instead.
func (h *Host) nextInReach(query *ecs.Query, centre sense.Vec, radius float64) bool {
	if h.GetPosition != nil {
		return query.Next()
	}
	for query.Next() {
		t, within := (*components.Transform)(query.Get(h.ids.transform)), radius+reach((*components.Interactable)(query.Get(h.ids.interactable)))
		if t == nil || squaredDistance(centre, sense.Vec(t.Position)) <= within*within || query.Has(h.ids.body) {
			return true
		}
	}
	return false
}

// mayReach lists the interactables that may have a seeker in their range. The list lasts until the next call.
func (h *Host) mayReach(seekers []seeker) []candidate {
	centre, radius := seekers[len(seekers)/2].at, 0.0
	for _, s := range seekers {
		radius = max(radius, 1.001*math.Sqrt(squaredDistance(centre, s.at))) // with a little to spare for rounding
	}
	h.candidates = h.candidates[:0]
	query := h.world.Query(&h.find.interactables)
	for h.nextInReach(&query, centre, radius) {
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
func (h *Host) Nearest(actor flow.EntityID) flow.EntityID {
	var one [1]seeker
	h.seek(h.appendSeeker(one[:0], actor))
	return one[0].nearest
}

// appendSeeker leaves out an actor that is gone, or nowhere.
func (h *Host) appendSeeker(seekers []seeker, actor flow.EntityID) []seeker {
	if h.Engine.Alive(actor) && h.record(actor) != nil {
		if at := h.aim(actor).At; !math.IsNaN(at.X + at.Y) {
			return append(seekers, seeker{id: actor, at: at})
		}
	}
	return seekers
}

// seek finds what is Nearest to each of some actors, in one pass over the interactables. It sorts them from left to right.
func (h *Host) seek(seekers []seeker) {
	if len(seekers) == 0 {
		return
	}
	slices.SortFunc(seekers, func(a, b seeker) int { return cmp.Compare(a.at.X, b.at.X) })
	for _, c := range h.mayReach(seekers) {
		if h.record(c.id) == nil || !(c.reach > 0) {
			continue
		}
		at := h.locate(&c)
		first := sort.Search(len(seekers), func(i int) bool { return at.X-seekers[i].at.X <= c.reach })
		for i := first; i < len(seekers) && seekers[i].at.X-at.X <= c.reach; i++ {
			s := &seekers[i]
			distance := squaredDistance(s.at, at)
			if distance <= c.reach*c.reach && s.id != c.id && (s.nearest == 0 || distance < s.distance || distance == s.distance && c.id < s.nearest) &&
				h.Engine.Alive(c.id) && h.mode(c.id) != sense.Off {
				s.nearest, s.distance = c.id, distance
			}
		}
	}
}

// Interactable returns an entity's component, or nil.
func (h *Host) Interactable(id flow.EntityID) *components.Interactable {
	if entity, ok := h.Entity(id); ok {
		return (*components.Interactable)(h.world.Get(entity, h.ids.interactable))
	}
	return nil
}
