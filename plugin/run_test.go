package plugin_test

import (
	"bytes"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const runScripts = `
variables: {gold: 3, open: {type: bool}}
events: {Go: {n: int}}
entities: {bell: {variables: {hp: 1}}}
trees:
  Greet: {inputs: {rank: float}, do: {log: "rank ${rank}"}}
  Both: {do: [{wait: 0s}, {timeout: 2s, do: {parallel: [{wait_for: Go}, {wait_until: gold > 5}]}}]}
  Gated: {do: {log: never, when: [gold > 1, gold + bell.hp > 10]}}
  Relay: {do: {while: true, do: [{wait_for: Go}, {emit: {event: Went, to: bell}}]}}
  Endless: {do: {while: true, do: []}}
`

func TestALaunchTellsHowItEnded(t *testing.T) {
	w := scripted(t, runScripts, nil)
	for script, want := range map[string]flow.Status{"Both": flow.Waiting, "Gated": flow.Failed} {
		if run, err := w.Stage.Launch(script); err != nil || run.Status() != want {
			t.Errorf("%s: %v, %v", script, run, err)
		}
	}
	greet, err := w.Stage.Launch("Greet", flow.Arg{Name: "rank", Value: flow.Int(2)})
	succeeds(t, err)
	endless, err := w.Stage.Launch("Endless")
	succeeds(t, err, w.Tick(5))
	relay, err := w.Stage.Launch("Relay")
	succeeds(t, err)
	relay.Stop()
	if greet.Status() != flow.Done || endless.Status() != flow.Failed || relay.Status() != flow.Cancelled {
		t.Errorf("got %v, %v and %v", greet.Status(), endless.Status(), relay.Status())
	}
	logged(t, w, "rank 2")
}

func TestMisuseFromGoIsAnErrorThatChangesNothing(t *testing.T) {
	w := scripted(t, runScripts, nil)
	s, stranger := w.Stage, w.ECS.NewEntity()
	launch := func(script string, args ...flow.Arg) error { _, err := s.Launch(script, args...); return err }
	succeeds(t, launch("Relay"))
	for want, err := range map[string]error{
		"missing-input":         launch("Greet"),
		`did you mean "Greet"`:  launch("Gret"),
		"rank takes float":      launch("Greet", flow.Arg{Name: "rank", Value: flow.Text("high")}),
		"already runs":          launch("Relay"),
		`did you mean "Go"`:     s.Emit("go"),
		`no field "m"`:          s.Emit("Go", flow.Arg{Name: "m", Value: flow.Int(1)}),
		"gold takes int":        s.Set("gold", flow.Float(1.5)),
		`did you mean "gold"`:   s.Set("glod", flow.Int(1)),
		"needs Attach":          s.On(stranger).Emit("Go"),
		"wait waits":            s.Do(flow.Log{Text: "never"}, flow.Wait{For: "1s"}),
		"time scale must be":    s.SetTimeScale(-1),
		"only a machine can em": s.Send(plugin.Event{Name: "Go", Policy: flow.Policy{Scope: flow.ScopeState}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which lacks %q", err, want)
		}
	}
	succeeds(t, w.Tick(1))
	logged(t, w)
	if len(s.Runs()) != 1 || s.Get("gold") != flow.Int(3) || len(w.Diagnostics) > 0 {
		t.Errorf("runs %v, gold %v, reported %v", s.Runs(), s.Get("gold"), w.Diagnostics)
	}
}

func TestAGameCanAskWhatARunWaitsFor(t *testing.T) {
	w := scripted(t, runScripts, nil)
	run, err := w.Stage.Launch("Both")
	succeeds(t, err, w.Tick(21))
	at := func(column int) flow.Pos { return flow.Pos{File: "game.yaml", Line: 7, Column: column} }
	want := []flow.Waited{
		{What: "timeout 2s", Pos: at(27), Since: 1, Left: 100},
		{What: "wait_for Go", Pos: at(57), Since: 1},
		{What: "wait_until gold > 5 (gold = 3)", Pos: at(73), Since: 1},
	}
	if got := run.Waits(); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestADiagnosticSaysWhichStepWhyAndWithWhichValues(t *testing.T) {
	w := scripted(t, runScripts, nil)
	_, err := w.Stage.Launch("Gated")
	succeeds(t, err)
	for _, code := range []string{"info condition-false", "warning run-failed"} {
		reportedAs(t, w, "game.yaml:8:15: "+code, "log never", "gold + bell.hp > 10", "(gold = 3, bell.hp = 1)")
	}
}

func TestALaunchInsideAQueryStartsAtTheNextUpdate(t *testing.T) {
	w := scripted(t, runScripts, nil)
	query := w.ECS.Query(ecs.All())
	run, err := w.Stage.Launch("Greet", flow.Arg{Name: "rank", Value: flow.Int(1)})
	if succeeds(t, err); w.Stage.Update() == nil {
		t.Error("Update ran inside a query")
	}
	query.Close()
	logged(t, w)
	succeeds(t, w.Tick(1))
	if logged(t, w, "rank 1"); run.Status() != flow.Done {
		t.Error(run.Status())
	}
}

func TestTheGameHearsWhatScriptsEmit(t *testing.T) {
	var heard []ecs.Entity
	var cancel func()
	w := scripted(t, runScripts, func(s *plugin.Stage) {
		cancel = s.Subscribe("Went", func(e plugin.Event) { heard = append(heard, e.Target) })
	})
	_, err := w.Stage.Launch("Relay")
	succeeds(t, err, w.Stage.Emit("Go"), w.Tick(1))
	cancel()
	succeeds(t, w.Stage.Emit("Go"), w.Tick(1))
	if bell, _ := w.Stage.Named("bell"); !slices.Equal(heard, []ecs.Entity{bell}) {
		t.Errorf("heard at %v", heard)
	}
	w.Stage.Subscribe("Go", func(plugin.Event) { succeeds(t, w.Stage.Emit("Go")) })
	succeeds(t, w.Stage.Emit("Go"), w.Tick(1))
	reportedAs(t, w, "event-limit")
}

func TestPostIsSafeFromOtherGoroutines(t *testing.T) {
	w := scripted(t, runScripts, nil)
	var group sync.WaitGroup
	for range 50 {
		group.Go(func() {
			w.Stage.Post(func() { succeeds(t, w.Stage.Set("gold", flow.Int(w.Stage.Get("gold").Int()+1))) })
		})
		succeeds(t, w.Tick(1))
	}
	group.Wait()
	if succeeds(t, w.Tick(1)); w.Stage.Get("gold") != flow.Int(53) {
		t.Error(w.Stage.Get("gold"))
	}
}

func TestTheWallClockSlicesARun(t *testing.T) {
	w := scripted(t, "start: [Slow]\ntrees: {Slow: {max_continue_time: 1ms, do: [{nap: {}}, {log: a}, {nap: {}}, {log: b}]}}", func(s *plugin.Stage) {
		plugin.Action(s, "nap", func(plugin.Call, struct{}) flow.Status { time.Sleep(2 * time.Millisecond); return flow.Done })
	})
	succeeds(t, w.Tick(1))
	logged(t, w)
	succeeds(t, w.Tick(4))
	logged(t, w, "a", "b")
}

func TestTimeCanBeScaled(t *testing.T) {
	w := scripted(t, "start: [Nap]\ntrees: {Nap: {do: [{wait: 1s}, {log: up}]}}", nil)
	succeeds(t, w.Stage.SetTimeScale(1.0/3), w.Tick(180))
	logged(t, w)
	succeeds(t, w.Tick(1))
	logged(t, w, "up")
}

func TestTheSeedDecidesTheRandomStreams(t *testing.T) {
	roll := func(seed uint64) string {
		config := scriptConfig(`{start: [A, B], trees: {A: {do: {log: "${random()}"}}, B: {do: {log: "${random()}"}}}}`, nil)
		config.Options.Seed = seed
		w, err := stagetest.New(config)
		if succeeds(t, err, w.Tick(1)); w.Log[0] == w.Log[1] {
			t.Error("two runs share a stream")
		}
		return w.Log[0]
	}
	if first := roll(1); first != roll(1) || first == roll(2) {
		t.Error("the same seed must give the same numbers, and another others")
	}
}

func TestAWarningThatKeepsComingIsLoggedLessAndLess(t *testing.T) {
	var out bytes.Buffer
	world := ecs.NewWorld()
	stage, config := plugin.New(&world, plugin.Options{Logger: slog.New(slog.NewTextHandler(&out, nil))}), scriptConfig(`
{variables: {open: {type: bool}}, start: [Poll], trees: {Poll: {do: {while: true, do: [{if: open, then: []}, {wait: 0s}]}}}}`, nil)
	succeeds(t, stage.Load(config.FS, config.Root))
	for range 150 {
		succeeds(t, stage.Update())
	}
	if lines := strings.Count(out.String(), "missing-variable"); lines != 3 || strings.Contains(out.String(), "condition-false") {
		t.Errorf("logged:\n%s", &out)
	}
}

func TestAnExpressionReadsAndChangesNothing(t *testing.T) {
	w := scripted(t, runScripts, nil)
	compile := func(text flow.Expr) *plugin.Expression {
		x, err := w.Stage.Compile(text)
		succeeds(t, err)
		return x
	}
	rich, unset, dice := compile("gold > 5"), compile("not open"), compile("random()")
	was := rich.Holds()
	succeeds(t, w.Stage.Set("gold", flow.Int(6)))
	first, _ := dice.Value()
	second, _ := dice.Value()
	if _, err := unset.Value(); was || !rich.Holds() || unset.Holds() || err == nil || first != second || len(w.Diagnostics) > 0 {
		t.Errorf("got %v, %v, %v, %v, %v, %v", was, rich.Holds(), err, first, second, w.Diagnostics)
	}
}

func TestASteadyFrameOfTreesAndGraphsAllocatesNothing(t *testing.T) {
	var waiting []plugin.Call
	config := scriptConfig(`
variables: {n: 0}
events: {Hit: {damage: int}}
entities:
  a: {scripts: [Busy, Wired], tags: [Foe], variables: {hp: 0}}
  b: {scripts: [Busy, Wired], tags: [Foe], variables: {hp: 0}}
trees:
  Helper: {inputs: {from: int}, do: {wait_until: n > from}}
  Busy:
    do:
      while: true
      do:
        - race: [{wait_for: Hit}, {wait: 9s}]
        - parallel: [{timeout: 1s, do: {work: {amount: event.damage}}}, {run: {script: Helper, with: {from: n}}}]
        - selector: [{log: never, when: n < 0}, {do: {tag: Seen}, finally: {untag: Seen}}]
        - {each: {tagged: Foe}, as: foe, do: {set: {foe.hp: foe.hp + 1}}}
graphs:
  Wired:
    nodes:
      tick: {on: Level.Update}
      next: {query: n + 1}
      count: {set: {n: next.value}}
      pause: {wait: 0.1s}
      hit: {emit: {event: Hit, to: self, data: {damage: len(tick.name)}}}
    wires: [tick -> count, count -> pause, pause -> hit]
`, func(s *plugin.Stage) {
		plugin.Action(s, "work", func(c plugin.Call, _ struct{ Amount int }) flow.Status {
			waiting = append(waiting, c)
			return flow.Waiting
		})
	})
	config.Options.Quiet = true
	w, err := stagetest.New(config)
	succeeds(t, err)
	frames := func() {
		for range 300 {
			for _, c := range waiting {
				c.Complete()
			}
			waiting = waiting[:0]
			_ = w.Stage.Update()
		}
	}
	allocations := testing.AllocsPerRun(2, frames)
	if a, _ := w.Stage.Named("a"); allocations != 0 || w.Stage.On(a).Get("hp").Int() < 500 || len(w.Diagnostics) > 0 {
		t.Errorf("%v allocations, hp %v, reported %v", allocations, w.Stage.On(a).Get("hp"), w.Diagnostics)
	}
}

func TestSlipsOfSetUpAreNotSilent(t *testing.T) {
	var reported flow.Diagnostics
	world, config := ecs.NewWorld(), scriptConfig("entities:\n  hero: {external: true}\n  wall: {shape: {circle: 9}, body: static}", nil)
	stage := plugin.New(&world, plugin.Options{Diagnostics: func(d flow.Diagnostic) { reported = append(reported, d) }})
	if succeeds(t, stage.Load(config.FS, config.Root)); !strings.HasPrefix(reported.Error(), "game.yaml:3:30: warning unsupported: the stage has no Options.Space") {
		t.Errorf("reported %v", reported)
	}
	hero := world.NewEntity()
	if err := stage.Attach("Hero", hero, plugin.Actor{}); err == nil || !strings.Contains(err.Error(), `declares "hero"`) {
		t.Errorf("got %v", err)
	}
	succeeds(t, stage.Attach("hero", hero, plugin.Actor{}))
}
