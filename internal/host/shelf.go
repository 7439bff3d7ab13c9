package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// shelf holds a mirror's entities that have one set of components, which arche stores together.
// A column is empty if they lack that component, or the mirror does not follow it.
type shelf struct {
	mask      ecs.Mask
	scattered bool // one of the components is a relation, so they are stored apart, by its target

	runners       column[components.Runner]
	transforms    column[components.Transform]
	actors        column[components.Actor]
	volumes       column[components.Volume]
	interactables column[components.Interactable]
}

// column has, for each entity, where arche keeps a component and what it last was.
type column[T any] []copied[T]

type copied[T any] struct {
	at  *T
	was T
}

// set fills a row, or adds it at the end. It does nothing for a nil component.
func (c *column[T]) set(row int32, at *T) {
	switch {
	case at == nil:
	case int(row) == len(*c):
		*c = append(*c, copied[T]{at, *at})
	default:
		(*c)[row] = copied[T]{at, *at}
	}
}

// remove puts the last row in the place of another.
func (c *column[T]) remove(row int32) {
	if last := len(*c) - 1; last >= 0 {
		(*c)[row], (*c)[last] = (*c)[last], copied[T]{}
		*c = (*c)[:last]
	}
}

func (s *shelf) set(row int32, h *Host, entity ecs.Entity, columns *ecs.Mask) {
	s.runners.set(row, h.runner(entity))
	s.transforms.set(row, h.transform(entity))
	if columns.Get(h.ids.actor) {
		s.actors.set(row, (*components.Actor)(h.world.GetUnchecked(entity, h.ids.actor)))
	}
	if columns.Get(h.ids.volume) {
		s.volumes.set(row, (*components.Volume)(h.world.GetUnchecked(entity, h.ids.volume)))
	}
	if columns.Get(h.ids.interactable) {
		s.interactables.set(row, (*components.Interactable)(h.world.GetUnchecked(entity, h.ids.interactable)))
	}
}

func (s *shelf) remove(row int32) {
	s.runners.remove(row)
	s.transforms.remove(row)
	s.actors.remove(row)
	s.volumes.remove(row)
	s.interactables.remove(row)
}

// Each of these returns the first row from some row on whose component has changed, or else the length. Since nothing
// tells of an edit, they are what an entity costs in a tick in which nothing happens to it. They spell out ==, which
// for the larger structs would be a call.

func nextRunner(c column[components.Runner], row int) int {
	for ; uint(row) < uint(len(c)); row++ {
		if r := &c[row]; r.at.ID != r.was.ID {
			break
		}
	}
	return row
}

func nextTransform(c column[components.Transform], row int) int {
	for ; uint(row) < uint(len(c)); row++ {
		if r := &c[row]; r.at.Position != r.was.Position || r.at.Angle != r.was.Angle {
			break
		}
	}
	return row
}

func nextActor(c column[components.Actor], row int) int {
	for ; uint(row) < uint(len(c)); row++ {
		if r := &c[row]; !sameShape(&r.at.Shape, &r.was.Shape) {
			break
		}
	}
	return row
}

func nextVolume(c column[components.Volume], row int) int {
	for ; uint(row) < uint(len(c)); row++ {
		if r := &c[row]; r.at.Tag != r.was.Tag || !sameShape(&r.at.Shape, &r.was.Shape) {
			break
		}
	}
	return row
}

func nextInteractable(c column[components.Interactable], row int) int {
	for ; uint(row) < uint(len(c)); row++ {
		if r := &c[row]; *r.at != r.was {
			break
		}
	}
	return row
}

func sameShape(a, b *components.Shape) bool {
	return a.Size == b.Size && a.Radius == b.Radius && a.Outline == b.Outline
}

// pose returns what a row's Transform last was, if it has one.
func (s *shelf) pose(row int) (_ sense.Pose, ok bool) {
	if row < len(s.transforms) {
		return poseOf(&s.transforms[row].was), true
	}
	return sense.Pose{}, false
}
