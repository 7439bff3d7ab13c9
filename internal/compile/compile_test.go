package compile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
)

func TestNamesAreLinkedAcrossFilesInAnyOrder(t *testing.T) {
	linked, problems := load(compile.Game{},
		"a.yaml", "start: [Main, cave]\nentities: {rat: {prefab: Big, tags: Boss, variables: {hp: 2.5}}}\ntrees: {Main: [{run: Other}]}",
		"b.yaml", "prefabs: {Big: {prefab: Rat, variables: {hp: 9}}, Rat: {tags: Enemy, scripts: Other, variables: {hp: 1, age: 3}}}",
		"c.yaml", "levels: {cave: {}}\ntrees: {Other: [{log: a}]}")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	program := linked.Program
	main, other := program.Levels.List[0], program.Scripts.Find("Other")
	if main.Scripts[0].Calls[0].To != other || main.Levels[0].Name != "cave" {
		t.Errorf("the main level starts %v and %v", main.Scripts, main.Levels)
	}
	rat, values := main.Entities[0], map[string]flow.Value{}
	for _, preset := range rat.Vars {
		values[preset.Variable.Name] = preset.Value
	}
	if !slices.Equal(rat.Spec.Tags, []string{"Enemy", "Boss"}) || !slices.Equal(rat.Scripts, []*core.Script{other}) ||
		values["hp"] != flow.Float(2.5) || values["age"] != flow.Int(3) {
		t.Errorf("the rat has %v, %v and %v", rat.Spec.Tags, rat.Scripts, values)
	}
}

func TestWhatIsOnlyDeclaredNeedsAnAbsentGame(t *testing.T) {
	const text = "actions: {shake: {}}\ntrees: {A: [{shake: {}}]}\nscenarios: {s: [{tick: 1}]}"
	if _, problems := load(compile.Game{}, "a.yaml", text); len(problems) != 1 || !strings.Contains(problems[0].Message, "has not registered") {
		t.Error(problems)
	}
	linked, problems := load(compile.Game{Absent: true}, "a.yaml", text)
	if len(problems) > 0 || linked.Scenario("s") == nil || len(linked.Authored()) != 1 {
		t.Error(problems, linked.Authored())
	}
}

func TestTheGamesSettingsOverrideTheProjects(t *testing.T) {
	linked, _ := load(compile.Game{Settings: flow.Settings{TickRate: 50}}, "a.yaml", "settings: {tick_rate: 30, max_event_depth: 7}")
	if got := linked.Program.Settings; got.TickRate != 50 || got.MaxEventDepth != 7 || got.MaxEventCount != core.DefaultSettings().MaxEventCount {
		t.Errorf("%+v", got)
	}
}

func TestWhatCannotBeLinked(t *testing.T) {
	for text, code := range map[string]flow.Code{
		"trees: {A: [{log: a}]}\nmachines: {A: {states: {S: {}}}}":                     flow.CodeDuplicateName,
		"trees: {A: [{log: a}]}\nlevels: {A: {}}":                                      flow.CodeDuplicateName,
		"trees: {A: [{log: a, id: x}, {log: b, id: x}]}":                               flow.CodeDuplicateName,
		"actions: {wait: {}}":                                                          flow.CodeDuplicateName,
		"trees: {A: [{run: B}], B: [{run: A}]}":                                        flow.CodeCycle,
		"prefabs: {A: {prefab: B}, B: {prefab: A}}":                                    flow.CodeCycle,
		"start: A\ntrees: {A: {inputs: {n: int}, do: {log: a}}}":                       flow.CodeMissingInput,
		"entities: {a: {variables: {hp: 1}}, b: {variables: {hp: full}}}":              flow.CodeTypeMismatch,
		"variables: {self: 1}":                                                         flow.CodeBadName,
		"variables: {2nd: 1}\ntrees: {A: [{set: {2nd: 2}}]}":                           flow.CodeBadName,
		"variables: {friend: {type: entity, value: nobody}}":                           flow.CodeUnknownName,
		"machines: {A: {states: {S: {enter: {wait: 1s}}}}}":                            flow.CodeCannotWait,
		"variables: {lever: off}\ntrees: {A: [{set: {lever: true}}]}":                  flow.CodeTypeMismatch,
		"settings: {max_event_depth: 2000000000}\ntrees: {A: [{log: fine}]}\nstart: A": flow.CodeBadValue,
	} {
		if found := loadText(text); len(found) != 1 || found[0].Code != code {
			t.Errorf("%s\nwant one %s, got:\n%v", text, code, found)
		}
	}
}
