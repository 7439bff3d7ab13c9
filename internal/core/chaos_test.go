package core_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// chaos writes projects whose scripts of all four kinds start, stop and remove each other at every turn.
type chaos struct{ *rand.Rand }

func (c chaos) pick(options ...string) string { return options[c.IntN(len(options))] }

func (c chaos) script() string { return c.pick("T0", "T1", "T2", "M0", "M1", "G0", "G1", "S0", "S1") }
func (c chaos) entity() string { return c.pick("self", "a", "b", "c") }
func (c chaos) event() string  { return c.pick("A", "B", "A", "B", "Entity.Unspawned", "Volume.Exit") }

func (c chaos) instant() string {
	return c.pick(
		"{launch: "+c.script()+"}", "{launch: {script: "+c.script()+", on: "+c.entity()+"}}",
		"{stop: "+c.script()+"}", "{stop: {script: "+c.script()+", on: "+c.entity()+"}}",
		"{emit: "+c.pick("A", "B")+"}", "{emit: {event: A, to: "+c.entity()+", data: {n: n}}}",
		"{set: {n: n + 1}}", "{despawn: "+c.entity()+"}", "{spawn: {prefab: P, name: "+c.pick("a", "b")+"}}",
		"{"+c.pick("load", "unload")+": cave}", "{"+c.pick("enable", "disable")+": "+c.entity()+"}", "{quick: {}}",
	)
}

// each leaves out a loop that would double the number of entities.
func (c chaos) each(body string) string {
	if strings.Contains(body, "{spawn") || strings.Contains(body, "{launch") || strings.Contains(body, "{run") {
		return body
	}
	return "{each: {tagged: T}, do: " + body + "}"
}

func (c chaos) instants() string {
	return "[{succeed: " + c.instant() + "}, " + c.pick(c.instant(), c.each(c.instant())) + "]"
}

// step returns a step that may wait, and may run the scripts that are given.
func (c chaos) step(depth int, callees ...string) string {
	if depth == 0 || c.IntN(4) == 0 {
		waits := []string{"{wait: 0s}", "{wait: 0.05}", "{wait_for: " + c.event() + "}", "{wait_until: n % 3 == 0}", "{slow: {}}", "{say: {text: hm}}"}
		for _, callee := range callees {
			waits = append(waits, "{run: "+callee+"}", "{run: {script: "+callee+", on: "+c.entity()+"}}", "{play: "+c.pick("S0", "S1")+"}")
		}
		return c.pick(c.pick(waits...), "{succeed: "+c.instant()+"}")
	}
	body := "[" + c.step(depth-1, callees...) + ", " + c.step(depth-1, callees...) + "]"
	return c.pick(body, "{parallel: "+body+"}", "{race: "+body+"}", "{selector: "+body+"}", "{do: "+body+", finally: "+c.instants()+"}",
		"{timeout: 0.1, do: "+body+"}", "{repeat: 2, do: "+body+"}", "{lock_input: "+body+"}", c.each(body))
}

func (c chaos) machine(sub string) string {
	return fmt.Sprintf("{states: {X: {enter: %s, exit: %s, run: %s, %s defer: [B], on: {A: {do: %s, to: Y}}},"+
		" Y: {exit: %s, internal: {B: %s}, after: {time: 0.05, to: %s}}}}",
		c.instants(), c.instants(), c.step(1, "T2"), sub, c.step(1), c.instants(), c.instants(), c.pick("X", "X", "end"))
}

func (c chaos) graph(nodes, wires string) string {
	return fmt.Sprintf("{nodes: {e: {on: %s}, f: {on: B}, p: {succeed: %s}, q: %s, r: {slow: {}}, t: {timer: 0.05}, %s},"+
		" wires: [e -> p, p -> q, q -> r, f -> p.cancel, f -> t.start, t -> q, %s]}", c.event(), c.step(2, "T2"), c.instant(), nodes, wires)
}

func (c chaos) sequence(kind string) string {
	return fmt.Sprintf("{length: 0.1, %s, tracks: [{events: [{at: 0s, do: %s}, {at: 0.05, hold: true, do: %s}, {at: 0.1, do: %s}]}]}",
		kind, c.instants(), c.step(1), c.instants())
}

func (c chaos) project() string {
	return strings.Join([]string{
		"settings: {max_event_depth: 12, max_event_count: 60, max_steps_per_tick: " + c.pick("3", "1000") + "}",
		"variables: {n: 0}", "events: {A: {n: int}, B: {}}", "actions: {quick: {}, slow: {waits: true}}",
		"prefabs: {P: {tags: [T], shape: {circle: 1}, scripts: [" + c.script() + "]}}",
		"entities: {a: {prefab: P}, b: {volume: {circle: 9}, scripts: [M0, G0]}}",
		"levels: {cave: {start: [" + c.script() + "], entities: {c: {prefab: P}}}}", "start: [T0, cave]",
		"trees:", "  T0: {do: " + c.step(3, "T1", "M0") + "}", "  T1: {do: " + c.step(3, "T2", "M1") + "}", "  T2: {do: " + c.step(2) + "}",
		"machines:", "  M0: " + c.machine("machine: M1, history: true,"), "  M1: " + c.machine(""),
		"graphs:", "  G0: " + c.graph("s: {graph: G1}", "e -> s.go, s.gone -> p"), "  G1: " + c.graph("i: {input: go}, o: {output: gone}", "i -> p, q -> o"),
		"sequences:", "  S0: " + c.sequence("freeze: "+c.pick("true", "false")), "  S1: " + c.sequence("ambient: true"),
	}, "\n")
}

func TestScriptsThatStopAndRemoveEachOtherLeaveNothingBehind(t *testing.T) {
	for seed := range uint64(120) {
		c := chaos{rand.New(rand.NewPCG(seed, 7))}
		project := c.project()
		config := stagetest.Config{FS: fstest.MapFS{"chaos.yaml": {Data: []byte(project)}}, Root: "chaos.yaml", RestoreEveryTick: seed%20 == 0}
		config.Options.Quiet = true
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, err := stagetest.New(config)
			for tick := 0; tick < 30 && err == nil && stageparts.Of(w.Stage).Engine.Entities.Len() < 100; tick++ {
				c.meddle(w)
				err = w.Tick(1)
			}
			if err == nil {
				err = w.Stage.Close()
			}
			if err != nil {
				t.Fatalf("%v\n%s", err, project)
			}
			if left := leftovers(stageparts.Of(w.Stage).Engine); left != "" {
				t.Errorf("%s\n%s", left, project)
			}
		})
	}
}

// meddle does what a game and its player might. Much of it does not apply, which is no fault.
func (c chaos) meddle(w *stagetest.World) {
	switch c.IntN(7) {
	case 0:
		_ = w.Complete("slow")
	case 1:
		_, _ = w.Stage.Launch(c.script())
	case 2:
		w.Stage.Stop(c.script())
	case 3:
		w.Stage.Skip()
	case 4:
		w.Stage.Answer(0)
	default:
		_ = w.Stage.Emit(c.pick("A", "B"))
	}
}

func leftovers(e *core.Engine) string {
	events := 0
	for event := range e.Events.All() {
		if event.ID != 0 {
			events++
		}
	}
	for _, item := range e.Inbox {
		if item.Kind <= core.ItemHeldEvent && item.Ref > 0 {
			events--
		}
	}
	counts := [...]int{e.Runs.Len(), e.Threads.Len(), e.Entities.Len(), events, int(e.Locks), int(e.Freezes), int(e.Calls), len(e.Scratch)}
	if counts == [len(counts)]int{} && e.Resting() && !e.Faulted() {
		return ""
	}
	return fmt.Sprint("runs, threads, entities, events, locks, freezes, calls and scratch values are left: ", counts)
}
