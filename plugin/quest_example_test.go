package plugin_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/plugin"
)

func ExampleStage_quests() {
	scripts := fstest.MapFS{"herbs.yaml": {Data: []byte(`
variables: {herbs: 2}
start: [Herbs]
machines:
  Herbs:
    quest: Three herbs
    states:
      Find:
        journal: Pick herbs (${herbs} of 3)
        when: {if: herbs >= 3, to: end}
`)}}
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{})
	if err := stage.Load(scripts, "herbs.yaml"); err != nil {
		log.Fatal(err)
	}
	if err := stage.Update(); err != nil {
		log.Fatal(err)
	}
	for _, quest := range stage.Quests() {
		fmt.Println(quest.Title, quest.Status, quest.Journal, quest.Objective)
	}
	// Output: Three herbs active [Pick herbs (2 of 3)] Pick herbs (2 of 3)
}
