package expr

import (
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
	x := c.compileAs(flow.TypeBool, n.Node, n.Operator)
	if !x.OK() {
		return x
	}
	return c.fold(equality(false, x, Constant(flow.Bool(true))), x)
}

func (c *compiler) binary(wanted flow.Type, n *ast.BinaryNode) Expr {
	if isComparison(n.Operator) {
		return c.comparison(n)
	}
	switch op := n.Operator; op {
	case "&&", "and", "||", "or":
		a, b := c.compileAs(flow.TypeBool, n.Left, op), c.compileAs(flow.TypeBool, n.Right, op)
		switch {
		case !a.OK() || !b.OK():
			return Expr{}
		case c.waiting() && c.usage.awaitsEntity:
			return waitingLogic(op == "||" || op == "or", a, b)
		case op == "&&" || op == "and":
			return boolExpr(both(a.Bool, b.Bool))
		}
		first, second := a.Bool, b.Bool
		return boolExpr(func(e *engine) bool { return first(e) || second(e) })
	case "in":
		return c.membership(n)
	case "??":
		return c.fallback(wanted, n)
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
	if a.Type.IsEnum() || b.Type.IsEnum() { // a member joins other texts as a text
		a, b = convert(a, a.Type.Plain()), convert(b, b.Type.Plain())
	}
	if x := arithmetic(n.Operator, a, b); x.OK() {
		return c.fold(x, a, b)
	}
	return c.mismatch(n, "%s cannot take %s and %s", n.Operator, article(a.Type), article(b.Type))
}

func both(first, second func(*engine) bool) func(*engine) bool {
	return func(e *engine) bool { return first(e) && second(e) }
}

// fallback compiles a ?? b, which is b where a is not set.
func (c *compiler) fallback(wanted flow.Type, n *ast.BinaryNode) Expr {
	a, b := c.pair(wanted, n, n.Left, n.Right, "??")
	x := orElse(a, b)
	if a.phrased != nil || b.phrased != nil {
		x.phrased = orElse(textExpr(a.fill()), textExpr(b.fill())).Text
	}
	return x
}

func orElse(a, b Expr) Expr {
	first, second := a.Value(), b.Value()
	return FromValue(a.Type, func(e *engine) flow.Value {
		if value, set := ifSet(e, first); set {
			return value
		}
		return second(e)
	})
}

func (c *compiler) search(n *ast.BinaryNode, found func(text, part string) bool) Expr {
	text, part := c.compileAs(flow.TypeText, n.Left, n.Operator).Text, c.compileAs(flow.TypeText, n.Right, n.Operator).Text
	return boolExpr(func(e *engine) bool { return found(text(e), part(e)) })
}
