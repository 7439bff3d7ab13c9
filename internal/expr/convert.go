package expr

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

func isNumber(typ flow.Type) bool {
	return typ == flow.TypeInt || typ == flow.TypeFloat || typ == flow.TypeDuration
}

// anyList is the type of [], and of a built-in function's parameter that takes a list of any type.
var anyList = flow.ListOf(flow.TypeNone)

// Common returns the type to which values of both types convert without a check, or TypeNone.
func Common(a, b flow.Type) flow.Type {
	switch {
	case a == b:
		return a
	case isNumber(a) && isNumber(b):
		return flow.TypeFloat
	case a == anyList && b.IsList() || a.IsEnum() && b == flow.TypeText:
		return b
	case b == anyList && a.IsList() || b.IsEnum() && a == flow.TypeText:
		return a
	case a.IsList() && b.IsList() && Common(a.Item(), b.Item()) != flow.TypeNone:
		return flow.ListOf(Common(a.Item(), b.Item()))
	}
	return flow.TypeNone
}

// convertible reports whether an expression of one type may stand where the other is needed. A text may stand for an
// enum, and is then checked, but one enum never stands for another.
func convertible(from, to flow.Type) bool {
	switch {
	case from == to:
		return true
	case from.IsList() && to.IsList():
		return from == anyList || to == anyList || convertible(from.Item(), to.Item())
	case isNumber(from):
		return to == flow.TypeFloat || to == flow.TypeDuration
	}
	return from == flow.TypeText && to.IsEnum() || from.IsEnum() && to == flow.TypeText
}

// convert returns x as an expression of a type to which it is convertible. A text that is no member of the enum is a
// fault when it is evaluated.
func convert(x Expr, to flow.Type) Expr {
	if x.Type == to || to == anyList {
		return x
	}
	if x.Type.IsEnum() && to == flow.TypeText {
		x.Type, x.phrased = to, x.fill()
		return x
	}
	value, isKnown := to.Convert(x.Constant)
	switch {
	case x.IsConstant() && isKnown:
		x = Constant(value)
	case x.Type == flow.TypeInt:
		whole := x.Int
		x = floatExpr(func(e *engine) float64 { return float64(whole(e)) })
	case isNumber(x.Type):
		x.boxed = nil // the same float, but a Value of another type
	case x.Type.Plain() != to:
		return checked(x, to)
	}
	x.Type = to
	return x
}

// checked converts each result of x as a value from outside would be.
func checked(x Expr, to flow.Type) Expr {
	read := x.Value()
	return FromValue(to, func(e *engine) flow.Value {
		value := read(e)
		if e.Faulted() {
			return value
		}
		converted, err := core.Checked(value, to, "this")
		if err != nil {
			e.Faultf(flow.CodeBadValue, "%s", core.AsDiagnostic(err).Message)
		}
		return converted
	})
}

// convertAt is convert that reports a literal which is no member of the enum.
func (s *Scope) convertAt(x Expr, to flow.Type, pos flow.Pos) Expr {
	if to.IsEnum() && x.IsConstant() {
		member := x.Constant.Text()
		if _, isMember := to.Convert(x.Constant); !isMember {
			return s.unknownMember(to, member, pos)
		}
		s.mention(symbol.Name{Kind: symbol.EnumMember, Owner: to.String(), Text: member}, symbol.Read, pos)
	}
	return convert(x, to)
}

func (s *Scope) unknownMember(enum flow.Type, text string, pos flow.Pos) Expr {
	hint := s.Hint(text, slices.Values(enum.Members()))
	if s.variable(text) != nil || strings.ContainsAny(text, "([.?") {
		hint = "; a member is written as a text is, so for the value of an expression write ${" + text + "}"
	}
	return s.Errorf(flow.CodeUnknownName, pos, "the enum %s has no member %q%s", enum, text, hint)
}

// article returns a type's name as a message gives it, such as "an int".
func article(typ flow.Type) string {
	name := typ.String()
	switch {
	case typ == anyList:
		return "a list"
	case strings.IndexAny(name, "aeiouAEIOU") == 0:
		return "an " + name
	}
	return "a " + name
}
