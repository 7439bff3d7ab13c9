package conversation_test

import (
	"errors"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func config(script string) stagetest.Config {
	return stagetest.Config{FS: fstest.MapFS{"a.yaml": {Data: []byte(script)}}, Root: "."}
}

func TestAGameMayHaveAnActionCalledJump(t *testing.T) {
	var heights []int
	c := config("start: [A]\ntrees:\n  A: [{jump: {height: 3}}, {jump: B}]\n  B: [{jump: true}, {jump: }]\n")
	c.Setup = func(w *stagetest.World) {
		plugin.Action(w.Stage, "jump", func(_ plugin.Call, p struct{ Height int }) flow.Status {
			heights = append(heights, p.Height)
			return flow.Done
		})
	}
	w, err := stagetest.New(c)
	if err == nil {
		err = w.Tick(1)
	}
	if err != nil || !slices.Equal(heights, []int{3, 0, 0}) {
		t.Error(heights, err)
	}
}

func TestMistakesAreRefusedAtLoad(t *testing.T) {
	for script, want := range map[string]flow.Code{
		"trees: {A: [{jump: B}]}":                                        flow.CodeUnknownName,
		"trees: {A: [{jump: S}]}\nsequences: {S: {duration: 1s}}":        flow.CodeTypeMismatch,
		"trees: {A: [{detour: B}], B: {inputs: {n: int}, do: [log: a]}}": flow.CodeMissingInput,
		"trees: {A: [{do: [log: a], finally: [{jump: A}]}]}":             flow.CodeCannotWait,
		"machines: {M: {states: {S: {run: [{jump: M}]}}}}":               flow.CodeUnsupported,
	} {
		_, err := stagetest.New(config(script))
		var problems flow.Diagnostics
		if !errors.As(err, &problems) || problems[0].Code != want {
			t.Errorf("%s: got %v, want %s", script, err, want)
		}
	}
}
