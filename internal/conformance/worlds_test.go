package conformance

import (
	"math"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/listener"
	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"

	"github.com/stagecraft/stagecraft/adapters/arkworld"
	"github.com/stagecraft/stagecraft/adapters/donburiworld"
	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
	"github.com/stagecraft/stagecraft/systems"
)

// world is what a game does to its own world, beside the stage.
type world[E comparable] struct {
	stage.World[E]
	create func(at flow.Vec) E
	remove func(E)
	alive  func(E) bool
	place  func(E) *flow.Vec // nil if the entity has no position
	count  func() int
	reset  func()
	during func(f func()) // calls f inside a loop over the entities
}

// kinds makes a game on each kind of world.
var kinds = []kind{
	kindOf("arche", func() world[ecs.Entity] { return archeWorld(func(*systems.Set) ecs.Listener { return nil }) }),
	kindOf("arche with the stage's listener", func() world[ecs.Entity] { return archeWorld((*systems.Set).Listener) }),
	kindOf("arche with the game's listener", func() world[ecs.Entity] { return archeWorld(gamesListener) }),
	kindOf("Ark", arkWorld),
	kindOf("donburi", donburiWorld),
	kindOf("plain", func() world[*thing] { return plainWorld(false) }),
	kindOf("plain that reports removals", func() world[*thing] { return plainWorld(true) }),
}

func gamesListener(*systems.Set) ecs.Listener {
	own := listener.NewCallback(func(*ecs.World, ecs.EntityEvent) {}, event.All)
	return &own
}

func archeWorld(listenerFor func(*systems.Set) ecs.Listener) world[ecs.Entity] {
	w := ecs.NewWorld()
	set, transform := systems.New(&w, systems.Position{}), ecs.ComponentID[components.Transform](&w)
	w.SetListener(listenerFor(set))
	place := func(e ecs.Entity) *flow.Vec {
		if t := (*components.Transform)(w.Get(e, transform)); t != nil {
			return &t.Position
		}
		return nil
	}
	return world[ecs.Entity]{
		World:  set.World(),
		create: func(at flow.Vec) ecs.Entity { return w.NewEntityFn(func(e ecs.Entity) { *place(e) = at }, transform) },
		remove: w.RemoveEntity, alive: w.Alive, place: place, reset: w.Reset,
		count: func() int { return w.Stats().Entities.Used },
		during: func(f func()) {
			query := w.Query(ecs.All())
			defer query.Close()
			f()
		},
	}
}

func arkWorld() world[ark.Entity] {
	w := ark.NewWorld()
	positions := ark.NewMap[flow.Vec](w)
	return world[ark.Entity]{
		World:  arkworld.New[flow.Vec](w),
		create: func(at flow.Vec) ark.Entity { return positions.NewEntity(&at) },
		remove: w.RemoveEntity, alive: w.Alive, place: positions.Get, reset: w.Reset,
		count: func() int { return w.Stats().Entities.Used },
		during: func(f func()) {
			query := ark.NewFilter0(w).Query()
			defer query.Close()
			f()
		},
	}
}

var donburiPosition = donburi.NewComponentType[flow.Vec]()

func donburiWorld() world[donburi.Entity] {
	w := donburi.NewWorld()
	place := func(e donburi.Entity) *flow.Vec { return donburiPosition.Get(w.Entry(e)) }
	return world[donburi.Entity]{
		World: donburiworld.New(w, donburiPosition),
		create: func(at flow.Vec) donburi.Entity {
			e := w.Create(donburiPosition)
			*place(e) = at
			return e
		},
		remove: w.Remove, alive: w.Valid, place: place, count: w.Len,
		reset: func() {
			var all []donburi.Entity
			for entry := range donburiPosition.Iter(w) {
				all = append(all, entry.Entity())
			}
			for _, e := range all {
				w.Remove(e)
			}
		},
		// Donburi has no lock, so what the stage makes meanwhile is made at once.
		during: func(f func()) { f() },
	}
}

type thing struct{ at flow.Vec }

func plainWorld(reports bool) world[*thing] {
	things, looping := map[*thing]bool{}, false
	report := stage.Removals[*thing]{Removed: func(*thing) {}, Cleared: func() {}}
	w := world[*thing]{
		create: func(at flow.Vec) *thing {
			t := &thing{at}
			things[t] = true
			return t
		},
		remove: func(t *thing) {
			report.Removed(t)
			delete(things, t)
		},
		alive: func(t *thing) bool { return things[t] },
		place: func(t *thing) *flow.Vec { return &t.at },
		count: func() int { return len(things) },
		reset: func() {
			clear(things)
			report.Cleared()
		},
		during: func(f func()) {
			looping = true
			f()
			looping = false
		},
	}
	w.World = stage.World[*thing]{
		Create: func(string) *thing { return w.create(flow.Vec{}) }, Remove: w.remove, Alive: w.alive,
		Position:    func(t *thing) (flow.Vec, bool) { return t.at, true },
		SetPosition: func(t *thing, to flow.Vec) { t.at = to },
		Locked:      func() bool { return looping },
	}
	if reports {
		w.OnRemove = func(r stage.Removals[*thing]) { report = r }
	}
	return w
}

// pixelWorld keeps its positions in whole numbers.
func pixelWorld() world[*thing] {
	w := plainWorld(false)
	w.SetPosition = func(t *thing, to flow.Vec) { t.at = flow.Vec{X: math.Trunc(to.X), Y: math.Trunc(to.Y)} }
	return w
}
