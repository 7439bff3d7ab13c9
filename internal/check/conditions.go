package check

import (
	"cmp"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/stagecraft/stagecraft/flow"
)

// maxCases bounds the combinations of values that are tried for one set of conditions.
const maxCases = 1 << 12

// canAllFail reports whether there is a case in which the assumed conditions hold, and no list of conditions does.
// It sees that `a` and `not a`, or `gold >= 5` and `gold < 5`, leave none. Anything else that conditions read is taken
// to be independent. Past maxCases it answers no, since a warning needs proof.
func (c *checker) canAllFail(lists [][]flow.Expr, assumed []flow.Expr) bool {
	if slices.ContainsFunc(lists, func(list []flow.Expr) bool { return len(list) == 0 }) {
		return false
	}
	cases := &cases{checker: c, byText: map[string]*unknown{}}
	possible := cases.all(assumed)
	var tests []func() bool
	for _, list := range lists {
		tests = append(tests, cases.all(list))
	}
	for range maxCases {
		if possible() && !slices.ContainsFunc(tests, func(holds func() bool) bool { return holds() }) {
			return true
		}
		if !cases.next() {
			break
		}
	}
	return false
}

// cases goes through every combination of values of the unknowns in some conditions.
type cases struct {
	*checker
	unknowns []*unknown
	byText   map[string]*unknown
}

// An unknown is a part of a condition, with the values of it that the conditions can tell apart. A bool is 0 or 1, and
// a text is its number among the texts.
type unknown struct {
	values  []float64
	texts   []string
	current int
}

func (u *unknown) value() float64 { return u.values[u.current] }

func (u *unknown) add(values ...float64) {
	for _, value := range values {
		if !slices.Contains(u.values, value) {
			u.values = append(u.values, value)
		}
	}
}

func (cs *cases) unknown(text string) *unknown {
	if cs.byText[text] == nil {
		cs.byText[text] = &unknown{}
		cs.unknowns = append(cs.unknowns, cs.byText[text])
	}
	return cs.byText[text]
}

// next moves to the next combination, and reports whether there is one.
func (cs *cases) next() bool {
	for _, u := range cs.unknowns {
		u.current = (u.current + 1) % len(u.values)
		if u.current != 0 {
			return true
		}
	}
	return false
}

// all returns a test of whether every condition holds in the current case.
func (cs *cases) all(conditions []flow.Expr) func() bool {
	var tests []func() bool
	for _, condition := range conditions {
		if tree, err := parser.Parse(string(condition)); err == nil {
			tests = append(tests, cs.test(tree.Node))
		} else {
			tests = append(tests, cs.flag(string(condition)))
		}
	}
	return func() bool { return !slices.ContainsFunc(tests, func(holds func() bool) bool { return !holds() }) }
}

func (cs *cases) flag(text string) func() bool {
	u := cs.unknown(text)
	u.add(0, 1)
	return func() bool { return u.value() == 1 }
}

// orders gives, for each comparison, the results of cmp.Compare for which it holds.
var orders = map[string][]int{"<": {-1}, "<=": {-1, 0}, "==": {0}, "!=": {-1, 1}, ">=": {0, 1}, ">": {1}}

func (cs *cases) test(node ast.Node) func() bool {
	switch n := node.(type) {
	case *ast.BoolNode:
		return func() bool { return n.Value }
	case *ast.UnaryNode:
		inner := cs.test(n.Node)
		return func() bool { return !inner() }
	case *ast.BinaryNode:
		switch n.Operator {
		case "and", "&&":
			left, right := cs.test(n.Left), cs.test(n.Right)
			return func() bool { return left() && right() }
		case "or", "||":
			left, right := cs.test(n.Left), cs.test(n.Right)
			return func() bool { return left() || right() }
		}
		if holds := orders[n.Operator]; holds != nil {
			order := cs.compare(n.Left, n.Right)
			return func() bool { return slices.Contains(holds, order()) }
		}
	}
	return cs.flag(node.String())
}

// compare returns how two sides compare in the current case.
func (cs *cases) compare(left, right ast.Node) func() int {
	if isConstant(left) && !isConstant(right) || !isConstant(right) && left.String() > right.String() {
		reversed := cs.compare(right, left)
		return func() int { return -reversed() }
	}
	subject, constant := left.String(), 0.0
	if !isConstant(right) {
		subject += " - " + right.String()
	}
	u := cs.unknown(subject)
	switch n := right.(type) {
	case *ast.BoolNode:
		u.add(0, 1)
		if n.Value {
			constant = 1
		}
	case *ast.StringNode:
		if !slices.Contains(u.texts, n.Value) {
			u.texts = append(u.texts, n.Value)
		}
		constant = float64(slices.Index(u.texts, n.Value))
		u.add(constant)
		if members := cs.membersOf(subject); len(members) > 0 {
			for i := range members {
				u.add(float64(i))
			}
		} else {
			u.add(-1) // some other text
		}
	case *ast.FloatNode:
		constant = n.Value
		u.add(constant-0.001, constant, constant+0.001)
	case *ast.IntegerNode:
		constant = float64(n.Value)
		u.add(constant, constant+1)
		if constant > 0 { // counts and sums of money are not below 0
			u.add(constant - 1)
		}
	default:
		u.add(-1, 0, 1)
	}
	return func() int { return cmp.Compare(u.value(), constant) }
}

func isConstant(node ast.Node) bool {
	switch node.(type) {
	case *ast.BoolNode, *ast.StringNode, *ast.FloatNode, *ast.IntegerNode:
		return true
	}
	return false
}

// membersOf returns the members of a global's enum, or nil.
func (cs *cases) membersOf(name string) []string {
	if v := cs.program.Globals.Find(name); v != nil {
		return v.Type.Members()
	}
	return nil
}
