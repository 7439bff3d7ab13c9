package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Restore makes the world match the engine's state, which replace is to swap for the one that s goes with, and
// perhaps for another program's. Nothing is sensed twice. The world must not be locked.
//
// It makes and removes the stage's own entities. One of the game's that s does not know starts anew in the next tick;
// one that s knows but the world lacks is removed then, unless the game has attached it meanwhile.
func (h *Host) Restore(s *State, replace func()) {
	h.reconcile()
	before := h.Engine.Program
	replace()
	// An intact state is just as this host captured it, so what has not changed since can be left alone.
	intact := s.host == h && s.program == before && before == h.Engine.Program
	for len(h.orders) > 0 {
		h.stamp(core.Index(h.orders[0].ID))
		h.dropOrder(h.orders[0].ID)
	}
	for _, v := range h.vacant() {
		h.amend(h.record(v.id))
	}
	if !intact || s.roster != h.version {
		h.recast(s, before, h.suspects(s, intact))
	}
	for _, order := range s.Orders {
		if h.record(order.ID) != nil {
			*h.order(order.ID) = order
			h.stamp(core.Index(order.ID))
		}
	}
	h.restorePlaces(s, intact)
	for _, index := range h.suspects(s, intact) {
		if id := dense.Get(h.records, index).id; id != 0 {
			h.Refresh(id)
		}
	}
	h.asking, h.crossings = append(h.asking[:0], s.Asking...), h.crossings[:0]
	h.occupantsStale, h.touchingStale = true, true
	h.countSteps()
	h.solved, h.pressedKnown = false, false
}

// suspects lists the indices at which the engine's entity may now be another than it was, or have other tags or enabled.
func (h *Host) suspects(s *State, intact bool) []int32 {
	h.indices = h.indices[:0]
	switch {
	case !intact:
		for index := range max(int32(len(h.records)), h.Engine.Entities.Last()+1) {
			h.indices = append(h.indices, index)
		}
	case s.clock != h.clock:
		for index, stamp := range h.stamps {
			if stamp > s.clock {
				h.indices = append(h.indices, int32(index))
			}
		}
	}
	return h.indices
}

// restorePlaces touches only the entities that may not already stand as the state says.
func (h *Host) restorePlaces(s *State, intact bool) {
	h.survey()
	l := &h.ledger
	var samePlaces, sameStills int
	if intact && s.places == l.places.version {
		samePlaces = s.settled
	}
	if intact && s.stills == l.stills.version {
		sameStills = len(s.Stills)
	}
	// These go back to their declarations, unless the state has them further on.
	doubtful := h.unsettled()
	for i := samePlaces; i < max(len(s.Places), len(l.places.lines)); i++ {
		if i < len(l.places.lines) {
			doubtful = append(doubtful, l.places.lines[i].ID)
		}
		if i < len(s.Places) && h.visit(s.Places[i].ID) {
			p := s.translate(h, &s.Places[i])
			if now := l.places.find(core.Index(p.ID)); now == nil || *now != *p {
				h.apply(p)
			}
		}
	}
	for i := sameStills; i < max(len(s.Stills), len(l.stills.lines)); i++ {
		if i += equalRun(s.Stills, l.stills.lines, i); i < len(l.stills.lines) {
			doubtful = append(doubtful, l.stills.lines[i].ID)
		}
		if i < len(s.Stills) && h.visit(s.Stills[i].ID) {
			h.stand(s.Stills[i])
		}
	}
	for _, id := range doubtful {
		if h.visit(id) {
			h.apply(&Place{ID: id})
		}
	}
	for _, id := range h.visited {
		h.records[core.Index(id)].flags &^= flagSeen
	}
	h.scratch, h.visited = doubtful, h.visited[:0]
}

// equalRun returns for how long two lists agree from a position on.
func equalRun(a, b []Still, from int) (length int) {
	end := min(len(a), len(b))
	for i := from; i < end && a[i].ID == b[i].ID && a[i].Pose == b[i].Pose; i++ {
		length++
	}
	return length
}

// visit tells whether an entity is known, and a restore has not yet come by it.
func (h *Host) visit(id flow.EntityID) bool {
	rec := h.record(id)
	if rec == nil || rec.flags&flagSeen != 0 {
		return false
	}
	rec.flags |= flagSeen
	h.visited = append(h.visited, id)
	return true
}
