package graph

import (
	"slices"
	"strings"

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
	cached   expr.Expr // a query's x, worked out at most once in an evaluation
	pulled   bool      // it is a query's
	busy     bool      // it is being compiled
	readers  []*core.Place

	uses  int
	reads []*datum // queries
	// direct is set for a query that no evaluation can reach twice, nor any behind it, so that it needs no cache.
	direct bool
}

// pulls dates the values of queries, so that one evaluation works each out once.
type pulls struct {
	evaluation uint64
	depth      int
	reader     *core.Place
	thread     *thread
	moment     uint64
	steps      uint64
	path       []string // the queries being compiled
	compiling  []*datum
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
	if d.busy {
		cycle := append(slices.Clip(g.path[slices.Index(g.path, name):]), name)
		return s.Errorf(flow.CodeCycle, pos, "the query %s depends on itself: %s", name, strings.Join(cycle, " -> ")), true
	}
	s.Volatile()
	if x = n.resolve(d, name); !d.pulled || !x.OK() {
		return x, true
	}
	if d.uses++; len(g.compiling) > 0 {
		outer := g.compiling[len(g.compiling)-1]
		outer.reads = append(outer.reads, d)
	}
	return expr.Shortcut(&d.direct, x, g.pull(s.Place, d.cached)), true
}

func (g *graph) settleQueries() {
	for _, d := range g.queries {
		d.direct = d.uses == 1 && !slices.ContainsFunc(d.reads, func(inner *datum) bool { return !inner.direct })
	}
}

func (n *node) resolve(d *datum, name string) expr.Expr {
	if compile := d.compile; compile != nil {
		d.compile, d.busy, n.path, n.compiling = nil, true, append(n.path, name), append(n.compiling, d)
		d.x = compile(n.b.At(n.place))
		d.busy, n.path, n.compiling = false, n.path[:len(n.path)-1], n.compiling[:len(n.compiling)-1]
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

// query declares a query node's outputs, and returns their texts.
func (n *node) query(spec flow.QueryNode) (texts []string) {
	for _, out := range spec.Outputs {
		src := n.spec.Source.At("query", out.Name)
		if n.data.Find(out.Name) != nil {
			n.b.Errorf(flow.CodeDuplicateName, src.Head(), "the query already has an output %q", out.Name)
		}
		var d *datum
		d = n.datum(out.Name, func(b *tree.Builder) expr.Expr {
			x := b.Expression(out.Value, src)
			d.cached, n.queries = n.cached(out.Name, x), append(n.queries, d)
			return x
		})
		d.pulled = true
		texts = append(texts, string(out.Value))
	}
	n.compile = func(*tree.Builder) {
		for i, d := range n.data.List {
			n.resolve(d, n.spec.Name+"."+n.data.Names[i])
		}
	}
	return texts
}

// cached returns a query's output, which is worked out at most once in an evaluation.
func (n *node) cached(output string, x expr.Expr) expr.Expr {
	var (
		value   flow.Value
		missing string // what it read that is not set
		dated   uint64
	)
	evaluate, p := x.Value(), &n.pulls
	return expr.FromValue(x.Type, func(e *engine) flow.Value {
		switch {
		case dated == p.evaluation:
		case e.Peeking:
			e.Faultf(flow.CodeBadValue, "a query is not pulled just to be looked at")
			return flow.Value{}
		default:
			if value, missing = e.OrMissing(evaluate); e.Faulted() {
				return flow.Value{}
			}
			if dated = p.evaluation; e.Tracer != nil {
				e.Tracer.Note(core.Note{Kind: core.NotePull, Thread: e.Cur, Place: n.place, Detail: output, Value: value})
			}
		}
		if !value.IsSet() {
			e.Missing(missing)
		}
		return value
	})
}

// pull returns a use of a query by a place. A step and its gate are one evaluation, and so is all that they reach.
func (p *pulls) pull(reader *core.Place, query expr.Expr) expr.Expr {
	read := query.Value()
	return expr.FromValue(query.Type, func(e *engine) flow.Value {
		if p.thread != e.Cur || p.depth == 0 && (p.reader != reader || p.moment != e.Moment || e.Tickets+e.Walked-p.steps > 1) {
			p.evaluation++
			p.reader, p.thread, p.moment, p.steps = reader, e.Cur, e.Moment, e.Tickets+e.Walked
		}
		p.depth++
		value := read(e)
		p.depth--
		return value
	})
}
