package plugin_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

type Chasing struct {
	Gap int // exported, so saves keep it
}

func (c *Chasing) Enter(plugin.State) { c.Gap = 3 }

func (c *Chasing) Update(plugin.State) flow.Status {
	if c.Gap--; c.Gap > 0 {
		return flow.Waiting
	}
	return flow.Done
}

func (c *Chasing) Hear(_ plugin.State, event plugin.Event) {
	fmt.Println(event.Name, "at", c.Gap)
}

func (c *Chasing) Exit(state plugin.State, cause flow.ExitCause) {
	fmt.Println(cause, "after", state.Elapsed())
}

func ExampleStateClass() {
	scripts := fstest.MapFS{"dog.yaml": {Data: []byte(`
start: [Dog]
machines:
  Dog:
    states:
      Chase: {class: Chasing, done: Rest}
      Rest: {}
`)}}
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	plugin.StateClass(stage, "Chasing", Chasing{}, "Whistle")
	if err := stage.Load(scripts, "dog.yaml"); err != nil {
		log.Fatal(err)
	}
	if err := stage.Emit("Whistle"); err != nil {
		log.Fatal(err)
	}
	for range 10 {
		if err := stage.Update(); err != nil {
			log.Fatal(err)
		}
	}
	if dog, running := stage.Machine("Dog"); running {
		fmt.Println(dog.State, "for", dog.Elapsed)
	}
	// Output:
	// Whistle at 3
	// done after 50ms
	// Rest for 100ms
}
