package expr

import (
	"cmp"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
)

// listItem stands, among a built-in function's parameters, for an item of the list that is its first argument.
const listItem = ^flow.Type(0) &^ 0xf

func (t functionTable) addLists() {
	t.pure("len", func(args []Expr) Expr {
		list := args[0].Value()
		return intExpr(func(e *engine) int64 { return int64(list(e).Len()) })
	}, anyList)
	t.pure("count", func(args []Expr) Expr {
		list, item := args[0].Value(), args[1].Value()
		return intExpr(func(e *engine) int64 { return countOf(list(e), item(e)) })
	}, anyList, listItem)
	t.pure("append", appended, anyList, listItem)
	t.pure("without", without, anyList, listItem)
}

// soughtType returns the type to which a value is converted before it is looked for among items of a type, or TypeNone
// if it cannot be among them. A text that is no member of their enum is simply not found.
func soughtType(value, item flow.Type) flow.Type {
	switch {
	case item == flow.TypeNone && !value.IsList():
		return value
	case convertible(value, item):
		return item.Plain()
	}
	return flow.TypeNone
}

func appended(args []Expr) Expr {
	itemType := cmp.Or(args[0].Type.Item(), args[1].Type)
	readList, readItem := convert(args[0], flow.ListOf(itemType)).Value(), convert(args[1], itemType).Value()
	return FromValue(flow.ListOf(itemType), func(e *engine) flow.Value {
		list, item := readList(e), readItem(e)
		return extended(e, list, item)
	})
}

// without drops the first match, and gives the list as it is if there is none.
func without(args []Expr) Expr {
	readList, readItem := args[0].Value(), args[1].Value()
	return FromValue(args[0].Type, func(e *engine) flow.Value {
		list := readList(e)
		at := indexOf(list, readItem(e))
		if at < 0 {
			return list
		}
		return e.Lists.Without(list, at)
	})
}

func indexOf(list, item flow.Value) int {
	for i := range list.Len() {
		if equalValues(list.Index(i), item) {
			return i
		}
	}
	return -1
}

func countOf(list, item flow.Value) (count int64) {
	for i := range list.Len() {
		if equalValues(list.Index(i), item) {
			count++
		}
	}
	return count
}

// equalValues is == as scripts mean it, for values of one type. Unlike Go's, it takes 0.0 and -0.0 to be equal.
func equalValues(a, b flow.Value) bool {
	typ := a.Type()
	switch {
	case typ.IsList():
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = equalValues(a.Index(i), b.Index(i))
		}
		return same
	case typ == flow.TypeFloat || typ == flow.TypeDuration || typ == flow.TypeVec:
		return a.Vec() == b.Vec()
	}
	return a == b
}

// membership compiles x in list, x in [a, b, c] and x in 1..3.
func (c *compiler) membership(n *ast.BinaryNode) Expr {
	if written, ok := n.Right.(*ast.ArrayNode); ok {
		return c.oneOf(n.Left, written.Nodes)
	}
	if bounds, ok := n.Right.(*ast.BinaryNode); ok && bounds.Operator == ".." {
		return c.inRange(n.Left, bounds)
	}
	list := c.compileFor(anyList, n.Right)
	if list.OK() && !list.Type.IsList() {
		return c.mismatch(n.Right, "in needs a list such as [1, 2, 3] or a range such as 1..3")
	}
	item := c.sought(n.Left, list.Type.Item())
	if !list.OK() || !item.OK() {
		return Expr{}
	}
	readList, readItem := list.Value(), item.Value()
	return boolExpr(func(e *engine) bool {
		sought := readItem(e)
		return indexOf(readList(e), sought) >= 0
	})
}

// sought compiles what `in` compares with values of a type.
func (c *compiler) sought(node ast.Node, among flow.Type) Expr {
	x := c.compileFor(among, node)
	if !x.OK() {
		return x
	}
	typ := soughtType(x.Type, among)
	if typ == flow.TypeNone {
		return c.mismatch(node, "in needs %s, and %s is %s", article(among), node, article(x.Type))
	}
	return convert(x, typ)
}

// oneOf compiles x in [a, b, c] without making the list.
func (c *compiler) oneOf(left ast.Node, nodes []ast.Node) Expr {
	x := c.compile(left)
	if !x.OK() {
		return x
	}
	value, items := x.Value(), make([]func(*engine) flow.Value, len(nodes))
	for i, node := range nodes {
		items[i] = c.sought(node, x.Type).Value()
	}
	return boolExpr(func(e *engine) bool {
		v := value(e)
		for _, item := range items {
			if equalValues(item(e), v) {
				return true
			}
		}
		return false
	})
}

func (c *compiler) inRange(left ast.Node, bounds *ast.BinaryNode) Expr {
	x := c.compile(left)
	if x.OK() && x.Type != flow.TypeInt {
		return c.mismatch(left, "a range holds ints, and %s is %s", left, article(x.Type))
	}
	value, low, high := x.Int, c.compileAs(flow.TypeInt, bounds.Left, "in").Int, c.compileAs(flow.TypeInt, bounds.Right, "in").Int
	return boolExpr(func(e *engine) bool {
		n := value(e)
		return low(e) <= n && n <= high(e)
	})
}
