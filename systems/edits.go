package systems

import (
	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
)

// Arche tells of no edit of a component, so systems find edits by comparing components with the host's placements.
// These comparisons are what a volume costs in a tick in which nothing happens to it. They are spelled out field by
// field so that they are inlined.

// samePose takes a Transform that may be nil, which leaves the pose as it was.
func samePose(t *components.Transform, known *host.Placement) bool {
	return t == nil || t.Position == flow.Vec(known.Pose.At) && t.Angle == known.Pose.Angle
}

func sameShape(a *components.Shape, b *host.Shape) bool {
	return a.Size == b.Size && a.Radius == b.Radius && uint32(a.Outline) == uint32(b.Outline)
}

func sameActor(c *components.Actor, known *host.Parts) bool {
	return known.HasActor && sameShape(&c.Shape, &known.Actor.Shape)
}

func sameVolume(c *components.Volume, known *host.Parts) bool {
	return known.HasVolume && uint32(c.Tag) == uint32(known.Volume.Tag) && sameShape(&c.Shape, &known.Volume.Shape)
}

func sameInteractable(c *components.Interactable, known *host.Parts) bool {
	return known.HasInteractable && c.Range == known.Interactable.Range && uint32(c.Prompt) == uint32(known.Interactable.Prompt)
}

// editList gathers, inside a query, the entities that differ from their placements. They are read after the query,
// since that may call the game's Position.Get.
type editList struct{ ids []flow.EntityID }

func (l *editList) add(id flow.EntityID) { l.ids = append(l.ids, id) }

func (l *editList) reread(h *host.Host) {
	for _, id := range l.ids {
		h.Reread(id)
	}
	l.ids = l.ids[:0]
}

// rereadAllWithParts has the host read every entity that it knows to be an actor, a volume or an interactable.
func (w *entities) rereadAllWithParts() {
	for id := range w.handles.All {
		if parts := w.host.Placement(id).Parts; parts != nil && (parts.HasActor || parts.HasVolume || parts.HasInteractable) {
			w.host.Reread(id)
		}
	}
}

// keepsPositions reports whether the game has a position component of its own, of which no query can tell.
func (w *entities) keepsPositions() bool { return w.position.Get != nil }
