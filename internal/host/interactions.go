package host

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// interactions finds what actors can use.
type interactions struct {
	requests []flow.EntityID // actors that interact in the next tick
	seekers  []seeker        // memory for SenseInteractions
	inReach  []flow.EntityID // memory for seek
}

// seeker is an actor, with the best interactable found for it so far.
type seeker struct {
	id, nearest flow.EntityID
	at          sense.Vec
	distance    float64 // squared
}

// Interact has an actor use what is nearest in the next tick, unless the stage is paused.
func (h *Host) Interact(actor flow.EntityID) {
	if !h.Engine.PausedOrHalted() {
		h.interactions.requests = append(h.interactions.requests, actor)
	}
}

// SenseInteractions tells the engine who uses what. A paused stage drops the requests.
func (h *Host) SenseInteractions() {
	in := &h.interactions
	if len(in.requests) == 0 {
		return
	}
	seekers := in.seekers[:0]
	for _, actor := range in.requests {
		seekers = h.appendSeeker(seekers, actor)
	}
	h.seek(seekers)
	slices.SortFunc(seekers, func(a, b seeker) int { return cmp.Compare(a.id, b.id) })
	for _, s := range seekers {
		if s.nearest != 0 && h.Engine.Ticking {
			h.Engine.Sense(core.Sensed{Kind: core.SensedInteract, A: s.id, B: s.nearest})
		}
	}
	in.requests, in.seekers = in.requests[:0], seekers
}

// Nearest returns the nearest enabled interactable that has an actor in its range, the oldest on a tie, or 0.
func (h *Host) Nearest(actor flow.EntityID) flow.EntityID {
	var one [1]seeker
	h.seek(h.appendSeeker(one[:0], actor))
	return one[0].nearest
}

// appendSeeker leaves out an actor that is gone, or nowhere.
func (h *Host) appendSeeker(seekers []seeker, actor flow.EntityID) []seeker {
	if h.Engine.Alive(actor) && h.roster.find(actor) != nil {
		if at := h.intendedPose(actor).At; !math.IsNaN(at.X + at.Y) {
			return append(seekers, seeker{id: actor, at: at})
		}
	}
	return seekers
}

// seek finds what is Nearest to each of some actors, in one pass over the interactables. It sorts the actors from
// left to right.
func (h *Host) seek(seekers []seeker) {
	if len(seekers) == 0 {
		return
	}
	slices.SortFunc(seekers, func(a, b seeker) int { return cmp.Compare(a.at.X, b.at.X) })
	in := &h.interactions
	in.inReach = h.world.AppendInteractables(in.inReach[:0], discAround(seekers))
	for _, id := range in.inReach {
		h.Reread(id) // the game may have edited it
		parts := cmp.Or(h.Placement(id).Parts, &noParts)
		within := reach(parts.Interactable.Range)
		if !parts.HasInteractable || !(within > 0) || !h.Engine.Alive(id) || h.mode(id) == sense.Off || !h.Present(id) {
			continue
		}
		at := h.intendedPose(id).At
		first := sort.Search(len(seekers), func(i int) bool { return at.X-seekers[i].at.X <= within })
		for i := first; i < len(seekers) && seekers[i].at.X-at.X <= within; i++ {
			if distance := squaredDistance(seekers[i].at, at); distance <= within*within {
				seekers[i].consider(id, distance)
			}
		}
	}
}

func (s *seeker) consider(id flow.EntityID, distance float64) {
	better := s.nearest == 0 || distance < s.distance || distance == s.distance && id < s.nearest
	if better && id != s.id {
		s.nearest, s.distance = id, distance
	}
}

// Disc is an area that holds some actors.
type Disc struct {
	centre sense.Vec
	radius float64
}

// discAround returns a disc that holds the seekers, with a little to spare for rounding.
func discAround(seekers []seeker) Disc {
	d := Disc{centre: seekers[len(seekers)/2].at}
	for _, s := range seekers {
		d.radius = max(d.radius, 1.001*math.Sqrt(squaredDistance(d.centre, s.at)))
	}
	return d
}

// InRange reports whether some of the disc is in the range of an interactable, as Interactable.Range gives that.
func (d Disc) InRange(at sense.Vec, given float64) bool {
	within := d.radius + reach(given)
	return squaredDistance(d.centre, at) <= within*within
}

// AppendPlacedNear is World.AppendInteractables for a world that has brought their placements up to date.
func (h *Host) AppendPlacedNear(list []flow.EntityID, near Disc) []flow.EntityID {
	for _, id := range h.placements.interactables {
		placement := h.Placement(id)
		// A body may have moved since its placement was last read.
		if near.InRange(placement.Pose.At, placement.Parts.Interactable.Range) || h.bodies > 0 && h.body(id) != nil {
			list = append(list, id)
		}
	}
	return list
}

// squaredDistance rounds its products, so that every machine gets the same sum.
func squaredDistance(a, b sense.Vec) float64 {
	x, y := b.X-a.X, b.Y-a.Y
	return float64(x*x) + float64(y*y)
}

// Range returns that of an interactable, enabled or not, or 0 for another entity.
func (h *Host) Range(id flow.EntityID) float64 {
	h.Reread(id)
	if parts := h.Placement(id).Parts; parts != nil && parts.HasInteractable && h.Present(id) {
		return reach(parts.Interactable.Range)
	}
	return 0
}

// Prompt returns the text of an interactable that Nearest has found.
func (h *Host) Prompt(id flow.EntityID) string {
	return h.TextOf(h.Placement(id).Parts.Interactable.Prompt)
}
