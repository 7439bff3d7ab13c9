package compile_test

import (
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
)

func codesOf(problems flow.Diagnostics) (codes []flow.Code) {
	for _, problem := range problems {
		codes = append(codes, problem.Code)
	}
	return codes
}

// Each project would be right if one of its two declarations had another name.
func TestARepeatedNameIsTheOnlyError(t *testing.T) {
	const (
		tree    = "trees: {A: [wait: 1s]}\n"
		machine = "machines: {A: {states: {S: {}}}}\n"
		node    = "title: A\n---\nHello.\n===\n"
	)
	for name, c := range map[string]struct{ a, b, yarn string }{
		"a tree runs the machine":    {a: "trees: {A: [run: A]}\n" + machine},
		"in two files":               {a: "trees: {A: [run: A]}", b: tree},
		"in one section":             {a: "trees:\n  A: [run: A]\n  A: [wait: 1s]"},
		"by way of another":          {a: "trees: {A: [run: B], B: [run: A]}", b: tree},
		"a tree runs the node":       {a: "trees: {A: [run: A]}", yarn: node},
		"a tree plays the sequence":  {a: "trees: {A: [play: A]}\nsequences: {A: {length: 1s}}"},
		"a sequence plays the other": {a: "sequences: {A: {tracks: [sequences: [{at: 0s, play: A}]]}}", b: "sequences: {A: {length: 1s}}"},
		"the other's input":          {a: "trees: {A: [wait: 1s], B: [run: {script: A, with: {n: 1}}]}", b: "trees: {A: {inputs: {n: int}, do: [wait: 1s]}}"},
		"the other needs no input":   {a: "start: [A]\ntrees: {A: {inputs: {n: int}, do: [wait: 1s]}, B: [run: A]}\nentities: {e: {scripts: [A]}}", b: tree},
		"a submachine":               {a: tree + machine, b: "machines: {M: {states: {S: {machine: A}}}}"},
		"a subgraph":                 {a: tree + "graphs: {A: {nodes: {}}, G: {nodes: {a: {graph: A}}}}"},
		"a state":                    {a: tree + machine, b: `trees: {B: [wait_until: "in_state('A', 'S')"]}`},
		"a jump":                     {a: "trees: {A: {inputs: {n: int}, do: [wait: 1s]}, B: [jump: A]}", yarn: node},
		"a trigger":                  {a: tree + "sequences: {A: {length: 1s}}\ntriggers: [{id: t, kind: gameplay_event, event: Level.Loaded, sequence: A}]"},
		"a level":                    {a: "trees: {A: [load: A]}\nlevels: {A: {}}"},
		"prefabs":                    {a: "prefabs: {B: {prefab: A}, A: {prefab: B}}", b: "prefabs: {A: {}}"},
		"prefabs in one section":     {a: "prefabs:\n  A: {prefab: A}\n  A: {}"},
		"choosers":                   {a: `choosers: {A: [value: "${choose('A')}"]}`, b: "choosers: {A: [value: one]}"},
		"choosers in one section":    {a: "choosers:\n  A: [value: \"${choose('A')}\"]\n  A: [value: one]"},
	} {
		_, problems := load(compile.Game{Absent: true}, "a.yaml", c.a, "b.yaml", c.b, "c.yarn", c.yarn)
		if !slices.Equal(codesOf(problems), []flow.Code{flow.CodeDuplicateName}) {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func TestARepeatedNameHidesNoOtherMistake(t *testing.T) {
	problems := loadText(`
trees:
  A: [run: A, run: Missing]
  A: [wait: 1s]
  B: [run: A, run: B]
prefabs:
  A: {prefab: A}`)
	want := []flow.Code{flow.CodeUnknownName, flow.CodeDuplicateName, flow.CodeCycle, flow.CodeCycle}
	if !slices.Equal(codesOf(problems), want) {
		t.Error(problems)
	}
}
