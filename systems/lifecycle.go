package systems

import (
	"cmp"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/host"
)

// Lifecycle begins a tick: it finds the entities that the game has removed, copied, or given one of the stage's
// components. Those that were removed then end, and new entities and scripts start.
type Lifecycle struct {
	part
	listener    listener
	changesSeen uint64 // of the listener's

	onStage ecs.CachedFilter // have a Runner
	posed   ecs.CachedFilter // and have a Transform, but no part
	joining ecs.CachedFilter // have a component that brings an entity onto the stage, but no Runner

	found []ecs.Entity
}

func newLifecycle(p part) Lifecycle {
	w, ids := p.entities, p.entities.ids
	runner := ecs.All(ids.runner)
	return Lifecycle{
		part: p, listener: newListener(w), onStage: w.onStageWith(),
		posed:   filter{all: ecs.All(ids.runner, ids.transform), none: ecs.All(ids.actor, ids.volume, ids.interactable)}.cached(w.world),
		joining: filter{some: ecs.All(ids.actor, ids.volume, ids.interactable, ids.treeRunner), none: runner}.cached(w.world),
	}
}

// Update runs the system.
func (s *Lifecycle) Update(*ecs.World) { s.set.stage.Tick.Begin() }

// Finalize closes the stage.
func (s *Lifecycle) Finalize(*ecs.World) { s.set.stage.Close() }

func (s *Lifecycle) findEntities() {
	w := s.entities
	trusted := s.listener.check()
	// The last positions are noted now if nothing will tell of a removal in time. No listener tells of a Reset in time,
	// so only a game that installs the listener itself does without them.
	if !trusted || s.listener.isDefault() {
		s.comparePlaced()
	}
	query := w.world.Query(&s.onStage)
	// A Reset tells no listener, but shows in the count.
	if trusted && query.Count() == w.host.Equipped() {
		query.Close()
	} else {
		s.audit(&query)
	}
	if s.listener.catchUp(&s.changesSeen) {
		s.takeInJoining()
	}
}

// runnersAddUp reports whether the world has as many Runners as the stage has entities, which a Reset would upset.
func (s *Lifecycle) runnersAddUp() bool {
	w := s.entities
	query := w.world.Query(&s.onStage)
	defer query.Close()
	return query.Count() == w.host.Equipped() && w.host.AllEquipped()
}

// audit goes through all Runners. It finds the entities that have gone or lost their Runner, and those that have a copy.
func (s *Lifecycle) audit(query *ecs.Query) {
	w, genuine := s.entities, query.Count()
	s.found = s.found[:0]
	handles, runner := &w.handles, w.ids.runner
	for query.Next() {
		if own, _ := handles.Get((*components.Runner)(query.Get(runner)).ID); own != query.Entity() {
			s.found = append(s.found, query.Entity())
		}
	}
	if genuine -= len(s.found); genuine != w.host.Equipped() {
		for id, entity := range w.handles.All {
			if !w.is(id, entity) {
				w.host.Lost(id)
			}
		}
	}
	for _, entity := range s.sortedFound() {
		s.takeInCopy(entity)
	}
}

// takeInCopy makes a copy an entity of its own, of the original's prefab, with no name and no body.
func (s *Lifecycle) takeInCopy(entity ecs.Entity) {
	w := s.entities
	original, alive := w.runnerID(entity)
	if !alive {
		return
	}
	prefab := w.host.Prefab(original)
	w.Offer(entity).Leave()
	if prefab != "" {
		w.host.Join(host.External{Entity: w.Offer(entity), Prefab: prefab})
	}
}

func (s *Lifecycle) takeInJoining() {
	w := s.entities
	s.found = s.found[:0]
	query := w.world.Query(&s.joining)
	for query.Next() {
		s.found = append(s.found, query.Entity())
	}
	for _, entity := range s.sortedFound() {
		w.host.Join(host.External{Entity: w.Offer(entity)})
	}
}

// sortedFound orders entities as the game made them, as far as arche tells, and not by their components.
func (s *Lifecycle) sortedFound() []ecs.Entity {
	slices.SortFunc(s.found, func(a, b ecs.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	return s.found
}

// findAllEdits finds all that a save must know.
func (s *Lifecycle) findAllEdits() {
	w := s.entities
	actors, volumes, interactables := s.comparePlaced()
	// A component that the game has taken away shows only in the count.
	knownActors, knownVolumes := w.host.CountSensed()
	if knownActors != actors || knownVolumes != volumes || len(w.host.Interactables()) != interactables {
		w.rereadAllWithParts()
	}
}

// comparePlaced compares every entity that has a place or a part, and counts the parts.
func (s *Lifecycle) comparePlaced() (actors, volumes, interactables int) {
	w, ids := s.entities, s.entities.ids
	if w.keepsPositions() {
		for id := range w.handles.All {
			w.host.Reread(id)
		}
		actors, volumes = w.host.CountSensed()
		return actors, volumes, len(w.host.Interactables())
	}
	placements, query := w.host.Placements(), w.world.Query(&s.posed)
	for query.Next() {
		id := (*components.Runner)(query.Get(ids.runner)).ID
		if known := placements.Find(id); known == nil || poseChange((*components.Transform)(query.Get(ids.transform)), known) != 0 {
			w.edited.add(id)
		}
	}
	actors, volumes, interactables = s.set.volumes.compareActors(), s.set.volumes.compareVolumes(), s.set.interactions.compare()
	w.edited.reread(w.host)
	return actors, volumes, interactables
}
