package expr

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

type engine = core.Engine

// Expr is a compiled expression. The closure for its Type is set: Float for a duration, and Text for an enum. A list
// has none, and is read through Value. The zero Expr stands for an expression whose error has been reported.
type Expr struct {
	Type   flow.Type
	Bool   func(*engine) bool
	Int    func(*engine) int64
	Float  func(*engine) float64
	Text   func(*engine) string
	Vec    func(*engine) flow.Vec
	Entity func(*engine) flow.EntityID
	// Constant is set if it always gives this value.
	Constant flow.Value

	global *core.Variable           // set if the expression is just this global, which a comparison can read directly
	boxed  func(*engine) flow.Value // set if the result is a Value at first, which Value then need not wrap again
	named  bool                     // it is an entity that is looked up by its name
	// phrased is set for a text with parts that are translated when it is shown. It gives the text as a fill: see fills.go.
	phrased func(*engine) string
}

// OK reports whether the expression compiled.
func (x Expr) OK() bool { return x.Type != flow.TypeNone }

// IsConstant reports whether Constant is set.
func (x Expr) IsConstant() bool { return x.Constant.Type() != flow.TypeNone }

func boolExpr(f func(*engine) bool) Expr            { return Expr{Type: flow.TypeBool, Bool: f} }
func intExpr(f func(*engine) int64) Expr            { return Expr{Type: flow.TypeInt, Int: f} }
func floatExpr(f func(*engine) float64) Expr        { return Expr{Type: flow.TypeFloat, Float: f} }
func textExpr(f func(*engine) string) Expr          { return Expr{Type: flow.TypeText, Text: f} }
func vecExpr(f func(*engine) flow.Vec) Expr         { return Expr{Type: flow.TypeVec, Vec: f} }
func entityExpr(f func(*engine) flow.EntityID) Expr { return Expr{Type: flow.TypeEntity, Entity: f} }

// Constant returns an expression that always gives v.
func Constant(v flow.Value) Expr {
	x := FromValue(v.Type(), always(v))
	x.Constant = v
	switch x.Type {
	case flow.TypeBool:
		x.Bool = always(v.Bool())
	case flow.TypeInt:
		x.Int = always(v.Int())
	case flow.TypeFloat, flow.TypeDuration:
		x.Float = always(v.Float())
	}
	return x
}

func always[T any](value T) func(*engine) T { return func(*engine) T { return value } }

// FromValue returns an expression that gives what read does, which is of the type unless there is a fault.
func FromValue(typ flow.Type, read func(*engine) flow.Value) Expr {
	x := Expr{Type: typ, boxed: read}
	switch typ.Plain() {
	case flow.TypeBool:
		x.Bool = func(e *engine) bool { return read(e).Bool() }
	case flow.TypeInt:
		x.Int = func(e *engine) int64 { return read(e).Int() }
	case flow.TypeFloat, flow.TypeDuration:
		x.Float = func(e *engine) float64 { return read(e).Float() }
	case flow.TypeText:
		x.Text = func(e *engine) string { return read(e).Text() }
	case flow.TypeVec:
		x.Vec = func(e *engine) flow.Vec { return read(e).Vec() }
	case flow.TypeEntity:
		x.Entity = func(e *engine) flow.EntityID { return read(e).Entity() }
	}
	return x
}

// fromSlot returns an expression that reads a variable. If that is unset, it reports the name as missing.
func fromSlot(name string, typ flow.Type, slot func(*engine) *flow.Value) Expr {
	r := setCheck{name + " is not set"}
	x := Expr{Type: typ, boxed: func(e *engine) flow.Value { return *r.require(e, slot(e)) }}
	switch typ.Plain() {
	case flow.TypeBool:
		x.Bool = func(e *engine) bool { return r.require(e, slot(e)).Bool() }
	case flow.TypeInt:
		x.Int = func(e *engine) int64 { return r.require(e, slot(e)).Int() }
	case flow.TypeFloat, flow.TypeDuration:
		x.Float = func(e *engine) float64 { return r.require(e, slot(e)).Float() }
	case flow.TypeText:
		x.Text = func(e *engine) string { return r.require(e, slot(e)).Text() }
	case flow.TypeVec:
		x.Vec = func(e *engine) flow.Vec { return r.require(e, slot(e)).Vec() }
	case flow.TypeEntity:
		x.Entity = func(e *engine) flow.EntityID { return r.require(e, slot(e)).Entity() }
	}
	return x
}

// setCheck holds the message for a variable that is read while it is unset.
type setCheck struct{ missing string }

// require returns v, after recording a fault if it is unset.
func (r setCheck) require(e *engine, v *flow.Value) *flow.Value {
	if !v.IsSet() {
		e.Missing(r.missing)
	}
	return v
}

// Value returns a closure that gives the result as a Value. For the zero Expr, that is unset.
func (x Expr) Value() func(*engine) flow.Value {
	if constant := x.Constant; x.IsConstant() || !x.OK() {
		return func(*engine) flow.Value { return constant }
	}
	if x.boxed != nil {
		return x.boxed
	}
	switch x.Type.Plain() {
	case flow.TypeBool:
		read := x.Bool
		return func(e *engine) flow.Value { return flow.Bool(read(e)) }
	case flow.TypeInt:
		read := x.Int
		return func(e *engine) flow.Value { return flow.Int(read(e)) }
	case flow.TypeFloat:
		read := x.Float
		return func(e *engine) flow.Value { return flow.Float(read(e)) }
	case flow.TypeDuration:
		return box(x.Float, flow.Seconds)
	case flow.TypeText:
		return box(x.Text, flow.Text)
	case flow.TypeVec:
		return box(x.Vec, flow.Vector)
	default:
		return box(x.Entity, flow.Ref)
	}
}

func box[T any](read func(*engine) T, wrap func(T) flow.Value) func(*engine) flow.Value {
	return func(e *engine) flow.Value { return wrap(read(e)) }
}

// Push returns a closure that pushes the result onto the scratch stack.
func (x Expr) Push() func(*engine) {
	if read := x.Int; x.Type == flow.TypeInt {
		return func(e *engine) { e.Push(flow.Int(read(e))) }
	}
	read := x.Value()
	return func(e *engine) { e.Push(read(e)) }
}

// Shortcut chooses between two ways to work out one value. It takes short while *allowed is set and neither a trace
// nor an inspector is reading, and otherwise long.
func Shortcut(allowed *bool, short, long Expr) Expr {
	x := FromValue(short.Type, shortcut(allowed, short.Value(), long.Value()))
	switch x.Type {
	case flow.TypeBool:
		x.Bool = shortcut(allowed, short.Bool, long.Bool)
	case flow.TypeInt:
		x.Int = shortcut(allowed, short.Int, long.Int)
	case flow.TypeFloat, flow.TypeDuration:
		x.Float = shortcut(allowed, short.Float, long.Float)
	}
	return x
}

// If shortcut were inlined, the compiler would inline nothing into its closure.
//
//go:noinline
func shortcut[T any](allowed *bool, short, long func(*engine) T) func(*engine) T {
	return func(e *engine) (zero T) {
		if !*allowed || e.Tracer != nil || e.Peeking || e.Faulted() {
			return long(e)
		}
		value := short(e)
		if e.Faulted() {
			return zero
		}
		return value
	}
}
