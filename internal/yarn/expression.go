package yarn

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Kind tells what an Expr is.
type Kind uint8

// The kinds of expression.
const (
	Broken       Kind = iota // its error has been reported
	Number                   // Text is its digits
	String                   // Text is its value
	Bool                     // Text is "true" or "false"
	Variable                 // Text is its name, without the $
	Member                   // Text is a case of the enum Owner, which .Case leaves empty
	FunctionCall             // Text is the function's name
	Unary                    // Text is "-" or "not"
	Binary                   // Text is the operator, in the spelling of the operators table
)

// Expr is an expression. Its Word is the name, the literal or the operator, and its own span covers the operands too.
type Expr struct {
	Span
	Kind     Kind
	Word     Word
	Owner    Word
	Operands []*Expr
}

// Walk calls visit for the expression and for all within it.
func (x *Expr) Walk(visit func(*Expr)) {
	visit(x)
	for _, operand := range x.Operands {
		operand.Walk(visit)
	}
}

// operator is one way to write a binary operator.
type operator struct {
	written, meaning string
	precedence       int
}

// operators lists longer signs before those that they start with. Unlike in most languages, and, or and xor bind equally.
var operators = []operator{
	{"and", "and", 1}, {"&&", "and", 1}, {"or", "or", 1}, {"||", "or", 1}, {"xor", "xor", 1}, {"^", "xor", 1},
	{"==", "==", 2}, {"is", "==", 2}, {"eq", "==", 2}, {"!=", "!=", 2}, {"neq", "!=", 2},
	{"<=", "<=", 3}, {"lte", "<=", 3}, {">=", ">=", 3}, {"gte", ">=", 3}, {"<", "<", 3}, {"lt", "<", 3}, {">", ">", 3}, {"gt", ">", 3},
	{"+", "+", 4}, {"-", "-", 4}, {"*", "*", 5}, {"/", "/", 5}, {"%", "%", 5},
}

// expression never returns nil. After a mistake the whole expression is Broken.
func (p *parser) expression() *Expr {
	p.skipSpace()
	start := p.point()
	p.operands = 0
	x := p.binary(0)
	if p.sees("=") {
		p.fail(p.point(), "compare with ==, not =")
	}
	if p.failed {
		return &Expr{Span: p.since(start)}
	}
	return x
}

// binary reads operands that are joined by operators which bind more tightly than a precedence.
func (p *parser) binary(above int) *Expr {
	left := p.unary()
	for !p.failed {
		p.skipSpace()
		start := p.point()
		op, found := p.operator(above)
		if !found {
			break
		}
		word := Word{p.since(start), op.meaning}
		right := p.binary(op.precedence)
		left = &Expr{Span: Span{left.Start, right.End}, Kind: Binary, Word: word, Operands: []*Expr{left, right}}
	}
	return left
}

// operator moves past the next operator, if it binds more tightly than a precedence.
func (p *parser) operator(above int) (operator, bool) {
	if p.sees(">>") || p.sees("//") || p.sees("}") {
		return operator{}, false
	}
	for _, op := range operators {
		isWord := isNameCharacter(rune(op.written[0]))
		if op.precedence > above && (isWord && p.keyword(op.written) || !isWord && p.take(op.written)) {
			return op, true
		}
	}
	return operator{}, false
}

func (p *parser) unary() *Expr {
	p.skipSpace()
	start := p.point()
	p.operands++
	p.nesting++
	defer func() { p.nesting-- }()
	if !p.failed && (p.operands > maxOperands || p.nesting > maxNesting) {
		p.report(flow.CodeTooLarge, start, "an expression may have %d operands, nested %d deep", maxOperands, maxNesting)
		p.failed = true
	}
	sign := "not"
	switch {
	case p.failed:
		return &Expr{Span: Span{start, start}}
	case p.take("-"):
		sign = "-"
	case !p.take("!") && !p.keyword("not"):
		return p.operand()
	}
	word := Word{p.since(start), sign}
	operand := p.unary()
	return &Expr{Span: Span{start, operand.End}, Kind: Unary, Word: word, Operands: []*Expr{operand}}
}

func (p *parser) operand() *Expr {
	start := p.point()
	x := &Expr{}
	switch rest := p.rest(); {
	case p.take("("):
		x = p.binary(0)
		if !p.take(")") {
			p.expected(")")
		}
	case p.sees("$"):
		x.Kind, x.Word = Variable, p.variable()
	case p.sees(`"`):
		x.Kind, x.Word = String, p.quoted()
	case p.take("."):
		x.Kind, x.Word = Member, p.requiredName("an enum's case after the dot (a number starts with a digit, as in 0.5)")
	case rest != "" && isDigit(rune(rest[0])):
		x.Kind, x.Word = Number, p.number()
	default:
		p.named(x)
	}
	x.Span = p.since(start)
	return x
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func (p *parser) number() Word {
	start := p.point()
	p.takeWhile(isDigit)
	if p.take(".") && p.takeWhile(isDigit) == "" {
		p.expected("digits after the decimal point")
	}
	return Word{p.since(start), p.file.Text[start.Offset:p.at]}
}

func (p *parser) quoted() Word {
	start := p.point()
	p.take(`"`)
	var value strings.Builder
	for !p.take(`"`) {
		if p.at == p.end {
			p.fail(start, `this " is never closed`)
			break
		}
		if p.sees(`\"`) || p.sees(`\\`) {
			p.at++
		}
		value.WriteByte(p.file.Text[p.at])
		p.at++
	}
	return Word{p.since(start), value.String()}
}

// named reads an operand that starts with a name: true, false, Enum.Case or a call.
func (p *parser) named(x *Expr) {
	x.Word = p.name()
	name, afterName := x.Word.Text, p.at
	p.skipSpace()
	switch {
	case name == "" && strings.IndexAny(p.rest(), "'‘’“”„«") == 0:
		p.fail(x.Word.Start, `a string stands between straight double quotes, as in "text"`)
	case name == "":
		p.expected("a value")
	case name == "true" || name == "false":
		x.Kind, p.at = Bool, afterName
	case p.take("."):
		x.Kind, x.Owner, x.Word = Member, x.Word, p.requiredName("an enum's case after the dot")
	case p.take("("):
		x.Kind, x.Operands = FunctionCall, p.arguments()
	case strings.EqualFold(name, "true") || strings.EqualFold(name, "false"):
		p.fail(x.Word.Start, "write %s in lower case", name)
	default:
		p.fail(x.Word.Start, `%s is no value; write $%[1]s for a variable, "%[1]s" for a string, or %[1]s() for a function`, name)
	}
}

// arguments reads up to and including the ) of a call.
func (p *parser) arguments() (arguments []*Expr) {
	p.skipSpace()
	for !p.failed && !p.take(")") {
		if len(arguments) > 0 && !p.take(",") {
			p.expected("a comma or )")
		}
		arguments = append(arguments, p.binary(0))
	}
	return arguments
}
