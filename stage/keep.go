package stage

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/gamedata"
)

// keeper is one piece of the game's own data.
type keeper struct {
	name    string
	version int
	pack    func() ([]byte, error)
	unpack  func(data []byte, version int) (deliver func(), err error)
}

// keptData is all of the game's own data, by name.
type keptData struct {
	values   map[string][]byte
	versions map[string]int // those that are not 1
}

// Migration turns an earlier version of some kept data into a T. Migrate makes one.
type Migration[T any] struct {
	version int
	convert func(data []byte) (T, error)
}

// Migrate is for Keep, when its type has changed by more than fields that were added or dropped. Old is the type as it
// was in a version, and convert gives today's value. Versions count from 1, and today's is the one after the highest
// that has a Migration.
func Migrate[Old, T any](version int, convert func(Old) T) Migration[T] {
	if version < 1 {
		panic("stagecraft: the versions of kept data count from 1")
	}
	codec := gamedata.NewCodec[Old]()
	return Migration[T]{version, func(data []byte) (value T, err error) {
		old, err := codec.Decode(data)
		if err != nil {
			return value, err
		}
		return convert(old), nil
	}}
}

// Keep puts the game's own data into every save and snapshot, under a name. Get is called for each. Set is called
// by each restore and rewind, when the stage's entities are back and before calls are resumed; if the save has
// nothing under the name, it gets the zero T.
//
// T is made of numbers, strings, slices, maps, pointers, structs and encoding.BinaryMarshalers. Fields are matched by
// name, so a later version may add or drop some, and give a number another type that it fits. For other changes, give
// a Migration. Keep panics if T has a part that would be lost: an unexported field that is not tagged `cbor:"-"`, or one
// of the game's entities, for which there is Subject.Serial.
func Keep[T any](on Any, name string, get func() T, set func(T), migrations ...Migration[T]) {
	s := on.base()
	if slices.ContainsFunc(s.keepers, func(k keeper) bool { return k.name == name }) {
		panic("stagecraft: Keep has already been given the name " + name)
	}
	if part := gamedata.LostPart(reflect.TypeFor[T](), s.typed.entityType()); part != "" {
		panic("stagecraft: a save of " + name + " would lose " + part)
	}
	codec, current := gamedata.NewCodec[T](), 1
	for _, migration := range migrations {
		current = max(current, migration.version+1)
	}
	unpack := func(data []byte, version int) (deliver func(), err error) {
		decode := codec.Decode
		if at := slices.IndexFunc(migrations, func(m Migration[T]) bool { return m.version == version }); at >= 0 {
			decode = migrations[at].convert
		} else if data != nil && version != current {
			return nil, fmt.Errorf("it has version %d, for which Keep was given no Migration", version)
		}
		var value T
		if data != nil {
			value, err = decode(data)
		}
		return func() { set(value) }, err
	}
	s.keepers = append(s.keepers, keeper{name, current, func() ([]byte, error) { return codec.Encode(get()) }, unpack})
}

func (s *Base) pack() (kept keptData, err error) {
	if s.keepers == nil {
		return kept, nil
	}
	kept = keptData{map[string][]byte{}, map[string]int{}}
	for _, k := range s.keepers {
		kept.values[k.name], err = k.pack()
		if err != nil {
			return kept, fmt.Errorf("stagecraft: cannot save the game's %s: %w", k.name, err)
		}
		if k.version != 1 {
			kept.versions[k.name] = k.version
		}
	}
	return kept, nil
}

// unpack decodes all the game's data before any of it is delivered.
func (s *Base) unpack(kept keptData) (deliver func(), err error) {
	if s.keepers == nil {
		return func() {}, nil
	}
	all := make([]func(), len(s.keepers))
	for i, k := range s.keepers {
		version := cmp.Or(kept.versions[k.name], 1)
		if version > k.version {
			return nil, fmt.Errorf("%w: the game's %s has version %d, and this one knows up to %d", ErrNewer, k.name, version, k.version)
		}
		all[i], err = k.unpack(kept.values[k.name], version)
		if err != nil {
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
