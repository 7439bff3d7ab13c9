package view_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// started returns a stage that has run the first tick of a script, and prints what that logs.
func started(script string) *plugin.Stage {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{Log: func(line string) { fmt.Println(line) }})
	if err := stage.Load(fstest.MapFS{"game.yaml": {Data: []byte(script)}}, "game.yaml"); err != nil {
		log.Fatal(err)
	}
	update(stage)
	return stage
}

func update(stage *plugin.Stage) {
	if err := stage.Update(); err != nil {
		log.Fatal(err)
	}
}

func ExampleView_Bind() {
	stage := started(`
start: [Listen]
trees:
  Listen:
    do:
      - wait_for: Input.Pressed
      - log: heard ${event.name}
`)
	v := view.New(stage, view.Options{
		Input: func(in *view.Input) { in.Keys = append(in.Keys, ebiten.KeyQ) },
	})
	v.Bind(view.Binding{
		Name:  "Whistle",
		Keys:  []ebiten.Key{ebiten.KeyQ},
		Mouse: []ebiten.MouseButton{ebiten.MouseButtonRight},
		Pad:   []ebiten.StandardGamepadButton{ebiten.StandardGamepadButtonRightTop},
	})
	v.Update()
	update(stage)
	// Output: heard Whistle
}

func ExampleView_Look() {
	v, screen := view.New(started(""), view.Options{}), ebiten.NewImage(960, 540)
	hero := flow.Vec{X: 2000, Y: 100}
	v.Look(hero, 2)
	camera := v.GeoM(screen)
	fmt.Println(camera.Apply(hero.X+10, hero.Y))
	// Output: 500 270
}

func ExamplePieces() {
	v := view.New(started(`
start: [Greet]
trees:
  Greet:
    do:
      say: {who: Elder, text: Come in.}
`), view.Options{})

	v.Pieces.Letterbox = nil
	readyMade := v.Pieces.Dialogue
	v.Pieces.Dialogue = func(screen *ebiten.Image, d *view.Dialogue) {
		fmt.Println(d.Who, "says:", d.Text)
		readyMade(screen, d)
	}
	v.Draw(ebiten.NewImage(960, 540))
	// Output: Elder says: Come in.
}
