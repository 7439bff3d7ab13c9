package relevance

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// expression is what the model knows of one expression of a place.
type expression struct {
	text   string
	syntax ast.Node
	node   *Node // is in a slice if its value matters

	words       []string // its identifiers, members and quoted texts
	calls       []*ast.CallNode
	occurrences []occurrence
	mayFault    bool
}

// occurrence is one use of a value that a search may be able to tell apart in only a few ways.
type occurrence struct {
	name     string     // a variable's; with a dot in front, a member's; or one of the names below
	compared flow.Value // set if it is only compared with this constant
	step     int        // 1 or -1 if a constant is only added to it or taken from it, and it is stored back
	storedIn string     // set if it is only stored, under this name
}

func (o occurrence) isMember() bool { return strings.HasPrefix(o.name, ".") }

// The names of the occurrences that are calls.
const (
	randomCall  = "random()"
	visitsOfThe = "visits of "
)

// valueOfNode returns the name of the occurrences that read `value` of a graph's node.
func valueOfNode(graph *core.Script, node string) string {
	return "value of " + graph.Name + "." + node
}

var (
	randomFunctions = []string{"random", "random_range", "random_range_float", "dice"}
	// safeFunctions cannot fault, if the entities that they are given are there.
	safeFunctions = []string{
		"min", "max", "abs", "len", "has", "alive", "tagged", "count_tagged", "input_locked", "running", "in_state", "quest",
		"enabled", "visited", "visited_count", "vec", "position",
	}
	comparisons = []string{"==", "!=", "<", "<=", ">", ">="}
)

// survey fills in all that follows from an expression's syntax.
func (m *Model) survey(p *place, x *expression) {
	x.node = m.newNode()
	s := surveyor{Model: m, place: p, x: x}
	var use occurrence
	if assign, isValue := assignmentOf(p, x); isValue && strings.TrimSpace(string(assign.Value)) == x.text {
		s.target = strings.TrimSpace(assign.Name)
		use.storedIn = s.target[max(strings.LastIndexByte(s.target, '.'), 0):]
	}
	s.visit(x.syntax, use)
}

// assignmentOf returns the one assignment of a set whose value holds an expression, if there is exactly one.
func assignmentOf(p *place, x *expression) (found flow.Assign, ok bool) {
	set, _ := p.Spec.(flow.Set)
	count := 0
	for _, assign := range set.Values {
		if strings.Contains(string(assign.Value), x.text) {
			found, count = assign, count+1
		}
	}
	return found, count == 1 && !containsText(set.When, x.text)
}

func containsText(list []flow.Expr, text string) bool {
	return slices.ContainsFunc(list, func(item flow.Expr) bool { return strings.Contains(string(item), text) })
}

type surveyor struct {
	*Model
	place  *place
	x      *expression
	target string // what the expression's value is stored in, if it is
}

// visit surveys a node whose value is used as the occurrence says.
func (s *surveyor) visit(node ast.Node, use occurrence) {
	x := s.x
	switch n := node.(type) {
	case *ast.StringNode:
		x.words = append(x.words, n.Value)
	case *ast.IdentifierNode:
		use.name = n.Value
		x.words, x.occurrences = append(x.words, n.Value), append(x.occurrences, use)
		x.mayFault = x.mayFault || s.mayBeUnset(s.place, n.Value)
	case *ast.MemberNode:
		member, isNamed := n.Property.(*ast.StringNode)
		if isNamed {
			use.name = "." + member.Value
			x.occurrences = append(x.occurrences, use)
		}
		if isNamed && member.Value == "value" && s.place.Script.Kind == flow.KindGraph {
			use.name = valueOfNode(s.place.Script, n.Node.String())
			x.occurrences = append(x.occurrences, use)
		}
		x.mayFault = x.mayFault || !isNamed || !s.hasMember(s.place, n.Node.String(), member.Value)
		s.visitAll(n.Node, n.Property)
	case *ast.BinaryNode:
		s.visitBinary(n, use)
	case *ast.CallNode:
		s.visitCall(n, use)
	case *ast.UnaryNode:
		s.visitAll(n.Node)
	case *ast.ConditionalNode:
		s.visitAll(n.Cond, n.Exp1, n.Exp2)
	case *ast.ArrayNode:
		s.visitAll(n.Nodes...)
	}
}

func (s *surveyor) visitAll(nodes ...ast.Node) {
	for _, node := range nodes {
		s.visit(node, occurrence{})
	}
}

func (s *surveyor) visitBinary(n *ast.BinaryNode, use occurrence) {
	var left, right occurrence
	amount := constant(n.Right)
	switch {
	case slices.Contains(comparisons, n.Operator):
		left.compared, right.compared = amount, constant(n.Left)
	case use.storedIn != "" && n.Left.String() == s.target && amount.Type() == flow.TypeInt && amount.Int() > 0:
		left.step = map[string]int{"+": 1, "-": -1}[n.Operator]
	}
	if n.Operator == "/" || n.Operator == "%" {
		s.x.mayFault = s.x.mayFault || amount.Float() == 0
	}
	s.x.mayFault = s.x.mayFault || n.Operator == "**" || n.Operator == "^"
	s.visit(n.Left, left)
	s.visit(n.Right, right)
}

func (s *surveyor) visitCall(n *ast.CallNode, use occurrence) {
	x, name := s.x, n.Callee.String()
	x.words, x.calls = append(x.words, name), append(x.calls, n)
	safe := slices.Contains(safeFunctions, name)
	switch first := constant(argument(n, 0)).Text(); {
	case s.program.Functions.Find(name) != nil:
		safe = false
	case slices.Contains(randomFunctions, name):
		use.name, safe = randomCall, !slices.ContainsFunc(n.Arguments, func(arg ast.Node) bool { return !constant(arg).IsSet() })
		x.occurrences = append(x.occurrences, use)
	case name == "visited":
		x.occurrences = append(x.occurrences, occurrence{name: visitsOfThe + first, compared: flow.Int(0)})
	case name == "visited_count":
		use.name = visitsOfThe + first
		x.occurrences = append(x.occurrences, use)
	case safe && name != "has" && name != "alive" && len(n.Arguments) > 0 && first == "":
		isEntity := name == "tagged" || name == "running" || name == "in_state" || name == "enabled" || name == "position"
		safe = !isEntity || s.isAlwaysThere(s.place, n.Arguments[0].String())
	}
	x.mayFault = x.mayFault || !safe
	s.visitAll(n.Arguments...)
}

func argument(call *ast.CallNode, i int) ast.Node {
	if i < len(call.Arguments) {
		return call.Arguments[i]
	}
	return &ast.NilNode{}
}

// constant returns the value of a number or a text that is written out, or else the unset value.
func constant(node ast.Node) flow.Value {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return flow.Int(int64(n.Value))
	case *ast.FloatNode:
		return flow.Float(n.Value)
	case *ast.StringNode:
		return flow.Text(n.Value)
	case *ast.UnaryNode:
		if inner := constant(n.Node); n.Operator == "-" && inner.Type() == flow.TypeInt {
			return flow.Int(-inner.Int())
		} else if n.Operator == "-" && inner.Type() == flow.TypeFloat {
			return flow.Float(-inner.Float())
		}
	}
	return flow.Value{}
}

// mayBeUnset reports whether an identifier is a variable that may have no value, or an entity that may be gone.
func (m *Model) mayBeUnset(p *place, name string) bool {
	v, owner := p.Script.Locals.Find(name), p.Script.Name
	if v == nil {
		v, owner = m.program.Globals.Find(name), ""
	}
	if v == nil {
		return m.index.Of(symbol.Name{Kind: symbol.Variable, Text: name}, symbol.Define) != nil // a smart variable
	}
	return !v.Initial.IsSet() || m.index.Of(symbol.Name{Kind: symbol.Variable, Owner: owner, Text: name}, symbol.Clear) != nil
}

// hasMember reports whether reading owner.member cannot fault.
func (m *Model) hasMember(p *place, owner, member string) bool {
	isCounterNamed := func(at *core.Place) bool { return at.Name == owner && isCounter(at) }
	if owner == "event" || member == "value" && slices.ContainsFunc(p.Script.Place.Children, isCounterNamed) {
		return true
	}
	if !m.isAlwaysThere(p, owner) || m.index.Of(symbol.Name{Kind: symbol.EntityVariable, Text: member}, symbol.Clear) != nil {
		return false
	}
	return !slices.ContainsFunc(m.resolve(p.Script, owner), func(t *core.Template) bool {
		return !slices.ContainsFunc(t.Vars, func(v core.Preset) bool { return v.Variable.Name == member && v.Value.IsSet() })
	})
}

// gates returns the conditions that an event must meet for a listening place to act on it.
func gates(p *place) (list []ast.Node) {
	for _, x := range p.expressions {
		if isGate(p, x) {
			list = append(list, x.syntax)
		}
	}
	return list
}

func isGate(p *place, x *expression) bool {
	if spec, isWait := p.Spec.(flow.WaitFor); isWait {
		return containsText(spec.Only, x.text)
	}
	return p.Spec == nil && (p.Kind == "node" || p.Kind == "on" && strings.Contains(p.Text, x.text))
}

// allowed returns the only things that some conditions let pass, or nil if they may let anything. The function gives
// those of a part that has no `and` or `or`.
func allowed(conditions []ast.Node, of func(ast.Node) []string) []string {
	for _, condition := range conditions {
		var found []string
		switch n, _ := condition.(*ast.BinaryNode); {
		case n != nil && (n.Operator == "and" || n.Operator == "&&"):
			found = allowed([]ast.Node{n.Left, n.Right}, of)
		case n != nil && (n.Operator == "or" || n.Operator == "||"):
			left, right := allowed([]ast.Node{n.Left}, of), allowed([]ast.Node{n.Right}, of)
			if left != nil && right != nil {
				found = slices.Concat(left, right)
			}
		default:
			found = of(condition)
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// equalTo returns what a condition of the form `subject == x` or `subject in [x, y]` compares a subject with.
func equalTo(condition ast.Node, subject string) []ast.Node {
	n, _ := condition.(*ast.BinaryNode)
	switch {
	case n == nil:
	case n.Operator == "==" && n.Left.String() == subject:
		return []ast.Node{n.Right}
	case n.Operator == "==" && n.Right.String() == subject:
		return []ast.Node{n.Left}
	case n.Operator == "in" && n.Left.String() == subject:
		if list, isList := n.Right.(*ast.ArrayNode); isList {
			return list.Nodes
		}
	}
	return nil
}
