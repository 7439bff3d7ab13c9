package verbs_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

func everyEntry() []*verbs.Entry { return slices.Concat(verbs.Steps(), verbs.Nodes(), verbs.Tracks()) }

func TestEntriesAreComplete(t *testing.T) {
	for _, table := range [][]*verbs.Entry{verbs.Steps(), verbs.Nodes(), verbs.Tracks()} {
		taken := map[string]bool{}
		for _, entry := range table {
			if entry.Name == "" || taken[entry.Name] || !strings.HasSuffix(entry.Doc, ".") {
				t.Errorf("%q needs a name of its own, and a sentence of documentation", entry.Name)
			}
			taken[entry.Name] = true
			if verbs.For(reflect.New(entry.Spec).Interface()) != entry {
				t.Errorf("%s shares its spec with another entry", entry.Name)
			}
		}
	}
}

func TestReferencesNameFieldsOfTheSpec(t *testing.T) {
	for _, entry := range everyEntry() {
		for _, ref := range entry.Refers {
			spec, field := entry.Spec, ref.Field
			if list, inner, nested := strings.Cut(field, "."); nested {
				items, _ := spec.FieldByName(list)
				spec, field = items.Type.Elem(), inner
			}
			for _, name := range []string{field, ref.Owner, ref.At, ref.AtTagged} {
				if _, found := spec.FieldByName(name); name != "" && !found {
					t.Errorf("%s refers to %s, which %s lacks", entry.Name, name, spec)
				}
			}
			if ref.Kind == 0 || ref.Access == 0 {
				t.Errorf("%s must say what %s names, and what is done with it", entry.Name, ref.Field)
			}
		}
	}
}

// A spec that embeds flow.Meta is a step, and without an entry no script could write it.
func TestEverySpecOfAStepHasAnEntry(t *testing.T) {
	known := map[string]bool{}
	for _, entry := range verbs.Steps() {
		known[entry.Spec.Name()] = true
	}
	paths, _ := filepath.Glob("../../flow/*.go")
	steps := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			spec, isType := node.(*ast.TypeSpec)
			if !isType || !embedsMeta(spec) {
				continue
			}
			steps++
			if !known[spec.Name.Name] {
				t.Errorf("flow.%s has no entry in the table of verbs", spec.Name.Name)
			}
		}
	}
	if steps == 0 {
		t.Error("found no steps in package flow")
	}
}

func embedsMeta(spec *ast.TypeSpec) bool {
	record, isStruct := spec.Type.(*ast.StructType)
	return isStruct && slices.ContainsFunc(record.Fields.List, func(field *ast.Field) bool {
		name, isName := field.Type.(*ast.Ident)
		return isName && name.Name == "Meta" && len(field.Names) == 0
	})
}

func TestChildrenAreFoundInAnyField(t *testing.T) {
	a, b := flow.Log{Text: "a"}, flow.Log{Text: "b"}
	for _, step := range []flow.Step{
		flow.If{Then: flow.Steps{a}, Else: flow.Steps{b}},
		&flow.Race{Steps: flow.Steps{a, b}},
		flow.Ask{Options: []flow.Option{{Do: flow.Steps{a}}, {}, {Do: flow.Steps{b}}}},
	} {
		if got := verbs.Children(step); !reflect.DeepEqual(got, flow.Steps{a, b}) {
			t.Errorf("the children of %T are %v", step, got)
		}
	}
}
