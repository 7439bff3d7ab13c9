package index

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// A shape is what the walk needs to know of a spec's Go type.
type shape struct {
	source   []int   // the field that holds its *flow.Source, if it has one
	holders  [][]int // the fields that can hold other specs
	fields   map[string]field
	hasWhole bool // one field is the verb's whole value, so the others stand beside the verb
}

// A field tells how a script writes one field of a spec. Package script describes the options.
type field struct {
	index   []int
	key     string
	options []string
}

var shapes sync.Map // of reflect.Type to *shape

func shapeOf(typ reflect.Type) *shape {
	if known, ok := shapes.Load(typ); ok {
		return known.(*shape)
	}
	s := &shape{fields: map[string]field{}}
	for _, member := range reflect.VisibleFields(typ) {
		tag := strings.Split(member.Tag.Get("script"), ",")
		switch {
		case !member.IsExported() || member.Anonymous:
			continue
		case member.Type == reflect.TypeFor[*flow.Source]():
			s.source = member.Index
		case holdsSpecs(member.Type):
			s.holders = append(s.holders, member.Index)
		}
		s.fields[member.Name] = field{member.Index, cmp.Or(tag[0], wording.SnakeCase(member.Name)), tag[1:]}
		s.hasWhole = s.hasWhole || slices.Contains(tag[1:], "whole")
	}
	shapes.Store(typ, s)
	return s
}

// holdsSpecs reports whether a field of a type can lead to a spec, which is a struct with a Source or an interface.
func holdsSpecs(typ reflect.Type) bool {
	switch typ.Kind() {
	case reflect.Interface:
		return typ.NumMethod() > 0
	case reflect.Pointer, reflect.Slice:
		return holdsSpecs(typ.Elem())
	case reflect.Struct:
		for _, member := range reflect.VisibleFields(typ) {
			if member.Type == reflect.TypeFor[*flow.Source]() || member.Type == reflect.TypeFor[flow.Steps]() {
				return true
			}
		}
	}
	return false
}

// sourceOf returns where a field is written, within the source of its spec. The verb is "" for a spec that has none.
func (s *shape) sourceOf(f field, src *flow.Source, verb string) *flow.Source {
	switch {
	case verb == "" || s.hasWhole && !slices.Contains(f.options, "whole") || slices.Contains(f.options, "beside"):
		return src.At(f.key)
	case slices.Contains(f.options, "whole"):
		return src.At(verb)
	}
	return src.At(verb).At(f.key)
}
