package core_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

// tracedGame is a game that keeps its calls, and notes log lines and the first line of each diagnostic.
type tracedGame struct {
	*plugin.Stage
	quick, slow plugin.Call
	told        []string
}

type fragile struct{}

func (*fragile) Enter(plugin.State)                {}
func (*fragile) Exit(plugin.State, flow.ExitCause) { panic("fragile") }

// withAndWithoutTrace plays a project twice, from just after its first tick.
func withAndWithoutTrace(t *testing.T, project string, play func(t *testing.T, g *tracedGame)) {
	for _, traced := range []bool{false, true} {
		t.Run(fmt.Sprint("traced ", traced), func(t *testing.T) {
			world, g := ecs.NewWorld(), &tracedGame{}
			note := func(text string) { g.told = append(g.told, strings.Split(text, "\n")[0]) }
			g.Stage = plugin.New(&world, plugin.Options{Quiet: true, Log: note, Diagnostics: func(d flow.Diagnostic) { note(d.Message) }})
			plugin.Action(g.Stage, "quick", func(c plugin.Call, _ struct{}) flow.Status { g.quick = c; return flow.Done })
			plugin.Action(g.Stage, "slow", func(c plugin.Call, _ struct{ N int }) flow.Status { g.slow = c; return flow.Waiting })
			plugin.Function(g.Stage, "complete_quick", func(struct{}) int { g.quick.Complete(); return 1 })
			plugin.StateClass(g.Stage, "Fragile", fragile{})
			must(t, g.Load(fstest.MapFS{"a.yaml": {Data: []byte(project)}}, "a.yaml"))
			if traced {
				trace.Start(g.Stage)
			}
			must(t, g.Update())
			play(t, g)
		})
	}
}

func (g *tracedGame) prod(t *testing.T) {
	must(t, g.Emit("Go"))
	must(t, g.Update())
}

func (g *tracedGame) want(t *testing.T, told ...string) {
	if t.Helper(); !slices.Equal(g.told, told) {
		t.Errorf("got %q, want %q", g.told, told)
	}
}

func TestAQueryRollsNothingAfterAFault(t *testing.T) {
	var first []string
	for _, nodes := range []string{
		"if: {branch: bonus > 1}",
		"q: {query: random()}, if: {branch: bonus + q.value > 1}",
		"q: {query: bonus + 5}, if: {branch: q.value > 3 && random() > 0.5}",
	} {
		project := "variables: {bonus: {type: int}}\nstart: [G]\n" +
			"graphs: {G: {nodes: {go: {on: Go}, roll: {log: '${random()}'}, " + nodes + "}, wires: [go -> if, go -> roll]}}"
		withAndWithoutTrace(t, project, func(t *testing.T, g *tracedGame) {
			if g.prod(t); first == nil {
				first = g.told
			}
			g.want(t, "bonus is not set, so the condition is false", first[1])
		})
	}
}

func TestAGraphThatStartsAgainPullsItsQueriesAfresh(t *testing.T) {
	const project = `
variables: {n: 1}
graphs: {G: {nodes: {go: {on: Go}, q: {query: n}, count: {counter: q.value}, tell: {log: "${count.value}"}}, wires: [go -> tell]}}`
	withAndWithoutTrace(t, project, func(t *testing.T, g *tracedGame) {
		for n := range int64(3) {
			g.Stop("G")
			must(t, g.Set("n", flow.Int(n)))
			_, err := g.Launch("G")
			must(t, err)
		}
		g.prod(t)
		g.want(t, "2")
	})
}

func TestAFinishedCallIsDeadWhileTheNextIsPrepared(t *testing.T) {
	const project = `
start: [G]
graphs: {G: {nodes: {go: {on: Go}, a: {quick: {}}, b: {slow: {n: complete_quick()}}, c: {log: end}}, wires: [go -> a, a -> b, b -> c]}}`
	withAndWithoutTrace(t, project, func(t *testing.T, g *tracedGame) {
		g.prod(t)
		g.want(t)
		g.slow.Complete()
		must(t, g.Update())
		g.want(t, "end")
	})
}

func TestATraceChangesNoIDOfACall(t *testing.T) {
	const project = `
variables: {n: 0}
start: [G]
graphs: {G: {nodes: {go: {on: Go}, a: {slow: {n: 1 % n}}, b: {slow: {}}}, wires: [go -> a, go -> b]}}`
	var ids []uint64
	withAndWithoutTrace(t, project, func(t *testing.T, g *tracedGame) {
		g.prod(t)
		ids = append(ids, g.slow.ID())
	})
	if ids[0] != ids[1] || ids[0] == 0 {
		t.Error(ids)
	}
}

func TestAPanicInAnExitNamesItsState(t *testing.T) {
	const project = "start: [M]\nmachines: {M: {states: {A: {class: Fragile, on: {Go: B}}, B: {enter: {log: there}}}}}"
	withAndWithoutTrace(t, project, func(t *testing.T, g *tracedGame) {
		g.prod(t)
		g.want(t, "state A: the game's code panicked: fragile", "there")
	})
}

func TestAWireBackThroughAGraphsHolderWaitsItsTurn(t *testing.T) {
	const project = `
start: [G]
graphs:
  G: {nodes: {sub: {graph: Inner}}, wires: [sub.gone -> sub.again]}
  Inner:
    nodes: {go: {on: Go}, i: {input: again}, once: {once: {}}, a: {log: a}, b: {log: b}, o: {output: gone}}
    wires: [go -> a, a -> o, a -> b, i -> once, once -> a]`
	withAndWithoutTrace(t, project, func(t *testing.T, g *tracedGame) {
		g.prod(t)
		g.want(t, "a", "b", "a", "b")
	})
}

func TestACutsceneThatOutlivesItsEntityKeepsItsEventAndStopsListeningThere(t *testing.T) {
	const project = `
variables: {was: {type: entity}}
prefabs: {P: {}}
sequences:
  S:
    length: 1s
    tracks:
      - events:
          - at: 0s
            hold: true
            do:
              - wait_for: Go
              - set: {was: self}
              - despawn: self
              - race: [[{wait_for: Up}, {log: up}], {wait: 0.2s}]
              - wait_until: was == event.target
              - log: kept`
	withAndWithoutTrace(t, project, func(t *testing.T, g *tracedGame) {
		spawn := func() plugin.Subject {
			entity, err := g.Spawn("P", plugin.Placement{})
			must(t, err)
			return g.On(entity)
		}
		tick := func(n int) {
			for range n {
				must(t, g.Update())
			}
		}
		first := spawn()
		_, err := first.Launch("S")
		must(t, err)
		tick(2)
		must(t, first.Emit("Go"))
		tick(2)
		must(t, spawn().Emit("Up")) // it has the record of the first
		tick(20)
		g.want(t, "kept")
	})
}
