package plugin_test

import (
	"fmt"
	"os"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/plugin"
)

func ExampleStage_LoadLevel() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	if err := stage.Load(os.DirFS("testdata/levels"), "game.yaml"); err != nil {
		panic(err)
	}

	if err := stage.LoadLevel("town"); err != nil {
		panic(err)
	}
	for _, object := range stage.LevelObjects("town") {
		if object.Class == "Lamp" {
			fmt.Println("a lamp at", object.At, "with radius", object.Properties.Get("radius").Value.Float())
		}
	}
	door, _ := stage.Named("door")
	fmt.Println("the door of", stage.LevelOf(door), "is drawn", stage.ObjectOf(door).Shape.Box)
	fmt.Println(stage.AppendLevels(nil))
	// Output:
	// a lamp at {20 20} with radius 48
	// the door of town is drawn {10 60}
	// [main town]
}
