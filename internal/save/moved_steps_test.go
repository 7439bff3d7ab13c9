package save_test

import (
	"regexp"
	"strings"
	"testing"
)

// afterPatch plays a project with Go in each of some ticks, and then its patch with Go in each of six, saving and restoring
// in between. It returns what the patch logs. A word such as $pay stands for a step that logs it, and W for a wait for Go.
func afterPatch(t *testing.T, ticks int, old, patched string) string {
	t.Helper()
	spell := func(script string) string {
		script = regexp.MustCompile(`\$(\w+)`).ReplaceAllString(script, "{log: $1}")
		return "variables: {open: false}\nevents: {Go: {}}\nstart: [Quest]\n" + regexp.MustCompile(`\bW\b`).ReplaceAllString(script, "{wait_for: Go}")
	}
	w := game(t, spell(old), 1)
	for range ticks {
		must(t, w.Stage.Emit("Go"), w.Tick(1))
	}
	data := saved(t, w.Stage)
	w = game(t, spell(patched), 0)
	must(t, w.Stage.Restore(data))
	for range 6 {
		must(t, w.SaveAndRestore(), w.Stage.Emit("Go"), w.Tick(1))
	}
	return strings.Join(w.TakeLog(), " ")
}

func TestAStepThatMovesOutOfAStateThatWasLeftIsSkippedInThatRound(t *testing.T) {
	for name, c := range map[string]struct {
		ticks        int
		old, patched string
		want         string
	}{
		"to a later state": {1, "A: {enter: $pay, on: {Go: B}}, B: {on: {Go: C}}, C: {}", "A: {on: {Go: B}}, B: {on: {Go: C}}, C: {enter: [$pay, $new]}", "new"},
		"to the active state's run": {
			1, "A: {exit: $pay, on: {Go: B}}, B: {run: [W, $end]}", "A: {on: {Go: B}}, B: {run: [W, $pay, $end]}", "end",
		},
		"of a state that is removed": {2, "A: {run: $pay, on: {Go: B}}, B: {on: {Go: C}}, C: {on: {Go: D}}, D: {}", "C: {on: {Go: D}}, D: {enter: [$new, $pay]}", "new"},
		"with its whole state":       {1, "A: {enter: $pay, on: {Go: B}}, B: {on: {Go: C}}, C: {enter: $end}", "B: {on: {Go: A}}, A: {enter: $pay, on: {Go: C}}, C: {enter: $end}", "end"},
		"later in a cycle": {
			1, "A: {enter: $pay, on: {Go: B}}, B: {on: {Go: C}}, C: {enter: $c, on: {Go: A}}",
			"A: {on: {Go: B}}, B: {on: {Go: C}}, C: {enter: [$c, $pay], on: {Go: A}}", "c c pay",
		},
		"but not earlier in a cycle": {
			2, "A: {on: {Go: B}}, B: {enter: $pay, on: {Go: C}}, C: {on: {Go: A}}", "A: {enter: $pay, on: {Go: B}}, B: {on: {Go: C}}, C: {on: {Go: A}}", "pay pay",
		},
		"nor out of a state that is still to come": {
			0, "A: {on: {Go: B}}, B: {enter: $pay, on: {Go: C}}, C: {on: {Go: A}}", "A: {on: {Go: B}}, B: {on: {Go: C}}, C: {enter: $pay, on: {Go: A}}", "pay pay",
		},
		"nor by a new way back": {1, "A: {enter: $pay, on: {Go: B}}, B: {}", "S: {on: {Go: B, Level.Loaded: A}}, A: {enter: $pay, on: {Go: B}}, B: {on: {Go: A}}", "pay pay pay"},
	} {
		t.Run(name, func(t *testing.T) {
			machine := func(states string) string { return "machines: {Quest: {states: {" + states + "}}}" }
			if got := afterPatch(t, c.ticks, machine(c.old), machine(c.patched)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAStepThatMovesToAScriptThatItsOwnStartsIsSkippedThere(t *testing.T) {
	const quest = "trees: {Quest: {do: [$pay, W, $end]}}"
	for name, c := range map[string]struct{ old, patched, want string }{
		"launched":         {quest, "trees: {Quest: {do: [W, {launch: B}, $end]}, B: {do: [W, $pay, $b]}}", "end b"},
		"through another":  {quest, "trees: {Quest: {do: [W, {launch: B}]}, B: {do: [W, {launch: C}]}, C: {do: [$pay, $end]}}", "end"},
		"played":           {quest, "trees: {Quest: {do: [W, {play: B}]}}\nsequences: {B: {tracks: [{events: [{at: 0s, do: [$pay, $end]}]}]}}", "end"},
		"a machine's step": {quest, "trees: {Quest: {do: [W, {run: B}]}}\nmachines: {B: {states: {A: {on: {Go: Z}}, Z: {enter: [$pay, $end]}}}}", "end"},
		"a submachine": {
			"machines: {Quest: {states: {A: {enter: $pay, on: {Go: Z}}, Z: {}}}}",
			"machines: {Quest: {states: {A: {on: {Go: Z}}, Z: {machine: B}}}, B: {states: {Only: {enter: [$pay, $end]}}}}", "end",
		},
		"across jumps": {
			"trees: {Quest: {do: [$pay, W, {jump: B}]}, B: {do: [W, {jump: C}]}, C: {do: [W, {jump: D}]}, D: {do: [$end]}}",
			"trees: {Quest: {do: [W, {jump: B}]}, B: {do: [W, {jump: C}]}, C: {do: [W, {jump: D}]}, D: {do: [$pay, $end]}}", "end",
		},
		"across jumps, in the first round only": {
			"trees: {Quest: {do: [$pay, W, {jump: B}]}, B: {do: [W, {jump: C}]}, C: {do: [$c, W, {jump: B}]}}",
			"trees: {Quest: {do: [W, {jump: B}]}, B: {do: [W, {jump: C}]}, C: {do: [$pay, $c, W, {jump: B}]}}", "c pay c pay c",
		},
		"out of a node that was jumped to": {
			"trees: {Quest: {do: [{jump: B}]}, B: {do: [$pay, W, {jump: C}]}, C: {do: [W, {jump: D}]}, D: {do: [$end]}}",
			"trees: {Quest: {do: [{jump: B}]}, B: {do: [W, {jump: C}]}, C: {do: [W, {jump: D}]}, D: {do: [$pay, $end]}}", "end",
		},
		"by a detour that jumps": {
			"trees: {Quest: {do: [$pay, W, {detour: B}]}, B: {do: [W, {jump: C}]}, C: {do: [$end]}}",
			"trees: {Quest: {do: [W, {detour: B}]}, B: {do: [W, {jump: C}]}, C: {do: [$pay, $end]}}", "end",
		},
		"by a jump, a detour and a jump": {
			"trees: {Quest: {do: [$pay, W, {jump: B}]}, B: {do: [W, {detour: C}]}, C: {do: [W, {jump: D}]}, D: {do: [$end]}}",
			"trees: {Quest: {do: [W, {jump: B}]}, B: {do: [W, {detour: C}]}, C: {do: [W, {jump: D}]}, D: {do: [$pay, $end]}}", "end",
		},
		"by a jump and a detour that is made twice": {
			"trees: {Quest: {do: [$pay, W, {jump: B}]}, B: {do: [W, {detour: C}, {detour: C}]}, C: {do: [$c]}}",
			"trees: {Quest: {do: [W, {jump: B}]}, B: {do: [W, {detour: C}, {detour: C}]}, C: {do: [$pay, $c]}}", "c pay c",
		},
		"by a jump and a launch": {
			"trees: {Quest: {do: [$pay, W, {jump: B}]}, B: {do: [W, {jump: C}]}, C: {do: [{launch: D}, W, {jump: C}]}, D: {do: [$d]}}",
			"trees: {Quest: {do: [W, {jump: B}]}, B: {do: [W, {jump: C}]}, C: {do: [{launch: D}, W, {jump: C}]}, D: {do: [$pay, $d]}}",
			"d pay d pay d pay d pay d",
		},
		"already launched": {
			"trees: {Quest: {do: [$pay, {launch: B}, W]}, B: {do: [W, $b]}}", "trees: {Quest: {do: [{launch: B}, W]}, B: {do: [W, $pay, $b]}}", "b",
		},
		"out of a callee's callee": {
			"trees: {Quest: {do: [{run: B}, W]}, B: {do: [{run: C}]}, C: {do: [$pay, $c]}}",
			"trees: {Quest: {do: [{run: B}, W, $pay, $end]}, B: {do: [{run: C}]}, C: {do: [$c]}}", "end",
		},
		"a call that was under way": {
			"machines: {Quest: {states: {A: {run: {run: B}, done: Z}, Z: {}}}}\ntrees: {B: {do: [$pay, W, $end]}}",
			"machines: {Quest: {states: {A: {run: $a, done: Z}, Z: {run: {run: B}}}}}\ntrees: {B: {do: [$pay, W, $end]}}", "a end",
		},
		"in this round only": {
			"trees: {Quest: {do: {repeat: 2, do: [$pay, W]}}}", "trees: {Quest: {do: {repeat: 2, do: [W, {launch: B}]}}, B: {do: [$b, $pay]}}", "b b pay",
		},
		"even if this round does not start it": {
			"trees: {Quest: {do: {repeat: 2, do: [$pay, W]}}}",
			"trees: {Quest: {do: {repeat: 2, do: [W, {if: open, then: {launch: B}}, {set: {open: true}}]}}, B: {do: [$pay]}}", "pay",
		},
		"but not one that is still to come": {"trees: {Quest: {do: [W, $pay]}}", "trees: {Quest: {do: [W, {launch: B}]}, B: {do: [$pay]}}", "pay"},
		"nor the twin of one that is deleted": {
			"trees: {Quest: {do: [$pay, W, {launch: B}]}, B: {do: [$pay]}}", "trees: {Quest: {do: [W, {launch: B}]}, B: {do: [$pay]}}", "pay",
		},
		"nor a copy": {quest, "trees: {Quest: {do: [$pay, W, {launch: B}]}, B: {do: [$pay]}}", "pay"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := afterPatch(t, 0, c.old, c.patched); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
