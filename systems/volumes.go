package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
)

// Volumes finds what the game has done to Volume and Actor components, and senses who has left and who has entered
// a volume, along the whole way that each has moved.
type Volumes struct {
	part
	volumes, actors ecs.CachedFilter
	changesSeen     uint64 // of the listener's
}

func newVolumes(p part) Volumes {
	w := p.entities
	return Volumes{part: p, volumes: w.onStageWith(w.ids.volume), actors: w.onStageWith(w.ids.actor)}
}

// Update runs the system.
func (s *Volumes) Update(*ecs.World) { s.set.stage.Tick.Volumes() }

func (s *Volumes) findEdits() {
	w := s.entities
	changed := s.set.lifecycle.listener.catchUp(&s.changesSeen)
	if actors, volumes := w.host.CountSensed(); actors+volumes == 0 && !changed {
		return
	}
	actors, volumes := s.compareActors(), s.compareVolumes()
	w.edited.reread(w.host)
	// An entity that has lost its component is in neither query, but shows in the count.
	if knownActors, knownVolumes := w.host.CountSensed(); knownActors != actors || knownVolumes != volumes {
		w.rereadAllWithParts()
	}
}

// compareVolumes is compareParts with its comparison written out, since a world may have very many volumes at rest.
func (s *Volumes) compareVolumes() (count int) {
	s.entities.findOwnMoves(&s.volumes)
	placements, ids := s.entities.host.Placements(), &s.entities.ids
	runner, transform, volume := ids.runner, ids.transform, ids.volume
	query := s.entities.world.Query(&s.volumes)
	count = query.Count()
	for query.Next() {
		id := (*components.Runner)(query.Get(runner)).ID
		if known := placements.Find(id); known != nil && known.Parts.HasVolume {
			now, was := (*components.Volume)(query.Get(volume)), &known.Parts.Volume
			if uint32(now.Tag) == uint32(was.Tag) && uint32(now.Shape.Outline) == uint32(was.Shape.Outline) &&
				poseChange((*components.Transform)(query.Get(transform)), known)+sizeChange(&now.Shape, &was.Shape) == 0 {
				continue
			}
		}
		s.entities.edited.add(id)
	}
	return count
}

func (s *Volumes) compareActors() (count int) {
	return compareParts(s.entities, &s.actors, s.entities.ids.actor, sameActor)
}
