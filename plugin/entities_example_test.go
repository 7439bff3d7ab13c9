package plugin_test

import (
	"fmt"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/generic"
	"github.com/mlange-42/arche/listener"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// loadYard declares a hero that is the game's own, a wire that it can trip, a lever, and crates.
func loadYard(stage *plugin.Stage) {
	err := stage.Define(
		flow.Entity{Name: "hero", External: true, Shape: &flow.Shape{Circle: 8}, Tags: []string{"Player"}},
		flow.Entity{Name: "wire", At: &flow.Vec{X: 100}, Volume: &flow.Volume{Shape: flow.Shape{Box: flow.Vec{X: 2, Y: 50}}}},
		flow.Entity{Name: "lever", At: &flow.Vec{Y: 20}, Interactable: &flow.Interactable{Prompt: "Pull"}},
		flow.Prefab{Name: "Crate", Shape: &flow.Shape{Box: flow.Vec{X: 16, Y: 16}}, Body: &flow.Body{}},
	)
	if err != nil {
		panic(err)
	}
	for _, name := range []string{"Volume.Enter", "Volume.Exit", "Interact"} {
		stage.Subscribe(name, func(e plugin.Event) { fmt.Println(name, "by", stage.On(e.Other).Name()) })
	}
}

func ExampleStage_Attach() {
	world, space := ecs.NewWorld(), cp.NewSpace()
	stage := plugin.New(&world, plugin.Options{Space: space})
	loadYard(stage)

	player := world.NewEntity()
	body := space.AddBody(cp.NewBody(1, cp.INFINITY))
	space.AddShape(cp.NewCircle(body, 8, cp.Vector{}))
	if err := stage.Attach("hero", player, plugin.Actor{Body: body}); err != nil {
		panic(err)
	}

	body.SetVelocity(12000, 0)
	space.Step(1.0 / 60)
	fmt.Println(stage.Update(), stage.On(player).Position())
	// Output:
	// Volume.Enter by hero
	// Volume.Exit by hero
	// <nil> {200 0}
}

func ExampleSubject_Prompt() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	loadYard(stage)
	player, pressed := world.NewEntity(), true
	if err := stage.Attach("hero", player, plugin.Actor{}); err != nil {
		panic(err)
	}

	hero := stage.On(player)
	if prompt, ok := hero.Prompt(); ok {
		fmt.Println(prompt.Text, "at", prompt.At)
	}
	if pressed {
		_ = hero.Interact() // an error only if the player is not on the stage
	}
	_ = stage.Update()
	// Output:
	// Pull at {0 20}
	// Interact by hero
}

func ExampleStage_Shape() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	loadYard(stage)
	if err := stage.Attach("hero", world.NewEntity(), plugin.Actor{}); err != nil {
		panic(err)
	}

	volumes := generic.NewMap2[components.Transform, components.Volume](&world)
	cone := stage.Shape(flow.Shape{Polygon: []flow.Vec{{}, {X: 90, Y: -30}, {X: 90, Y: 30}}})
	volumes.NewWith(
		&components.Transform{Position: flow.Vec{X: -50}},
		&components.Volume{Shape: cone, Tag: stage.Text("Player")},
	)
	_ = stage.Update()
	// Output: Volume.Enter by hero
}

func ExampleMade() {
	type Sprite struct{ Frame int }
	const crateFrame, crateType = 7, 2
	world, space := ecs.NewWorld(), cp.NewSpace()

	sprites := generic.NewMap1[Sprite](&world)
	stage := plugin.New(&world, plugin.Options{
		Space: space,
		Dress: func(made plugin.Made) {
			if made.Prefab == "Crate" {
				sprites.Assign(made.Entity, &Sprite{Frame: crateFrame})
				made.Body().EachShape(func(s *cp.Shape) { s.SetCollisionType(crateType) })
			}
		},
	})
	loadYard(stage)
	crate, err := stage.Spawn("Crate", plugin.Placement{At: flow.Vec{X: 40}})
	fmt.Println(sprites.Get(crate).Frame, err)
	// Output: 7 <nil>
}

func ExamplePosition() {
	type Position struct{ X, Y float64 }
	world := ecs.NewWorld()

	positions := generic.NewMap[Position](&world)
	stage := plugin.New(&world, plugin.Options{
		Position: plugin.Position{
			Get: func(e ecs.Entity) (flow.Vec, bool) {
				if p := positions.Get(e); p != nil {
					return flow.Vec(*p), true
				}
				return flow.Vec{}, false
			},
			Set: func(e ecs.Entity, to flow.Vec) { *positions.Get(e) = Position(to) },
		},
	})
	loadYard(stage)
	player := world.NewEntity(positions.ID())
	if err := stage.Attach("hero", player, plugin.Actor{}); err != nil {
		panic(err)
	}
	positions.Get(player).X = 100
	_ = stage.Update()
	// Output: Volume.Enter by hero
}

func ExampleStage_Listener() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	own := listener.NewCallback(func(*ecs.World, ecs.EntityEvent) { fmt.Println("made") }, event.EntityCreated)

	both := listener.NewDispatch(&own, stage.Listener())
	world.SetListener(&both)
	loadYard(stage)
	// Output:
	// made
	// made
}
