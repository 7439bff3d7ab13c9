package stage

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Enum makes the Go type T an enum of scripts, wherever it is the type of an action's field, or of a function's
// parameter or result. Call it before registering those, and before Load.
//
// Scripts know each member by what fmt.Sprint gives for it, so T is a string type, or a type with a String method.
// Without members, T must be a string type, and stands for the enum that the project declares under the name.
func Enum[T comparable](on Any, name string, members ...T) {
	s, goType := on.base(), reflect.TypeFor[T]()
	declared := &s.parts.Game.Enums
	taken := slices.ContainsFunc(*declared, func(enum flow.Enum) bool { return enum.Name == name })
	s.mustPrecedeLoad("enum", name, taken || s.enums[goType] != nil)
	switch {
	case goType.PkgPath() == "" || len(members) == 0 && goType.Kind() != reflect.String:
		panic(fmt.Sprintf("stagecraft: the enum %s needs a named type, and members unless that is a string type", name))
	case s.inUse[goType]:
		panic(fmt.Sprintf("stagecraft: the enum %s must be registered before the actions and functions that use %s", name, goType))
	}
	spec, enum := flow.Enum{Name: name}, &goEnum{values: map[string]reflect.Value{}}
	for _, member := range members {
		spec.Members = append(spec.Members, fmt.Sprint(member))
		enum.values[fmt.Sprint(member)] = reflect.ValueOf(member)
	}
	if len(members) > 0 {
		*declared = append(*declared, spec)
	}
	enum.typ = spec.Type()
	if s.enums == nil {
		s.enums = map[reflect.Type]*goEnum{}
	}
	s.enums[goType] = enum
}

// goTypes is what the stage knows of the game's own types.
type goTypes struct {
	enums map[reflect.Type]*goEnum
	inUse map[reflect.Type]bool // those that a registered action or function has, which can no longer become enums
}

// goEnum ties an enum to a Go type.
type goEnum struct {
	typ    flow.Type
	values map[string]reflect.Value // by member; empty if the project declares the members
}

// use notes that an action or a function has a field or a result of the type.
func (types *goTypes) use(t reflect.Type) {
	if types.inUse == nil {
		types.inUse = map[reflect.Type]bool{}
	}
	types.inUse[t] = true
	if t.Kind() == reflect.Slice {
		types.inUse[t.Elem()] = true
	}
}

// setter returns what writes a member to a Go variable. A text that is no member gives the zero value.
func (enum *goEnum) setter(field reflect.Value) func(flow.Value) {
	return func(v flow.Value) {
		if member, known := enum.values[v.Text()]; known {
			field.Set(member)
		} else {
			field.SetZero()
		}
	}
}

// getter returns what reads a Go variable as a member. Whoever takes the text checks that it is one.
func (enum *goEnum) getter(field reflect.Value) func() flow.Value {
	return func() flow.Value {
		for name, member := range enum.values {
			if member.Equal(field) {
				return flow.Text(name)
			}
		}
		return flow.Text(fmt.Sprint(field))
	}
}
