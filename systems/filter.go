package systems

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
)

// componentIDs are the ids of package components in one world.
type componentIDs struct {
	runner, transform, body, actor, volume, interactable ecs.ID
	treeRunner, running, succeeded, failed               ecs.ID
}

func registerComponents(world *ecs.World) componentIDs {
	return componentIDs{
		runner:       ecs.ComponentID[components.Runner](world),
		transform:    ecs.ComponentID[components.Transform](world),
		body:         ecs.ComponentID[components.Body](world),
		actor:        ecs.ComponentID[components.Actor](world),
		volume:       ecs.ComponentID[components.Volume](world),
		interactable: ecs.ComponentID[components.Interactable](world),
		treeRunner:   ecs.ComponentID[components.TreeRunner](world),
		running:      ecs.ComponentID[components.Running](world),
		succeeded:    ecs.ComponentID[components.Succeeded](world),
		failed:       ecs.ComponentID[components.Failed](world),
	}
}

// A query is never declared in a for statement. Go would copy all its 128 bytes in each round, which doubles the time.

// filter matches the entities that have all of some components, one of some others, and none of the rest.
type filter struct{ all, some, none ecs.Mask }

func (f *filter) Matches(bits *ecs.Mask) bool {
	return bits.Contains(&f.all) && (f.some.IsZero() || bits.ContainsAny(&f.some)) && !bits.ContainsAny(&f.none)
}

func (f filter) cached(world *ecs.World) ecs.CachedFilter { return world.Cache().Register(&f) }

// onStageWith returns a cached filter for the stage's entities that have some components.
func (w *entities) onStageWith(ids ...ecs.ID) ecs.CachedFilter {
	return filter{all: ecs.All(append(ids, w.ids.runner)...)}.cached(w.world)
}
