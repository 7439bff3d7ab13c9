package stage

import (
	"image/color"
	"math"
	"reflect"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// Property lets tracks animate a value that the game keeps for its entities, as role.name. Call it before Load.
// Get returns false for an entity that has no such value, and set then does nothing. They get only entities that
// are in the world. They may call the stage, but must not add or remove entities.
//
// V is a float, an int, a bool, a vector as in Action, color.NRGBA or color.RGBA. A value that an int cannot hold
// is clamped. Saves and snapshots hold the property of each entity on the stage. It is no part of the Hash,
// since far ambient sequences may write it less often.
func Property[E comparable, V any](s *Stage[E], name string, get func(entity E) (V, bool), set func(entity E, value V)) {
	properties := &s.parts.Game.Sequencer.Properties
	s.mustPrecedeLoad("property", name, properties.Find(name) != nil || name == "position" || name == "rotation")
	scratch := new(V)
	typ, fromScratch, toScratch := s.propertyAccess(name, reflect.ValueOf(scratch).Elem())
	p := &sequence.Property{
		Property: cinematics.Property{Name: name, Type: typ},
		Get: func(id flow.EntityID) flow.Value {
			entity, ok := s.entities.Entity(id)
			if ok {
				*scratch, ok = get(entity)
			} else if saved := s.unappliedProperty(id, name); saved != nil {
				return *saved
			}
			if !ok {
				return flow.Value{}
			}
			return fromScratch()
		},
		Set: func(id flow.EntityID, value flow.Value) {
			if entity, ok := s.entities.Entity(id); ok {
				toScratch(value)
				set(entity, *scratch)
			} else if saved := s.unappliedProperty(id, name); saved != nil {
				*saved = value
			}
		},
	}
	switch set := any(set).(type) {
	case func(E, float64):
		p.Floats = inBatches(s, name, set)
	case func(E, float32):
		p.Floats = inBatches(s, name, set)
	}
	properties.Add(name, p)
}

// inBatches returns what gives the values of a batch to set, one by one.
func inBatches[E comparable, F float32 | float64](s *Stage[E], name string, set func(E, F)) sequence.Floats {
	keep := func(batch *sequence.Batch) {
		if len(s.unapplied) == 0 {
			return
		}
		for i, index := range batch.Actors[:batch.Count] {
			if saved := s.unappliedProperty(s.engine.Entities.At(int32(index)).ID, name); saved != nil {
				*saved = flow.Float(float64(F(batch.Values[i])))
			}
		}
	}
	return &stageparts.Floats[E]{World: s.entities, Keep: keep, Write: func(entities []E, values []float64) {
		var none E
		for i, entity := range entities {
			if entity != none {
				set(entity, F(values[i]))
			}
		}
	}}
}

// propertyAccess returns what scripts see a Go variable as, and what reads and writes it.
func (s *Base) propertyAccess(name string, v reflect.Value) (cinematics.PropertyType, func() flow.Value, func(flow.Value)) {
	switch c := v.Addr().Interface().(type) {
	case *color.NRGBA:
		return cinematics.PropertyColor, func() flow.Value { return sequence.PackColour(*c) },
			func(value flow.Value) { *c = sequence.UnpackColour(value) }
	case *color.RGBA:
		return cinematics.PropertyColor, func() flow.Value { return sequence.PackColour(color.NRGBAModel.Convert(*c).(color.NRGBA)) },
			func(value flow.Value) {
				r, g, b, a := sequence.UnpackColour(value).RGBA()
				*c = color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: uint8(a >> 8)}
			}
	}
	switch get, set := s.getter(v), s.setter(v); s.scriptType(v.Type()) {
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
