package systems_test

import (
	"testing"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/listener"
)

// These tests pin what the systems rely on in arche, so that an upgrade which changes it fails here first.

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

type number struct{ N int }

func TestArcheLocksTheWorldDuringAQuery(t *testing.T) {
	world := ecs.NewWorld()
	e := world.NewEntity()
	query := world.Query(ecs.All())
	defer query.Close()
	if !world.IsLocked() {
		t.Error("the world does not say that it is locked")
	}
	for name, change := range map[string]func(){
		"adding":      func() { world.NewEntity() },
		"removing":    func() { world.RemoveEntity(e) },
		"registering": func() { ecs.ComponentID[number](&world) },
	} {
		if !panics(change) {
			t.Errorf("%s is allowed", name)
		}
	}
}

func TestArcheMovesComponents(t *testing.T) {
	world := ecs.NewWorld()
	id := ecs.ComponentID[number](&world)
	first, second := world.NewEntity(id), world.NewEntity(id)
	before := world.Get(second, id)
	world.RemoveEntity(first)
	if world.Get(second, id) == before {
		t.Error("a component stayed in place")
	}
}

func TestArcheResetsSilentlyAndReusesEntities(t *testing.T) {
	world := ecs.NewWorld()
	id := ecs.ComponentID[number](&world)
	cached := world.Cache().Register(ecs.All(id))
	first, second := world.NewEntity(id), world.NewEntity(id)
	removals := listener.NewCallback(func(*ecs.World, ecs.EntityEvent) { t.Error("Reset told the listener") }, event.EntityRemoved)
	world.SetListener(&removals)
	world.Reset()

	if world.NewEntity(id) != first {
		t.Error("a new entity does not alias an old one")
	}
	if !panics(func() { world.Alive(second) }) {
		t.Error("Alive takes an id that is out of range")
	}
	query := world.Query(&cached)
	defer query.Close()
	if query.Count() != 1 {
		t.Error("a cached filter did not outlive Reset")
	}
}

func TestArcheHasOneListener(t *testing.T) {
	world := ecs.NewWorld()
	var heard [2]int
	for i := range heard {
		l := listener.NewCallback(func(*ecs.World, ecs.EntityEvent) { heard[i]++ }, event.EntityCreated)
		world.SetListener(&l)
	}
	world.NewEntity()
	if heard != [2]int{0, 1} {
		t.Errorf("the listeners heard %v", heard)
	}
}
