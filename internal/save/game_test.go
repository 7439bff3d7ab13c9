package save_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func files(script string) fstest.MapFS { return fstest.MapFS{"game.yaml": {Data: []byte(script)}} }

// game returns a world of one script, after a number of ticks.
func game(tb testing.TB, script string, ticks int, setup ...func(*plugin.Stage)) *stagetest.World {
	tb.Helper()
	w, err := stagetest.New(stagetest.Config{FS: files(script), Root: "game.yaml", Options: plugin.Options{Quiet: true}, Setup: func(w *stagetest.World) {
		for _, register := range setup {
			register(w.Stage)
		}
	}})
	must(tb, err)
	must(tb, w.Tick(ticks))
	return w
}

// edited makes replacements, each of which must apply.
func edited(tb testing.TB, script string, pairs ...string) string {
	tb.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(script, pair[0]) {
			tb.Fatalf("there is no %q to edit", pair[0])
		}
		script = strings.Replace(script, pair[0], pair[1], 1)
	}
	return script
}

func logged(tb testing.TB, w *stagetest.World, want string) {
	tb.Helper()
	if got := strings.Join(w.TakeLog(), " "); got != want {
		tb.Fatalf("the log is %q, not %q\n%v", got, want, w.Diagnostics)
	}
}

func holds(tb testing.TB, w *stagetest.World, condition string) {
	tb.Helper()
	x, err := w.Stage.Compile(flow.Expr(condition))
	must(tb, err)
	if value, err := x.Value(); !value.Bool() {
		tb.Fatalf("%s does not hold: %v\n%v", condition, err, w.Diagnostics)
	}
}
