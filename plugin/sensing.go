package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Text returns the handle by which a component holds a string, such as a Volume's tag. The stage keeps each
// distinct string for as long as it lives.
func (s *Stage) Text(text string) components.Text { return s.host.Text(text) }

// TextOf returns the string that a handle stands for.
func (s *Stage) TextOf(handle components.Text) string { return s.host.String(handle) }

// Shape returns any shape, such as a polygon, as a component holds it. The stage keeps each distinct polygon and line
// for as long as it lives, so move or turn an entity rather than its points.
func (s *Stage) Shape(shape flow.Shape) components.Shape { return s.host.Shape(shape) }

// ShapeOf returns the shape that a component holds. Its points must not be changed.
func (s *Stage) ShapeOf(shape components.Shape) flow.Shape { return s.host.Describe(shape) }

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
