package expr

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// addVisits adds the functions that ask about Yarn's nodes.
func (t functionTable) addVisits() {
	t.add("visited_count", (*compiler).visits, flow.TypeText)
	t.add("visited", func(c *compiler, node ast.Node, args []Expr) Expr {
		count := c.visits(node, args).Int
		return boolExpr(func(e *engine) bool { return count(e) > 0 })
	}, flow.TypeText)
	t.add("has_any_content", (*compiler).hasAnyContent, flow.TypeText)
}

// visits counts how often a node has been left. For a name that is no node it gives 0.
func (c *compiler) visits(node ast.Node, args []Expr) Expr {
	if !args[0].IsConstant() {
		c.Volatile()
		name := args[0].Text
		return intExpr(func(e *engine) int64 {
			if script := e.Program.Scripts.Find(name(e)); script != nil && script.Visits != nil {
				return e.Globals[script.Visits.Slot].Int()
			}
			return 0
		})
	}
	script := c.node(node, args[0].Constant.Text())
	if script != nil && script.Headers == nil { // every node has its title
		c.warn(node, flow.CodeUnsupported, "%s is no Yarn node, so its visits are not counted", script.Name)
	}
	if script == nil || script.Visits == nil {
		return Constant(flow.Int(0))
	}
	read := c.Read(script.Visits.Name, script.Visits).Value()
	return intExpr(func(e *engine) int64 {
		count, _ := e.IfSet(read) // it is unset until the first visit
		return count.Int()
	})
}

// node returns the script of a name, or nil. Yarn lets a story ask about a node that is not written yet, so that is only a warning.
func (c *compiler) node(at ast.Node, name string) *core.Script {
	script := c.Program.Scripts.Find(name)
	if script == nil {
		c.warn(at, flow.CodeUnknownName, "there is no node %q%s", name, c.Hint(name, slices.Values(c.Program.Scripts.Names)))
	}
	return script
}

func (c *compiler) warn(at ast.Node, code flow.Code, format string, args ...any) {
	c.Report(flow.Diagnostic{Severity: flow.Warning, Code: code, Pos: c.at(at), Script: c.Place.Script.Name, Message: fmt.Sprintf(format, args...)})
}

// hasAnyContent tells whether a node group has a member that could run now. Any other script always has content.
func (c *compiler) hasAnyContent(node ast.Node, args []Expr) Expr {
	const mostAsked, deepest = 10_000, 100
	if args[0].IsConstant() {
		c.node(node, args[0].Constant.Text())
	}
	c.hasEffects() // the members' conditions may call anything
	name, asking := args[0].Text, &c.asking
	return boolExpr(func(e *engine) bool {
		script := e.Program.Scripts.Find(name(e))
		if script == nil || script.HasContent == nil {
			return script != nil && script.Name != ""
		}
		if asking.depth == 0 {
			asking.count = 0
		}
		asking.count++
		if asking.depth == deepest || asking.count > mostAsked {
			e.Faultf(flow.CodeCycle, "the conditions of %s lead to has_any_content again and again", script.Name)
			return false
		}
		asking.depth++
		defer func() { asking.depth-- }()
		return script.HasContent(e)
	})
}

// contentQueries bounds the calls of has_any_content that are made for the sake of another, since a `when` header may ask too.
type contentQueries struct{ depth, count int }
