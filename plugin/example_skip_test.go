package plugin_test

import (
	"fmt"
	"log"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func ExampleSkippable() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	plugin.Action(stage, "lower_bridge", func(c plugin.Call, p struct{ Angle float64 }) flow.Status {
		if c.Skipped() {
			fmt.Println("the bridge is at", p.Angle)
			return flow.Done
		}
		fmt.Println("the bridge starts to move")
		return flow.Waiting // until the game calls c.Complete
	}, plugin.Skippable())

	lower := flow.Call{Action: "lower_bridge", Fields: []flow.Assign{{Name: "angle", Value: "90"}}}
	keys := []cinematics.EventKey{{At: "0s", Hold: true, Do: flow.Steps{lower}}}
	err := stage.Define(cinematics.Sequence{
		Header: flow.Header{Name: "Arrival"}, Length: "10s", Tracks: []cinematics.Track{cinematics.EventTrack{Keys: keys}},
	})
	if err != nil {
		log.Fatal(err)
	}
	arrival, err := stage.Play("Arrival")
	if err != nil {
		log.Fatal(err)
	}
	arrival.Skip()
	if err := stage.Update(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(arrival.Status())
	// Output:
	// the bridge starts to move
	// the bridge is at 90
	// done
}
