package expr

import (
	"errors"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"

	"github.com/stagecraft/stagecraft/flow"
)

// maxLength is the length in bytes of the longest expression.
const maxLength = 10_000

var (
	durationWord = regexp.MustCompile(`\b\d+(\.\d+)? ?(ms|s|m|h)\b`)
	otherUnits   = regexp.MustCompile(`^[\d.]+( ?\pL+|:\d+)$`)
	barePair     = regexp.MustCompile(`^\(?[^(),]+,[^(),]+\)?$`)
)

// Expression compiles an expression of whatever type it has.
func (s *Scope) Expression(text flow.Expr, src *flow.Source) Expr {
	if strings.TrimSpace(string(text)) == "" {
		return s.Errorf(flow.CodeMissingKey, src.Start(), "%s needs a value here", s.Place.Kind)
	}
	c := compiler{Scope: s, text: string(text), pos: src.Start(), exact: countable(src, string(text))}
	return c.run()
}

func (s *Scope) parse(text string, pos flow.Pos) Expr {
	c := compiler{Scope: s, text: text, pos: pos}
	return c.run()
}

// RememberSyntax has each short text parsed only once, until forget is called. Scripts say "self" and "1" very often.
func (env *Env) RememberSyntax() (forget func()) {
	env.parsed = map[string]ast.Node{}
	return func() { env.parsed = nil }
}

func (env *Env) syntax(text string) (ast.Node, error) {
	const short, most = 40, 4096
	if node := env.parsed[text]; node != nil {
		return node, nil
	}
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, err
	}
	if len(env.parsed) == most {
		clear(env.parsed)
	}
	if env.parsed != nil && len(text) <= short {
		env.parsed[text] = tree.Node
	}
	return tree.Node, nil
}

// compiler compiles one expression.
type compiler struct {
	*Scope
	text  string
	pos   flow.Pos
	exact bool // whether columns can be counted from pos
}

func (c *compiler) run() Expr {
	if len(c.text) > maxLength {
		return c.Errorf(flow.CodeTooLarge, c.pos, "an expression may have %d bytes, and this has %d", maxLength, len(c.text))
	}
	node, err := c.syntax(c.text)
	if err == nil {
		return c.compile(node)
	}
	message, pos := err.Error(), c.pos
	if located := (*file.Error)(nil); errors.As(err, &located) {
		message, pos = located.Message, c.offset(located.From)
	}
	switch trimmed := strings.TrimSpace(c.text); {
	case decimalComma.MatchString(trimmed):
		message = "a number has a decimal point, not a comma: " + strings.Replace(trimmed, ",", ".", 1)
	case strings.Contains(trimmed, "${"):
		message = "${...} is for texts; write the expression by itself here"
	case durationWord.MatchString(trimmed):
		message += "; within an expression, a duration is a number of seconds"
	case otherUnits.MatchString(trimmed):
		message += "; a duration is written as 2s, 250ms or 1m30s"
	case barePair.MatchString(trimmed):
		message += "; a vec is written as [x, y]"
	case strings.Contains(message, `Operator("=")`):
		message += "; compare with =="
	case strings.ContainsAny(message, "‘’“”„«»"):
		message += "; use straight quotes"
	case strings.Count(trimmed, "(") > strings.Count(trimmed, ")"):
		message += "; within {...} or [...], YAML splits a value at a comma, so put it in quotes"
	}
	return c.Errorf(flow.CodeSyntax, pos, "in %q: %s", c.text, message)
}

func (c *compiler) offset(characters int) flow.Pos {
	pos := c.pos
	if c.exact {
		pos.Column += characters
	}
	return pos
}

func (c *compiler) at(node ast.Node) flow.Pos { return c.offset(node.Location().From) }

func (c *compiler) mismatch(node ast.Node, format string, args ...any) Expr {
	return c.Errorf(flow.CodeTypeMismatch, c.at(node), format, args...)
}

func (c *compiler) compile(node ast.Node) Expr {
	switch n := node.(type) {
	case *ast.BoolNode:
		return Constant(flow.Bool(n.Value))
	case *ast.IntegerNode:
		return Constant(flow.Int(int64(n.Value)))
	case *ast.FloatNode:
		return Constant(flow.Float(n.Value))
	case *ast.StringNode:
		return Constant(flow.Text(n.Value))
	case *ast.ArrayNode:
		if len(n.Nodes) != 2 {
			return c.mismatch(n, "a vec is two numbers, [x, y], and this has %d", len(n.Nodes))
		}
		return c.call(n, "vec", n.Nodes)
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.IdentifierNode:
		return c.explained(n, func() Expr { return c.identifier(n) })
	case *ast.MemberNode:
		return c.explained(n, func() Expr { return c.member(n) })
	case *ast.BuiltinNode:
		return c.explained(n, func() Expr { return c.call(n, n.Name, n.Arguments) })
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
	opaque := c.usage.opaque
	x := compile()
	if x.OK() && !x.IsConstant() && x.Type != flow.TypeEntity && c.usage.opaque == opaque {
		c.usage.reads = append(c.usage.reads, read{node.String(), x.Value()})
	}
	return x
}

// want compiles a node that must have a type.
func (c *compiler) want(node ast.Node, typ flow.Type, user string) Expr {
	x := c.compile(node)
	widened, ok := widen(x, typ)
	if x.OK() && !ok {
		return c.mismatch(node, "%s needs %s, and %s is %s", user, article(typ), node, article(x.Type))
	}
	return widened
}

// pair compiles two nodes to one type.
func (c *compiler) pair(whole, left, right ast.Node, user string) (a, b Expr) {
	a, b = c.compile(left), c.compile(right)
	if !a.OK() || !b.OK() {
		return Expr{}, Expr{}
	}
	typ := Common(a.Type, b.Type)
	if typ == flow.TypeNone {
		return c.mismatch(whole, "%s cannot take %s and %s", user, article(a.Type), article(b.Type)), Expr{}
	}
	a, _ = widen(a, typ)
	b, _ = widen(b, typ)
	return a, b
}

func (c *compiler) conditional(n *ast.ConditionalNode) Expr {
	cond := c.want(n.Cond, flow.TypeBool, "?:")
	a, b := c.pair(n, n.Exp1, n.Exp2, "?:")
	if !cond.OK() || !a.OK() {
		return Expr{}
	}
	holds, yes, no := cond.Bool, a.Value(), b.Value()
	return FromValue(a.Type, func(e *engine) flow.Value {
		if holds(e) {
			return yes(e)
		}
		return no(e)
	})
}

// fold makes a constant of an expression of constants, which must read nothing else.
func (c *compiler) fold(x Expr, parts ...Expr) Expr {
	for _, part := range parts {
		if !part.IsConstant() || !x.OK() {
			return x
		}
	}
	value := x.Value()(&c.scratch)
	if c.scratch.TakeFault() != nil {
		// Left to fail when it is evaluated, which may be never.
		return x
	}
	return Constant(value)
}
