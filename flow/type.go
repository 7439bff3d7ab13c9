package flow

import (
	"strconv"
	"strings"
)

// Type is the type of a variable, a field or an expression: one of the constants below, an [Enum]'s type, or a list
// of any of those. Types compare with ==. Store one by its String, and read it back with [ParseType].
type Type uint32

// The built-in types. The zero Type is that of a Value that is not set.
const (
	TypeNone Type = iota
	TypeBool
	TypeInt
	TypeFloat
	TypeText
	TypeVec
	TypeEntity
	TypeDuration
)

// The lowest three bits of a Type are a built-in type, and the next makes it a list of that. An enum is a text with
// the enum's number in the bits above.
const (
	listBit   Type = 1 << 3
	plainBits Type = 1<<enumShift - 1
	enumShift      = 4
)

const listPrefix = "list of "

var builtinNames = [...]string{"nothing", "bool", "int", "float", "text", "vec", "entity", "duration"}

// ListOf returns the type of lists whose items have the given type. It panics if that is a list itself.
func ListOf(item Type) Type {
	if item.IsList() {
		panic("flow: a list cannot hold lists")
	}
	return item | listBit
}

// IsList reports whether t is a list type.
func (t Type) IsList() bool { return t&listBit != 0 }

// Item returns the type of a list's items. For any other type it returns t.
func (t Type) Item() Type { return t &^ listBit }

// Plain returns the type that a Value of this type reports: text for an enum, a list of text for a list of an enum,
// and otherwise t.
func (t Type) Plain() Type { return t & plainBits }

// Zero returns false, 0, the empty text, no entity, an enum's first member or the empty list.
func (t Type) Zero() Value {
	switch {
	case t == TypeVec:
		return Vector(Vec{})
	case t.IsEnum() && len(t.enum().members) > 0:
		return Text(t.enum().members[0])
	}
	return Value{y: uint64(t.Plain())}
}

// String returns the name that scripts use for the type, such as "int", "Item" or "list of vec".
func (t Type) String() string {
	switch {
	case t.IsList():
		return listPrefix + t.Item().String()
	case t.IsEnum():
		return t.enum().name
	case t > TypeDuration:
		return "type " + strconv.Itoa(int(t))
	}
	return builtinNames[t]
}

// ParseType returns the type that a script means by a name. A name that is not built in stands for the enum that the
// project declares under it, and loading reports an error if there is none.
func ParseType(name string) Type {
	name, isList := strings.CutPrefix(strings.Join(strings.Fields(name), " "), listPrefix)
	item := itemNamed(name)
	if isList {
		return ListOf(item)
	}
	return item
}

func itemNamed(name string) Type {
	for t := TypeBool; t <= TypeDuration; t++ {
		if builtinNames[t] == name {
			return t
		}
	}
	return Enum{Name: name}.Type()
}
