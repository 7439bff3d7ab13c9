package graph

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// datum is something that expressions can read of a node.
type datum struct {
	variable *core.Variable                  // set for a result
	compile  func(b *tree.Builder) expr.Expr // otherwise; nil once it has been called
	x        expr.Expr
	readers  []*core.Place
	query    *query // set if it is a query's output
}

func (n *node) datum(name string, compile func(b *tree.Builder) expr.Expr) *datum {
	d := &datum{compile: compile}
	n.data.Add(name, d)
	return d
}

// result returns the variable that holds the last value of one of a node's results.
func (n *node) result(name string, typ flow.Type) *core.Variable {
	if n.data.Find(name) == nil {
		n.data.Add(name, &datum{variable: n.variable(name, typ, flow.Value{})})
	}
	return n.data.Find(name).variable
}

// member resolves node.output in an expression.
func (g *graph) member(s *expr.Scope, owner, member string, pos flow.Pos) (x expr.Expr, own bool) {
	n := g.nodes.Find(owner)
	if n == nil {
		return x, false
	}
	if n.data.Find(member) == nil {
		if s.Knows(owner) {
			return x, false
		}
		n.finish()
	}
	d, name := n.data.Find(member), owner+"."+member
	if d == nil {
		return s.Unknown(pos, "value of the node "+owner+" called", member, n.data.Names), true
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

func (n *node) resolve(d *datum) expr.Expr {
	if compile := d.compile; compile != nil {
		d.compile = nil
		d.x = compile(n.b.At(n.place))
	}
	return d.x
}

func (n *node) noteReader(d *datum, member string, reader *core.Place) {
	for reader.Parent != n.place.Parent {
		reader = reader.Parent
	}
	if last := len(d.readers) - 1; last < 0 || d.readers[last] != reader {
		d.readers = append(d.readers, reader)
		n.place.Script.Arrows = append(n.place.Script.Arrows, core.Arrow{From: n.place, To: reader, FromPin: member, Data: true})
	}
}
