package save_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// record returns the recording of what play does, having checked that its replay ends as the game did.
func record(t *testing.T, w *stagetest.World, play func()) []byte {
	t.Helper()
	var data bytes.Buffer
	recording, err := w.Stage.Record(&data)
	must(t, err)
	w.TakeLog()
	play()
	must(t, recording.Stop())
	if result, log := replayed(t, data.Bytes()); result.Hash != w.Stage.Hash() || !slices.Equal(log, w.Log) {
		t.Fatalf("the replay ends with %+v, and logs %q for %q", result, log, w.Log)
	}
	return data.Bytes()
}

func TestARecordingCanBeginAnywhereAndHoldRestoresAndReloads(t *testing.T) {
	for _, start := range []int64{25, 100, 160, savedTick} {
		c := newCouncil(t)
		c.play(t, start, nil)
		record(t, c.World, func() {
			var snapshot plugin.Snapshot
			must(t, c.Stage.Snapshot(&snapshot))
			c.play(t, start+70, nil)
			must(t, c.Stage.Rewind(&snapshot))
			c.play(t, start+40, nil)
			must(t, c.Stage.Reload(os.DirFS(councilDir), "council.yaml", append(councilSpecs(),
				flow.Tree{Header: flow.Header{Name: "New"}, Do: flow.Steps{&flow.Log{Text: "new"}}}, flow.Start{Names: []string{"New"}})...))
			c.play(t, councilTicks, nil)
		})
	}
}

func TestAllThatTheGameDoesInAnswerIsReplayed(t *testing.T) {
	const script = `
variables: {n: 0, dressed: 0, rounds: 0}
events: {Ping: {}, Pong: {}}
prefabs: {Rat: {shape: {circle: 1}}}
start: [Main, Slow]
trees:
  Main:
    do:
      - {meddle: {}, as: got}
      - spawn: Rat
      - emit: Ping
      - wait_for: Pong
      - succeed: {crash: {}}
      - log: "${got} ${n} ${dressed}"
  Side: {do: [{set: {n: n + 1}}, {wait: 9s}]}
  Slow:
    max_continue_time: 1ms
    do: {repeat: 9, do: [{dawdle: {}}, {set: {rounds: rounds + 1}}]}
`
	var w *stagetest.World
	var waiting plugin.Call
	config := stagetest.Config{FS: files(script), Root: "game.yaml", Setup: func(w *stagetest.World) {
		plugin.Action(w.Stage, "meddle", func(c plugin.Call, _ struct{}) flow.Status {
			_, err := w.Stage.Launch("Side")
			must(t, err)
			waiting = c
			return flow.Waiting
		}, plugin.Returns(flow.TypeInt))
		verb("crash", func(*plugin.Stage, plugin.Call) flow.Status { panic("oops") })(w.Stage)
		verb("dawdle", func(*plugin.Stage, plugin.Call) flow.Status { time.Sleep(600 * time.Microsecond); return flow.Done })(w.Stage)
		w.Stage.Subscribe("Ping", func(plugin.Event) { must(t, w.Stage.Emit("Pong")) })
	}}
	config.Options.Dress = func(plugin.Made) { must(t, w.Stage.Set("dressed", flow.Int(w.Stage.Get("dressed").Int()+1))) }
	config.Options.Diagnostics = func(d flow.Diagnostic) {
		if d.Severity == flow.Error {
			must(t, w.Stage.Set("n", flow.Int(50)))
		}
	}
	w, err := stagetest.New(config)
	must(t, err)
	data := record(t, w, func() {
		must(t, w.Tick(2), waiting.Return(flow.Int(8)))
		waiting.Complete()
		rat, err := w.Stage.Spawn("Rat", plugin.Placement{Name: "rat"})
		must(t, err, w.Stage.Attach("own", w.ECS.NewEntity(), plugin.Actor{}), w.Stage.On(rat).Tag("Wet"), w.Stage.SetTimeScale(2))
		w.Stage.SetPaused(true)
		must(t, w.Tick(2))
		w.Stage.SetPaused(false)
		w.Stage.Stop("Side")
		w.ECS.RemoveEntity(rat)
		must(t, w.Tick(12), w.Stage.Close())
	})
	logged(t, w, "8 50 2")
	var problems flow.Diagnostics
	_, err = plugin.Replay(bytes.NewReader(data), plugin.ReplayOptions{Diagnostics: func(d flow.Diagnostic) { problems = append(problems, d) }})
	if must(t, err); len(problems) != 1 || !strings.Contains(problems[0].String(), "game.yaml:13:") || !strings.Contains(problems[0].Message, "oops") {
		t.Error(problems)
	}
}

func TestAReplayNamesTheFirstTickThatDiffers(t *testing.T) {
	var data bytes.Buffer
	c := newCouncil(t)
	recording, err := c.Stage.Record(&data)
	c.play(t, 200, nil)
	stageparts.Of(c.Stage).Engine.Globals[0] = flow.Int(99) // behind the gateway's back
	c.play(t, 250, nil)
	must(t, err, recording.Stop())
	var differs *plugin.Divergence
	if result, err := plugin.Replay(&data, plugin.ReplayOptions{}); !errors.As(err, &differs) || differs.Tick != 201 || result.Ticks != 200 {
		t.Error(result.Ticks, err)
	}
}

func TestARecordingReplaysUpToACrash(t *testing.T) {
	c := newCouncil(t)
	data := record(t, c.World, func() { c.play(t, 150, nil) })
	result, err := plugin.Replay(bytes.NewReader(data[:len(data)-9]), plugin.ReplayOptions{})
	if err != nil || !result.CutShort || result.Ticks != 120 {
		t.Error(result.Ticks, result.CutShort, err)
	}
	data[len(data)-9] ^= 1
	if _, err := plugin.Replay(bytes.NewReader(data), plugin.ReplayOptions{}); !errors.Is(err, plugin.ErrDamaged) {
		t.Error(err)
	}

	var stopped bytes.Buffer
	var recording *plugin.Recording
	w := game(t, "start: [T]\ntrees: {T: {do: [{wait: 0.1s}, {log: a}, {quit: {}}, {log: b}]}}", 0, verb("quit", func(*plugin.Stage, plugin.Call) flow.Status {
		must(t, recording.Stop())
		return flow.Done
	}))
	recording, err = w.Stage.Record(&stopped)
	must(t, err, w.Tick(9))
	if result, log := replayed(t, stopped.Bytes()); result.Ticks != 6 || !slices.Equal(log, []string{"a"}) {
		t.Error(result.Ticks, log)
	}
}

// The demo's project has nearly every kind of spec, and a map.
func TestARecordingHoldsAWholeProject(t *testing.T) {
	w, err := stagetest.New(stagetest.Config{FS: os.DirFS("../../assets"), Root: "council"})
	must(t, err)
	record(t, w, func() { must(t, w.Tick(120)) })
}
