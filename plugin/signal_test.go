package plugin_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const signalScript = `
events: {Hit: {damage: float, by: text}, Poke: {}}
entities: {orc: {scripts: [Orc]}}
graphs:
  Orc:
    nodes:
      hit: {on: Hit}
      poke: {on: Poke}
      ouch: {log: "${hit.damage} by ${hit.by ?? 'nobody'}"}
      hey: {log: "hey from ${poke.target}"}
    wires: [hit -> ouch, poke -> hey]
`

func ExampleStage_Signal() {
	world := ecs.NewWorld()
	stage := plugin.New(&world, plugin.Options{Log: func(line string) { fmt.Println(line) }})
	hit := stage.Signal("Hit", "damage", "by")
	if err := stage.Load(fstest.MapFS{"orc.yaml": {Data: []byte(signalScript)}}, "orc.yaml"); err != nil {
		log.Fatal(err)
	}

	orc, _ := stage.Named("orc")
	if err := hit.Emit(stage.On(orc), flow.Float(2.5), flow.Text("an arrow")); err != nil {
		log.Fatal(err)
	}
	if err := stage.Update(); err != nil {
		log.Fatal(err)
	}
	// Output: 2.5 by an arrow
}

func orcOf(w *stagetest.World) plugin.Subject {
	orc, _ := w.Stage.Named("orc")
	return w.Stage.On(orc)
}

// The first event of a kind takes another way than those after it, so each case comes twice.
func TestASignalGivesWhatEmitWould(t *testing.T) {
	w := scripted(t, signalScript, nil)
	s, orc := w.Stage, orcOf(w)
	whole, swapped, part, poke := s.Signal("Hit", "damage", "by"), s.Signal("Hit", "by", "damage"), s.Signal("Hit", "damage"), s.Signal("Poke")
	for range 2 {
		succeeds(t, whole.Emit(orc, flow.Float(1.5), flow.Text("a")), whole.Emit(orc, flow.Int(2), flow.Value{}),
			swapped.Emit(orc, flow.Text("b"), flow.Float(3)), part.Emit(orc, flow.Float(4)), poke.Emit(orc), poke.Emit(s.Subject), w.Tick(1))
		logged(t, w, "1.5 by a", "2 by nobody", "3 by b", "4 by nobody", "hey from orc", "hey from nobody")
	}
	for want, err := range map[string]error{
		"takes 2 values, not 1": whole.Emit(orc, flow.Float(1)),
		"takes 0 values, not 1": poke.Emit(orc, flow.Int(1)),
		"damage takes float":    whole.Emit(orc, flow.Text("x"), flow.Text("a")),
		"damage cannot be NaN":  whole.Emit(orc, flow.Float(math.NaN()), flow.Text("a")),
		`no field "power"`:      s.Signal("Hit", "power").Emit(orc, flow.Int(1)),
		`did you mean "Poke"`:   s.Signal("Pokes").Emit(orc),
		"from Stage.Signal":     plugin.Signal{}.Emit(orc),
		"not on the stage":      poke.Emit(s.On(w.ECS.NewEntity())),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v does not say %q", err, want)
		}
	}
	succeeds(t, w.Tick(1))
	logged(t, w)
}

func TestASignalFollowsAReloadAndItsEventsAreSaved(t *testing.T) {
	w := scripted(t, signalScript, nil)
	hit, poke := w.Stage.Signal("Hit", "damage", "by"), w.Stage.Signal("Poke")
	emit := func() { succeeds(t, hit.Emit(orcOf(w), flow.Float(1), flow.Text("a")), poke.Emit(orcOf(w))) }
	emit()
	succeeds(t, w.Tick(1))
	emit()
	edited := strings.Replace(signalScript, "{Hit: {damage: float, by: text}, Poke: {}}", "{New: {}, Poke: {}, Hit: {by: text, damage: float}}", 1)
	succeeds(t, w.Stage.Reload(fstest.MapFS{"game.yaml": {Data: []byte(edited)}}, "game.yaml"), w.Tick(1))
	emit()
	emit()
	succeeds(t, w.SaveAndRestore(), w.Tick(1))
	logged(t, w, "1 by a", "hey from orc", "1 by a", "hey from orc", "1 by a", "hey from orc", "1 by a", "hey from orc")
}

func TestEventsThatLeadToActionsDoNotAllocate(t *testing.T) {
	calls := 0
	config := scriptConfig(`
events: {Hit: {damage: int}, Next: {}}
entities: {orc: {scripts: [Ring, React]}}
machines:
  Ring: {states: {A: {enter: {act: {}}, exit: {act: {}}, on: {Next: B}}, B: {enter: {act: {}}, exit: {act: {}}, on: {Next: A}}}}
graphs:
  React:
    nodes: {hit: {on: Hit}, twice: {query: hit.damage * 2}, a: {act: {}}, b: {act: {n: twice.value}}}
    wires: [hit -> a, a -> b]
`, func(s *plugin.Stage) {
		plugin.Action(s, "act", func(_ plugin.Call, p struct{ N int }) flow.Status { calls += 1 + p.N; return flow.Done })
	})
	config.Options.Quiet = true
	w, err := stagetest.New(config)
	succeeds(t, err)
	orc, hit, next := orcOf(w), w.Stage.Signal("Hit", "damage"), w.Stage.Signal("Next")
	succeeds(t, w.Tick(1))
	calls = 0
	allocations := testing.AllocsPerRun(99, func() {
		succeeds(t, hit.Emit(orc, flow.Int(3)), next.Emit(orc), orc.Emit("Hit", flow.Arg{Name: "damage", Value: flow.Int(3)}), orc.Emit("Next"), w.Stage.Update())
	})
	if allocations != 0 || calls != 100*2*(2+8) {
		t.Errorf("%v allocations, and the calls add up to %d", allocations, calls)
	}
}

func TestBurstsOfDifferentEventsDoNotAddUp(t *testing.T) {
	const kinds, burst = 20, 500
	script := "start: [M]\nmachines: {M: {states: {A: {internal: {%s}}}}}\nevents: {%s}"
	var handlers, events string
	for i := range kinds {
		handlers, events = handlers+fmt.Sprintf("E%d: {log: '${event.n}'}, ", i), events+fmt.Sprintf("E%d: {n: int}, ", i)
	}
	w := scripted(t, fmt.Sprintf(script, handlers, events), nil)
	for i := range kinds {
		for range burst {
			succeeds(t, w.Stage.Emit(fmt.Sprint("E", i), flow.Arg{Name: "n", Value: flow.Int(int64(i))}))
		}
		succeeds(t, w.Tick(1))
		logged(t, w, slices.Repeat([]string{fmt.Sprint(i)}, burst)...)
	}
	if e := stageparts.Of(w.Stage).Engine; e.Events.Len() > 2*burst || len(e.Slots.Values) > 2*burst {
		t.Errorf("%d records and %d slots are kept", e.Events.Len(), len(e.Slots.Values))
	}
}
