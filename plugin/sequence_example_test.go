package plugin_test

import (
	"fmt"
	"image/color"
	"testing/fstest"
	"time"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// rehearse loads a script, and returns what runs so many ticks.
func rehearse(stage *plugin.Stage, script string) func(ticks int) {
	if err := stage.Load(fstest.MapFS{"a.yaml": {Data: []byte(script)}}, "a.yaml"); err != nil {
		panic(err)
	}
	return func(ticks int) {
		for range ticks {
			if err := stage.Update(); err != nil {
				panic(err)
			}
		}
	}
}

func ExampleStage_Frame() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	run := rehearse(stage, `
variables: {gold: 0}
start: [Intro]
sequences:
  Intro:
    length: 4s
    tracks:
      - camera: [{at: 2s, look: [200, 0], zoom: 2}]
      - subtitles: [{at: 0s, for: 3s, who: Elder, text: Come in.}]
      - events: [{at: 3s, do: {set: {gold: 5}}}]`)
	run(61)
	playerAt := flow.Vec{X: 20}

	frame := stage.Frame()
	centre, zoom := frame.Camera.Over(playerAt, 1)
	for _, subtitle := range frame.Subtitles {
		fmt.Println(subtitle.Who+":", subtitle.Text)
	}
	fmt.Println(centre, zoom, stage.InputLocked())

	stage.Skip()
	run(1)
	fmt.Println(stage.Get("gold"), stage.InputLocked())
	// Output:
	// Elder: Come in.
	// {110 0} 1.5 true
	// 5 false
}

func ExampleSubject_Play() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	run := rehearse(stage, "sequences: {Tide: {ambient: true, length: 10s}}")

	tide, err := stage.Play("Tide")
	if err != nil {
		panic(err)
	}
	tide.Seek(4 * time.Second)
	if err := tide.SetSpeed(-2); err != nil {
		panic(err)
	}

	run(61)
	fmt.Println(tide.Time(), tide.Status())
	// Output: 2s waiting
}

func ExampleSubject_Evaluate() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	rehearse(stage, `
entities:
  hero: {tags: [Player]}
  door: {interactable: {range: 32}}
sequences: {Trial: {length: 1s}}
triggers: [{id: Door, kind: interact, interactable: door, sequence: Trial, required_tag: Key}]`)
	hero, _ := stage.Named("hero")

	result := stage.On(hero).Evaluate(cinematics.Interact, "door")
	for _, loser := range result.Losers {
		fmt.Println(loser.ID, result.Why(loser))
	}
	// Output: Door missing tag: neither the instigator nor the game holds Key
}

func ExampleProperty() {
	type Lamp struct {
		Glow float64
		Tint color.NRGBA
	}
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})

	plugin.Property(stage, "glow", func(l *Lamp) *float64 { return &l.Glow })
	plugin.Property(stage, "tint", func(l *Lamp) *color.NRGBA { return &l.Tint })

	run := rehearse(stage, `
entities: {torch: {scripts: [Kindle]}}
sequences:
  Kindle:
    ambient: true
    tracks:
      - {property: self.glow, keys: [{at: 1s, value: 8}]}
      - {property: self.tint, keys: [{at: 1s, value: "#ff8000"}]}`)
	torch, _ := stage.Named("torch")
	lamps := ecs.ComponentID[Lamp](&world)
	world.Add(torch, lamps)

	stage.SetDetail(cinematics.Band{From: 600, Every: 4}, cinematics.Band{From: 2000, Every: 0})
	stage.SetViewpoint(flow.Vec{X: 100})

	run(31)
	fmt.Println(*(*Lamp)(world.Get(torch, lamps)))
	// Output: {4 {128 64 0 128}}
}

func ExampleTrack() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})

	plugin.Track(stage, "rumble", func(cue cinematics.Cue, key struct{ Strength float64 }) {
		if cue.Last {
			fmt.Println("motor off")
		} else {
			fmt.Println("motor at", key.Strength*(1-cue.Progress))
		}
	})

	rehearse(stage, `
start: [Quake]
sequences: {Quake: {tracks: [{rumble: [{at: 0s, for: 30ms, strength: 0.8}]}]}}`)(3)
	// Output:
	// motor at 0.8
	// motor at 0.4
	// motor off
}

func ExampleStage_OnLine() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})

	german := map[string]string{"That makes ${price} coins.": "${price} Münzen macht das.", "Pay": "Zahlen"}
	stage.SetTranslator(func(text string) string { return german[text] })

	stage.OnLine(func(line cinematics.Line) {
		if line.ID == 0 {
			fmt.Println("(the box closes)")
			return
		}
		fmt.Println(line.Text, line.Choices)
		stage.Answer(0)
	})

	rehearse(stage, `
variables: {price: 3}
start: [Shop]
trees: {Shop: {do: {ask: {text: "That makes ${price} coins.", options: [Pay]}}}}`)(2)
	// Output:
	// 3 Münzen macht das. [Zahlen]
	// (the box closes)
}
