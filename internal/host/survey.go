package host

import (
	"iter"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Outline is an actor or a volume as it was last sensed, for drawing.
type Outline struct {
	ID     flow.EntityID
	Pose   sense.Pose
	Figure *sense.Figure // its Pieces are relative to Pose
}

// Outlines yields the actors or the volumes.
func (h *Host) Outlines(side sense.Side) iter.Seq[Outline] {
	return func(yield func(Outline) bool) {
		for index, proxies := range h.proxies {
			if proxy := proxies[side]; proxy != 0 {
				id := h.records[index].id
				if _, pose, _ := h.field.Motion(side, proxy); !yield(Outline{id, pose, h.field.Figure(side, proxy)}) {
					return
				}
			}
		}
	}
}

// Ranges yields each interactable, enabled or not, and its range. The world is locked meanwhile.
func (h *Host) Ranges(yield func(id flow.EntityID, reach float64) bool) {
	query := h.world.Query(&h.usable.filter)
	for query.Next() {
		runner := (*components.Runner)(query.Get(h.ids.runner))
		if runner.Self == query.Entity() && !yield(runner.ID, reach((*components.Interactable)(query.Get(h.ids.interactable)))) {
			query.Close()
			return
		}
	}
}
