package plugin

import (
	"image/color"
	"math"
	"reflect"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/director"
)

// Property lets tracks animate a field of one of the game's components, as role.name. Call it before Load,
// while the world is not locked. Field returns the field's address. It may call the stage, but must not itself add or remove
// entities or components.
//
// V is a float, an int, a bool, flow.Vec, cp.Vector, color.NRGBA or color.RGBA. A value that an int cannot hold
// is clamped. Saves and snapshots hold the property of each entity on the stage. It is no part of the Hash,
// since far ambient sequences may write it less often.
func Property[C, V any](s *Stage, name string, field func(component *C) *V) {
	properties := &s.parts.Game.Sequencer.Properties
	s.mustPrecedeLoad("property", name, properties.Find(name) != nil || name == "position" || name == "rotation")
	world, scratch := s.host.World(), new(V)
	component := ecs.ComponentID[C](world)
	find := func(id flow.EntityID) *V {
		if entity, ok := s.host.Entity(id); ok {
			if c := (*C)(world.GetUnchecked(entity, component)); c != nil {
				return field(c)
			}
		}
		return nil
	}
	typ, get, set := s.propertyAccess(name, reflect.ValueOf(scratch).Elem())
	p := &director.Property{
		Property: cinematics.Property{Name: name, Type: typ},
		Get: func(id flow.EntityID) (value flow.Value) {
			if from := find(id); from != nil {
				*scratch = *from
				value = get()
			}
			return value
		},
		Set: func(id flow.EntityID, value flow.Value) {
			if to := find(id); to != nil {
				set(value)
				*to = *scratch
			}
		},
	}
	s.host.TrackLayout(component)
	switch field := any(field).(type) {
	case func(*C) *float64:
		p.Floats = &floats[C, float64]{stage: s, component: component, field: field}
	case func(*C) *float32:
		p.Floats = &floats[C, float32]{stage: s, component: component, field: field}
	}
	properties.Add(name, p)
}

// propertyAccess returns what scripts see a Go variable as, and what reads and writes it.
func (s *Stage) propertyAccess(name string, v reflect.Value) (cinematics.PropertyType, func() flow.Value, func(flow.Value)) {
	switch c := v.Addr().Interface().(type) {
	case *color.NRGBA:
		return cinematics.PropertyColor, func() flow.Value { return director.PackColour(*c) },
			func(value flow.Value) { *c = director.UnpackColour(value) }
	case *color.RGBA:
		return cinematics.PropertyColor, func() flow.Value { return director.PackColour(color.NRGBAModel.Convert(*c).(color.NRGBA)) },
			func(value flow.Value) {
				r, g, b, a := director.UnpackColour(value).RGBA()
				*c = color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: uint8(a >> 8)}
			}
	}
	switch get, set := s.getter(v), s.setter(v); scriptType(v.Type()) {
	case flow.TypeFloat:
		return cinematics.PropertyFloat, get, set
	case flow.TypeBool:
		return cinematics.PropertyBool, get, set
	case flow.TypeVec:
		return cinematics.PropertyVec, get, set
	case flow.TypeInt:
		most := int64(math.MaxInt64) >> (64 - v.Type().Bits())
		least := -most - 1
		if v.CanUint() {
			least, most = 0, max(most, 2*most+1)
		}
		return cinematics.PropertyInt, get, func(value flow.Value) { set(flow.Int(min(max(value.Int(), least), most))) }
	}
	panic("stagecraft: tracks cannot animate the property " + name + ", which is a " + v.Type().String())
}
