package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Inside reports whether an entity was inside a volume in the last tick.
func (s Subject) Inside(volume Subject) bool {
	s, volume = s.shown(), volume.shown()
	return s.record() != nil && volume.record() != nil && s.stage.engine.Inside.Find(core.Index(s.id), core.Index(volume.id)) != 0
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
	Entity flow.EntityID // Stage.Entity gives the game's own handle
	At     flow.Vec
	Text   string // may be ""
}

// Prompt returns what the entity would use if it interacted where it stands now.
func (s Subject) Prompt() (Prompt, bool) {
	h := s.stage.host
	id := h.Nearest(s.id)
	if !h.Present(id) {
		return Prompt{}, false
	}
	return Prompt{Entity: id, At: h.Pose(id).At, Text: h.Prompt(id)}, true
}
