package expr

import (
	"strconv"
	"strings"
	"time"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Field compiles a field by the type of what it fills. It reports one that is left out, unless that is a text.
func (s *Scope) Field(text flow.Expr, want flow.Type, src *flow.Source) Expr {
	if want.Plain() == flow.TypeText {
		x := s.Text(text, src)
		if !x.OK() {
			return x
		}
		return s.convertAt(x, want, src.Start())
	}
	trimmed := strings.TrimSpace(string(text))
	if s.refusePlus(trimmed, want, src) {
		return Expr{}
	}
	if x, ok := s.literal(trimmed, want, src); ok {
		return x
	}
	x := s.expressionFor(want, text, src)
	if !x.OK() || want == flow.TypeNone {
		return Expr{}
	}
	if !convertible(x.Type, want) {
		hint := ""
		if want == flow.TypeInt && isNumber(x.Type) {
			hint = "; round it with int(), floor(), ceil() or round()"
		}
		return s.Errorf(flow.CodeTypeMismatch, src.Start(), "%s is %s, and %s is needed here%s", trimmed, article(x.Type), article(want), hint)
	}
	x = convert(x, want)
	if want == flow.TypeDuration && x.Constant.Float() < 0 {
		return s.Errorf(flow.CodeBadValue, src.Start(), "the duration %s is negative", trimmed)
	}
	return x
}

// Assigned is Field for the value that a variable is given. It refuses a bool for a text, which would be stored as
// words: `lever: off` declares a text, so `lever: true` or `lever: not lever` is a mistake.
func (s *Scope) Assigned(assign flow.Assign, v *core.Variable, src *flow.Source) Expr {
	text, inFile := assign.Value, src != nil && src.Key == assign.Name // and not from Go, or from a recording
	if v.Type == flow.TypeText && inFile && s.readsAsBool(string(text), src.Quoted) {
		return s.Errorf(flow.CodeTypeMismatch, src.Start(),
			"%s is a bool, and %s is a text; for a bool, declare it as true or false, and for these words, write ${%s}",
			text, v.Name, strconv.Quote(string(text)))
	}
	if v.Type == flow.TypeText && selfSum.MatchString(string(text)) && selfSum.FindStringSubmatch(string(text))[1] == v.Name {
		return s.Errorf(flow.CodeAmbiguous, src.Start(),
			"%s is a text, so it would get the very words %s; for a number, declare it without quotes, and to add to the text, write ${%[1]s}...",
			v.Name, strconv.Quote(string(text)))
	}
	return s.Field(text, v.Type, src)
}

// readsAsBool reports whether a text is true or false without quotes, or a negation or a comparison of a variable.
func (s *Scope) readsAsBool(text string, quoted bool) bool {
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return !quoted
	}
	if len(text) > maxLength || !strings.ContainsAny(text, "!=<>") && !strings.HasPrefix(text, "not ") {
		return false
	}
	node, _ := s.parse(text) // what does not parse is a text
	switch n := node.(type) {
	case *ast.UnaryNode:
		return (n.Operator == "not" || n.Operator == "!") && s.isVariable(n.Node)
	case *ast.BinaryNode:
		return isComparison(n.Operator) && s.isVariable(n.Left)
	}
	return false
}

func (s *Scope) isVariable(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return s.variable(n.Value) != nil
	case *ast.MemberNode:
		name, isName := n.Property.(*ast.StringNode)
		return isName && s.Program.EntityVars.Find(name.Value) != nil
	}
	return false
}

// Literal compiles a field that must be known at load. It returns the unset value if it is not.
func (s *Scope) Literal(text flow.Expr, want flow.Type, src *flow.Source) flow.Value {
	x := s.Field(text, want, src)
	if x.OK() && !x.IsConstant() {
		s.Errorf(flow.CodeTypeMismatch, src.Start(), "%s must be a literal %s here, not an expression", text, want)
	}
	return x.Constant
}

// literal reads the spellings that are no expressions: 1m30s, yes, an entity's name, and a list of such fields.
func (s *Scope) literal(text string, want flow.Type, src *flow.Source) (x Expr, ok bool) {
	if want.IsList() {
		return s.listField(text, src, func(item flow.Expr, src *flow.Source) Expr { return s.Field(item, want.Item(), src) }, want)
	}
	switch want {
	case flow.TypeDuration:
		if d, err := time.ParseDuration(strings.ReplaceAll(text, " ", "")); err == nil && d >= 0 {
			return Constant(flow.Seconds(d.Seconds())), true
		}
	case flow.TypeBool:
		word := strings.ToLower(text)
		yes, no := word == "true" || word == "yes" || word == "on", word == "false" || word == "no" || word == "off"
		if (yes || no) && s.variable(text) == nil && s.formulas.Find(text) == nil {
			return Constant(flow.Bool(yes)), true
		}
	case flow.TypeEntity:
		if name := s.EntityName(flow.Expr(text)); name != nil {
			s.mention(symbol.Name{Kind: symbol.Entity, Text: name.Text}, symbol.Read, src.Start())
			return s.namedEntity(name), true
		}
	}
	return Expr{}, false
}

// EntityName returns the name that an entity field is, if it is one and not an expression. The script's own
// names come first, so that a role may have the name of the entity that usually plays it.
func (s *Scope) EntityName(text flow.Expr) *core.Name {
	trimmed := strings.TrimSpace(string(text))
	if v := s.Bound(trimmed); v != nil && v.Type == flow.TypeEntity {
		return nil
	}
	if name := s.Program.Names.Find(trimmed); name != nil && name.Template != nil {
		return name
	}
	if inner, ok := strings.CutPrefix(trimmed, "entity("); ok && len(inner) > 3 {
		quote, quoted := inner[:1], inner[1:len(inner)-2]
		if (quote == "'" || quote == `"`) && strings.HasSuffix(inner, quote+")") && !strings.ContainsAny(quoted, `'"\`) {
			return s.Program.Name(quoted)
		}
	}
	return nil
}

// Guess compiles a field whose type is not known at load: as an expression if it is one, and else as a text.
func (s *Scope) Guess(text flow.Expr, src *flow.Source) Expr {
	if signedNumber.MatchString(string(text)) && s.refusePlus(string(text), flow.TypeNone, src) {
		return Expr{}
	}
	for _, typ := range []flow.Type{flow.TypeEntity, flow.TypeDuration} {
		if x, ok := s.literal(string(text), typ, src); ok && text != "0" {
			return x
		}
	}
	problems := s.Diagnostics
	if x := s.Expression(text, src); x.OK() {
		return x
	}
	s.Diagnostics = problems
	return s.Text(text, src)
}
