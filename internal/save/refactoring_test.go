package save_test

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

// trees is tree for Quest and its callees, which follow it as in "a, B, c; B: W, b". B and C run those trees.
func trees(short string) string {
	parts := strings.Split(short, "; ")
	calls := regexp.MustCompile(`\b[BC]\b`)
	script := tree(calls.ReplaceAllString(parts[0], "{run: $0}"))
	for _, part := range parts[1:] {
		name, steps, _ := strings.Cut(part, ": ")
		_, body, _ := strings.Cut(tree(calls.ReplaceAllString(steps, "{run: $0}")), "Quest:")
		script += "  " + name + ":" + body
	}
	return script
}

func TestStepsAreFollowedBetweenAScriptAndItsCallees(t *testing.T) {
	for _, c := range []struct{ name, old, patched, want string }{
		{"extracted around the wait", "a, b, W, c, d", "a, B, d; B: b, W, c", "cd"},
		{"all extracted", "a, W, b", "B; B: a, W, b", "b"},
		{"only the wait extracted", "a, W, b", "a, B, b; B: W", "b"},
		{"extracted and edited", "a, b, V, c", "B; B: x, b, a, W, y, c", "yc"},
		{"extracted and moved later", "a, b, W, c", "W, B, c; B: a, b", "c"},
		{"extracted past a step that stays", "a, x, W, b", "B, x, c; B: W, a, b", "bc"},
		{"extracted into two trees", "a, W, b, c", "B, C; B: a, W; C: b, c", "bc"},
		{"extracted twice over", "a, b, W, c, d", "B; B: a, C, d; C: b, W, c", "cd"},
		{"extracted with a call", "a, B, d; B: b, W, c", "C; C: a, B, d; B: b, W, c", "cd"},
		{"extracted with a call, as other branches", "{selector: [{when: gold > 0, sequence: [a]}, B, d]}, e; B: b, W, c", "C, e; C: {if: gold > 0, then: [a], else: [{if: gold == 0, then: [B], else: [d]}]}; B: b, W, c", "ce"},
		{"extracted with a call whose step is used again", "{selector: [{when: gold > 0, sequence: [a]}, B, d]}, e; B: b, W, c", "C, e, b; C: {if: gold > 0, then: [a], else: [{if: gold == 0, then: [B], else: [d]}]}; B: b, W, c", "ceb"},
		{"extracted from a branch", "{parallel: [[a, W, b], [c, W, d]]}, e", "{parallel: [B, [c, W, d]]}, e; B: a, W, b", "dbe"},
		{"extracted with its branches", "a, {parallel: [[b, W, c], [d, W, e]]}", "B; B: a, {parallel: [[b, W, c], [d, W, e]]}", "ce"},
		{"extracted from a loop", "{repeat: 2, do: [a, W, b]}", "{repeat: 2, do: B}; B: a, W, b", "ba|b"},
		{"extracted with its loop", "{repeat: 2, do: [a, W, b]}", "B; B: {repeat: 2, do: [a, W, b]}", "ba|b"},
		{"extracted with a test that no longer holds", "{if: gold == 0, then: [{set: {gold: 5}}, W, b]}", "B; B: {if: gold == 0, then: [{set: {gold: 5}}, W, b]}", "b"},
		{"replaced by a tree that was there", "a, W, b, c; B: a, W, b", "B, c; B: a, W, b", "bc"},

		{"inlined", "a, B, d; B: b, W, c", "a, b, W, c, d", "cd"},
		{"inlined, and kept for others", "a, B, d; B: b, W, c", "a, b, W, c, d; B: b, W, c", "cd"},
		{"inlined and moved later", "B, W, c; B: a, b", "W, a, b, c", "c"},
		{"inlined, and the wait after it removed", "B, W, c; B: a, b", "a, b, c", "!c"},
		{"inlined twice over", "B; B: a, C, d; C: b, W, c", "a, b, W, c, d", "cd"},
		{"inlined into branches", "{parallel: [B, C]}, e; B: a, W, b; C: c, W, d", "{parallel: [[a, W, b], [c, W, d]]}, e", "bde"},
		{"inlined with its loop", "B, c; B: {repeat: 2, do: [a, W, b]}", "{repeat: 2, do: [a, W, b]}, c", "ba|bc"},

		{"moved down into the callee", "a, B, c; B: W, b", "B, c; B: W, a, b", "bc"},
		{"moved up out of the callee", "B, c; B: a, W, b", "B, a, c; B: W, b", "bc"},
		{"a callee split in two", "B, d; B: a, b, W, c", "B, C, d; B: a; C: b, W, c", "cd"},
		{"another callee with the same step", "B, d; B: a, W, b; C: a, W, c", "C, d; B: a, W, b; C: a, W, c", "bd"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, got := game(t, trees(c.patched), 0), ""
			must(t, w.Stage.Restore(saved(t, game(t, trees(c.old), 1).Stage)))
			if len(w.Diagnostics) > 0 {
				got = "!"
			}
			for range 2 {
				must(t, w.SaveAndRestore(), w.Stage.Emit("Go"), w.Tick(1))
				got += strings.Join(w.TakeLog(), "") + "|"
			}
			if got = strings.TrimRight(got, "|"); got != c.want || len(w.Stage.Runs()) > 0 {
				t.Errorf("got %q, want %q, with %v left\n%v", got, c.want, w.Stage.Runs(), w.Diagnostics)
			}
		})
	}
}

func TestExtractedStepsKeepTheirTimeAndValues(t *testing.T) {
	const script = `
variables: {gold: 0}
prefabs: {Rat: {}}
start: [Quest]
machines:
  Quest:
    variables: {tries: 0}
    states:
      Only:
        run: [{spawn: {prefab: Rat, name: rat}, as: pet}, {set: {gold: gold + 100}}, {set: {tries: 3}}, {wait: 2s}, {log: "${pet} ${tries} 7"}]
`
	bothWays(t, script, 61, []string{
		"    variables: {tries: 0}\n", "",
		`{set: {gold: gold + 100}}, {set: {tries: 3}}, {wait: 2s}, {log: "${pet} ${tries} 7"}]`, `{run: {script: Pay, with: {friend: pet, fee: 7}}}]
trees:
  Pay:
    inputs: {friend: entity, fee: int}
    variables: {tries: 0}
    do: [{set: {gold: gold + 100}}, {set: {tries: 3}}, {wait: 2s}, {log: "${friend} ${tries} ${fee}"}]`,
	}, func(t *testing.T, w *stagetest.World) {
		must(t, w.Tick(59))
		logged(t, w, "")
		must(t, w.Tick(1))
		logged(t, w, "rat 3 7")
		holds(t, w, "gold == 100")
		reported(t, w)
	})
}

// payOnce plays an old project for a tick, and its patch with Go in each of four. The game's action pay logs too.
func payOnce(t *testing.T, old, patched, want string) {
	t.Helper()
	var w *stagetest.World
	var log []string
	pay := func(s *plugin.Stage) {
		plugin.Action(s, "pay", func(plugin.Call, struct{}) flow.Status {
			log = append(append(log, w.TakeLog()...), "pay")
			return flow.Done
		})
	}
	const head = "events: {Go: {}}\nentities: {npc: {scripts: [Quest]}}\n"
	tickWithGo := func() {
		npc, _ := w.Stage.Named("npc")
		must(t, w.Stage.On(npc).Emit("Go"), w.Tick(1))
	}
	w = game(t, head+old, 0, pay)
	must(t, w.Tick(1))
	tickWithGo()
	data := saved(t, w.Stage)
	w, log = game(t, head+patched, 0, pay), nil
	must(t, w.Stage.Restore(data))
	for range 4 {
		tickWithGo()
	}
	if got := strings.Join(append(log, w.TakeLog()...), " "); got != want {
		t.Errorf("got %q, want %q\n%v", got, want, w.Diagnostics)
	}
}

func TestAStepThatMovesToAnotherStateRunsOnceInThatRound(t *testing.T) {
	machine := func(b, c string) string {
		return "machines: {Quest: {states: {A: {on: {Go: B}}, B: {" + b + "}, C: {" + c + "}}}}"
	}
	t.Run("from enter to enter", func(t *testing.T) {
		payOnce(t, machine("enter: {pay: {}}, on: {Go: C}", "on: {Go: B}"), machine("on: {Go: C}", "enter: {pay: {}}, on: {Go: B}"), "pay")
	})
	t.Run("from run to a transition", func(t *testing.T) {
		payOnce(t, machine("run: [{pay: {}}, {wait: 9s}], on: {Go: C}", ""), machine("run: {wait: 9s}, on: {Go: {to: C, do: [{pay: {}}, {log: new}]}}", ""), "new")
	})
	t.Run("from a transition to enter", func(t *testing.T) {
		old := "machines: {Quest: {states: {A: {on: {Go: {to: B, do: [{pay: {}}, {wait: 20ms}]}}}, B: {enter: {log: in}}}}}"
		payOnce(t, old, edited(t, old, "{pay: {}}, ", "", "{log: in}", "[{pay: {}}, {log: in}]"), "in")
	})
	t.Run("a state split in two", func(t *testing.T) {
		payOnce(t, machine("run: [{log: a}, {pay: {}}, {wait_for: Go}, {log: b}]", ""), machine("run: {log: a}, done: C", "run: [{pay: {}}, {wait_for: Go}, {log: b}]"), "b")
	})
}

func TestAStepThatMovesDownAGraphRunsOnceInThatChain(t *testing.T) {
	graph := func(nodes, wires string) string {
		return "graphs: {Quest: {nodes: {go: {on: Go}, first: {once: {}}, " + nodes + "}, wires: [go -> first, " + wires + "]}}"
	}
	const nodes = "reward: {pay: {}}, rest: {wait: 20ms}, last: {log: last}"
	t.Run("wired later", func(t *testing.T) {
		payOnce(t, graph(nodes, "first -> reward, reward -> rest, rest -> last"), graph(nodes, "first -> rest, rest -> reward, reward -> last"), "last")
	})
	t.Run("given a node of its own", func(t *testing.T) {
		payOnce(t, graph("rest: {sequence: [{log: paid}, {wait: 20ms}]}, last: {log: last}", "first -> rest, rest -> last"),
			graph("rest: {sequence: [{wait: 20ms}]}, reward: {log: paid}, last: {log: last}", "first -> rest, rest -> reward, reward -> last"), "last")
	})
}

func TestRunAndDetourAreTheSameStep(t *testing.T) {
	const inYAML = "  Talk: {do: [{log: a}, {run: Aside}, {log: d}]}\n  Aside: {do: [{log: b}, {wait: 1s}, {log: c}]}\n"
	const inYarn = "title: Talk\n---\n<<note a>>\n<<detour Aside>>\n<<note d>>\n===\ntitle: Aside\n---\n<<note b>>\n<<wait 1>>\n<<note c>>\n===\n"
	var notes []string
	start := func(trees, yarn string) *stagetest.World {
		trees = regexp.MustCompile(`log: (\w)`).ReplaceAllString(trees, "note: {text: $1}")
		project := files("start: [Talk]\ntrees:\n  Unused: {do: []}\n" + trees)
		project["talk.yarn"] = &fstest.MapFile{Data: []byte(yarn)}
		w, err := stagetest.New(stagetest.Config{FS: project, Root: ".", Setup: func(w *stagetest.World) {
			plugin.Action(w.Stage, "note", func(_ plugin.Call, p struct{ Text string }) flow.Status {
				notes = append(notes, p.Text)
				return flow.Done
			})
		}})
		must(t, err)
		return w
	}
	versions := [][2]string{{inYAML, ""}, {edited(t, inYAML, "run:", "detour:"), ""}, {"", inYarn}}
	for _, before := range versions {
		for _, after := range versions {
			notes = nil
			old, w := start(before[0], before[1]), start(after[0], after[1])
			must(t, old.Tick(40))
			must(t, w.Stage.Restore(saved(t, old.Stage)), w.Tick(30))
			if got := strings.Join(notes, ""); got != "abcd" || len(w.Diagnostics) > 0 || w.Stage.Running("Talk") {
				t.Errorf("from %q to %q it noted %q: %v", before, after, got, w.Diagnostics)
			}
		}
	}
}
