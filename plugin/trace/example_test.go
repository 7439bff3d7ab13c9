package trace_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

const yard = `
start: [Bell, Dog]
variables: {rung: false}
trees:
  Bell:
    do:
      - wait_for: Pull
      - set: {rung: true}
  Dog:
    do:
      - wait_until: rung
      - emit: Bark
sequences:
  Chase: {length: 2s}
triggers:
  - {id: Loose, kind: gameplay_event, event: Bark, sequence: Chase, required_tag: Gate.Open}
`

func Example() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	if err := stage.Load(fstest.MapFS{"yard.yaml": {Data: []byte(yard)}}, "."); err != nil {
		log.Fatal(err)
	}

	t := trace.Start(stage)
	defer t.Stop()

	_ = stage.Emit("Pull")
	_ = stage.Update()

	for record := range t.Records(0) {
		if record.Kind == flow.RecordEvent && record.Event == "Bark" {
			for _, cause := range t.Causes(record.ID) {
				fmt.Println(cause)
			}
		}
	}
	if verdict, ok := t.Trigger("Loose"); ok {
		fmt.Println(verdict)
	}
	// Output:
	// Pull: heard by 1
	// Bell hears Pull
	// Bell begins set rung = true
	// Dog rechecks wait_until rung
	// trigger Loose does not fire: missing tag: neither the instigator nor the game holds Gate.Open
}
