package core_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

// The fast paths are off while a game is traced or recorded. So such a game is the model of a plain one.

func (c chaos) call() string {
	return c.pick("{act: {}}", "{act: {}}", "{act: {}}", "{act: {n: 7}}", "{act: {n: n + 1}}", "{give: {}}", "{act: {n: 1 % n}}")
}

func (c chaos) ring(name string, states ...string) string {
	var text []string
	for i, state := range states {
		to := c.pick(append(states, states[(i+1)%len(states)], states[(i+1)%len(states)])...)
		text = append(text, fmt.Sprintf("%s: {%s %s %s on: {Go: %s, Hit: %s}}", state,
			c.pick("", "enter: {act: {}},", "enter: {act: {}},", "enter: "+c.call()+",", "enter: {set: {n: n + 1}},"),
			c.pick("", "exit: {act: {}},", "exit: {act: {}},", "exit: "+c.call()+","),
			c.pick("", "", "", "", "class: Stay,", "class: Stay,", "defer: [Up],", "after: {time: 0.05, to: "+to+"},", "run: {act: {}},", "when: {if: n == 2, do: {set: {n: 3}}, to: "+to+"},", "done: {when: n % 5 == 0, to: "+to+"},"),
			to, c.pick(to, to, "end", "{when: event.n > 1, to: "+to+"}", "{to: [{when: n > 3, to: "+to+"}, {to: "+state+"}]}")))
	}
	return "  " + name + ": {" + c.pick("", "on: {Up: A},", "on: {Up: {when: n > 2, to: fail}},") + " states: {" + strings.Join(text, ", ") + "}}"
}

func (c chaos) chain() string {
	wires := []string{"e -> if", "if.true -> a", "a -> b", "b -> c", "c -> d"}
	for range c.IntN(4) {
		wires = append(wires, c.pick("if.false", "a", "a.failed", "b.failed", "c", "d", "e", "up")+" -> "+c.pick("a", "b", "c", "d", "b.cancel", "tell"))
	}
	return fmt.Sprintf("  G: {nodes: {e: {on: Hit}, up: %s, if: {branch: e.n > 0}, q: {query: e.n * 2}, r: {query: q.value - n}, "+
		"a: %s, b: %s, c: {act: {n: r.value}}, d: %s, tell: {emit: {event: Go, to: self}}}, wires: [%s]}",
		c.pick("{on: Up}", "{once: {}}"), c.call(), c.call(), c.pick(c.call(), "{act: {n: q.value + q.value}}"), strings.Join(wires, ", "))
}

func (c chaos) plainProject() string {
	return strings.Join([]string{
		c.pick("", "settings: {max_event_depth: 28, max_event_count: 30, max_steps_per_tick: 3}", "settings: {max_event_depth: 40}"),
		"variables: {n: 1}", "events: {Go: {}, Up: {}, Hit: {n: int}}",
		"machines:", c.ring("M", "A", "B", "C"), c.ring("N", "A", "B"), "graphs:", c.chain(),
		"trees:", "  T: {do: {while: true, do: {succeed: [{act: {}}, " + c.call() + ", {act: {}}, {wait_for: Go}, {log: '${event.target}'}]}}}",
		"  W: {do: [{wait_until: \"in_state(self, 'N', 'B')\"}, {log: seen}]}",
		"sequences: {S: {length: 0.03, freeze: true}}",
	}, "\n")
}

// unruly is a game whose code does whatever it may, by the dice, and notes all that it is told.
type unruly struct {
	chaos
	*plugin.Stage
	entities    []ecs.Entity
	waiting     []plugin.Call
	signals     [2]plugin.Signal
	unsubscribe func()
	told        []string
}

type stay struct{ game *unruly }

func (s *stay) Enter(state plugin.State) {
	s.game.misbehave("enter", state.Entity(), state.Event().Name)
}

func (s *stay) Exit(state plugin.State, cause flow.ExitCause) {
	s.game.misbehave("exit", state.Entity(), cause.String())
}

func newUnruly(t *testing.T, seed uint64) *unruly {
	world, g := ecs.NewWorld(), &unruly{chaos: chaos{rand.New(rand.NewPCG(seed, 11))}}
	g.Stage = plugin.New(&world, plugin.Options{
		Quiet: true,
		Log:   func(line string) { g.told = append(g.told, line) },
		Diagnostics: func(d flow.Diagnostic) {
			g.told = append(g.told, fmt.Sprint(d.Code, d.Pos, d.Entity))
		},
	})
	plugin.Action(g.Stage, "act", func(c plugin.Call, p struct{ N int }) flow.Status { return g.act(c, p.N) })
	plugin.Action(g.Stage, "give", func(c plugin.Call, _ struct{}) flow.Status {
		_ = c.Return(flow.Int(3))
		return g.act(c, -1)
	}, plugin.Returns(flow.TypeInt))
	plugin.StateClass(g.Stage, "Stay", stay{g})
	project := g.plainProject()
	t.Log(project)
	must(t, g.Load(fstest.MapFS{"plain.yaml": {Data: []byte(project)}}, "plain.yaml"))
	for range 8 {
		g.entities = append(g.entities, world.NewEntity())
		must(t, g.Attach("", g.entities[len(g.entities)-1], plugin.Actor{}))
	}
	g.signals = [...]plugin.Signal{g.Signal("Go"), g.Signal("Hit", "n")}
	return g
}

func must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func (g *unruly) anyone() plugin.Subject { return g.On(g.entities[g.IntN(len(g.entities))]) }

func (g *unruly) act(c plugin.Call, n int) flow.Status {
	g.misbehave("act", c.Entity(), fmt.Sprint(n))
	switch g.IntN(16) {
	case 0:
		return flow.Failed
	case 1:
		c.Complete()
		return flow.Status(g.IntN(4))
	case 2, 3, 4, 5:
		if c.ID() != 0 || g.IntN(8) == 0 {
			g.waiting = append(g.waiting, c)
			return flow.Waiting
		}
	}
	return flow.Done
}

// misbehave ignores errors: much of what it tries does not apply.
func (g *unruly) misbehave(what string, self ecs.Entity, detail string) {
	g.told = append(g.told, fmt.Sprint(what, self, detail))
	switch g.IntN(90) {
	case 0, 1:
		panic("unruly")
	case 2:
		g.On(self).Stop(g.pick("M", "N", "G", "T"))
	case 3:
		g.anyone().Stop(g.pick("M", "N", "G", "T"))
	case 4, 5:
		_, _ = g.anyone().Launch(g.pick("M", "N", "G", "T", "W"))
	case 6, 7:
		_ = g.signals[0].Emit(g.anyone())
	case 8:
		_ = g.Set("n", flow.Int(int64(g.IntN(3))))
	case 9:
		_, _ = g.Launch("S")
	case 10:
		g.toggleSubscription()
	}
}

func (g *unruly) toggleSubscription() {
	if g.unsubscribe != nil {
		g.unsubscribe()
		g.unsubscribe = nil
		return
	}
	g.unsubscribe = g.Subscribe(g.pick("Go", "Hit"), func(e plugin.Event) { g.told = append(g.told, fmt.Sprint(e)) })
}

func (g *unruly) frame(t *testing.T) {
	for i, entity := range g.entities {
		if subject := g.On(entity); g.Tick() == 0 || g.IntN(10) == 0 {
			_, _ = subject.Launch([]string{"M", "M", "M", "N", "N", "G", "G", "T"}[i]) // it may run already
		}
	}
	due := g.waiting
	g.waiting = nil
	for _, call := range due {
		call.Complete()
	}
	for range 3 {
		kind := g.IntN(6)
		for _, entity := range g.entities {
			subject := g.On(entity)
			if g.IntN(8) == 0 {
				subject = g.anyone()
			}
			switch n := flow.Int(int64(g.IntN(4))); kind {
			case 0, 1:
				must(t, g.signals[0].Emit(subject))
			case 2:
				must(t, subject.Emit(g.pick("Go", "Go", "Up")))
			case 3, 4:
				must(t, g.signals[1].Emit(subject, n))
			}
		}
		if kind == 5 {
			must(t, g.Emit("Go"))
		}
	}
	must(t, g.Update())
	g.told = append(g.told, fmt.Sprint("hash ", g.Hash()))
}

func TestNoFastPathChangesWhatAGameDoes(t *testing.T) {
	for seed := range uint64(100) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			plain, traced, recorded := newUnruly(t, seed), newUnruly(t, seed), newUnruly(t, seed)
			trace.Start(traced.Stage)
			var file bytes.Buffer
			recording, err := recorded.Record(&file)
			must(t, err)
			for range 20 {
				for _, g := range []*unruly{plain, traced, recorded} {
					g.frame(t)
				}
			}
			if diff := cmp.Diff(traced.told, plain.told) + cmp.Diff(recorded.told, plain.told); diff != "" {
				t.Fatalf("%.3000s", diff)
			}
			must(t, recording.Stop())
			if replayed, err := plugin.Replay(&file, plugin.ReplayOptions{}); err != nil || replayed.Hash != plain.Hash() {
				t.Errorf("the replay ends with another hash: %v", err)
			}
		})
	}
}
