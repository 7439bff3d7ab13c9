package script

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
)

// boundsForm reads a level's bounds: the word map, or two opposite corners.
type boundsForm struct{}

func (boundsForm) read(r *reader, n *node, into reflect.Value) {
	switch {
	case n.isScalar() && n.text == "map":
		into.Set(reflect.ValueOf(flow.Bounds{Map: true}))
	case n.List && len(n.parts) == 2 && n.parts[0].List && n.parts[1].List:
		a, b := vecForm{}.vec(r, &n.parts[0]), vecForm{}.vec(r, &n.parts[1])
		into.Set(reflect.ValueOf(flow.Bounds{
			Min: flow.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y)},
			Max: flow.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y)},
		}))
	default:
		r.mismatch(n, "map, or two corners such as [[0, 0], [640, 480]]")
	}
}

func (boundsForm) schema(s *schemer) *Schema {
	corners := &Schema{Items: vecForm{}.schema(s), MinItems: 2, MaxItems: 2}
	return byType("array", corners, &Schema{Enum: []any{"map"}})
}

// rememberForm reads what a level remembers: true, false, or what to remember as well. It fills a flow.Level.
type rememberForm struct{}

// rememberWords returns the form of one item of the list.
func rememberWords() enumForm { return enumForm{"position", "tags", "spawned"} }

func (rememberForm) read(r *reader, n *node, into reflect.Value) {
	level := into.Addr().Interface().(*flow.Level)
	if on, isSwitch := parseSwitch(n.text); isSwitch {
		level.Forget = !on
		return
	}
	var chosen []uint8
	listForm{item: rememberWords()}.read(r, n, reflect.ValueOf(&chosen).Elem())
	options := []*bool{&level.Remember.Position, &level.Remember.Tags, &level.Remember.Spawned}
	for _, word := range chosen {
		*options[word] = true
	}
}

func (rememberForm) schema(s *schemer) *Schema {
	return anyOf(boolForm{}.schema(s), listForm{item: rememberWords()}.schema(s))
}
