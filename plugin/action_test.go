package plugin_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func scriptConfig(script string, setup func(*plugin.Stage)) stagetest.Config {
	return stagetest.Config{FS: fstest.MapFS{"game.yaml": {Data: []byte(script)}}, Root: "game.yaml", Setup: func(w *stagetest.World) {
		if setup != nil {
			setup(w.Stage)
		}
	}}
}

func scripted(t *testing.T, script string, setup func(*plugin.Stage)) *stagetest.World {
	t.Helper()
	w, err := stagetest.New(scriptConfig(script, setup))
	succeeds(t, err)
	return w
}

func succeeds(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func logged(t *testing.T, w *stagetest.World, want ...string) {
	t.Helper()
	if got := w.TakeLog(); !slices.Equal(got, want) {
		t.Fatalf("the log is %q, not %q\n%v", got, want, w.Diagnostics)
	}
}

// reportedAs fails unless a diagnostic's line holds every one of the parts.
func reportedAs(t *testing.T, w *stagetest.World, parts ...string) {
	t.Helper()
	for _, d := range w.Diagnostics {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(d.String(), part) }) {
			return
		}
	}
	t.Fatalf("nothing reported has %q:\n%v", parts, w.Diagnostics)
}

func TestAnActionGetsEachKindOfField(t *testing.T) {
	type mood string
	type fields struct {
		Loud    bool
		MaxHP   int
		Small   uint8
		Gain    float32
		Mood    mood
		For     time.Duration
		At      flow.Vec
		Towards cp.Vector
		Target  ecs.Entity `script:"who"`
		Absent  string
	}
	var got []fields
	var self ecs.Entity
	w := scripted(t, `
variables: {n: 1}
entities: {bell: {scripts: [Ring]}}
trees:
  Ring:
    do:
      repeat: 2
      do:
        - ring: {loud: yes, max_hp: n * 1000, small: 200, gain: 2, mood: "calm ${n}", for: 1.5s, at: [n, 2], towards: [3, 4], who: bell}
        - set: {n: n + 1}
`, func(s *plugin.Stage) {
		plugin.Action(s, "ring", func(c plugin.Call, f fields) flow.Status { got, self = append(got, f), c.Entity(); return flow.Done })
	})
	succeeds(t, w.Tick(1))
	bell, _ := w.Stage.Named("bell")
	first := fields{true, 1000, 200, 2, "calm 1", 1500 * time.Millisecond, flow.Vec{X: 1, Y: 2}, cp.Vector{X: 3, Y: 4}, bell, ""}
	second := first
	second.MaxHP, second.Mood, second.At.X = 2000, "calm 2", 2
	if !slices.Equal(got, []fields{first, second}) || self != bell {
		t.Errorf("the action got %+v on %v", got, self)
	}
}

func TestWhatGoesWrongInTheGameFailsOnlyThatStep(t *testing.T) {
	w := scripted(t, `start: [Main]
trees:
  Main:
    do:
      parallel:
        - selector: [{boom: {}}, {log: after the action}]
        - selector: [{log: "${boom()}"}, {log: after the function}]
        - selector: [{tiny: {n: 300}}, {log: after the overflow}]
        - {do: [], finally: {selector: [{slow: {}}, {log: after the wait}]}}
`, func(s *plugin.Stage) {
		plugin.Action(s, "boom", func(plugin.Call, struct{}) flow.Status { panic("no gate") })
		plugin.Function(s, "boom", func(struct{}) int { panic("no number") })
		plugin.Action(s, "tiny", func(plugin.Call, struct{ N int8 }) flow.Status { return flow.Done })
		plugin.Action(s, "slow", func(plugin.Call, struct{}) flow.Status { return flow.Waiting })
	})
	succeeds(t, w.Tick(1))
	logged(t, w, "after the action", "after the function", "after the overflow", "after the wait")
	reportedAs(t, w, "game.yaml:6:22: error panic", "no gate", "action_test.go")
	reportedAs(t, w, "game.yaml:7:22: error panic", "no number")
	reportedAs(t, w, "game.yaml:8:22: error", "300 does not fit")
	reportedAs(t, w, "game.yaml:9:41: error cannot-wait")
}

func TestACallEndsOnceAndCanGiveAResult(t *testing.T) {
	var calls []plugin.Call
	w := scripted(t, `start: [Main]
trees:
  Main: {do: [{roll: {}, as: a}, {roll: {now: true}, as: b}, {log: "${a} ${b}"}, {roll: {}}, {log: never}]}
`, func(s *plugin.Stage) {
		plugin.Action(s, "roll", func(c plugin.Call, p struct{ Now bool }) flow.Status {
			if calls = append(calls, c); p.Now {
				succeeds(t, c.Return(flow.Int(2)))
				return flow.Done
			}
			return flow.Waiting
		}, plugin.Returns(flow.TypeInt))
	})
	succeeds(t, w.Tick(1))
	if calls[0].Return(flow.Text("six")) == nil {
		t.Error("a text was taken for an int")
	}
	succeeds(t, calls[0].Return(flow.Int(6)))
	calls[0].Complete()
	calls[0].Fail()
	succeeds(t, calls[0].Return(flow.Int(1)), w.Tick(1))
	calls[0].Complete()
	calls[1].Complete()
	plugin.Call{}.Complete()
	succeeds(t, w.Tick(1))
	logged(t, w, "6 2")
	if calls[0].Active() || !calls[2].Active() {
		t.Error("only the last call should be active")
	}
	calls[2].Fail()
	succeeds(t, w.Tick(1))
	reportedAs(t, w, "warning run-failed", "the game failed the action")
}

func TestActionsThatCompleteThemselvesCannotHangATick(t *testing.T) {
	w := scripted(t, "start: [Main]\ntrees: {Main: {do: {while: true, do: {eager: {}}}}}", func(s *plugin.Stage) {
		plugin.Action(s, "eager", func(c plugin.Call, _ struct{}) flow.Status { c.Complete(); return flow.Waiting })
	})
	succeeds(t, w.Tick(2))
	reportedAs(t, w, "error event-limit", "Main: eager")
}

func TestADeclaredActionMustBeRegisteredInAGame(t *testing.T) {
	world := ecs.NewWorld()
	err := plugin.New(&world, plugin.Options{}).Define(
		flow.Action{Name: "open"}, flow.Tree{Header: flow.Header{Name: "Main"}, Do: flow.Steps{flow.Call{Action: "open"}}})
	if err == nil || !strings.Contains(err.Error(), "has not registered") {
		t.Errorf("got %v", err)
	}
}

func TestAPanicAfterACompletionLosesNoOtherWork(t *testing.T) {
	var calls []plugin.Call
	w := scripted(t, `start: [Main]
trees:
  Main:
    do:
      - parallel:
          - selector: [[{slow: {}}, {boom: {}}], [{succeed: {boom: {}}}, {log: first}]]
          - [{slow: {}}, {log: second}]
      - log: both
`, func(s *plugin.Stage) {
		plugin.Action(s, "boom", func(plugin.Call, struct{}) flow.Status { panic("no gate") })
		plugin.Action(s, "slow", func(c plugin.Call, _ struct{}) flow.Status { calls = append(calls, c); return flow.Waiting })
	})
	succeeds(t, w.Tick(1))
	calls[0].Complete()
	calls[1].Complete()
	succeeds(t, w.Tick(1))
	logged(t, w, "first", "second", "both")
	reportedAs(t, w, "game.yaml:6:37: error panic", "no gate", "action_test.go")
}

func TestAResultGoesOnlyToTheCallThatGivesIt(t *testing.T) {
	var stage *plugin.Stage
	w := scripted(t, `
start: [Outer]
trees:
  Outer: {variables: {got: 0}, do: [{outer: {}, as: got}, {log: "${got}"}]}
machines:
  Inner: {variables: {own: 1}, states: {A: {enter: [{inner: {}}, {log: "${own}"}]}}}
`, func(s *plugin.Stage) {
		stage = s
		plugin.Action(s, "outer", func(c plugin.Call, _ struct{}) flow.Status {
			succeeds(t, c.Return(flow.Int(2)))
			_, err := stage.Launch("Inner")
			succeeds(t, err)
			return flow.Done
		}, plugin.Returns(flow.TypeInt))
		plugin.Action(s, "inner", func(c plugin.Call, _ struct{}) flow.Status {
			succeeds(t, c.Return(flow.Int(3)))
			return flow.Done
		}, plugin.Returns(flow.TypeInt))
	})
	succeeds(t, w.Tick(1))
	logged(t, w, "1", "2")
}

func TestAPanicInOneResumedCallFailsOnlyThatOne(t *testing.T) {
	var resumed []int
	w := scripted(t, `
variables: {n: 1}
start: [T]
trees:
  T: {do: {parallel: [{work: {n: n}}, {selector: [{work: {n: n + 1}}, {log: failed}]}, {work: {n: n + 2}}]}}
`, func(s *plugin.Stage) {
		plugin.Action(s, "work", func(c plugin.Call, p struct{ N int }) flow.Status {
			if c.Resumed() {
				if resumed = append(resumed, p.N); p.N == 2 {
					panic("it is gone")
				}
			}
			return flow.Waiting
		})
	})
	var snapshot plugin.Snapshot
	succeeds(t, w.Tick(1), w.Stage.Snapshot(&snapshot), w.Stage.Rewind(&snapshot), w.Tick(1))
	logged(t, w, "failed")
	reportedAs(t, w, "game.yaml:5:", "it is gone")
	if !slices.Equal(resumed, []int{1, 2, 3}) || !w.Stage.Running("T") {
		t.Error(resumed, w.Diagnostics)
	}
}
