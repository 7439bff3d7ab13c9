package systems_test

import (
	"fmt"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func newStage(world *ecs.World) *plugin.Stage {
	stage := plugin.New(world, plugin.Options{})
	err := stage.Define(
		flow.Entity{Name: "hall", Volume: &flow.Volume{Shape: flow.Shape{Circle: 20}}},
		flow.Entity{Name: "rat", Shape: &flow.Shape{Circle: 2}},
	)
	if err != nil {
		panic(err)
	}
	return stage
}

func Example() {
	world := ecs.NewWorld()
	stage := newStage(&world)
	for _, name := range []string{"Volume.Enter", "Volume.Exit"} {
		stage.Subscribe(name, func(plugin.Event) { fmt.Println(name, "in tick", stage.Tick()) })
	}

	all := stage.Systems()
	for _, system := range all {
		system.Initialize(&world)
	}
	for range 3 {
		for _, system := range all {
			system.Update(&world)
		}
	}
	for _, system := range all {
		system.Finalize(&world)
	}
	// Output:
	// Volume.Enter in tick 1
	// Volume.Exit in tick 3
}

func TestTheGameRemovesAnEntityBetweenAnyTwoSystems(t *testing.T) {
	for gap := range 7 {
		world, open := ecs.NewWorld(), 0
		stage := newStage(&world)
		stage.Subscribe("Volume.Enter", func(plugin.Event) { open++ })
		stage.Subscribe("Volume.Exit", func(plugin.Event) { open-- })
		for tick := range 2 {
			for i, system := range stage.Systems() {
				if system.Update(&world); tick == 0 && i == gap {
					world.Reset()
				}
			}
		}
		if _, found := stage.Named("rat"); found || open != 0 || stage.Tick() != 2 {
			t.Errorf("after system %d: %d enters have no exit in tick %d", gap, open, stage.Tick())
		}
	}
}

func TestSystemsRefuseAnotherWorld(t *testing.T) {
	world, other := ecs.NewWorld(), ecs.NewWorld()
	defer func() {
		if recover() == nil {
			t.Error("Initialize took another world")
		}
	}()
	newStage(&world).Systems()[0].Initialize(&other)
}
