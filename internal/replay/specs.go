package replay

import (
	"fmt"
	"math"
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/save"
	"github.com/stagecraft/stagecraft/internal/script"
)

// specTree is specs as CBOR's own values, which no encoder makes of interfaces by itself. A struct is a map of its
// fields that are not zero, and a step, a node or a track is a map of one entry, under the name of its type.
type specTree = any

type fields = map[any]any

func encodeSpec[T any](spec T) specTree { return encode(reflect.ValueOf(spec)) }

func encode(v reflect.Value) specTree {
	switch v.Kind() {
	case reflect.Pointer:
		return encode(v.Elem())
	case reflect.Interface:
		if spec := reflect.Indirect(v.Elem()); spec.IsValid() {
			return fields{spec.Type().String(): encode(spec)}
		}
		return nil
	case reflect.Slice, reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = encode(v.Index(i))
		}
		return list
	case reflect.Struct:
		return encodeStruct(v)
	case reflect.Invalid:
		return nil
	}
	if typ, ok := v.Interface().(flow.Type); ok && typ != typ.Plain() {
		return typ.String() // an enum's number differs between processes
	}
	return v.Interface()
}

func encodeStruct(v reflect.Value) fields {
	if value, ok := v.Interface().(flow.Value); ok {
		v = reflect.ValueOf(save.ValueOf(value))
	}
	own := fields{}
	for i := range v.NumField() {
		field, value := v.Type().Field(i), v.Field(i)
		switch field.Type {
		case reflect.TypeFor[[]flow.Source](), reflect.TypeFor[*flow.Object](), reflect.TypeFor[[]flow.Object]():
			// No script reads them, and they are most of a project's size.
		default:
			if field.IsExported() && (!value.IsZero() || value.CanFloat() && math.Signbit(value.Float())) {
				own[field.Name] = encode(value)
			}
		}
	}
	return own
}

type decoder struct{ types map[string]reflect.Type }

func decodeSpec[T any](tree specTree, into *T) error {
	d := decoder{map[string]reflect.Type{}}
	for _, t := range script.Variants() {
		d.types[t.String()] = t
	}
	return d.decode(tree, reflect.ValueOf(into).Elem())
}

func (d decoder) decode(tree specTree, into reflect.Value) error {
	own, isMap := tree.(fields)
	list, isList := tree.([]any)
	switch kind, leaf := into.Kind(), reflect.ValueOf(tree); {
	case tree == nil:
	case into.Type() == reflect.TypeFor[flow.Type]() && leaf.Kind() == reflect.String:
		into.Set(reflect.ValueOf(flow.ParseType(leaf.String())))
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return d.decode(tree, into.Elem())
	case kind == reflect.Interface && isMap:
		return d.variant(own, into)
	case kind == reflect.Struct && isMap:
		return d.record(own, into)
	case isList && (kind == reflect.Slice || kind == reflect.Array && len(list) == into.Len()):
		if kind == reflect.Slice {
			into.Set(reflect.MakeSlice(into.Type(), len(list), len(list)))
		}
		for i, item := range list {
			if err := d.decode(item, into.Index(i)); err != nil {
				return err
			}
		}
	case kind != reflect.Interface && leaf.CanConvert(into.Type()):
		into.Set(leaf.Convert(into.Type()))
	default:
		return fmt.Errorf("%w: it has a %T for a %s", save.ErrDamaged, tree, into.Type())
	}
	return nil
}

func (d decoder) variant(own fields, into reflect.Value) error {
	for name, tree := range own {
		t := d.types[fmt.Sprint(name)]
		if t == nil || !t.Implements(into.Type()) {
			return fmt.Errorf("%w: this one knows no %v", save.ErrNewer, name)
		}
		spec := reflect.New(t).Elem()
		if err := d.decode(tree, spec); err != nil {
			return err
		}
		into.Set(spec)
	}
	return nil
}

func (d decoder) record(own fields, into reflect.Value) error {
	if value, ok := into.Addr().Interface().(*flow.Value); ok {
		var saved save.Value
		err := d.record(own, reflect.ValueOf(&saved).Elem())
		*value = save.IDs(nil).Value(saved)
		return err
	}
	for i := range into.NumField() {
		if field := into.Type().Field(i); field.IsExported() {
			if err := d.decode(own[field.Name], into.Field(i)); err != nil {
				return err
			}
		}
	}
	return nil
}
