package expr

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// selfSum matches a sum that starts with a variable, such as gold + 1, and gives the variable's name.
var selfSum = regexp.MustCompile(`^(?:[\pL\pN_]+\.)*([\pL\pN_]+) *(?:\+ *\S|[-*/] +[\d.])`)

// ownMember matches a field of the event at hand, or a variable of the script's entity.
var ownMember = regexp.MustCompile(`^(self|event)\.[\pL\pN_.]+$`)

// codeSigns matches what a text must have to be taken for an expression. Most texts are thus never parsed.
var codeSigns = regexp.MustCompile(`[!=<>(\[]|^(self|event)\.|\b(not|and|or|in)\b`)

// Assigned is Field for the value that a variable is given. A text variable stores the very words, so it refuses
// those that are meant as something else: `lever: off` declares a text, and `lever: not lever` is then a mistake.
func (s *Scope) Assigned(assign flow.Assign, v *core.Variable, src *flow.Source) Expr {
	if v.Type != flow.TypeText {
		return s.Field(assign.Value, v.Type, src)
	}
	text, meant := string(assign.Value), flow.TypeNone
	if src != nil && src.Key == assign.Name { // and not from Go, or from a recording
		meant = s.apparentType(text, src)
	}
	sum := selfSum.FindStringSubmatch(text)
	switch {
	case meant == flow.TypeBool:
		return s.Errorf(flow.CodeTypeMismatch, src.Start(),
			"%s is a bool, and %s is a text; for a bool, declare it as true or false, and for these words, write ${%s}",
			text, v.Name, strconv.Quote(text))
	case meant != flow.TypeNone:
		return s.refuseWords(v.Name, text, meant, src)
	case sum != nil && sum[1] == v.Name:
		return s.Errorf(flow.CodeAmbiguous, src.Start(),
			"%s is a text, so it would get the very words %s; for a number, declare it without quotes, and to add to the text, write ${%[1]s}...",
			v.Name, strconv.Quote(text))
	}
	return s.Field(assign.Value, v.Type, src)
}

// Passed is Field for a field of an event or an action. A game may well take code as a text, so for a text this
// refuses only the likes of event.name and self.title.
func (s *Scope) Passed(assign flow.Assign, typ flow.Type, src *flow.Source) Expr {
	text := string(assign.Value)
	if typ == flow.TypeText && src != nil && src.Key == assign.Name && ownMember.MatchString(text) {
		if meant := s.apparentType(text, src); meant != flow.TypeNone {
			return s.refuseWords(assign.Name, text, meant, src)
		}
	}
	return s.Field(assign.Value, typ, src)
}

// refuseWords reports an expression that stands where a text is read as itself.
func (s *Scope) refuseWords(name, text string, typ flow.Type, src *flow.Source) Expr {
	advice := "write ${" + text + "}"
	if typ.IsList() {
		advice = "declare " + name + " as " + article(typ)
	}
	return s.Errorf(flow.CodeAmbiguous, src.Start(),
		"%s is a text, so it would get the very words %s; for their value, %s, and for the words, write ${%[2]s}", name, strconv.Quote(text), advice)
}

// apparentType returns the type of the expression that a text is plainly meant to be, or TypeNone if it may well be words.
func (s *Scope) apparentType(text string, src *flow.Source) flow.Type {
	if !src.Quoted && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")) {
		return flow.TypeBool
	}
	if len(text) > maxLength || !codeSigns.MatchString(text) {
		return flow.TypeNone
	}
	node, _ := s.parse(text) // what does not parse is a text
	looksLikeCode := false
	switch n := node.(type) {
	case *ast.UnaryNode:
		if (n.Operator == "not" || n.Operator == "!") && s.isVariable(n.Node) {
			return flow.TypeBool
		}
		looksLikeCode = n.Operator == "not" || n.Operator == "!"
	case *ast.BinaryNode:
		if isComparison(n.Operator) && s.isVariable(n.Left) {
			return flow.TypeBool
		}
		looksLikeCode = isComparison(n.Operator) || slices.Contains([]string{"and", "or", "in"}, n.Operator)
	case *ast.CallNode, *ast.MemberNode:
		looksLikeCode = true
	}
	if !looksLikeCode {
		return flow.TypeNone
	}
	x, _ := s.attempt(func() Expr { return s.Expression(flow.Expr(text), src) })
	if x.IsConstant() || !strings.ContainsFunc(text, unicode.IsLetter) { // such as 1 < 2
		return flow.TypeNone
	}
	return x.Type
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
