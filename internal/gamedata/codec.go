package gamedata

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"github.com/stagecraft/stagecraft/internal/save"
)

// maxDepth is how deeply a value may be nested. A value that points to itself reaches it.
const maxDepth = 10000

var errTooDeep = errors.New("it is nested too deeply, or points to itself")

// Codec encodes and decodes the values of one type, in which LostPart has found nothing.
type Codec[T any] struct {
	fields map[reflect.Type][]field
	// plain is set if the library loses nothing of the type, and the type does not hold itself.
	plain bool
}

// NewCodec returns the codec of a type.
func NewCodec[T any]() *Codec[T] {
	c := &Codec[T]{fields: map[reflect.Type][]field{}}
	c.plain = c.study(reflect.TypeFor[T](), map[reflect.Type]bool{})
	return c
}

// study lists the fields of each struct within a type, and reports whether the type is plain.
func (c *Codec[T]) study(t reflect.Type, open map[reflect.Type]bool) (plain bool) {
	if open[t] || encodesItself(t) {
		return !open[t]
	}
	open[t] = true
	defer delete(open, t)
	switch t.Kind() {
	case reflect.Map, reflect.Pointer, reflect.Slice, reflect.Array:
		return c.study(t.Elem(), open)
	case reflect.Struct:
		c.fields[t], plain = fieldsOf(t), true
		for _, f := range c.fields[t] {
			own := t.FieldByIndex(f.index)
			plain = c.study(own.Type, open) && plain && f.ownsName && len(f.index) == 1 && !own.Anonymous
		}
		return plain
	}
	return true
}

// Encode returns a value's bytes. Equal values give equal bytes.
func (c *Codec[T]) Encode(value T) ([]byte, error) {
	if c.plain {
		return save.Marshal(&value)
	}
	return c.encode(reflect.ValueOf(&value).Elem(), 0)
}

var rawType = reflect.TypeFor[cbor.RawMessage]()

// isLeaf reports whether the library takes a type whole.
func isLeaf(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return t.Elem().Kind() == reflect.Uint8 || encodesItself(t)
	case reflect.Map, reflect.Struct:
		return encodesItself(t)
	}
	return t.Kind() != reflect.Pointer
}

// encode encodes each part of a value by itself, and then the list or the map of those.
func (c *Codec[T]) encode(v reflect.Value, depth int) (data cbor.RawMessage, err error) {
	part := func(inner reflect.Value) (data cbor.RawMessage) {
		if err == nil {
			data, err = c.encode(inner, depth+1)
		}
		return data
	}
	var parts any
	switch {
	case depth > maxDepth:
		return nil, errTooDeep
	case isLeaf(v.Type()):
		parts = v.Interface()
	case v.Kind() != reflect.Struct && v.Kind() != reflect.Array && v.IsNil():
	case v.Kind() == reflect.Pointer:
		parts = part(v.Elem())
	case v.Kind() == reflect.Map:
		entries := reflect.MakeMap(reflect.MapOf(v.Type().Key(), rawType))
		for key, value := range v.Seq2() {
			entries.SetMapIndex(key, reflect.ValueOf(part(value)))
		}
		parts = entries.Interface()
	case v.Kind() == reflect.Struct:
		named := map[string]cbor.RawMessage{}
		for _, f := range c.fields[v.Type()] {
			// The fields of an embedded pointer that is nil are left out.
			if value, nilOnTheWay := v.FieldByIndexErr(f.index); nilOnTheWay == nil {
				named[c.keyOf(v.Type(), f)] = part(value)
			}
		}
		parts = named
	default:
		items := make([]cbor.RawMessage, v.Len())
		for i := range items {
			items[i] = part(v.Index(i))
		}
		parts = items
	}
	if err != nil {
		return nil, err
	}
	return save.Marshal(parts)
}

// keyOf returns what a field is saved under. All that share a name go by their paths, so that a later version may drop
// or reorder any of them.
func (c *Codec[T]) keyOf(t reflect.Type, f field) string {
	for _, other := range c.fields[t] {
		if other.name == f.name && !other.ownsName {
			return f.path
		}
	}
	return f.name
}

// Decode undoes Encode. Fields that the data lacks stay zero, and numbers are converted if that loses nothing.
func (c *Codec[T]) Decode(data []byte) (value T, err error) {
	if c.plain && save.Unmarshal(data, &value) == nil {
		return value, nil
	}
	var fresh T
	err = c.decode(data, reflect.ValueOf(&fresh).Elem())
	return fresh, err
}

// The first byte of CBOR's null, and the major type of a string of bytes.
const (
	cborNull  = 0xf6
	cborBytes = 2
)

func (c *Codec[T]) decode(data cbor.RawMessage, into reflect.Value) error {
	switch t := into.Type(); {
	case len(data) == 1 && data[0] == cborNull:
		return nil
	case isLeaf(t) && (!isList(t) || encodesItself(t)):
		return decodeLeaf(data, into)
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		return c.decode(data, into.Elem())
	case t.Kind() == reflect.Map:
		return c.decodeMap(data, into)
	case t.Kind() == reflect.Struct && hasMarshaler(t) && len(data) > 0 && data[0]>>5 == cborBytes:
		return decodeLeaf(data, into) // the first release saved only what the struct embeds
	case t.Kind() == reflect.Struct:
		return c.decodeStruct(data, into)
	}
	if isLeaf(into.Type()) && decodeLeaf(data, into) == nil {
		return nil // bytes, as they were saved
	}
	items, err := listItems(data)
	if err != nil {
		return err
	}
	if into.Kind() == reflect.Slice {
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	}
	for i := range min(len(items), into.Len()) {
		if err := c.decode(items[i], into.Index(i)); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

func isList(t reflect.Type) bool { return t.Kind() == reflect.Slice || t.Kind() == reflect.Array }

// listItems splits a list, or a string of bytes, which is how a list of uint8 is saved.
func listItems(data cbor.RawMessage) (items []cbor.RawMessage, err error) {
	if len(data) == 0 || data[0]>>5 != cborBytes {
		err = save.Unmarshal(data, &items)
		return items, err
	}
	var bytes []byte
	err = save.Unmarshal(data, &bytes)
	for i := 0; i < len(bytes) && err == nil; i++ {
		var item []byte
		item, err = save.Marshal(bytes[i])
		items = append(items, item)
	}
	return items, err
}

func (c *Codec[T]) decodeMap(data cbor.RawMessage, into reflect.Value) error {
	entries := reflect.New(reflect.MapOf(into.Type().Key(), rawType))
	if err := save.Unmarshal(data, entries.Interface()); err != nil {
		return err
	}
	into.Set(reflect.MakeMap(into.Type()))
	for key, raw := range entries.Elem().Seq2() {
		value := reflect.New(into.Type().Elem()).Elem()
		if err := c.decode(raw.Bytes(), value); err != nil {
			return fmt.Errorf("%v: %w", key, err)
		}
		into.SetMapIndex(key, value)
	}
	return nil
}

func (c *Codec[T]) decodeStruct(data cbor.RawMessage, into reflect.Value) error {
	var entries map[any]cbor.RawMessage // a tag can make a key a number
	if err := save.Unmarshal(data, &entries); err != nil {
		return err
	}
	named := make(map[string]cbor.RawMessage, len(entries))
	for key, raw := range entries {
		named[fmt.Sprint(key)] = raw
	}
	for _, f := range c.fields[into.Type()] {
		raw, found := named[f.path]
		if !found && f.ownsName {
			raw, found = named[f.name]
		}
		if !found {
			continue
		}
		if err := c.decode(raw, reach(into, f.index)); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
	}
	return nil
}

// reach is FieldByIndex that fills in the embedded pointers on the way.
func reach(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v
}

func decodeLeaf(data cbor.RawMessage, into reflect.Value) error {
	err := save.Unmarshal(data, into.Addr().Interface())
	var number float64
	if err == nil || !into.CanInt() && !into.CanUint() || save.Unmarshal(data, &number) != nil {
		return err
	}
	isWhole := number == math.Trunc(number) && math.Abs(number) < 1<<63
	switch {
	case isWhole && into.CanInt() && !into.OverflowInt(int64(number)):
		into.SetInt(int64(number))
	case isWhole && into.CanUint() && number >= 0 && !into.OverflowUint(uint64(number)):
		into.SetUint(uint64(number))
	default:
		return fmt.Errorf("%v does not fit a %s", number, into.Type())
	}
	return nil
}
