package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Interactions finds the Interactable that is nearest to each actor that interacts. A paused stage drops their requests.
type Interactions struct {
	part
	interactables ecs.CachedFilter
}

func newInteractions(p part) Interactions {
	return Interactions{part: p, interactables: p.entities.onStageWith(p.entities.ids.interactable)}
}

// Update runs the system.
func (s *Interactions) Update(*ecs.World) { s.set.stage.Tick.Interactions() }

// appendNear runs for each prompt, and once in a tick in which anybody interacts. It goes by the components, so it
// need not compare them with the placements, unless an entity lacks some or the game keeps positions itself.
func (s *Interactions) appendNear(list []flow.EntityID, area host.Disc) []flow.EntityID {
	w, ids := s.entities, s.entities.ids
	if w.keepsPositions() || !w.host.AllEquipped() || !s.set.contacts.bodiesAddUp() {
		s.compare()
		w.edited.reread(w.host)
		return w.host.AppendPlacedNear(list, area)
	}
	query := w.world.Query(&s.interactables)
	for query.Next() {
		t, usable := (*components.Transform)(query.Get(ids.transform)), (*components.Interactable)(query.Get(ids.interactable))
		// A body overrides the Transform.
		if t == nil || query.Has(ids.body) || area.InRange(sense.Vec(t.Position), usable.Range) {
			list = append(list, (*components.Runner)(query.Get(ids.runner)).ID)
		}
	}
	return list
}

func (s *Interactions) compare() (count int) {
	return compareParts(s.entities, &s.interactables, s.entities.ids.interactable, sameInteractable)
}
