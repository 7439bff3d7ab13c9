package plugin_test

import (
	"fmt"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func Example_yarn() {
	story := fstest.MapFS{"inn.yarn": {Data: []byte(`
title: Inn
---
Odo: Good evening.
<<shake camera {1 + 2}>>
===`)}}

	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	stage.OnCommand(func(call plugin.Call, command string) flow.Status {
		fmt.Println("the game is told:", command)
		return flow.Done
	})
	stage.OnLine(func(line cinematics.Line) {
		if line.ID != 0 {
			fmt.Println(line.Who, "says:", line.Text)
			stage.Answer(0)
		}
	})
	if err := stage.Load(story, "."); err != nil {
		panic(err)
	}
	talk, err := stage.Launch("Inn")
	for err == nil && talk.Status() == flow.Waiting {
		err = stage.Update()
	}
	// Output:
	// Odo says: Good evening.
	// the game is told: shake camera 3
}
