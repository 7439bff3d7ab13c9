package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/core"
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

func (s *shelf) size() int { return len(s.runners.was) }

func (s *shelf) index(row int32) int32 { return core.Index(s.runners.was[row].ID) }

// pose returns what a row's Transform last was, if it has one.
func (s *shelf) pose(row int) (_ sense.Pose, ok bool) {
	if row < len(s.transforms.was) {
		return poseOf(&s.transforms.was[row]), true
	}
	return sense.Pose{}, false
}

// appendMoves appends the Transforms that have changed, and copies them.
func (s *shelf) appendMoves(moves []move) []move {
	at, was := s.transforms.at, s.transforms.was
	for row := 0; row < len(at); row++ {
		if row += passTransforms(at[row:], was[row:]); row < len(at) {
			was[row] = *at[row]
			moves = append(moves, move{s.runners.was[row].ID, poseOf(at[row])})
		}
	}
	return moves
}
