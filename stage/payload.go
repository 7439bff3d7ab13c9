package stage

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// payload maps the exported fields of a struct to the fields of a step.
type payload struct {
	fields  []flow.Field
	indices []int
}

// payloadOf panics unless P is a struct whose exported fields scripts can fill.
func payloadOf[P any](s *Base, owner string) (p payload) {
	t := reflect.TypeFor[P]()
	if t.Kind() != reflect.Struct {
		panic(fmt.Sprintf("stagecraft: the fields of %s must be a struct, not %s", owner, t))
	}
	for i := range t.NumField() {
		field := t.Field(i)
		name, option, _ := strings.Cut(field.Tag.Get("script"), ",")
		if !field.IsExported() || name == "-" {
			continue
		}
		if option != "" && option != "required" {
			panic(fmt.Sprintf("stagecraft: %s of %s has the option %q, and the only one is required", field.Name, owner, option))
		}
		s.use(field.Type)
		if name == "" {
			name = wording.SnakeCase(field.Name)
		}
		typ := s.scriptType(field.Type)
		if typ == flow.TypeNone {
			panic(fmt.Sprintf("stagecraft: scripts cannot fill %s of %s, which is a %s; unexport it, or tag it `script:\"-\"`", field.Name, owner, field.Type))
		}
		p.fields, p.indices = append(p.fields, flow.Field{Name: name, Type: typ, Required: option != ""}), append(p.indices, i)
	}
	return p
}

// scriptType returns the type that scripts see for a Go type, or TypeNone.
func (s *Base) scriptType(t reflect.Type) flow.Type {
	switch zero := reflect.Zero(t); {
	case t == s.typed.entityType(): // first, since a handle may be a number or a string
		return flow.TypeEntity
	case s.enums[t] != nil:
		return s.enums[t].typ
	case t.Kind() == reflect.Slice:
		return s.sliceType(t)
	case t == reflect.TypeFor[time.Duration]():
		return flow.TypeDuration
	case t.ConvertibleTo(reflect.TypeFor[flow.Vec]()):
		return flow.TypeVec
	case t.Kind() == reflect.Bool:
		return flow.TypeBool
	case t.Kind() == reflect.String:
		return flow.TypeText
	case zero.CanInt() || zero.CanUint():
		return flow.TypeInt
	case zero.CanFloat():
		return flow.TypeFloat
	}
	return flow.TypeNone
}

// setters returns, for each field, what writes it in the struct at target.
func (p payload) setters(s *Base, target reflect.Value) []func(flow.Value) {
	setters := make([]func(flow.Value), len(p.indices))
	for i, index := range p.indices {
		setters[i] = s.setter(target.Elem().Field(index))
	}
	return setters
}

// setter returns what writes a value of scriptType to a Go variable. It panics on an int that does not fit.
func (s *Base) setter(field reflect.Value) func(flow.Value) {
	switch typ := s.scriptType(field.Type()); {
	case typ.IsList():
		return s.sliceSetter(field)
	case len(typ.Members()) > 0:
		return s.enums[field.Type()].setter(field)
	case typ == flow.TypeEntity:
		return s.typed.entitySetter(field)
	case typ == flow.TypeVec:
		to := asVec(field)
		return func(v flow.Value) { *to = v.Vec() }
	}
	switch to := field.Addr().Interface().(type) {
	case *time.Duration:
		return func(v flow.Value) { *to = v.Duration() }
	case *float64:
		return func(v flow.Value) { *to = v.Float() }
	}
	switch {
	case field.Kind() == reflect.Bool:
		return func(v flow.Value) { field.SetBool(v.Bool()) }
	case field.Kind() == reflect.String:
		return func(v flow.Value) { field.SetString(v.Text()) }
	case field.CanFloat():
		return func(v flow.Value) { field.SetFloat(v.Float()) }
	}
	return func(v flow.Value) {
		switch n := v.Int(); {
		case !fits(field, n):
			panic(fmt.Sprintf("%d does not fit a field of type %s", n, field.Type()))
		case field.CanInt():
			field.SetInt(n)
		default:
			field.SetUint(uint64(n))
		}
	}
}

// fits reports whether a Go variable of some int type can hold n.
func fits(field reflect.Value, n int64) bool {
	return field.CanInt() && !field.OverflowInt(n) || field.CanUint() && n >= 0 && !field.OverflowUint(uint64(n))
}

// getter returns what reads a Go variable of a scriptType.
func (s *Base) getter(field reflect.Value) func() flow.Value {
	switch typ := s.scriptType(field.Type()); {
	case typ.IsList():
		return s.sliceGetter(field)
	case len(typ.Members()) > 0:
		return s.enums[field.Type()].getter(field)
	case typ == flow.TypeEntity:
		return s.typed.entityGetter(field)
	case typ == flow.TypeVec:
		from := asVec(field)
		return func() flow.Value { return flow.Vector(*from) }
	case typ == flow.TypeDuration:
		return func() flow.Value { return flow.Seconds(time.Duration(field.Int()).Seconds()) }
	}
	switch {
	case field.Kind() == reflect.Bool:
		return func() flow.Value { return flow.Bool(field.Bool()) }
	case field.Kind() == reflect.String:
		return func() flow.Value { return flow.Text(field.String()) }
	case field.CanFloat():
		return func() flow.Value { return flow.Float(field.Float()) }
	case field.CanInt():
		return func() flow.Value { return flow.Int(field.Int()) }
	}
	return func() flow.Value { return flow.Int(int64(field.Uint())) }
}

// asVec returns the address of a variable whose type has the fields of flow.Vec.
func asVec(field reflect.Value) *flow.Vec {
	return field.Addr().Convert(reflect.TypeFor[*flow.Vec]()).Interface().(*flow.Vec)
}

func (s *Stage[E]) entityType() reflect.Type { return reflect.TypeFor[E]() }

func (s *Stage[E]) entitySetter(field reflect.Value) func(flow.Value) {
	to := field.Addr().Interface().(*E)
	return func(v flow.Value) { *to = s.handle(v.Entity()) }
}

func (s *Stage[E]) entityGetter(field reflect.Value) func() flow.Value {
	from := field.Addr().Interface().(*E)
	return func() flow.Value { return flow.Ref(s.entities.ID(*from)) }
}
