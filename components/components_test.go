package components_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
)

func onlyNumbers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if !onlyNumbers(t.Field(i).Type) {
				return false
			}
		}
		return true
	case reflect.Array:
		return onlyNumbers(t.Elem())
	default:
		return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Float64 && t.Kind() != reflect.Uintptr
	}
}

func TestEveryTypeHoldsOnlyNumbers(t *testing.T) {
	if onlyNumbers(reflect.TypeFor[struct{ A [1]flow.Value }]()) {
		t.Fatal("the check misses a nested string")
	}
	plain := map[string]bool{}
	for _, typ := range []reflect.Type{
		reflect.TypeFor[components.Transform](), reflect.TypeFor[components.Actor](),
		reflect.TypeFor[components.Volume](), reflect.TypeFor[components.Interactable](),
		reflect.TypeFor[components.Runner](), reflect.TypeFor[components.Body](),
		reflect.TypeFor[components.TreeRunner](), reflect.TypeFor[components.Running](),
		reflect.TypeFor[components.Succeeded](), reflect.TypeFor[components.Failed](),
		reflect.TypeFor[components.Shape](), reflect.TypeFor[components.Outline](), reflect.TypeFor[components.Text](),
	} {
		plain[typ.Name()] = onlyNumbers(typ)
	}
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && !plain[spec.Name.Name] {
				t.Errorf("%s holds more than numbers, or this test does not list it", spec.Name.Name)
			}
		}
	}
}

func Example() {
	world := ecs.NewWorld()
	volumes := generic.NewMap2[components.Transform, components.Volume](&world)
	trap := volumes.NewWith(
		&components.Transform{Position: flow.Vec{X: 100}},
		&components.Volume{Shape: components.Circle(20)},
	)

	_, volume := volumes.Get(trap)
	volume.Shape.Radius *= 2
	fmt.Println(volume.Shape.Radius)
	// Output: 40
}
