package verbs

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// computedArgs compiles the `with` or the `data` of a step whose script or event is picked at run time, from among
// the candidates. Each value is read by the type that typeOf gives for its name in the one that was picked.
func computedArgs[T any](
	b *tree.Builder, given []flow.Assign, src *flow.Source, candidates []T, typeOf func(T, string) flow.Type,
) func(*engine, T) []flow.Arg {
	values := make([]func(*engine, flow.Type) flow.Value, len(given))
	for i, assign := range given {
		var types []flow.Type
		for _, candidate := range candidates {
			if typ := typeOf(candidate, assign.Name); typ != flow.TypeNone && !slices.Contains(types, typ) {
				types = append(types, typ)
			}
		}
		values[i] = b.FieldByType(assign, types, expr.Entry(src, i, assign.Name))
	}
	return func(e *engine, picked T) (args []flow.Arg) {
		for i, value := range values {
			name := given[i].Name
			args = append(args, flow.Arg{Name: name, Value: value(e, typeOf(picked, name))})
		}
		return args
	}
}

// inputType returns the type of a script's input, or TypeNone if it has none of that name.
func inputType(script *core.Script, name string) flow.Type {
	if input := script.Input(name); input != nil {
		return input.Type
	}
	return flow.TypeNone
}

// fieldType returns the type of an event's field, or TypeNone if it has none of that name.
func fieldType(event *core.EventType, name string) flow.Type {
	if at := event.Field(name); at >= 0 {
		return event.Fields[at].Type
	}
	return flow.TypeNone
}
