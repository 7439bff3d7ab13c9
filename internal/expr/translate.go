package expr

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
)

// Phrases tell an export for translators what may be filled into shown texts and translated there.
type Phrases struct {
	// Shown has the names of the choosers and the enums whose values some shown text is filled with.
	Shown map[string]bool
	// Literals are the texts in quotes that are passed to translate.
	Literals []Literal
	// Variables has the names of the variables and fields that are passed to translate.
	Variables map[string]bool

	inShownText bool
}

// Literal is a text in quotes within an expression.
type Literal struct {
	Text string
	Pos  flow.Pos
}

func (p *Phrases) noteShown(name string) {
	if p.inShownText {
		addTo(&p.Shown, name)
	}
}

func addTo(set *map[string]bool, name string) {
	if *set == nil {
		*set = map[string]bool{}
	}
	(*set)[name] = true
}

// translate compiles translate(text). Its value is the text itself, so that the state is the same in every language.
// Only a line that is filled with it shows the translation.
func (c *compiler) translate(_ ast.Node, args []Expr) Expr {
	text := args[0]
	if root, err := c.parse(c.text); err == nil {
		ast.Find(root, func(node ast.Node) bool {
			call, isCall := node.(*ast.CallNode)
			if isCall && call.Callee.String() == "translate" && len(call.Arguments) == 1 {
				c.notePhrases(call.Arguments[0])
			}
			return false
		})
	}
	x := textExpr(text.Text)
	switch {
	case text.phrased != nil:
		x.phrased = text.phrased
	case text.IsConstant() && !strings.Contains(text.Constant.Text(), "${"):
		x.phrased = writtenPhrase(text.Constant.Text(), nil).Text
	default:
		x.phrased = computedPhrase(text)
	}
	return x
}

// notePhrases notes the texts and the variables that an argument of translate can come from.
func (c *compiler) notePhrases(node ast.Node) {
	switch n := node.(type) {
	case *ast.StringNode:
		c.Phrases.Literals = append(c.Phrases.Literals, Literal{n.Value, c.at(n)})
	case *ast.IdentifierNode:
		addTo(&c.Phrases.Variables, n.Value)
	case *ast.MemberNode:
		if field, named := n.Property.(*ast.StringNode); named {
			addTo(&c.Phrases.Variables, field.Value)
		} else {
			c.notePhrases(n.Node)
		}
	case *ast.ConditionalNode:
		c.notePhrases(n.Exp1)
		c.notePhrases(n.Exp2)
	case *ast.BinaryNode:
		if n.Operator == "??" {
			c.notePhrases(n.Left)
			c.notePhrases(n.Right)
		}
	}
}
