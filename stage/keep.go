package stage

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/save"
)

// keeper is one piece of the game's own data.
type keeper struct {
	name   string
	pack   func() ([]byte, error)
	unpack func(data []byte) (deliver func(), err error)
}

// Keep puts the game's own data into every save and snapshot, under a name. Get is called for each. Set is called
// by each restore and rewind, when the stage's entities are back and before calls are resumed; if the save has
// nothing under the name, it gets the zero T.
//
// T is made of numbers, strings, slices, maps, pointers, structs and encoding.BinaryMarshalers. Fields are matched by
// name, so a later version may add or drop some. Keep panics if T has a part that would be lost: an unexported field
// that is not tagged `cbor:"-"`, or one of the game's entities, for which there is Subject.Serial.
func Keep[T any](on Any, name string, get func() T, set func(T)) {
	s := on.base()
	if slices.ContainsFunc(s.keepers, func(k keeper) bool { return k.name == name }) {
		panic("stagecraft: Keep has already been given the name " + name)
	}
	if part := s.unkeepable(reflect.TypeFor[T](), map[reflect.Type]bool{}); part != "" {
		panic("stagecraft: a save of " + name + " would lose " + part)
	}
	s.keepers = append(s.keepers, keeper{
		name: name,
		pack: func() ([]byte, error) { value := get(); return save.Marshal(&value) },
		unpack: func(data []byte) (deliver func(), err error) {
			var value T
			if data != nil {
				err = save.Unmarshal(data, &value)
			}
			return func() { set(value) }, err
		},
	})
}

// unkeepable names a part of a type that would not come back as it went, or returns "".
func (s *Base) unkeepable(t reflect.Type, seen map[reflect.Type]bool) string {
	// This comes first, since the handles of some worlds can marshal themselves.
	if t == s.typed.entityType() {
		return "its " + t.String() + ", which means nothing in another process; keep Subject.Serial instead"
	}
	if seen[t] || reflect.PointerTo(t).Implements(reflect.TypeFor[binaryValue]()) {
		return ""
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Map:
		return s.unkeepable(t.Key(), seen) + s.unkeepable(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return s.unkeepable(t.Elem(), seen)
	case reflect.Interface, reflect.Func, reflect.Chan:
		return "what its " + t.String() + " holds"
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			if field.Tag.Get("cbor") == "-" || field.Tag.Get("json") == "-" {
				continue
			}
			if !field.IsExported() && (!field.Anonymous || field.Type.Kind() != reflect.Struct) {
				return fmt.Sprintf("the unexported field %s of %s; export it, or tag it `cbor:\"-\"`", field.Name, t)
			}
			if part := s.unkeepable(field.Type, seen); part != "" {
				return part
			}
		}
	}
	return ""
}

type binaryValue interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func (s *Base) pack() (kept map[string][]byte, err error) {
	if s.keepers != nil {
		kept = make(map[string][]byte, len(s.keepers))
	}
	for _, k := range s.keepers {
		if kept[k.name], err = k.pack(); err != nil {
			return nil, fmt.Errorf("stagecraft: cannot save the game's %s: %w", k.name, err)
		}
	}
	return kept, nil
}

// unpack decodes all the game's data before any of it is delivered.
func (s *Base) unpack(kept map[string][]byte) (deliver func(), err error) {
	if s.keepers == nil {
		return func() {}, nil
	}
	all := make([]func(), len(s.keepers))
	for i, k := range s.keepers {
		if all[i], err = k.unpack(kept[k.name]); err != nil {
			return nil, fmt.Errorf("stagecraft: the game's %s in the save does not fit its type: %w", k.name, err)
		}
	}
	return func() {
		for _, one := range all {
			s.engine.CallGame(nil, one)
		}
	}, nil
}

// Serial returns a number for an entity that holds in every save of this game, or 0 if it is not on the stage.
func (s Subject) Serial() uint64 { return core.Serial(s.id) }

// BySerial returns the entities that are in the world, by their Serial.
func (s *Stage[E]) BySerial() map[uint64]E {
	all := make(map[uint64]E, s.engine.Entities.Len())
	for record := range s.engine.Entities.All() {
		if entity, there := s.entities.Entity(record.ID); there {
			all[core.Serial(record.ID)] = entity
		}
	}
	return all
}
