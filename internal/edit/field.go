package edit

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// SetField sets one field of the step, node, track or declaration at a path, given the Go type of its spec and the
// field's key. It knows where the field stands, and writes a short form out if it must: to set who in `say: Hello`
// gives `say: {text: Hello, who: Odo}`.
func (d *Document) SetField(at Path, spec reflect.Type, key string, v Value) error {
	at, spelling, err := fieldHolder(at, spec, key)
	if err != nil {
		return err
	}
	p, err := d.now.find(at)
	isShort := err == nil && resolved(p.node).Kind != source.Mapping && !isEmpty(p.node) && len(spelling.Short) > 0
	switch {
	case spelling.Whole, isShort && slices.Equal(spelling.Short, []string{key}):
		return d.Set(at, v)
	case isShort:
		return d.Lengthen(at, spelling.Short, Entry(key, v))
	}
	return d.Set(at.Key(key), v)
}

// DeleteField takes away a field that SetField could set. It does nothing if the field is not given.
func (d *Document) DeleteField(at Path, spec reflect.Type, key string) error {
	at, spelling, err := fieldHolder(at, spec, key)
	if err != nil {
		return err
	}
	p, err := d.now.find(at)
	if err != nil {
		return err
	}
	n := resolved(p.node)
	others := slices.DeleteFunc(slices.Clone(spelling.Short), func(short string) bool { return short == key })
	switch {
	case spelling.Whole:
		return d.Set(at, Map())
	case n.Kind != source.Mapping && len(others) < len(spelling.Short):
		return d.Lengthen(at, others)
	case indexOfKey(n, key) < 0 && inherited(n, key) == nil:
		return nil
	}
	return d.Delete(at.Key(key))
}

// fieldHolder returns the path of the value that holds a field of the spec at a path, and how the field is spelled there.
func fieldHolder(at Path, spec reflect.Type, key string) (Path, script.Member, error) {
	for _, member := range script.MembersOf(spec) {
		switch {
		case member.Name != key:
		case member.Within == "":
			return at, member, nil
		default:
			return at.Key(member.Within), member, nil
		}
	}
	return at, script.Member{}, fmt.Errorf("%s has no field %q", spec.Name(), key)
}

// Lengthen turns a short form into a mapping. That has the old value under each of some keys, and then more entries,
// which take the place of any with their key.
func (d *Document) Lengthen(at Path, keys []string, entries ...Value) error {
	p, err := d.now.find(at)
	if err != nil {
		return err
	}
	return d.change(p.parent, d.now.enclose(p, func(old Value) Value {
		var kept []Value
		for _, key := range keys {
			if !slices.ContainsFunc(entries, func(entry Value) bool { return entry.key == key }) {
				kept = append(kept, Entry(key, old))
			}
		}
		return Map(append(kept, entries...)...)
	}))
}
