package sequence_test

import (
	"testing"
	"time"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestALoopKeepsTimeWithItsMusicForAnHour(t *testing.T) {
	g := load(t, `
variables: {beats: 0}
sequences:
  Beat: {ambient: true, loop: true, length: 480ms, tracks: [{events: [{at: 0.2s, do: {set: {beats: beats + 1}}}]}]}
`)
	g.play("Beat")
	g.tick(60 * 60 * 60)
	equal(t, "the beats, at 125 a minute,", g.Get("beats").Int(), 7500)
}

func TestGoDefinesAMarkerAndSeeksToIt(t *testing.T) {
	world := ecs.NewWorld()
	stage, g := plugin.New(&world, plugin.Options{}), &game{t: t}
	g.must(stage.Define(cinematics.Sequence{
		Header:  flow.Header{Name: "Trial"},
		Markers: []cinematics.TimeMarker{{Name: "verdict", At: "4s"}, {Name: "exit", At: "verdict + 1.5s"}},
		Length:  "exit + 1s",
	}))
	trial, err := stage.Play("Trial")
	g.must(err)
	_, found := trial.Marker("recess")
	equal(t, "whether an unknown marker is found", found, false)
	exit, _ := trial.Marker("exit")
	trial.Seek(exit)
	g.must(stage.Update())
	equal(t, "the time and the length", [2]time.Duration{trial.Time(), trial.Length()}, [2]time.Duration{5500 * time.Millisecond, 6500 * time.Millisecond})
}
