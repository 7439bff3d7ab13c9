package plugin_test

import (
	"bytes"
	"fmt"
	"image/color"
	"log"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func ExampleStage_Check() {
	scripts := fstest.MapFS{"quests/bell.yaml": {Data: []byte(`
trees:
  Ring:
    do:
      - emit: BellRung
  Listen:
    do:
      - wait_for: BellRang
start: [Ring, Listen]
`)}}
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})

	for _, finding := range stage.Check(scripts, "quests") {
		fmt.Println(finding)
	}
	// Output:
	// quests/bell.yaml:8:19: warning never-sent: nothing sends the event "BellRang"; did you mean "BellRung"?
}

func ExampleStage_WriteDeclarations() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	plugin.Action(stage, "open_gate", func(plugin.Call, struct{ Speed float64 }) flow.Status {
		return flow.Waiting
	}, plugin.Waits())
	plugin.Function(stage, "price", func(p struct{ Item string }) int { return len(p.Item) })

	if err := stage.WriteDeclarations(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # What the game adds to scripts, for tools that run without it. The game writes this file; do not edit it.
	// actions:
	//   open_gate:
	//     fields:
	//       speed: float
	//     waits: true
	// functions:
	//   price:
	//     params: [text]
	//     returns: int
}

func bareStage() *plugin.Stage {
	world := ecs.NewWorld()
	return plugin.New(&world, plugin.Options{})
}

func TestWrittenDeclarationsStandForTheGame(t *testing.T) {
	game := bareStage()
	plugin.Action(game, "null", func(plugin.Call, struct{}) flow.Status { return flow.Done })
	plugin.Action(game, "roll", func(plugin.Call, struct {
		Who  ecs.Entity
		Over time.Duration `script:"no"`
	}) flow.Status {
		return flow.Done
	}, plugin.Returns(flow.TypeInt))
	plugin.Function(game, "leader", func(struct{}) ecs.Entity { return ecs.Entity{} })
	plugin.Property(game, "glow", func(c *struct{ Glow color.NRGBA }) *color.NRGBA { return &c.Glow })
	plugin.Track(game, "rumble", func(cinematics.Cue, struct{ Strength float64 }) {})
	var declarations bytes.Buffer
	if err := game.WriteDeclarations(&declarations); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"game.yaml": {Data: declarations.Bytes()},
		"quest.yaml": {Data: []byte(`
start: A
trees: {A: [{null: {}}, {roll: {who: leader(), no: 2s}, as: n}, {repeat: n, do: {play: B}}]}
sequences:
  B:
    length: 1s
    roles: {lead: instigator}
    tracks: [{property: lead.glow, keys: {at: 0s, value: "#ff0000"}}, {rumble: {at: 0s, for: 1s, strength: 2}}]
`)},
	}
	if found := game.Check(files, "quest.yaml"); len(found) > 0 {
		t.Errorf("with the game alone:\n%v", found)
	}
	if found := bareStage().Check(files, "."); len(found) > 0 {
		t.Errorf("with the declarations alone:\n%v", found)
	}
	if bareStage().Check(files, "quest.yaml").Err() == nil {
		t.Error("with neither, there is no error")
	}
	if err := game.Load(files, "."); err != nil {
		t.Errorf("with both, after a check:\n%v", err)
	}
}
