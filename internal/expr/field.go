package expr

import (
	"strings"
	"time"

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
