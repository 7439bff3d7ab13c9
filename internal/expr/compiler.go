package expr

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
)

// compiler compiles one expression.
type compiler struct {
	*Scope
	text    string
	pos     flow.Pos // where the field starts
	skipped int      // the characters of the field before the text, for a ${...}
	exact   bool     // whether columns can be counted from pos
}

// Expression compiles an expression of whatever type it has.
func (s *Scope) Expression(text flow.Expr, src *flow.Source) Expr {
	return s.expressionFor(flow.TypeNone, text, src)
}

// expressionFor is Expression for a field that needs a type. That only decides whether [1, 2] is a vec or a list.
func (s *Scope) expressionFor(wanted flow.Type, text flow.Expr, src *flow.Source) Expr {
	if strings.TrimSpace(string(text)) == "" {
		return s.Errorf(flow.CodeMissingKey, src.Start(), "%s needs a value here", s.Place.Kind)
	}
	c := compiler{Scope: s, text: string(text), pos: src.Start(), exact: countable(src, string(text))}
	return c.run(wanted)
}

func (c *compiler) run(wanted flow.Type) Expr {
	if len(c.text) > maxLength {
		return c.Errorf(flow.CodeTooLarge, c.pos, "an expression may have %d bytes, and this has %d", maxLength, len(c.text))
	}
	node, err := c.parse(c.text)
	if err != nil {
		return c.syntaxError(err)
	}
	if c.OnExpression != nil {
		c.OnExpression(c.Place, c.text, node)
	}
	if c.OnMention != nil && c.usage != nil && wanted == flow.TypeBool {
		c.markTests(node)
	}
	return c.compileFor(wanted, node)
}

func (c *compiler) offset(characters int) flow.Pos {
	return c.within(c.pos, c.skipped+characters, c.exact)
}

// within returns the position of a character of the field that starts at a position. If that is not known, and columns
// cannot be counted, it returns the start.
func (env *Env) within(start flow.Pos, characters int, countable bool) flow.Pos {
	if env.Locate != nil {
		if pos, located := env.Locate(start, characters); located {
			return pos
		}
	}
	if countable {
		start.Column += characters
	}
	return start
}

func (c *compiler) at(node ast.Node) flow.Pos { return c.offset(node.Location().From) }

// inQuotes is at, but for a quoted text it gives where the text itself starts.
func (c *compiler) inQuotes(node ast.Node) flow.Pos {
	if _, isQuoted := node.(*ast.StringNode); isQuoted {
		return c.offset(node.Location().From + 1)
	}
	return c.at(node)
}

func (c *compiler) mismatch(node ast.Node, format string, args ...any) Expr {
	return c.Errorf(flow.CodeTypeMismatch, c.at(node), format, args...)
}

func (c *compiler) compile(node ast.Node) Expr { return c.compileFor(flow.TypeNone, node) }

// compileFor compiles a node where a type is wanted, which decides what brackets mean. The result may have another.
func (c *compiler) compileFor(wanted flow.Type, node ast.Node) Expr {
	switch n := node.(type) {
	case *ast.BoolNode:
		return Constant(flow.Bool(n.Value))
	case *ast.IntegerNode:
		return Constant(flow.Int(int64(n.Value)))
	case *ast.FloatNode:
		return Constant(flow.Float(n.Value))
	case *ast.StringNode:
		if wanted.IsEnum() {
			return c.convertAt(Constant(flow.Text(n.Value)), wanted, c.inQuotes(n))
		}
		return Constant(flow.Text(n.Value))
	case *ast.ArrayNode:
		return c.brackets(wanted, n)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(wanted, n)
	case *ast.ConditionalNode:
		return c.conditional(wanted, n)
	case *ast.IdentifierNode:
		return c.explained(n, func() Expr { return c.identifier(n) })
	case *ast.MemberNode:
		return c.explained(n, func() Expr { return c.member(n) })
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.explained(n, func() Expr { return c.call(callee, callee.Value, n.Arguments) })
		}
	case *ast.NilNode:
		return c.mismatch(n, "there is no nil; ask has(x) or alive(x)")
	}
	return c.Errorf(flow.CodeSyntax, c.at(node), "%s is not something that scripts' expressions can say", node)
}

// explained compiles a read, and keeps it for the message about a condition that does not hold.
func (c *compiler) explained(node ast.Node, compile func() Expr) Expr {
	if c.usage == nil || c.usage.tracking {
		return compile()
	}
	effects := c.usage.effects
	x := compile()
	if x.OK() && !x.IsConstant() && x.Type != flow.TypeEntity && c.usage.effects == effects {
		c.usage.reads = append(c.usage.reads, read{node.String(), x.Value()})
	}
	return x
}

// compileAs compiles a node that must have a type. The operator or function that needs it is named in the error.
func (c *compiler) compileAs(typ flow.Type, node ast.Node, neededBy string) Expr {
	x := c.compileFor(typ, node)
	switch {
	case !x.OK():
		return x
	case !convertible(x.Type, typ):
		return c.mismatch(node, "%s needs %s, and %s is %s", neededBy, article(typ), node, article(x.Type))
	}
	return convert(x, typ)
}

// pair compiles two nodes to one type. A literal is read in the light of the other, so that 'key' is a member of an
// enum in held == 'key', and [1, 2] is a list in scores == [1, 2].
func (c *compiler) pair(wanted flow.Type, whole, left, right ast.Node, neededBy string) (a, b Expr) {
	if takesTypeFromContext(left) && !takesTypeFromContext(right) {
		b = c.compileFor(wanted, right)
		a = c.compileFor(b.Type, left)
	} else {
		a = c.compileFor(wanted, left)
		b = c.compileFor(a.Type, right)
	}
	if !a.OK() || !b.OK() {
		return Expr{}, Expr{}
	}
	typ := Common(a.Type, b.Type)
	if typ == flow.TypeNone {
		return c.mismatch(whole, "%s cannot take %s and %s", neededBy, article(a.Type), article(b.Type)), Expr{}
	}
	return convert(a, typ), convert(b, typ)
}

func takesTypeFromContext(node ast.Node) bool {
	switch node.(type) {
	case *ast.StringNode, *ast.ArrayNode:
		return true
	}
	return false
}

func (c *compiler) conditional(wanted flow.Type, n *ast.ConditionalNode) Expr {
	cond := c.compileAs(flow.TypeBool, n.Cond, "?:")
	a, b := c.pair(wanted, n, n.Exp1, n.Exp2, "?:")
	if !cond.OK() || !a.OK() {
		return Expr{}
	}
	holds, yes, no := cond.Bool, a.Value(), b.Value()
	x := FromValue(a.Type, func(e *engine) flow.Value {
		if holds(e) {
			return yes(e)
		}
		return no(e)
	})
	x.named = a.named && b.named
	if a.phrased != nil || b.phrased != nil {
		first, second := a.fill(), b.fill()
		x.phrased = func(e *engine) string {
			if holds(e) {
				return first(e)
			}
			return second(e)
		}
	}
	return x
}

// fold works out x at load if all its parts are constants. It must read nothing but those parts.
func (env *Env) fold(x Expr, parts ...Expr) Expr {
	if !x.OK() || slices.ContainsFunc(parts, func(part Expr) bool { return !part.IsConstant() }) {
		return x
	}
	value := x.Value()(&env.scratch)
	if env.scratch.TakeFault() != nil {
		// Left to fail when it is evaluated, which may be never.
		return x
	}
	folded := Constant(value)
	folded.Type = x.Type // a Value does not know its enum
	return folded
}
