package trace_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/plugin/trace"
)

type game struct {
	*stagetest.World
	*trace.Trace
	t     *testing.T
	files fstest.MapFS
}

func start(t *testing.T, script string) *game {
	t.Helper()
	g := &game{t: t, files: fstest.MapFS{"game.yaml": {Data: []byte(script)}}}
	var err error
	g.World, err = stagetest.New(stagetest.Config{FS: g.files, Root: ".", Setup: func(w *stagetest.World) { g.Trace = trace.Start(w.Stage) }})
	g.must(err)
	return g
}

func (g *game) must(err error) {
	if err != nil {
		g.t.Helper()
		g.t.Fatal(err)
	}
}

func (g *game) emit(events ...string) {
	for _, event := range events {
		g.must(g.Stage.Emit(event))
	}
	g.must(g.Tick(1))
}

// event returns the latest event of a name.
func (g *game) event(name string) (found flow.Record) {
	for record := range g.Records(0) {
		if record.Kind == flow.RecordEvent && record.Event == name {
			found = record
		}
	}
	return found
}

func (g *game) want(records []flow.Record, want ...string) {
	g.t.Helper()
	var got []string
	for _, record := range records {
		got = append(got, record.String())
	}
	if diff := cmp.Diff(want, got); diff != "" {
		g.t.Error(diff)
	}
}

func TestAnEventTellsWhatBecameOfIt(t *testing.T) {
	g := start(t, `
start: [Hears, Picky, Busy, Bored]
variables: {gold: 1}
events: {Whisper: {}}
trees:
  Hears: {do: {wait_for: Talk}}
  Picky: {do: {wait_for: {event: Talk, when: gold > 5}}}
machines:
  Busy:
    states:
      Working: {defer: [Talk], on: {Rest: Resting}}
      Resting: {internal: {Talk: {emit: Answer}}}
  Bored:
    states:
      Idle: {}
      Keen: {on: {Talk: Idle}}
`)
	g.Stage.Subscribe("Talk", func(plugin.Event) {})
	g.must(g.Stage.Emit("Talk"))
	g.want([]flow.Record{g.event("Talk")}, "Talk: queued")
	g.emit("Whisper")
	g.want([]flow.Record{g.event("Talk"), g.event("Whisper")}, "Talk: heard by 2, deferred by 1, discarded by 2", "Whisper: nobody listened")

	g.must(g.Tick(100))
	g.emit("Rest")
	g.want(g.Effects(g.event("Talk").ID),
		"Hears hears Talk",
		"Picky discards Talk: the condition gold > 5 does not hold (gold = 1)",
		"Busy defers Talk in state Working",
		"Bored discards Talk in state Idle: the state does not name it",
		"the game hears Talk",
		"Busy hears Talk")
	if causes := g.Causes(g.event("Answer").ID); causes[0].ID != g.event("Talk").ID {
		t.Errorf("the answer to a deferred event stems from %v", causes)
	}
}

func TestCausesLeadThroughTimersActionsGraphsAndCutscenes(t *testing.T) {
	g := start(t, `
start: [Lever, Gate, Bystander]
actions: {open: {waits: true}}
graphs:
  Lever:
    nodes: {pull: {on: Pull}, tell: {emit: Creak}}
    wires: [pull -> tell]
trees:
  Gate: {do: [{wait_for: Creak}, {wait: 1s}, {open: {}}, {emit: Opened}]}
  Bystander: {do: [{wait_for: Creak}, {emit: Gasp}]}
sequences:
  Reveal: {tracks: [{events: [{at: 0.5s, do: {emit: Fanfare}}]}]}
triggers:
  - {id: Show, kind: gameplay_event, event: Opened, sequence: Reveal}
`)
	g.emit("Pull")
	g.must(g.Tick(70))
	g.must(g.Complete("open"))
	g.must(g.Tick(40))
	g.want(g.Causes(g.event("Fanfare").ID),
		"Pull: heard by 1", "Lever hears Pull in node pull", "Creak from Lever: heard by 2", "Gate hears Creak",
		"Gate begins wait 1s", "Gate: wait 1s comes due", "Gate begins open", "the game completes open for Gate: done",
		"Opened from Gate: heard by 1", "trigger Show fires", "Reveal begins sequence Reveal", "Reveal: key 0.5s comes due")
	g.want(g.Causes(g.event("Gasp").ID)[2:], "Creak from Lever: heard by 2", "Bystander hears Creak")
}

func TestATriggerTellsWhyItDidNotFire(t *testing.T) {
	g := start(t, `
sequences: {Short: {length: 0.1s}}
triggers:
  - {id: Best, kind: gameplay_event, event: Go, sequence: Short, priority: 9, consume: true}
  - {id: Lesser, kind: gameplay_event, event: Go, sequence: Short, priority: 1, replay_safe: false}
  - {id: Tagged, kind: gameplay_event, event: Go, sequence: Short, required_tag: Key}
  - {id: Unasked, kind: gameplay_event, event: Never, sequence: Short}
`)
	verdicts := func(ids ...string) (records []flow.Record) {
		for _, id := range ids {
			if record, ok := g.Trigger(id); ok {
				records = append(records, record)
			}
		}
		return records
	}
	g.emit("Go")
	g.want(verdicts("Best", "Lesser", "Tagged", "Unasked"), "trigger Best fires",
		"trigger Lesser does not fire: outranked by Best, priority 9 against 1",
		"trigger Tagged does not fire: missing tag: neither the instigator nor the game holds Key")
	g.must(g.Tick(30))
	g.Stage.SetReplayPlayback(true)
	g.emit("Go")
	g.want(verdicts("Best", "Lesser"), "trigger Best does not fire: spent", "trigger Lesser does not fire: refused in replay playback")
}

const chatter = `
start: [Chatter]
events: {Word: {a: int, b: int, c: int, d: int, e: int, f: int, g: int, h: int}}
trees:
  Chatter:
    variables: {n: 0}
    do:
      while: true
      do:
        - repeat: 100
          do: [{set: {n: n + 1}}, {emit: {event: Word, data: {a: n, h: -n}}}]
        - wait: 0s
`

func TestOnlyTheLatestRecordsAreKept(t *testing.T) {
	for name, script := range map[string]string{"many values": chatter, "many records": strings.Replace(chatter, "b: int, c: int, d: int, e: int, f: int, g: int, ", "", 1)} {
		g := start(t, script)
		g.must(g.Tick(400))
		records := slices.Collect(g.Records(0))
		if n := len(records); n < 30_000 || n > 1<<16 || records[0].ID == 1 || records[n-1].ID != records[0].ID+uint64(n-1) {
			t.Fatalf("%s: %d records are kept, from %d to %d", name, n, records[0].ID, records[n-1].ID)
		}
		next := int64(400 * 100)
		for _, record := range slices.Backward(records) {
			if record.Event == "Word" {
				if want := []flow.Arg{{Name: "a", Value: flow.Int(next)}, {Name: "h", Value: flow.Int(-next)}}; !slices.Equal(record.Data, want) {
					t.Fatalf("%s: a record has %v, not %v", name, record.Data, want)
				}
				next--
			}
		}
		if allocs := testing.AllocsPerRun(20, func() { g.must(g.Tick(1)) }); allocs != 0 {
			t.Errorf("%s: a traced tick allocates %v times", name, allocs)
		}
		if got := g.Causes(1); got != nil {
			t.Errorf("%s: a forgotten record has the causes %v", name, got)
		}
	}
}

func TestTracingEndsWithTheLastTrace(t *testing.T) {
	g := start(t, chatter)
	second := trace.Start(g.Stage)
	g.Stop()
	g.Stop()
	g.must(g.Tick(1))
	before := slices.Collect(second.Records(0))
	second.Stop()
	g.must(g.Tick(1))
	if len(before) == 0 || len(slices.Collect(second.Records(0))) != 0 || stageparts.Of(g.Stage).Engine.Tracer != nil {
		t.Fatalf("%d records while one trace was left, and then tracing went on", len(before))
	}
	g.Trace = trace.Start(g.Stage)
	g.must(g.Tick(1))
	if word := g.event("Word"); word.ID <= before[len(before)-1].ID || word.Data[0].Value != flow.Int(300) {
		t.Errorf("a later trace ends with %d: %v", word.ID, word)
	}
}

func TestTheRemovedKeepTheirNames(t *testing.T) {
	g := start(t, `
entities: {crate: {scripts: [Burst]}}
trees: {Burst: {do: [{emit: Bang}, {despawn: self}]}}
`)
	g.must(g.Tick(3))
	g.want([]flow.Record{g.event("Bang")}, "Bang from Burst on crate: nobody listened")
}

const shop = `
start: [Shop, Guard, Lamp]
variables: {gold: 0}
trees:
  Shop:
    do:
      - wait_for: Enter
      - {id: greet, sequence: [{log: hello}, {wait_for: Ask}]}
      - succeed: {id: sell, when: gold > 0, log: sold}
machines:
  Guard: {states: {Awake: {on: {Night: Asleep}}, Asleep: {}}}
graphs:
  Lamp:
    nodes: {dawn: {on: Dawn}, out: {log: dark}}
    wires: [dawn -> out]
`

func TestBreakpointsAndCoverageOutlastAReload(t *testing.T) {
	g := start(t, shop)
	for _, at := range [][2]string{{"Shop", "greet"}, {"Shop", "sell"}, {"Guard", "Asleep"}, {"Lamp", "out"}, {"Shop", "wait_for Enter"}} {
		g.must(g.Break(at[0], at[1], true))
	}
	g.must(g.Break("Shop", "wait_for Enter", false))
	if err := g.Break("Guard", "Aslep", true); err == nil || !strings.Contains(err.Error(), `did you mean "Asleep"`) {
		t.Errorf("a misspelt state gives %v", err)
	}
	var hits []flow.Record
	for i, event := range []string{"Level.Loaded", "Enter", "Ask", "Night", "Dawn"} {
		if i == 2 {
			g.files["game.yaml"].Data = []byte(strings.Replace(shop, "      - wait_for: Enter", "      - log: added\n      - wait_for: Enter", 1))
			g.must(g.Stage.Reload(g.files, "."))
		}
		g.emit(event)
		if hit, ok := g.Hit(); ok {
			hits = append(hits, hit)
		}
	}
	g.want(hits, "Shop begins log hello", "Shop fails log sold: the condition gold > 0 does not hold (gold = 0)",
		"Guard enters state Asleep", "Lamp reaches node out: in")
	if got := fmt.Sprint(g.Coverage()); got != "{11 [game.yaml:7:9: Shop: log added game.yaml:10:18: Shop: log sold]}" {
		t.Errorf("the coverage is %s", got)
	}
}

// The scenario runner always traces, so this is also where the cases run as they do in a game.
func TestTracingChangesNothing(t *testing.T) {
	cases := os.DirFS("../../testdata/cases")
	for _, name := range []string{"trees", "machines", "graphs", "sensing", "sequences", "triggers", "saves"} {
		play := func(traced bool) (seen []string) {
			var stage *plugin.Stage
			note := func(line string) { seen = append(seen, fmt.Sprint(stage.Tick(), line)) }
			results, err := stagetest.Scenarios(stagetest.Config{
				FS: cases, Root: name + ".yaml",
				Options: plugin.Options{Log: note, Diagnostics: func(d flow.Diagnostic) { note(d.String()) }},
				Setup: func(w *stagetest.World) {
					if stage != nil {
						note(fmt.Sprint(stage.Hash()))
					}
					if stage = w.Stage; !traced {
						stageparts.Of(stage).Engine.Tracer = nil
					}
				},
			})
			if err != nil || slices.ContainsFunc(results, func(r stagetest.Result) bool { return r.Err != nil }) {
				t.Fatalf("%s, traced %v: %v %v", name, traced, err, results)
			}
			return seen
		}
		if diff := cmp.Diff(play(false), play(true)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestABreakpointOnATriggerIsHitByEachRefusal(t *testing.T) {
	const script = `
variables: {gold: 0}
sequences:
  Show: {length: 1m}
  Other: {length: 1m}
triggers:
  - {id: Tagged, kind: gameplay_event, event: A, sequence: Show, required_tag: Ready}
  - {id: Rich, kind: gameplay_event, event: B, sequence: Show, when: gold > 0}
  - {id: High, kind: gameplay_event, event: C, sequence: Show, priority: 5}
  - {id: Low, kind: gameplay_event, event: C, sequence: Other}
  - {id: Late, kind: gameplay_event, event: D, sequence: Show}
`
	g := start(t, script)
	for _, c := range []struct{ trigger, event, why string }{
		{"Tagged", "A", "missing tag"},
		{"Rich", "B", "gold > 0"},
		{"Low", "C", "outranked by High"},
		{"Late", "D", "already queued or playing"},
	} {
		g.must(g.Break("", c.trigger, true))
		g.emit(c.event)
		if hit, ok := g.Hit(); !ok || hit.Kind != flow.RecordRefuse || !strings.Contains(hit.Detail, c.why) {
			t.Errorf("%s is hit by %q, %v; want a refusal with %q", c.trigger, hit, ok, c.why)
		}
		if !slices.ContainsFunc(g.Coverage().Unreached, func(s flow.Spot) bool { return s.What == "trigger "+c.trigger }) {
			t.Errorf("the refusal of %s counts as reaching it", c.trigger)
		}
		g.must(g.Break("", c.trigger, false))
		g.emit(c.event)
		if hit, ok := g.Hit(); ok {
			t.Errorf("%q is hit without a breakpoint", hit)
		}
	}
}
