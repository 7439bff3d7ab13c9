package flow_test

import (
	"fmt"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func ExampleTree() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{Log: func(line string) { fmt.Println(line) }})
	err := stage.Define(flow.Tree{
		Header: flow.Header{Name: "Greet", Inputs: []flow.Field{{Name: "guests", Type: flow.TypeInt}}},
		Do: flow.Steps{
			flow.If{Cond: "guests > 1", Then: flow.Steps{flow.Log{Text: "Welcome, all ${guests} of you."}}},
		},
	})
	if err != nil {
		panic(err)
	}
	if _, err := stage.Launch("Greet", flow.Arg{Name: "guests", Value: flow.Int(3)}); err != nil {
		panic(err)
	}
	// Output: Welcome, all 3 of you.
}

func ExampleValue() {
	var unset flow.Value
	delay := flow.Seconds(1.5)
	fmt.Println(unset.IsSet(), delay.Type(), delay.Duration())
	// Output: false duration 1.5s
}
