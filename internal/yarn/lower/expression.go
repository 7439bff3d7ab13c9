package lower

import (
	"strconv"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/yarn"
)

// spell writes an expression as a YAML script would.
func (l *Lowering) spell(x *yarn.Expr) string {
	word := x.Word.Text
	switch x.Kind {
	case yarn.Number:
		return spellNumber(word)
	case yarn.String, yarn.Member:
		return quote(word)
	case yarn.Variable:
		return GlobalName(word)
	case yarn.FunctionCall:
		return l.call(x)
	case yarn.Unary:
		if word == "not" {
			word += " "
		}
		return word + l.operand(x.Operands[0])
	case yarn.Binary:
		return l.binary(x)
	}
	return word
}

// spellNumber keeps a whole number an int, if it fits one.
func spellNumber(digits string) string {
	if whole, err := strconv.ParseInt(digits, 10, 64); err == nil {
		return strconv.FormatInt(whole, 10)
	}
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	return digits
}

var quoting = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

// quote returns the literal that stands for a text in an expression.
func quote(text string) string { return "'" + quoting.Replace(text) + "'" }

func (l *Lowering) binary(x *yarn.Expr) string {
	left, right, operator := x.Operands[0], x.Operands[1], x.Word.Text
	if operator == "xor" {
		return l.operand(left) + " != " + l.operand(right)
	}
	side := func(operand *yarn.Expr) string {
		chained := operand == left && operand.Word.Text == operator && binding(operand) != comparing
		if chained || binding(operand) > binding(x) {
			return l.spell(operand)
		}
		return l.operand(operand)
	}
	return side(left) + " " + operator + " " + side(right)
}

// How tightly operators bind. Yarn and YAML's expressions agree on this much; all else gets brackets.
const (
	logical = iota
	comparing
	adding
	multiplying
	single
)

func binding(x *yarn.Expr) int {
	if x.Kind != yarn.Binary {
		return single
	}
	switch x.Word.Text {
	case "and", "or", "xor":
		return logical
	case "+", "-":
		return adding
	case "*", "/", "%":
		return multiplying
	}
	return comparing
}

// operand spells an expression so that any operator can stand beside it.
func (l *Lowering) operand(x *yarn.Expr) string {
	if x.Kind == yarn.Binary || x.Kind == yarn.Unary {
		return "(" + l.spell(x) + ")"
	}
	return l.spell(x)
}

// rawValue is spell, but gives the raw value for a case of an enum.
func (l *Lowering) rawValue(x *yarn.Expr) string {
	if t := l.types[x].resolved(); t.kind == member && !t.enum.plain() {
		return t.enum.rawFunction() + "(" + l.spell(x) + ")"
	}
	return l.spell(x)
}

// shown spells what an expression looks like in a line. Yarn writes True and False with capitals.
func (l *Lowering) shown(x *yarn.Expr) string {
	if l.types[x].resolved().kind == boolean {
		return l.operand(x) + " ? 'True' : 'False'"
	}
	return l.rawValue(x)
}

// converted spells an expression for a parameter or a field of a type.
func (l *Lowering) converted(x *yarn.Expr, to flow.Type) string {
	switch from := l.types[x].raw().kind; {
	case l.typeOf(to).kind == member:
		return l.spell(x)
	case from == text:
		return parsed(l.rawValue(x), to)
	case from == number && to == flow.TypeInt && x.Kind != yarn.Number:
		return "whole(" + l.rawValue(x) + ")"
	}
	return l.rawValue(x)
}

// parsed spells what reads a value of a type from an expression that gives a text.
func parsed(text string, to flow.Type) string {
	switch to {
	case flow.TypeInt:
		return "int(" + text + ")"
	case flow.TypeFloat, flow.TypeDuration:
		return "number(" + text + ")"
	case flow.TypeBool:
		return "bool(" + text + ")"
	case flow.TypeEntity:
		return "entity(" + text + ")"
	}
	return text
}

// field returns an expression as the field of a step, where a text is written with ${...}.
func (l *Lowering) field(x *yarn.Expr, to flow.Type) flow.Expr {
	return asField(x, l.typeOf(to), l.converted(x, to))
}

// asField returns the field that gives what a spelled expression does, for a place of a type.
func asField(x *yarn.Expr, to *typ, spelled string) flow.Expr {
	if k := to.resolved().kind; k != text && k != member {
		return flow.Expr(spelled)
	}
	var t template
	if spelled == quote(x.Word.Text) {
		t.literal(x.Word.Text)
	} else {
		t.fill(spelled)
	}
	return t.expr()
}
