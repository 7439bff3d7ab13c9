// Package donburiworld lets a stage run in the game's own donburi world.
//
//	s := stage.New(donburiworld.New(world, Position), stage.Options[donburi.Entity]{})
//
// The stage reads and writes one component, the game's own for positions, and gives it to the entities that it makes.
// The game may remove entities at any time. For physics, see package cpspace.
//
// The last events of an entity that the game has removed carry the handle that it had. Call the world's Valid before
// its Entry there, since asking for the entry of a removed entity damages that of a living one.
package donburiworld

import (
	"github.com/yohamta/donburi"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

// New returns the stage's view of a world whose positions are in a component such as donburi's own math.Vec2.
func New[P ~struct{ X, Y float64 }](world donburi.World, position *donburi.ComponentType[P]) stage.World[donburi.Entity] {
	return NewWith(world, position, func(p *P) flow.Vec { return flow.Vec(*p) }, func(p *P, to flow.Vec) { *p = P(to) })
}

// NewWith is New for a component of any form, such as transform.Transform. Get and set read and write the position in it.
func NewWith[P any](world donburi.World, position *donburi.ComponentType[P], get func(*P) flow.Vec, set func(*P, flow.Vec)) stage.World[donburi.Entity] {
	// The stage gives these functions only living entities, so Entry is safe.
	find := func(entity donburi.Entity) *P {
		if entry := world.Entry(entity); entry.HasComponent(position) {
			return position.Get(entry)
		}
		return nil
	}
	layout := []donburi.IComponentType{position}
	return stage.World[donburi.Entity]{
		Create: func(string) donburi.Entity { return world.Create(layout...) },
		Remove: world.Remove,
		Alive:  world.Valid,
		Position: func(entity donburi.Entity) (flow.Vec, bool) {
			if p := find(entity); p != nil {
				return get(p), true
			}
			return flow.Vec{}, false
		},
		SetPosition: func(entity donburi.Entity, to flow.Vec) {
			if p := find(entity); p != nil {
				set(p, to)
			}
		},
		OnRemove: func(report stage.Removals[donburi.Entity]) {
			world.OnRemove(func(_ donburi.World, entity donburi.Entity) { report.Removed(entity) })
		},
		Number:      func(entity donburi.Entity) int { return int(entity.Id()) },
		AppendMoved: (&moveFinder[P]{world: world, position: position, find: find, get: get}).appendMoved,
	}
}
