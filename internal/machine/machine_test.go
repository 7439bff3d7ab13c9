package machine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

func TestScenarios(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	for _, path := range append(paths, "../../testdata/cases/machines.yaml") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			stagetest.Run(t, stagetest.Config{FS: os.DirFS(filepath.Dir(path)), Root: filepath.Base(path)})
		})
	}
}

func project(script string) stagetest.Config {
	return stagetest.Config{FS: fstest.MapFS{"m.yaml": {Data: []byte(script)}}, Root: "m.yaml"}
}

func load(t *testing.T, config stagetest.Config) *stagetest.World {
	t.Helper()
	w, err := stagetest.New(config)
	check(t, err)
	return w
}

func check(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func TestBouncingEndsInTheEventLimit(t *testing.T) {
	for name, states := range map[string]string{
		"by done":   "{Tick: {done: Tock}, Tock: {run: {succeed: {}}, done: Tick}}",
		"by events": "{Tick: {enter: {emit: Go}, on: {Go: Tock}}, Tock: {enter: {emit: Go}, on: {Go: Tick}}}",
		"by a part": "{Tick: {machine: Over, done: Tock}, Tock: {machine: Over, done: Tick}}",
	} {
		t.Run(name, func(t *testing.T) {
			w := load(t, project("start: [Clock]\nmachines: {Over: {start: end}, Clock: {states: "+states+"}}"))
			check(t, w.Tick(3))
			if len(w.Diagnostics) != 1 || w.Diagnostics[0].Code != flow.CodeEventLimit ||
				!strings.Contains(w.Diagnostics[0].Message, "state Tick") || !strings.Contains(w.Diagnostics[0].Message, "state Tock") {
				t.Errorf("the diagnostics are %v", w.Diagnostics)
			}
			if info, _ := w.Stage.Machine("Clock"); info.State == "" {
				t.Error("the machine is in no state")
			}
		})
	}
}

func TestMistakesAreFoundAtLoad(t *testing.T) {
	for _, c := range []struct {
		state string
		code  flow.Code
		at    string // the text at the diagnostic's position
	}{
		{"{on: {Go: Nowhere}}", flow.CodeUnknownName, "Nowhere"},
		{"{on: {Go: {to: [{when: true, to: Nowhere}, A]}}}", flow.CodeUnknownName, "Nowhere"},
		{"{after: {time: 1s, to: Nowhere}}", flow.CodeUnknownName, "Nowhere"},
		{"{after: {time: 1 > 0, to: A}}", flow.CodeTypeMismatch, "1 > 0"},
		{"{on: {Go: {when: event.n > 0, to: A}}}", flow.CodeUnknownName, "n > 0"},
		{"{on: {Go: {do: {log: x}}}}", flow.CodeMissingKey, ""},
		{"{enter: {log: '${event.other}'}}", flow.CodeUnknownName, ""},
		{"{enter: {wait: 1s}}", flow.CodeCannotWait, ""},
		{"{exit: {wait: 1s}}", flow.CodeCannotWait, ""},
		{"{internal: {Go: {wait: 1s}}}", flow.CodeCannotWait, ""},
		{"{defer: [Go, Colision.Begin]}", flow.CodeUnknownName, "Colision"},
		{"{machine: Nothing}", flow.CodeUnknownName, "Nothing"},
		{"{machine: T}", flow.CodeTypeMismatch, "T}"},
		{"{machine: M, history: true}", flow.CodeCycle, "M,"},
		{"{run: {run: M}}", flow.CodeCycle, ""},
		{"{machine: Needy}", flow.CodeMissingInput, "A:"},
		{"{history: true}", flow.CodeMissingKey, "A:"},
		{"{when: {if: 1 + 1, to: A}}", flow.CodeTypeMismatch, "1 + 1"},
		{"{when: {if: true, to: Nowhere}}", flow.CodeUnknownName, "Nowhere"},
		{"{when: {to: A}}", flow.CodeMissingKey, ""},
		{"{}}, on: {Go: Nowhere", flow.CodeUnknownName, "Nowhere"},
		{"{journal: Go}", flow.CodeMissingKey, "journal"},
		{"{}}, quest: '${1}', on: {Go: A", flow.CodeBadValue, ""},
		{`{when: {if: "quest('M') == 'done'", to: A}}`, flow.CodeTypeMismatch, "quest"},
		{`{when: {if: "quest('M') == 'over'", to: A}}}, quest: Q, on: {Go: A`, flow.CodeUnknownName, ""},
		{"{run: {weight: 2, log: x}}", flow.CodeUnknownKey, "weight"},
		{"{run: {random: [{weight: -1, log: x}]}}", flow.CodeBadValue, "-1"},
		{"{run: {wait_for: {event: Go, at: self, tagged: T}}}", flow.CodeBadValue, "tagged"},
		{"{}, end: {}", flow.CodeBadName, "end"},
	} {
		line := "  M: {states: {A: " + c.state + "}}"
		_, err := stagetest.New(project("machines:\n" + line + "\n  Needy: {inputs: {n: int}, start: end}\ntrees: {T: []}"))
		found, _ := err.(flow.Diagnostics) //nolint:errorlint // loading returns them unwrapped
		if len(found) != 1 || found[0].Code != c.code || found[0].Pos.Line != 2 || !strings.HasPrefix(line[found[0].Pos.Column-1:], c.at) {
			t.Errorf("%s: want %s at %q, got %v", c.state, c.code, c.at, err)
		}
	}
}

func TestHistoryThatDoublesAtEachLevelIsRefused(t *testing.T) {
	script := "machines:\n  M40: {states: {A: {}}}\n"
	for i := range 40 {
		script += fmt.Sprintf("  M%d: {states: {A: {machine: M%d, history: true}, B: {machine: M%[2]d, history: true}}}\n", i, i+1)
	}
	_, err := stagetest.New(project(script))
	found, _ := err.(flow.Diagnostics) //nolint:errorlint // loading returns them unwrapped
	if !slices.ContainsFunc(found, func(d flow.Diagnostic) bool { return d.Code == flow.CodeTooLarge }) {
		t.Errorf("got %v", err)
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	config := project(`
variables: {n: 0}
events: {Hit: {damage: int}, Talk: {}, Step: {}}
entities: {ann: {scripts: [Guard]}, bob: {scripts: [Guard]}}
machines:
  Guard:
    states:
      Patrol:
        machine: Walk
        history: true
        run: {wait: 1h}
        internal: {Talk: {set: {n: n + 1}}}
        on: {Hit: [{when: event.damage > 9, to: end}, {do: {wait: 1ms}, to: Stunned}]}
      Stunned: {defer: [Talk, Step], enter: {set: {n: n + event.damage}}, after: {time: 1ms, to: Patrol}}
  Walk:
    states: {Left: {on: {Step: Right}}, Right: {on: {Step: Left}}}
`)
	config.Options.Quiet = true
	w := load(t, config)
	round := func() {
		check(t, w.Stage.Emit("Hit", flow.Arg{Name: "damage", Value: flow.Int(2)}))
		check(t, w.Stage.Emit("Talk"))
		check(t, w.Stage.Emit("Step"))
		for range 3 {
			check(t, w.Stage.Update())
		}
	}
	if allocations := testing.AllocsPerRun(100, round); allocations != 0 {
		t.Errorf("a round allocates %v times", allocations)
	}
	if n := w.Stage.Get("n").Int(); n != 101*2*3 {
		t.Errorf("n is %d", n)
	}
}

func TestEventIsKnownAfterALongChainOfStates(t *testing.T) {
	script := "events: {Last: {n: int}}\nstart: [M]\nmachines:\n  M:\n    states:\n"
	for i := range 100 {
		script += fmt.Sprintf("      S%d: {on: {E%[1]d: S%d}, after: {time: 1ms, to: S%[2]d}}\n", i, i+1)
	}
	w := load(t, project(script+"      S100: {enter: {log: '${event.n}'}}\n      S101: {on: {Last: S0}}\n    start: S101"))
	check(t, w.Stage.Emit("Last", flow.Arg{Name: "n", Value: flow.Int(7)}))
	if check(t, w.Tick(101)); !slices.Equal(w.Log, []string{"7"}) {
		t.Errorf("the log is %q, with %v", w.Log, w.Diagnostics)
	}
}

func TestTracerLearnsWhyAnEventWasNotActedOn(t *testing.T) {
	w := load(t, project(`
variables: {gold: 3}
events: {Pay: {}, Talk: {}, Go: {}}
start: [M]
machines: {M: {states: {A: {on: {Pay: {when: gold > 5, to: A}, Go: B}, defer: [Talk]}, B: {}}}}
`))
	var notes notebook
	stageparts.Of(w.Stage).Engine.Tracer = &notes
	for _, event := range []string{"Pay", "Talk", "Go"} {
		check(t, w.Stage.Emit(event))
	}
	check(t, w.Tick(1))
	want := notebook{
		"enter at state A: ", "discard at state A: the condition gold > 5 does not hold (gold = 3)", "defer at state A: ", "hear at on Go: ",
		"transition at on Go: ", "enter at state B: ", "discard at state B: the state does not name it",
	}
	if !slices.Equal(notes, want) {
		t.Errorf("the notes are %q", notes)
	}
}

type notebook []string

func (n *notebook) Note(note core.Note) uint32 {
	kinds := map[core.NoteKind]string{
		core.NoteDiscard: "discard", core.NoteDefer: "defer", core.NoteHear: "hear", core.NoteTransition: "transition", core.NoteState: "enter",
	}
	if kind := kinds[note.Kind]; kind != "" {
		*n = append(*n, kind+" at "+note.Place.Label()+": "+note.Detail)
	}
	return 0
}

func TestEventCanExpireBeforeItArrives(t *testing.T) {
	w := load(t, project("events: {Ping: {}}\nstart: [M]\nmachines: {M: {states: {A: {internal: {Ping: {log: pong}}}}}}"))
	check(t, w.Stage.SetTimeScale(100))
	for _, expire := range []flow.Expr{"1s", "2s"} {
		check(t, w.Stage.Send(plugin.Event{Name: "Ping", Policy: flow.Policy{Expire: expire}}))
	}
	check(t, w.Tick(1))
	if len(w.Log) != 1 || len(w.Diagnostics) != 1 || w.Diagnostics[0].Code != flow.CodeEventExpired {
		t.Errorf("the log is %q, with %v", w.Log, w.Diagnostics)
	}
}
