package expr

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// markTests notes the variables that each decide a part of a condition by themselves: `open`, `gold >= 10` and
// `'key' in bag` test one, and `hp < max_hp` tests none. If such a variable never changes, neither does its part.
func (c *compiler) markTests(node ast.Node) {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		c.usage.tested = append(c.usage.tested, c.at(n))
	case *ast.MemberNode:
		// A script that runs on many entities may well test what each was given at the start, but it cannot wait for that.
		owner := n.Node.String()
		if c.variable(owner) == nil && c.Program.Names.Find(owner) != nil || c.usage.waiting && owner == "self" {
			c.usage.tested = append(c.usage.tested, c.at(n.Property))
		}
	case *ast.UnaryNode:
		c.markTests(n.Node)
	case *ast.BinaryNode:
		joins := slices.Contains([]string{"and", "or", "&&", "||"}, n.Operator)
		if joins || isLiteral(n.Right) {
			c.markTests(n.Left)
		}
		if joins || isLiteral(n.Left) {
			c.markTests(n.Right)
		}
	case *ast.CallNode:
		name := n.Callee.String()
		inspects := (name == "has" || name == "len" || name == "count") && c.Program.Functions.Find(name) == nil
		if inspects && len(n.Arguments) > 0 && (len(n.Arguments) == 1 || isLiteral(n.Arguments[1])) {
			c.markTests(n.Arguments[0])
		}
	}
}

func isLiteral(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode, *ast.StringNode:
		return true
	case *ast.UnaryNode:
		return isLiteral(n.Node)
	case *ast.ArrayNode:
		return !slices.ContainsFunc(n.Nodes, func(item ast.Node) bool { return !isLiteral(item) })
	}
	return false
}
