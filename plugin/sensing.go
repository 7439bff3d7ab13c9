package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Inside reports whether an entity was inside a volume in the last tick.
func (s Subject) Inside(volume ecs.Entity) bool {
	around := s.stage.host.ID(volume)
	return s.record() != nil && s.stage.engine.Inside.Find(core.Index(s.id), core.Index(around)) != 0
}

// Interact has an entity use, in the next Update, the nearest enabled interactable that has it in range.
// It is safe inside queries and physics callbacks, and does nothing while the stage is paused.
func (s Subject) Interact() error {
	err := s.checkEntity()
	if err == nil {
		s.stage.host.Interact(s.id)
	}
	return err
}

// Prompt is an interactable that an actor can use.
type Prompt struct {
	Entity ecs.Entity
	At     flow.Vec
	Text   string // may be ""
}

// Prompt returns what the entity would use if it interacted where it stands now.
func (s Subject) Prompt() (Prompt, bool) {
	h := s.stage.host
	id := h.Nearest(s.id)
	entity, ok := h.Entity(id)
	if !ok {
		return Prompt{}, false
	}
	return Prompt{Entity: entity, At: h.Pose(id).At, Text: h.String(h.Interactable(id).Prompt)}, true
}
