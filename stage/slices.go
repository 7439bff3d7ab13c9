package stage

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
)

// sliceType returns the type of list that scripts see for a Go slice, or TypeNone. Bytes are data, and no list.
func (s *Base) sliceType(t reflect.Type) flow.Type {
	if t.Elem().Kind() == reflect.Slice || t.Elem() == reflect.TypeFor[byte]() {
		return flow.TypeNone
	}
	item := s.scriptType(t.Elem())
	if item == flow.TypeNone {
		return flow.TypeNone
	}
	return flow.ListOf(item)
}

// sliceSetter returns what writes a list to a Go variable. It makes a new slice each time, so the game may keep or
// change the one that it gets.
func (s *Base) sliceSetter(field reflect.Value) func(flow.Value) {
	item := reflect.New(field.Type().Elem()).Elem()
	setItem := s.setter(item)
	return func(list flow.Value) {
		field.SetZero()
		field.Grow(list.Len())
		for value := range list.Items() {
			setItem(value)
			if value.Type() == flow.TypeEntity && item.IsZero() {
				continue // it has gone, so the game has no handle of it
			}
			field.SetLen(field.Len() + 1)
			field.Index(field.Len() - 1).Set(item)
		}
	}
}

// sliceGetter returns what reads a Go slice as a list.
func (s *Base) sliceGetter(field reflect.Value) func() flow.Value {
	item := reflect.New(field.Type().Elem()).Elem()
	getItem, itemType := s.getter(item), s.scriptType(item.Type())
	return func() flow.Value {
		items := make([]flow.Value, field.Len())
		for i := range items {
			item.Set(field.Index(i))
			items[i] = getItem()
		}
		return flow.List(itemType, items...)
	}
}
