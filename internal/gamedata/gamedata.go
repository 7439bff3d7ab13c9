// Package gamedata encodes the values that a game keeps in its saves, and decodes them into types that may have changed.
//
// A value is CBOR, as package save writes it. The CBOR library does all that it can do without loss. This package adds
// the two things that it lacks: the fields of embedded structs that share a name, and numbers whose type has changed.
package gamedata

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"
)

// Binary is a value that encodes itself.
type Binary interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

type ownCBOR interface {
	cbor.Marshaler
	cbor.Unmarshaler
}

func hasMarshaler(t reflect.Type) bool {
	pointer := reflect.PointerTo(t)
	return pointer.Implements(reflect.TypeFor[Binary]()) || pointer.Implements(reflect.TypeFor[ownCBOR]())
}

// encodesItself reports whether a type's own methods cover all of it. A struct that only has them from something that
// it embeds, such as a time.Time, would lose its other fields that way.
func encodesItself(t reflect.Type) bool {
	if !hasMarshaler(t) || t.Kind() != reflect.Struct {
		return hasMarshaler(t)
	}
	inherits, allExported := false, true
	for i := range t.NumField() {
		f := t.Field(i)
		inherits = inherits || f.Anonymous && hasMarshaler(pointee(f.Type))
		allExported = allExported && (f.IsExported() || isLeftOut(f))
	}
	return !inherits || !allExported || t.NumField() == 1
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func tagOf(f reflect.StructField) string {
	if tag := f.Tag.Get("cbor"); tag != "" {
		return tag
	}
	return f.Tag.Get("json")
}

func isLeftOut(f reflect.StructField) bool { return tagOf(f) == "-" }

// LostPart names a part of a type that would not come back as it went, or returns "". Entity is the type of the
// game's entities.
func LostPart(t, entity reflect.Type) string { return lostPart(t, entity, map[reflect.Type]bool{}) }

func lostPart(t, entity reflect.Type, seen map[reflect.Type]bool) string {
	// This comes first, since the handles of some worlds can marshal themselves.
	if t == entity {
		return "its " + t.String() + ", which means nothing in another process; keep Subject.Serial instead"
	}
	if seen[t] || encodesItself(t) {
		return ""
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Map:
		return lostPart(t.Key(), entity, seen) + lostPart(t.Elem(), entity, seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return lostPart(t.Elem(), entity, seen)
	case reflect.Interface, reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.Uintptr, reflect.UnsafePointer:
		return "what its " + t.String() + " holds"
	case reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			if isLeftOut(f) {
				continue
			}
			if !f.IsExported() && (!f.Anonymous || f.Type.Kind() != reflect.Struct || hasMarshaler(f.Type)) {
				return fmt.Sprintf("the unexported field %s of %s; export it, or tag it `cbor:\"-\"`", f.Name, t)
			}
			if part := lostPart(f.Type, entity, seen); part != "" {
				return part
			}
		}
	}
	return ""
}

// field is a field of a struct, or of a struct that it embeds.
type field struct {
	index []int
	name  string // from its tag, or else its own
	path  string // such as "Health.Max.", which no other field has
	// ownsName is set for the shallowest and first of the fields that have a name. It gets what a save has under that.
	ownsName bool
}

// fieldsOf lists the fields of a struct that are saved, shallowest first.
func fieldsOf(t reflect.Type) []field {
	fields := appendFields(nil, t, nil, "", []reflect.Type{t})
	slices.SortStableFunc(fields, func(a, b field) int { return len(a.index) - len(b.index) })
	taken := map[string]bool{}
	for i := range fields {
		f := &fields[i]
		f.ownsName, taken[f.name] = !taken[f.name], true
	}
	return fields
}

func appendFields(fields []field, t reflect.Type, index []int, prefix string, within []reflect.Type) []field {
	for i := range t.NumField() {
		f := t.Field(i)
		name, _, _ := strings.Cut(tagOf(f), ",")
		at, inner := append(slices.Clone(index), i), pointee(f.Type)
		switch {
		case isLeftOut(f):
		case f.Anonymous && name == "" && inner.Kind() == reflect.Struct && !encodesItself(inner) && !slices.Contains(within, inner):
			fields = appendFields(fields, inner, at, prefix+f.Name+".", append(within, inner))
		case name == "":
			fields = append(fields, field{index: at, name: f.Name, path: prefix + f.Name + "."})
		default:
			fields = append(fields, field{index: at, name: name, path: prefix + f.Name + "."})
		}
	}
	return fields
}
