package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Mention is one use of a name in a field or an expression. The same one may be told twice, because some conditions are
// compiled in two ways.
type Mention struct {
	Name   symbol.Name
	Access symbol.Access
	Place  *core.Place
	// Start is where the name starts. For a name that is worked out at run time, Name.Text is "${...}".
	Start flow.Pos
	// Tested is set for a variable that decides a part of a condition by itself.
	Tested bool
}

func (s *Scope) mention(name symbol.Name, access symbol.Access, start flow.Pos) {
	if s.OnMention != nil {
		tested := s.usage != nil && start.Line != 0 && slices.Contains(s.usage.tested, start)
		s.OnMention(Mention{Name: name, Access: access, Place: s.Place, Start: start, Tested: tested})
	}
}

// MentionName tells of a name that the caller has resolved by itself.
func (s *Scope) MentionName(name symbol.Name, access symbol.Access, start flow.Pos) {
	s.mention(name, access, start)
}

func (s *Scope) mentionVariable(name string, v *core.Variable, access symbol.Access, start flow.Pos) {
	switch v.Home {
	case core.InGlobals:
		s.mention(symbol.Name{Kind: symbol.Variable, Text: name}, access, start)
	case core.InEntity:
		s.mention(symbol.Name{Kind: symbol.EntityVariable, Text: name}, access, start)
	default:
		s.mention(symbol.Name{Kind: symbol.Variable, Owner: s.Place.Script.Name, Text: name}, access, start)
	}
}

// quotedNames tells what the quoted arguments of a built-in function name, in order. Each belongs to the one before.
var quotedNames = map[string][]symbol.Kind{
	"tagged": {symbol.Tag}, "count_tagged": {symbol.Tag}, "entity": {symbol.Entity}, "choose": {symbol.Chooser},
	"running": {symbol.Script}, "quest": {symbol.Script}, "in_state": {symbol.Script, symbol.State},
	"visited": {symbol.Script}, "visited_count": {symbol.Script}, "has_any_content": {symbol.Script},
}

// mentionArguments tells of the names among a built-in function's arguments.
func (c *compiler) mentionArguments(function string, nodes []ast.Node, args []Expr) {
	kinds, owner := quotedNames[function], ""
	for i := 0; i < len(args) && len(kinds) > 0; i++ {
		if args[i].Type.Plain() != flow.TypeText {
			continue
		}
		name := symbol.Name{Kind: kinds[0], Owner: owner, Text: "${...}"}
		if args[i].IsConstant() {
			name.Text = args[i].Constant.Text()
		}
		c.mention(name, symbol.Read, c.inQuotes(nodes[i]))
		kinds, owner = kinds[1:], name.Text
	}
}

// mentionCompared tells of a text in quotes that is compared with a name, as in event.name == 'Intro' or
// name(e) == 'door', if the project has something of that name.
func (c *compiler) mentionCompared(name, other ast.Node) {
	text, isQuoted := other.(*ast.StringNode)
	if !isQuoted || c.OnMention == nil {
		return
	}
	var kind symbol.Kind
	if call, isCall := name.(*ast.CallNode); isCall && call.Callee.String() == "name" {
		kind = symbol.Entity
	} else if name.String() == "event.name" && c.heard != nil && c.heard.typ != nil {
		kind = symbol.NamedByEvent(c.heard.typ.Name)
	}
	p := c.Program
	if kind == symbol.Script && p.Scripts.Find(text.Value) != nil || kind == symbol.Level && p.Levels.Find(text.Value) != nil ||
		kind == symbol.Entity && p.Names.Find(text.Value) != nil {
		c.mention(symbol.Name{Kind: kind, Text: text.Value}, symbol.Read, c.inQuotes(text))
	}
}
