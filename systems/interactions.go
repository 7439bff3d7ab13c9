package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
)

// Interactions finds the Interactable that is nearest to each actor that interacts. A paused stage drops their requests.
type Interactions struct {
	part
	interactables ecs.CachedFilter
	edited        editList
}

func newInteractions(p part) Interactions {
	return Interactions{part: p, interactables: p.entities.onStageWith(p.entities.ids.interactable)}
}

// Update runs the system.
func (s *Interactions) Update(*ecs.World) { s.set.stage.Tick.Interactions() }

// findEdits runs for each prompt, and once in a tick in which anybody interacts.
func (s *Interactions) findEdits() {
	h, ids, always := s.entities.host, s.entities.ids, s.entities.keepsPositions()
	for query := s.entities.world.Query(&s.interactables); query.Next(); {
		id := (*components.Runner)(query.Get(ids.runner)).ID
		known := h.Placement(id)
		if always || known.Parts == nil || !sameInteractable((*components.Interactable)(query.Get(ids.interactable)), known.Parts) ||
			!samePose((*components.Transform)(query.Get(ids.transform)), known) {
			s.edited.add(id)
		}
	}
	s.edited.reread(h)
}
