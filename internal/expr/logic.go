package expr

import (
	"cmp"
	"math"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
)

func (c *compiler) unary(n *ast.UnaryNode) Expr {
	if n.Operator == "-" || n.Operator == "+" {
		x := c.compile(n.Node)
		if !x.OK() {
			return x
		}
		sign := Constant(flow.Int(-1))
		if n.Operator == "+" {
			sign = Constant(flow.Int(1))
		}
		if result := arithmetic("*", x, sign); result.OK() {
			return c.fold(result, x)
		}
		return c.mismatch(n, "%s cannot take %s", n.Operator, article(x.Type))
	}
	x := c.want(n.Node, flow.TypeBool, n.Operator)
	if !x.OK() {
		return x
	}
	return c.fold(equality(false, x, Constant(flow.Bool(true))), x)
}

func (c *compiler) binary(n *ast.BinaryNode) Expr {
	switch op := n.Operator; op {
	case "&&", "and", "||", "or":
		a, b := c.want(n.Left, flow.TypeBool, op), c.want(n.Right, flow.TypeBool, op)
		switch {
		case !a.OK() || !b.OK():
			return Expr{}
		case op == "&&" || op == "and":
			return boolExpr(both(a.Bool, b.Bool))
		}
		first, second := a.Bool, b.Bool
		return boolExpr(func(e *engine) bool { return first(e) || second(e) })
	case "==", "!=", "<", "<=", ">", ">=":
		return c.comparison(n)
	case "in":
		return c.membership(n)
	case "??":
		return c.fallback(n)
	case "contains":
		return c.search(n, strings.Contains)
	case "startsWith":
		return c.search(n, strings.HasPrefix)
	case "endsWith":
		return c.search(n, strings.HasSuffix)
	}
	a, b := c.compile(n.Left), c.compile(n.Right)
	if !a.OK() || !b.OK() {
		return Expr{}
	}
	if x := arithmetic(n.Operator, a, b); x.OK() {
		return c.fold(x, a, b)
	}
	return c.mismatch(n, "%s cannot take %s and %s", n.Operator, article(a.Type), article(b.Type))
}

func both(first, second func(*engine) bool) func(*engine) bool {
	return func(e *engine) bool { return first(e) && second(e) }
}

func (c *compiler) comparison(n *ast.BinaryNode) Expr {
	a, b := c.pair(n, n.Left, n.Right, n.Operator)
	switch op := n.Operator; {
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

// span is the ints from first to last, which go on with the least after the greatest.
type span struct{ first, last int64 }

func (s span) has(n int64) bool { return uint64(n-s.first) <= uint64(s.last-s.first) }

// accepted returns the ints that compare so with a bound, which is neither the least nor the greatest.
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
		index, r := v.Slot, reader{v.Name + " is not set"}
		return boolExpr(func(e *engine) bool { return s.has(r.set(e, &e.Globals[index]).Int()) })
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
	if v, constant := a.global, b.Constant; v != nil && b.IsConstant() && (v.Type == flow.TypeBool || v.Type == flow.TypeText) {
		index, r, number, text := v.Slot, reader{v.Name + " is not set"}, constant.Int(), constant.Text()
		return boolExpr(func(e *engine) bool {
			value := r.set(e, &e.Globals[index])
			return (value.Int() == number && value.Text() == text) == equal
		})
	}
	switch a.Type {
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

// membership compiles x in [a, b, c] and x in 1..3.
func (c *compiler) membership(n *ast.BinaryNode) Expr {
	x := c.compile(n.Left)
	var nodes []ast.Node
	span, isSpan := n.Right.(*ast.BinaryNode)
	if list, ok := n.Right.(*ast.ArrayNode); ok {
		nodes = list.Nodes
	} else if !isSpan || span.Operator != ".." {
		return c.mismatch(n.Right, "in needs a list such as [1, 2, 3] or a range such as 1..3")
	} else if nodes = []ast.Node{span.Left, span.Right}; x.OK() && x.Type != flow.TypeInt {
		return c.mismatch(n.Left, "a range holds ints, and %s is %s", n.Left, article(x.Type))
	}
	items := make([]func(*engine) flow.Value, len(nodes))
	for i := 0; i < len(nodes) && x.OK(); i++ {
		items[i] = c.want(nodes[i], x.Type, "in").Value()
	}
	value := x.Value()
	return boolExpr(func(e *engine) bool {
		v := value(e)
		if isSpan {
			return items[0](e).Int() <= v.Int() && v.Int() <= items[1](e).Int()
		}
		for _, item := range items {
			if item(e) == v {
				return true
			}
		}
		return false
	})
}

// fallback compiles a ?? b, which is b where a is not set.
func (c *compiler) fallback(n *ast.BinaryNode) Expr {
	a, b := c.pair(n, n.Left, n.Right, "??")
	first, second := a.Value(), b.Value()
	return FromValue(a.Type, func(e *engine) flow.Value {
		if value, set := e.IfSet(first); set {
			return value
		}
		return second(e)
	})
}

func (c *compiler) search(n *ast.BinaryNode, found func(text, part string) bool) Expr {
	text, part := c.want(n.Left, flow.TypeText, n.Operator).Text, c.want(n.Right, flow.TypeText, n.Operator).Text
	return boolExpr(func(e *engine) bool { return found(text(e), part(e)) })
}
