package script_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/stagecraft/stagecraft/internal/script"
)

// validator returns a check of YAML against the schema, by a validator that is not ours.
func validator(t *testing.T, project *script.Project) func(src string) error {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", asJSON(t, script.SchemaOf(project))); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(src string) error {
		var document any
		if err := yaml.Load([]byte(src), &document); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(asJSON(t, document))
	}
}

func asJSON(t *testing.T, value any) any {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	if value, err = jsonschema.UnmarshalJSON(bytes.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestCasesReadCleanlyAndMatchTheSchema(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/cases/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	general := validator(t, nil)
	for _, path := range append(paths, "testdata/everything.yaml") {
		src, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		project := mustRead(t, string(src))
		if err := general(string(src)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		if len(project.Actions) == 0 {
			continue
		}
		if err := validator(t, project)(string(src)); err != nil {
			t.Errorf("%s, with its actions: %v", path, err)
		}
	}
}

func TestSchemaRefusesWhatTheReaderRefuses(t *testing.T) {
	validate := validator(t, nil)
	for _, src := range []string{
		"tress: {}",
		"settings: {tick_rate: 0}",
		"variables: {a: {type: [int]}}",
		"entities: {a: {at: [1, 2, 3]}}",
		"trees: {A: {do: {wiat: 1s}}}",
		"trees: {A: {do: {log: a, wait: 1s}}}",
		"trees: {A: {do: {while: true}}}",
		"trees: {A: {do: {if: a}}}",
		"trees: {A: {do: {tick: 1}}}",
		"trees: {A: {do: [[{repeat: 1, do: {emit: {to: a}}}]]}}",
		"machines: {A: {states: {B: {on: {Hit: {do: {log: a}}}}}}}",
		"graphs: {A: {nodes: {a: {gate: ajar}}}}",
		"graphs: {A: {wires: [a]}}",
		"sequences: {A: {tracks: [{camera: [{at: 0, zom: 1}]}]}}",
		"triggers: [{id: a, kind: enter}]",
	} {
		if _, problems := read(src); len(problems) == 0 {
			t.Errorf("the reader accepts %s", src)
		}
		if validate(src) == nil {
			t.Errorf("the schema accepts %s", src)
		}
	}
}

func TestSchemaKnowsTheGamesActions(t *testing.T) {
	validate := validator(t, mustRead(t, "actions: {shake: {fields: {strength: float}}}\ntracks: {rumble: {strength: float}}"))
	if validate("sequences: {A: {tracks: [{rumble: [{at: 0s, strenght: 2}]}]}}") == nil {
		t.Error("a track's mistyped field is valid")
	}
	for step, valid := range map[string]bool{
		"{shake: {strength: 2}, when: a}": true,
		"{shake: {strenght: 2}}":          false,
		"{shak: {strength: 2}}":           false,
	} {
		if err := validate("trees: {A: {do: " + step + "}}"); (err == nil) != valid {
			t.Errorf("%s: got %v", step, err)
		}
	}
}

func TestSchemaValidatesDeepNestingOnce(t *testing.T) {
	const depth = 60
	src := "trees: {A: {do: " + strings.Repeat("{timeout: 1s, do: ", depth) + "{log: a}" + strings.Repeat("}", depth+2)
	if err := validator(t, nil)(src); err != nil {
		t.Error(err)
	}
}
