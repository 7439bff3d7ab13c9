package plugin_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func Example() {
	scripts := fstest.MapFS{"scripts/alarm.yaml": {Data: []byte(`
events:
  Alarm: {}
start: [Watch]
trees:
  Watch:
    do:
      - wait_for: Alarm
      - shake:
          strength: 2.5
`)}}
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	plugin.Action(stage, "shake", func(_ plugin.Call, p struct{ Strength float64 }) flow.Status {
		fmt.Println("shaking by", p.Strength)
		return flow.Done
	})
	if err := stage.Load(scripts, "scripts"); err != nil {
		log.Fatal(err) // every problem, each with file:line:column
	}

	if err := stage.Emit("Alarm"); err != nil {
		log.Fatal(err)
	}
	if err := stage.Update(); err != nil {
		log.Fatal(err)
	}
	// Output: shaking by 2.5
}

func ExampleAction_waiting() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{Log: func(line string) { fmt.Println(line) }})

	var opening plugin.Call
	plugin.Action(stage, "open_gate", func(c plugin.Call, _ struct{}) flow.Status {
		opening = c // start the animation, and call opening.Complete() at its end
		return flow.Waiting
	}, plugin.Waits())

	err := stage.Define(flow.Tree{
		Header: flow.Header{Name: "Gate"},
		Do: flow.Steps{
			flow.Call{Action: "open_gate"},
			flow.Log{Text: "the gate is open"},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	run, err := stage.Launch("Gate")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Status(), "for", run.Waits()[0].What)

	opening.Complete()
	if err := stage.Update(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Status())
	// Output:
	// waiting for open_gate
	// the gate is open
	// done
}

type fadeMusic struct {
	Volume float64 // a field of the step
	player string  // the game's own
}

func (f *fadeMusic) Start(plugin.Call) flow.Status {
	fmt.Println(f.player, "fades to", f.Volume)
	return flow.Waiting
}

func (f *fadeMusic) Cancel(plugin.Call) { fmt.Println(f.player, "stops fading") }

func ExampleActionType() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	plugin.ActionType(stage, "fade_music", fadeMusic{Volume: 0.2, player: "the theme"}, plugin.Waits())

	if err := stage.Define(flow.Tree{Header: flow.Header{Name: "Hush"}, Do: flow.Steps{flow.Call{Action: "fade_music"}}}); err != nil {
		log.Fatal(err)
	}
	run, err := stage.Launch("Hush")
	if err != nil {
		log.Fatal(err)
	}
	run.Stop()
	// Output:
	// the theme fades to 0.2
	// the theme stops fading
}

func ExampleFunction() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{Log: func(line string) { fmt.Println(line) }})
	inventory := map[string]int{"apple": 3}
	plugin.Function(stage, "carried", func(p struct{ Item string }) int { return inventory[p.Item] })

	if err := stage.Define(); err != nil {
		log.Fatal(err)
	}
	if err := stage.Do(flow.Log{Text: "${carried('apple')} apples"}); err != nil {
		log.Fatal(err)
	}
	// Output: 3 apples
}

func ExampleStage_Subscribe() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	stage.Subscribe("Scored", func(e plugin.Event) {
		fmt.Println(e.Get("points").Int(), "points")
	})

	err := stage.Define(
		flow.Event{Name: "Scored", Fields: []flow.Field{{Name: "points", Type: flow.TypeInt}}},
		flow.Start{Names: []string{"Welcome"}},
		flow.Graph{
			Header: flow.Header{Name: "Welcome"},
			Nodes: []flow.Node{
				{Name: "loaded", Is: flow.OnNode{Event: "Level.Loaded"}},
				{Name: "gift", Is: flow.StepNode{Step: flow.Emit{Event: "Scored", Data: []flow.Assign{{Name: "points", Value: "10"}}}}},
			},
			Wires: []flow.Wire{{From: "loaded", To: "gift"}},
		},
	)
	if err != nil {
		log.Fatal(err)
	}
	if err := stage.Update(); err != nil {
		log.Fatal(err)
	}
	// Output: 10 points
}
