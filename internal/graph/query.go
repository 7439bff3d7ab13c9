package graph

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// maxQueryDepth is how many queries may read each other in a row. Each is a few calls deeper, and a browser's stack is small.
const maxQueryDepth = 100

// query is one output of a query node.
type query struct {
	name   string
	cached expr.Expr // is worked out at most once in an evaluation
	reads  []*query
	depth  int // of those that it reads through
	uses   int
	// uncached is set if no evaluation can reach it twice, nor any that it reads, so that it needs no cache.
	uncached bool
}

// queryCache tells when one evaluation ends and the next begins, so that each query is worked out once in an
// evaluation.
type queryCache struct {
	evaluation uint64
	depth      int
	reader     *core.Place
	thread     *thread
	moment     uint64
	steps      uint64
	path       []*query // those being compiled
}

// query declares a query node's outputs, and returns their texts.
func (n *node) query(spec flow.QueryNode) (texts []string) {
	for _, out := range spec.Outputs {
		src, q := n.spec.Source.At("query", out.Name), &query{name: n.spec.Name + "." + out.Name}
		if n.values.Find(out.Name) != nil {
			n.b.Errorf(flow.CodeDuplicateName, src.Head(), "the query already has an output %q", out.Name)
		}
		n.addValue(out.Name, func(b *tree.Builder) expr.Expr {
			n.path = append(n.path, q)
			x := b.Expression(out.Value, src)
			n.path, n.queries, q.cached = n.path[:len(n.path)-1], append(n.queries, q), n.cached(out.Name, x)
			return x
		}).query = q
		texts = append(texts, string(out.Value))
	}
	n.compile = func(*tree.Builder) {
		for _, d := range n.values.List {
			n.resolve(d)
		}
	}
	return texts
}

// use compiles a mention of one of a query node's outputs.
func (n *node) use(s *expr.Scope, d *nodeValue, pos flow.Pos) (x expr.Expr) {
	q := d.query
	if at := slices.Index(n.path, q); at >= 0 {
		var cycle []string
		for _, link := range append(slices.Clip(n.path[at:]), q) {
			cycle = append(cycle, link.name)
		}
		return s.Errorf(flow.CodeCycle, pos, "the query %s depends on itself: %s", q.name, strings.Join(cycle, " -> "))
	}
	if len(n.path) < maxQueryDepth {
		x = n.resolve(d)
	}
	if len(n.path)+q.depth >= maxQueryDepth {
		return s.Errorf(flow.CodeTooLarge, pos, "more than %d queries read each other in a row", maxQueryDepth)
	}
	if !x.OK() {
		return x
	}
	q.uses++
	if len(n.path) > 0 {
		outer := n.path[len(n.path)-1]
		outer.reads, outer.depth = append(outer.reads, q), max(outer.depth, q.depth+1)
	}
	return expr.Shortcut(&q.uncached, x, n.read(s.Place, q.cached))
}

// findUncachedQueries marks the queries that no evaluation can reach twice. They are compiled as ordinary expressions.
func (g *graph) findUncachedQueries() {
	for _, q := range g.queries {
		q.uncached = q.uses == 1 && !slices.ContainsFunc(q.reads, func(inner *query) bool { return !inner.uncached })
	}
}

// cached returns a query's output, which is worked out at most once in an evaluation.
func (n *node) cached(output string, x expr.Expr) expr.Expr {
	var (
		value   flow.Value
		missing string // what it read that is not set
		dated   uint64
	)
	evaluate, p := x.Value(), &n.queryCache
	return expr.FromValue(x.Type, func(e *engine) flow.Value {
		switch {
		case dated == p.evaluation:
		case e.Peeking:
			e.Faultf(flow.CodeBadValue, "a query is not pulled just to be looked at")
			return flow.Value{}
		default:
			value, missing = e.OrMissing(evaluate)
			if e.Faulted() {
				return flow.Value{}
			}
			dated = p.evaluation
			if e.Tracer != nil {
				e.Tracer.Note(core.Note{Kind: core.NotePull, Thread: e.Current, Place: n.place, Detail: output, Value: value})
			}
		}
		if !value.IsSet() {
			e.Missing(missing)
		}
		return value
	})
}

// read returns the expression with which a place reads a query. A step and its `when` count as one evaluation, with all
// the queries that they reach.
func (p *queryCache) read(reader *core.Place, query expr.Expr) expr.Expr {
	read := query.Value()
	return expr.FromValue(query.Type, func(e *engine) flow.Value {
		if p.thread != e.Current || p.depth == 0 && (p.reader != reader || p.moment != e.Moment || e.Tickets+e.InPlaceSteps-p.steps > 1) {
			p.evaluation++
			p.reader, p.thread, p.moment, p.steps = reader, e.Current, e.Moment, e.Tickets+e.InPlaceSteps
		}
		p.depth++
		value := read(e)
		p.depth--
		return value
	})
}
