package expr

import (
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
)

// Mapping is a function from the members of an enum to values of one type: the raw values of an enum of Yarn's.
type Mapping struct {
	Name   string
	Type   flow.Type
	Values map[string]flow.Value
	Pos    flow.Pos // of the enum
}

// DeclareMapping makes a mapping a function of this environment's expressions. A line shows a raw value in place of its
// member, so one that is a text is translated as the member would be.
func (env *Env) DeclareMapping(m Mapping) {
	listed := false
	env.functions.add(m.Name, func(c *compiler, _ ast.Node, args []Expr) Expr {
		member := args[0].Text
		x := c.fold(FromValue(m.Type, func(e *engine) flow.Value { return m.Values[member(e)] }), args...)
		if m.Type != flow.TypeText || !c.Phrases.inShownText {
			return x
		}
		if !listed {
			for _, name := range slices.Sorted(maps.Keys(m.Values)) {
				c.Phrases.Literals = append(c.Phrases.Literals, Literal{m.Values[name].Text(), m.Pos})
			}
			listed = true
		}
		shown := textExpr(x.Text)
		shown.phrased = computedPhrase(x)
		return shown
	}, flow.TypeText)
}
