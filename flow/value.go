package flow

import (
	"math"
	"strconv"
	"time"
)

// Vec is a point or a direction in the world's units.
type Vec struct{ X, Y float64 }

// EntityID is the stage's own handle of an entity. Zero is no entity, and later entities have greater ids.
// An id lasts until the next restore from a file; a stage converts it to and from an ecs.Entity.
type EntityID uint64

// Value is one value of any Type. The zero Value is "not set". A Value never changes, and Values compare with ==,
// lists by their items. A member of an enum is a text.
type Value struct {
	text string // a text, or the items of a list
	x    uint64 // a bool, a number, an entity, the X of a vec, or the length of a list
	// y is the Type or, for a vec, the bits of its Y XOR vecMask. Sharing the word keeps a Value at four, the most
	// that the compiler holds in registers.
	y uint64
}

// vecMask is a NaN that no arithmetic gives. XOR with it turns only neighbouring NaNs into numbers as small as a Type,
// so any y above lastType belongs to a vec.
const (
	vecMask  = 0x7ff5_5555_5555_5550
	lastType = uint64(plainBits)
)

// Bool makes a bool Value.
func Bool(b bool) Value {
	v := Value{y: uint64(TypeBool)}
	if b {
		v.x = 1
	}
	return v
}

// Int makes an int Value.
func Int(n int64) Value { return Value{y: uint64(TypeInt), x: uint64(n)} }

// Float makes a float Value.
func Float(f float64) Value { return Value{y: uint64(TypeFloat), x: math.Float64bits(f)} }

// Text makes a text Value.
func Text(s string) Value { return Value{y: uint64(TypeText), text: s} }

// Vector makes a vec Value.
func Vector(v Vec) Value {
	return Value{x: math.Float64bits(v.X), y: max(math.Float64bits(v.Y)^vecMask, lastType+1)}
}

// Ref makes an entity Value.
func Ref(id EntityID) Value { return Value{y: uint64(TypeEntity), x: uint64(id)} }

// Seconds makes a duration Value.
func Seconds(s float64) Value { return Value{y: uint64(TypeDuration), x: math.Float64bits(s)} }

// Type returns the value's type, or TypeNone if it is not set.
func (v Value) Type() Type {
	if v.y > lastType {
		return TypeVec
	}
	return Type(v.y)
}

// IsSet reports whether v is anything but the zero Value.
func (v Value) IsSet() bool { return v.y != 0 }

// Bool returns the value of a bool.
func (v Value) Bool() bool { return v.x != 0 }

// Int returns the value of an int.
func (v Value) Int() int64 { return int64(v.x) }

// Float returns the value of an int or a float, or the seconds of a duration.
func (v Value) Float() float64 {
	if v.y == uint64(TypeInt) {
		return float64(int64(v.x))
	}
	return math.Float64frombits(v.x)
}

// Text returns the value of a text.
func (v Value) Text() string {
	if v.y != uint64(TypeText) {
		return ""
	}
	return v.text
}

// Vec returns the value of a vec.
func (v Value) Vec() Vec {
	if v.y <= lastType {
		return Vec{X: math.Float64frombits(v.x)}
	}
	return Vec{math.Float64frombits(v.x), math.Float64frombits(v.y ^ vecMask)}
}

// Entity returns the value of an entity.
func (v Value) Entity() EntityID { return EntityID(v.x) }

// Duration returns the value of a duration.
func (v Value) Duration() time.Duration { return time.Duration(math.Round(v.Float() * 1e9)) }

// String formats the value as ${...} does, except that it cannot know an entity's name.
func (v Value) String() string {
	if v.Type().IsList() {
		return v.formatList(Value.String)
	}
	switch v.Type() {
	case TypeBool:
		return strconv.FormatBool(v.Bool())
	case TypeInt:
		return strconv.FormatInt(v.Int(), 10)
	case TypeFloat, TypeDuration:
		return formatFloat(v.Float())
	case TypeText:
		return v.text
	case TypeVec:
		return "[" + formatFloat(v.Vec().X) + ", " + formatFloat(v.Vec().Y) + "]"
	case TypeEntity:
		return "entity"
	default:
		return "unset"
	}
}

// Brief is String with at most three decimals, or for a small number three digits.
func (v Value) Brief() string {
	if v.Type().IsList() {
		return v.formatList(Value.Brief)
	}
	brief := func(f float64) string {
		format := byte('f')
		if math.Abs(f) < 1 {
			format = 'g'
		}
		return formatFloat(rounded(f, format, 3))
	}
	switch v.Type() {
	case TypeFloat, TypeDuration:
		return brief(v.Float())
	case TypeVec:
		return "[" + brief(v.Vec().X) + ", " + brief(v.Vec().Y) + "]"
	default:
		return v.String()
	}
}

// formatFloat writes at most 15 significant digits, which hides the error of binary fractions: 1.1 * 3 shows as 3.3.
func formatFloat(f float64) string {
	if f == 0 {
		return "0"
	}
	return strconv.FormatFloat(rounded(f, 'g', 15), 'f', -1, 64)
}

// rounded returns f with the precision that strconv.FormatFloat gives it, or as it is if that would overflow.
func rounded(f float64, format byte, precision int) float64 {
	short, err := strconv.ParseFloat(strconv.FormatFloat(f, format, precision, 64), 64)
	if err != nil {
		return f
	}
	return short
}

// Arg is a named value: a field of an event, or an input of a script.
type Arg struct {
	Name  string
	Value Value
}
