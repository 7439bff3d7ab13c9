package plugin_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func questFiles(steps string) fstest.MapFS {
	return fstest.MapFS{"quest.yaml": {Data: []byte("start: [Quest]\ntrees: {Quest: {do: [" + steps + "]}}")}}
}

func questStage(steps string) *plugin.Stage {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{
		Log:         func(line string) { fmt.Println(line) },
		Diagnostics: func(d flow.Diagnostic) { fmt.Println(d) },
	})
	if err := stage.Load(questFiles(steps), "quest.yaml"); err != nil {
		log.Fatal(err)
	}
	return stage
}

func playTicks(stage *plugin.Stage, ticks int) {
	for range ticks {
		if err := stage.Update(); err != nil {
			log.Fatal(err)
		}
	}
}

func ExampleStage_Save() {
	stage := questStage("{log: begin}, {wait: 1s}, {log: end}")
	playTicks(stage, 30)

	var save bytes.Buffer
	if err := stage.Save(&save); err != nil {
		log.Fatal(err)
	}

	stage = questStage("{log: patched}, {wait: 1s}, {log: a new end}")
	if err := stage.Restore(&save); err != nil {
		log.Fatal(err) // the game is as it was
	}
	playTicks(stage, 31)
	// Output:
	// begin
	// a new end
}

// A save loads after any edit. If its step is gone, the script goes on after the last one that it had passed.
func ExampleStage_Restore_afterAPatch() {
	old, stage := questStage("{log: reward}, {wait: 1s}"), questStage("{log: reward}, {log: new}, {wait_for: Alarm}")
	playTicks(old, 1)
	var save bytes.Buffer
	if err := old.Save(&save); err != nil {
		log.Fatal(err)
	}
	if err := stage.Restore(&save); err != nil {
		log.Fatal(err)
	}
	playTicks(stage, 1)
	// Output:
	// reward
	// quest.yaml:2:9: warning place-gone: Quest was at "wait 1s", which is no longer there; it goes on after "log reward"
	// new
}

func ExampleReadSlot() {
	stage := questStage("{wait_for: Alarm}")
	playTicks(stage, 90)
	var save bytes.Buffer
	if err := stage.Save(&save, plugin.Label("The old mill")); err != nil {
		log.Fatal(err)
	}
	slot, err := plugin.ReadSlot(&save)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slot.Label, slot.PlayTime)
	// Output: The old mill 1.5s
}

func ExampleKeep() {
	stage := questStage("{wait: 1s}")
	type Inventory struct{ Items []string }
	inventory := Inventory{Items: []string{"key"}}
	plugin.Keep(stage, "inventory",
		func() Inventory { return inventory },
		func(saved Inventory) { inventory = saved })

	var snapshot plugin.Snapshot
	if err := stage.Snapshot(&snapshot); err != nil {
		log.Fatal(err)
	}
	inventory.Items = append(inventory.Items, "sword")
	if err := stage.Rewind(&snapshot); err != nil {
		log.Fatal(err)
	}
	fmt.Println(inventory.Items)
	// Output: [key]
}

func ExampleStage_Record() {
	stage, file := questStage("{wait: 1s}"), new(bytes.Buffer)

	recording, err := stage.Record(file)
	if err != nil {
		log.Fatal(err)
	}
	playTicks(stage, 90)
	if err := recording.Stop(); err != nil {
		log.Fatal(err)
	}

	result, err := plugin.Replay(file, plugin.ReplayOptions{})
	fmt.Println(result.Ticks, result.Hash == stage.Hash(), err)
	// Output: 90 true <nil>
}

func ExampleStage_Reload() {
	stage := questStage("{wait: 1s}, {log: old}")
	playTicks(stage, 30)
	if err := stage.Reload(questFiles("{wait: 1s}, {log: new}"), "quest.yaml"); err != nil {
		log.Fatal(err) // the old scripts go on
	}
	playTicks(stage, 31)
	// Output: new
}

func ExampleStage_Watch() {
	stage := questStage("{wait: 1s}")
	var broken error // for the game to draw
	stop, err := stage.Watch("assets/scripts", func(err error) { broken = err })
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	for broken == nil {
		playTicks(stage, 1)
	}
}

func ExampleMigrate() {
	type PurseV1 struct{ Copper int }
	type Purse struct{ Gold int }
	released, stage := questStage("{wait_for: Alarm}"), questStage("{wait_for: Alarm}")
	plugin.Keep(released, "purse", func() PurseV1 { return PurseV1{Copper: 700} }, func(PurseV1) {})
	var save bytes.Buffer
	if err := released.Save(&save); err != nil {
		log.Fatal(err)
	}

	var purse Purse
	get, set := func() Purse { return purse }, func(saved Purse) { purse = saved }
	plugin.Keep(stage, "purse", get, set,
		plugin.Migrate(1, func(old PurseV1) Purse { return Purse{Gold: old.Copper / 100} }))
	if err := stage.Restore(&save); err != nil {
		log.Fatal(err)
	}
	fmt.Println(purse.Gold)
	// Output: 7
}
