package core_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

// completeTogether has the game complete the first calls of a, b and c in one frame. It calls meddle as a's second
// call starts, and returns who came to a second call.
func completeTogether(t *testing.T, meddle func(*plugin.Stage)) (wentOn []string) {
	const script = `
prefabs: {Worker: {scripts: [Work]}}
entities: {a: {prefab: Worker}, b: {prefab: Worker}, c: {prefab: Worker}}
trees: {Work: {do: [{first: {}}, {second: {}}]}}
`
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{Diagnostics: func(d flow.Diagnostic) { t.Error(d) }})
	var waiting []plugin.Call
	plugin.Action(stage, "first", func(c plugin.Call, _ struct{}) flow.Status {
		waiting = append(waiting, c)
		return flow.Waiting
	})
	plugin.Action(stage, "second", func(c plugin.Call, _ struct{}) flow.Status {
		wentOn = append(wentOn, stage.On(c.Entity()).Name())
		if len(wentOn) == 1 {
			meddle(stage)
		}
		return flow.Waiting
	})
	must(t, stage.Load(fstest.MapFS{"game.yaml": {Data: []byte(script)}}, "game.yaml"))
	must(t, stage.Update())
	for _, call := range waiting {
		call.Complete()
	}
	must(t, stage.Update())
	return wentOn
}

func TestAScriptThatIsStoppedAfterItsCallWasCompletedDoesNotGoOn(t *testing.T) {
	wentOn := completeTogether(t, func(stage *plugin.Stage) {
		b, _ := stage.Named("b")
		stage.On(b).Stop("Work")
	})
	if !slices.Equal(wentOn, []string{"a", "c"}) {
		t.Errorf("%v went on", wentOn)
	}
}

func TestATraceThatAnActionStartsSeesTheCompletionsAfterIt(t *testing.T) {
	var log *trace.Trace
	completeTogether(t, func(stage *plugin.Stage) { log = trace.Start(stage) })
	var seen []string
	for record := range log.Records(0) {
		seen = append(seen, record.Entity)
	}
	if !slices.Contains(seen, "b") || !slices.Contains(seen, "c") {
		t.Errorf("the trace has records of %v", seen)
	}
}
