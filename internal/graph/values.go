package graph

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// nodeValue is something that expressions can read of a node, as node.name.
type nodeValue struct {
	variable *core.Variable                  // set for a result
	compile  func(b *tree.Builder) expr.Expr // otherwise; nil once it has been called
	x        expr.Expr
	readers  []*core.Place
	query    *query // set if it is a query's output
}

// addValue gives the node a value that is compiled when it is first read.
func (n *node) addValue(name string, compile func(b *tree.Builder) expr.Expr) *nodeValue {
	d := &nodeValue{compile: compile}
	n.values.Add(name, d)
	return d
}

// result returns the variable that holds the last value of one of a node's results.
func (n *node) result(name string, typ flow.Type) *core.Variable {
	if n.values.Find(name) == nil {
		n.values.Add(name, &nodeValue{variable: n.variable(name, typ, flow.Value{})})
	}
	return n.values.Find(name).variable
}

// member resolves node.output in an expression.
func (g *graph) member(s *expr.Scope, owner, member string, pos flow.Pos) (x expr.Expr, own bool) {
	n := g.nodes.Find(owner)
	if n == nil {
		return x, false
	}
	if n.values.Find(member) == nil {
		if s.Knows(owner) {
			return x, false
		}
		n.compileOnce()
	}
	d, name := n.values.Find(member), owner+"."+member
	if d == nil {
		return s.Unknown(pos, "value of the node "+owner+" called", member, n.values.Names), true
	}
	n.noteReader(d, member, s.Place)
	if d.variable != nil {
		return s.Read(name, d.variable), true
	}
	s.Volatile()
	if d.query != nil {
		return n.use(s, d, pos), true
	}
	return n.resolve(d), true
}

// resolve compiles one of the node's values, unless that has been done.
func (n *node) resolve(d *nodeValue) expr.Expr {
	if compile := d.compile; compile != nil {
		d.compile = nil
		d.x = compile(n.b.At(n.place))
	}
	return d.x
}

// noteReader adds the diagram's arrow from this node to the node that reads one of its values.
func (n *node) noteReader(d *nodeValue, member string, reader *core.Place) {
	for reader.Parent != n.place.Parent {
		reader = reader.Parent
	}
	if last := len(d.readers) - 1; last < 0 || d.readers[last] != reader {
		d.readers = append(d.readers, reader)
		n.place.Script.Arrows = append(n.place.Script.Arrows, core.Arrow{From: n.place, To: reader, FromPin: member, Data: true})
	}
}
