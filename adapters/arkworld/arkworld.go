// Package arkworld lets a stage run in the game's own Ark world.
//
//	s := stage.New(arkworld.New[Position](world), stage.Options[ecs.Entity]{})
//
// The stage reads and writes one component, the game's own for positions, and gives it to the entities that it makes.
// The game may remove entities at any time, or reset the world. For physics, see package cpspace.
package arkworld

import (
	"github.com/mlange-42/ark/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

// New returns the stage's view of a world that is not locked, whose positions are in the component P.
func New[P ~struct{ X, Y float64 }](world *ecs.World) stage.World[ecs.Entity] {
	return NewWith(world, func(p *P) flow.Vec { return flow.Vec(*p) }, func(p *P, to flow.Vec) { *p = P(to) })
}

// NewWith is New for a component of any form. Get and set read and write the position in it.
func NewWith[P any](world *ecs.World, get func(*P) flow.Vec, set func(*P, flow.Vec)) stage.World[ecs.Entity] {
	positions := ecs.NewMap[P](world)
	watcher := &removalWatcher{world: world, sentinelID: ecs.ResourceID[Sentinel](world)}
	return stage.World[ecs.Entity]{
		Create: func(string) ecs.Entity { return positions.NewEntityFn(nil) },
		Remove: world.RemoveEntity,
		Alive: func(entity ecs.Entity) bool {
			watcher.checkReset()
			return world.Alive(entity)
		},
		Position: func(entity ecs.Entity) (flow.Vec, bool) {
			if p := positions.GetUnchecked(entity); p != nil {
				return get(p), true
			}
			return flow.Vec{}, false
		},
		SetPosition: func(entity ecs.Entity, to flow.Vec) {
			if p := positions.GetUnchecked(entity); p != nil {
				set(p, to)
			}
		},
		Locked: func() bool {
			watcher.checkReset()
			return world.IsLocked()
		},
		OnRemove: watcher.start,
		Number:   func(entity ecs.Entity) int { return int(entity.ID()) },
		AppendMoved: func(moved []int, entities []ecs.Entity, last []flow.Vec) []int {
			for i, entity := range entities {
				if p := positions.GetUnchecked(entity); p != nil && get(p) != last[i] {
					moved = append(moved, i)
				}
			}
			return moved
		},
	}
}

// Sentinel is a resource that the adapter keeps in the world. A Reset tells no observer, but takes the resources away.
// A game that serialises its world should leave this one out.
type Sentinel struct {
	_ byte // so that each has an address of its own
}

// removalWatcher tells the stage of removals and resets.
type removalWatcher struct {
	world      *ecs.World
	report     stage.Removals[ecs.Entity]
	sentinelID ecs.ResID
	sentinel   *Sentinel
}

func (w *removalWatcher) start(report stage.Removals[ecs.Entity]) {
	w.report = report
	w.observe()
}

// observe is needed again after each Reset, which drops the observers.
func (w *removalWatcher) observe() {
	resources := w.world.Resources()
	if !resources.Has(w.sentinelID) {
		resources.Add(w.sentinelID, &Sentinel{})
	}
	w.sentinel = resources.Get(w.sentinelID).(*Sentinel)
	ecs.Observe(ecs.OnRemoveEntity).Do(w.report.Removed).Register(w.world)
}

func (w *removalWatcher) checkReset() {
	if sentinel, _ := w.world.Resources().Get(w.sentinelID).(*Sentinel); sentinel != w.sentinel {
		w.observe()
		w.report.Cleared()
	}
}
