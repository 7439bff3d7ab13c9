package check

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
)

// A visitor is shown the parts of a spec. Either function may be nil.
type visitor struct {
	step func(step flow.Step)
	expr func(text string, near *flow.Source)
}

// walk shows v every step and expression in a spec, at any depth, but none of a disabled step.
// It goes by reflection so that a new verb, node or track kind needs no line here.
func walk[T any](spec *T, v visitor) { v.visit(reflect.ValueOf(spec), nil) }

func (v *visitor) visit(value reflect.Value, near *flow.Source) {
	switch value.Kind() {
	case reflect.String:
		if v.expr != nil && value.Len() > 0 && value.Type() == reflect.TypeFor[flow.Expr]() {
			v.expr(value.String(), near)
		}
	case reflect.Slice:
		for i := range value.Len() {
			v.visit(value.Index(i), near)
		}
	case reflect.Pointer:
		if value.Type() != reflect.TypeFor[*flow.Source]() {
			v.visit(value.Elem(), near)
		}
	case reflect.Interface:
		if step, ok := value.Interface().(flow.Step); ok {
			if step.Common().Disabled {
				return
			}
			if near = step.Common().Source; v.step != nil {
				v.step(byValue(step))
			}
		}
		v.visit(value.Elem(), near)
	case reflect.Struct:
		v.visitFields(value, near)
	}
}

func (v *visitor) visitFields(value reflect.Value, near *flow.Source) {
	count := value.NumField()
	if count == 0 || value.Type() == reflect.TypeFor[flow.Value]() {
		return
	}
	if src, ok := reflect.TypeAssert[*flow.Source](value.Field(count - 1)); ok {
		near = src
	}
	for i := range count {
		if field := value.Field(i); field.Type() == reflect.TypeFor[[]flow.Expr]() {
			v.visit(field, near.At("when"))
		} else {
			v.visit(field, near)
		}
	}
}

// byValue undoes the pointer with which a game may have built a step, a node or a track.
func byValue[T any](spec T) T {
	if value := reflect.ValueOf(spec); value.Kind() == reflect.Pointer {
		return value.Elem().Interface().(T)
	}
	return spec
}
