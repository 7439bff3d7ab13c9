package core_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// storms has, for each kind of script, a Guard that answers an Alarm with another.
var storms = map[string]string{
	"tree":    "trees: {Guard: {do: {while: true, do: [{wait_for: Alarm}, {set: {heard: heard + 1}}, {emit: Alarm}]}}}",
	"machine": "machines: {Guard: {states: {A: {internal: {Alarm: [{set: {heard: heard + 1}}, {emit: Alarm}]}}}}}",
	"graph":   "graphs: {Guard: {nodes: {a: {on: Alarm}, b: {set: {heard: heard + 1}}, c: {emit: Alarm}}, wires: [a -> b, b -> c]}}",
}

// guards returns a world in which 100 entities run the script Guard, just after an Alarm from the game.
func guards(t testing.TB, settings, script string) *stagetest.World {
	script += "\nsettings: {" + settings + "}\nvariables: {heard: 0}\nevents: {Alarm: {}}\nentities:\n"
	for i := range 100 {
		script += fmt.Sprintf("  guard%d: {scripts: [Guard]}\n", i)
	}
	w := quietWorld(t, script)
	must(t, w.Tick(1))
	must(t, w.Stage.Emit("Alarm"))
	must(t, w.Tick(1))
	return w
}

func TestAStormIsCutByCountingItsDeliveries(t *testing.T) {
	const limit = 20_000
	for kind, script := range storms {
		t.Run(kind, func(t *testing.T) {
			w := guards(t, fmt.Sprint("max_event_count: ", limit), script)
			heard := w.Stage.Get("heard").Int()
			if heard > limit || len(w.Diagnostics) != 1 {
				t.Fatalf("it was heard %d times, with %v", heard, w.Diagnostics)
			}
			if d := w.Diagnostics[0]; d.Code != flow.CodeEventLimit || d.Pos.Line != 1 || !strings.Contains(d.Message, "Alarm") {
				t.Error(d)
			}
			must(t, w.Tick(2))
			if later := w.Stage.Get("heard").Int(); later != heard {
				t.Errorf("the storm goes on: it was heard %d times, and then %d", heard, later)
			}
		})
	}
}

func TestAnEventFromTheGameMayHaveMoreListenersThanTheLimit(t *testing.T) {
	w := guards(t, "max_event_count: 30", "trees: {Guard: {do: [{wait_for: Alarm}, {set: {heard: heard + 1}}]}}")
	if heard := w.Stage.Get("heard").Int(); heard != 100 || len(w.Diagnostics) != 0 {
		t.Errorf("it was heard %d times, with %v", heard, w.Diagnostics)
	}
}

// BenchmarkStorm times the tick in which a storm among 100 listeners is cut, with the default limits.
func BenchmarkStorm(b *testing.B) {
	for kind, script := range storms {
		b.Run(kind, func(b *testing.B) {
			w := guards(b, "", script)
			for b.Loop() {
				w.Diagnostics = nil
				before := w.Stage.Get("heard").Int()
				must(b, w.Stage.Emit("Alarm"))
				must(b, w.Tick(1))
				b.ReportMetric(float64(w.Stage.Get("heard").Int()-before), "deliveries")
			}
		})
	}
}
