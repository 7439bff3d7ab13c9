package expr

import (
	"cmp"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
)

func isComparison(op string) bool {
	return slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, op)
}

func (c *compiler) comparison(n *ast.BinaryNode) Expr {
	a, b := c.pair(flow.TypeNone, n, n.Left, n.Right, n.Operator)
	op := n.Operator
	c.mentionCompared(n.Left, n.Right)
	c.mentionCompared(n.Right, n.Left)
	switch {
	case !a.OK():
		return a
	case a.Type == flow.TypeInt && b.IsConstant() && b.Constant.Int() != math.MinInt64 && b.Constant.Int() != math.MaxInt64:
		return within(a, accepted(op, b.Constant.Int()))
	case op == "==" || op == "!=":
		return equality(op == "==", a, b)
	case a.Type == flow.TypeInt:
		return ordering(op, a.Int, b.Int)
	case a.Type == flow.TypeText:
		return ordering(op, a.Text, b.Text)
	case isNumber(a.Type):
		return ordering(op, a.Float, b.Float)
	}
	return c.mismatch(n, "%s needs numbers or texts, not %s", n.Operator, article(a.Type))
}

// span is the ints from first to last. If last is the lesser, it wraps round, which is how it stands for !=.
type span struct{ first, last int64 }

func (s span) has(n int64) bool { return uint64(n-s.first) <= uint64(s.last-s.first) }

// accepted returns each n for which `n op bound` holds. The bound must be neither the least int nor the greatest.
func accepted(op string, bound int64) span {
	return map[string]span{
		"==": {bound, bound}, "!=": {bound + 1, bound - 1},
		"<": {math.MinInt64, bound - 1}, "<=": {math.MinInt64, bound},
		">": {bound + 1, math.MaxInt64}, ">=": {bound, math.MaxInt64},
	}[op]
}

// within compares an int with a literal, as most conditions do. A global needs no closure of its own either.
func within(x Expr, s span) Expr {
	if v := x.global; v != nil {
		index, r := v.Slot, setCheck{v.Name + " is not set"}
		return boolExpr(func(e *engine) bool { return s.has(r.require(e, &e.Globals[index]).Int()) })
	}
	read := x.Int
	return boolExpr(func(e *engine) bool { return s.has(read(e)) })
}

// outcomes tells whether an operator accepts less, equal and greater.
func outcomes(op string) [3]bool { return [3]bool{op[0] == '<', len(op) == 2, op[0] == '>'} }

func ordering[T cmp.Ordered](op string, a, b func(*engine) T) Expr {
	accept := outcomes(op)
	return boolExpr(func(e *engine) bool { return accept[1+cmp.Compare(a(e), b(e))] })
}

func equality(equal bool, a, b Expr) Expr {
	// Most conditions compare a global with a literal, which needs no closure for either.
	if v := a.global; v != nil && b.IsConstant() {
		index, r, yes, text := v.Slot, setCheck{v.Name + " is not set"}, b.Constant.Bool() == equal, b.Constant.Text()
		switch v.Type.Plain() {
		case flow.TypeBool:
			return boolExpr(func(e *engine) bool { return r.require(e, &e.Globals[index]).Bool() == yes })
		case flow.TypeText:
			return boolExpr(func(e *engine) bool { return (r.require(e, &e.Globals[index]).Text() == text) == equal })
		}
	}
	if a.Type.IsList() {
		left, right := a.Value(), b.Value()
		return boolExpr(func(e *engine) bool { return equalValues(left(e), right(e)) == equal })
	}
	switch a.Type.Plain() {
	case flow.TypeBool:
		return same(equal, a.Bool, b.Bool)
	case flow.TypeInt:
		return same(equal, a.Int, b.Int)
	case flow.TypeText:
		return same(equal, a.Text, b.Text)
	case flow.TypeVec:
		return same(equal, a.Vec, b.Vec)
	case flow.TypeEntity:
		return same(equal, a.Entity, b.Entity)
	default:
		return same(equal, a.Float, b.Float)
	}
}

func same[T comparable](equal bool, a, b func(*engine) T) Expr {
	return boolExpr(func(e *engine) bool { return (a(e) == b(e)) == equal })
}
