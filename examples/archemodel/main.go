// Archemodel runs a stage's systems under arche-model's scheduler, among entities that are made with arche's own API.
package main

import (
	"embed"
	"fmt"
	"log"

	"github.com/mlange-42/arche-model/model"
	"github.com/mlange-42/arche-model/system"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

//go:embed patrol.yaml
var files embed.FS

// speed is a component of the game's own, in units a tick.
type speed struct{ X float64 }

// drive is a system of the game's own.
type drive struct {
	movers *generic.Filter2[components.Transform, speed]
}

func (d *drive) Initialize(*ecs.World) { d.movers = generic.NewFilter2[components.Transform, speed]() }
func (d *drive) Finalize(*ecs.World)   {}

func (d *drive) Update(world *ecs.World) {
	for query := d.movers.Query(world); query.Next(); {
		transform, speed := query.Get()
		transform.Position.X += speed.X
	}
}

func main() {
	m := model.New()
	stage := plugin.New(&m.World, plugin.Options{Log: func(line string) { fmt.Println(line) }})
	if err := stage.Load(files, "patrol.yaml"); err != nil {
		log.Fatal(err)
	}

	// An entity with a Volume joins the stage by itself.
	mines := generic.NewMap2[components.Transform, components.Volume](&m.World)
	for x := 100.0; x <= 500; x += 100 {
		mines.NewWith(&components.Transform{Position: flow.Vec{X: x}}, &components.Volume{Shape: components.Circle(5)})
	}

	// Attach gives an entity a name, and with that its variables and scripts.
	rovers := generic.NewMap3[components.Transform, components.Actor, speed](&m.World)
	rover := rovers.NewWith(&components.Transform{}, &components.Actor{Shape: components.Box(16, 8)}, &speed{X: 4})
	if err := stage.Attach("rover", rover, plugin.Actor{}); err != nil {
		log.Fatal(err)
	}

	m.AddSystem(&drive{})
	for _, part := range stage.Systems() {
		m.AddSystem(part)
	}
	m.AddSystem(&system.CallbackTermination{Callback: func(int64) bool { return !m.World.Alive(rover) }})
	m.Run()

	left := generic.NewFilter1[components.Volume]().Query(&m.World)
	fmt.Println(left.Count(), "mines are left after", stage.Tick(), "ticks")
	left.Close()
}
