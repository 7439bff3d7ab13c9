package sequence_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// game is a headless world that fails its test on any error.
type game struct {
	*stagetest.World
	*plugin.Stage
	t testing.TB
}

func config(script string, setup ...func(*stagetest.World)) stagetest.Config {
	return stagetest.Config{
		FS: fstest.MapFS{"a.yaml": {Data: []byte(script)}}, Root: "a.yaml", Options: plugin.Options{Quiet: true},
		Setup: func(w *stagetest.World) {
			for _, f := range setup {
				f(w)
			}
		},
	}
}

func load(t testing.TB, script string, setup ...func(*stagetest.World)) *game {
	t.Helper()
	w, err := stagetest.New(config(script, setup...))
	if err != nil {
		t.Fatalf("%v\n%s", err, script)
	}
	return &game{w, w.Stage, t}
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) tick(n int) {
	g.t.Helper()
	g.must(g.Tick(n))
	g.must(g.Diagnostics.Err())
}

func (g *game) play(name string, with ...flow.Arg) plugin.Playback {
	g.t.Helper()
	playback, err := g.Play(name, with...)
	g.must(err)
	return playback
}

func (g *game) entity(name string) ecs.Entity {
	g.t.Helper()
	entity, ok := g.Named(name)
	if !ok {
		g.t.Fatalf("there is no %s", name)
	}
	return entity
}

func (g *game) near(what string, got, want float64) {
	g.t.Helper()
	if !(math.Abs(got-want) < 1e-6) {
		g.t.Fatalf("tick %d: %s is %v, want %v", g.Stage.Tick(), what, got, want)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %+v, want %+v", what, got, want)
	}
}
