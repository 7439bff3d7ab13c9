package systems

import (
	"github.com/mlange-42/arche/ecs"
	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// Arche tells of no edit of a component, so systems find edits by comparing components with the host's placements.
// These comparisons are what a volume costs in a tick in which nothing happens to it. They are small enough to be
// inlined. Numbers are compared by the sum of their squared differences, which is 0 if none has changed. That takes one
// test for them all, where == takes two for each.

// poseChange takes a Transform that may be nil, which leaves the pose as it was.
func poseChange(t *components.Transform, known *host.Placement) float64 {
	if t == nil {
		return 0
	}
	x, y, angle := t.Position.X-known.Pose.At.X, t.Position.Y-known.Pose.At.Y, t.Angle-known.Pose.Angle
	return x*x + y*y + angle*angle
}

// sizeChange leaves out the shape's Outline.
func sizeChange(c *components.Shape, known *host.Shape) float64 {
	x, y, radius := c.Size.X-known.Size.X, c.Size.Y-known.Size.Y, c.Radius-known.Radius
	return x*x + y*y + radius*radius
}

func sameActor(c *components.Actor, known *host.Parts) bool {
	was := &known.Actor.Shape
	return known.HasActor && uint32(c.Shape.Outline) == uint32(was.Outline) && sizeChange(&c.Shape, was) == 0
}

func sameInteractable(c *components.Interactable, known *host.Parts) bool {
	return known.HasInteractable && c.Range == known.Interactable.Range && uint32(c.Prompt) == uint32(known.Interactable.Prompt)
}

// compareParts adds to the edited entities those of a filter whose pose, or whose component C, is not as the host knows
// it. It returns how many entities the filter has.
func compareParts[C any](w *entities, among *ecs.CachedFilter, component ecs.ID, same func(*C, *host.Parts) bool) (count int) {
	w.findOwnMoves(among)
	placements, query := w.host.Placements(), w.world.Query(among)
	count = query.Count()
	for query.Next() {
		id := (*components.Runner)(query.Get(w.ids.runner)).ID
		known := placements.Find(id)
		if known == nil || poseChange((*components.Transform)(query.Get(w.ids.transform)), known) != 0 ||
			!same((*C)(query.Get(component)), known.Parts) {
			w.edited.add(id)
		}
	}
	return count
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

// findOwnMoves adds to the edited entities those of a filter that the game has moved in its own position component.
// It leaves out those whose Transform differs, which the filter's comparison adds.
func (w *entities) findOwnMoves(among *ecs.CachedFilter) {
	if !w.keepsPositions() {
		return
	}
	placements, toAsk := w.host.Placements(), w.toAsk[:0]
	query := w.world.Query(among)
	for query.Next() {
		id := (*components.Runner)(query.Get(w.ids.runner)).ID
		if known := placements.Find(id); known != nil && poseChange((*components.Transform)(query.Get(w.ids.transform)), known) == 0 {
			toAsk = append(toAsk, components.Runner{ID: id, Self: query.Entity()})
		}
	}
	w.toAsk = toAsk
	// The game's function is called after the query, which a panic there would leave open.
	for _, runner := range toAsk {
		if at, owned := w.position.Get(runner.Self); owned && sense.Vec(at) != w.host.Placement(runner.ID).Pose.At {
			w.edited.add(runner.ID)
		}
	}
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
