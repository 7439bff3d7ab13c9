package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// inlet is one input pin of a graph: its input nodes of that name.
type inlet struct {
	fires []func(e *engine, root *thread)
}

// subgraph is a node that holds a run of another graph.
type subgraph struct {
	*node
	block   *core.Block
	starter *tree.Starter
	started *core.Variable
}

// declarePin notes the pin that a node gives to whoever holds its graph.
func (g *graph) declarePin(kind flow.NodeKind) {
	switch kind := kind.(type) {
	case flow.InputNode:
		if g.inlets.Find(kind.Pin) == nil {
			g.inlets.Add(kind.Pin, &inlet{})
		}
	case flow.OutputNode:
		if !slices.Contains(g.outlets, kind.Pin) {
			g.outlets = append(g.outlets, kind.Pin)
		}
	}
}

func (n *node) inlet(spec flow.InputNode) {
	pin, out := n.inlets.Find(spec.Pin), n.output("out")
	n.b.Hear(nil)
	pin.fires = append(pin.fires, func(e *engine, root *thread) {
		e.Note(core.NoteNode, root, n.place, nil)
		n.fireFrom(e, root, out.first)
	})
}

func (n *node) outlet(spec flow.OutputNode) {
	n.input("in", quietly(func(e *engine, root *thread) {
		holder := e.Threads.At(root.Parent)
		if outer := n.holders[e.StepOf(holder)]; outer != nil {
			n.cross(e, e.Threads.At(holder.Parent), func(e *engine, root *thread) { outer.fireFrom(e, root, outer.outputs.Find(spec.Pin).first) })
		}
	}))
}

// cross carries the chain at hand into the root thread of another graph.
func (s *Set) cross(e *engine, root *thread, fire func(e *engine, root *thread)) {
	visitor := e.Visit(root)
	was := s.carry(root, s.chain)
	fire(e, root)
	s.drop(root, was)
	e.Leave(visitor)
}

func (n *node) subgraph(spec flow.SubgraphNode) {
	b, src := n.b.At(n.place), n.spec.Source
	script := expr.Find(&b.Scope, &b.Program.Scripts, "graph", spec.Graph, src.At("graph").Start())
	inner := n.graphs[script]
	if inner == nil {
		if script != nil {
			b.Errorf(flow.CodeTypeMismatch, src.At("graph").Start(), "%s is a %s, not a graph; start it with run or launch", script.Name, script.Kind)
		}
		return
	}
	b.Calls(script, n.place.Pos)
	sub := &subgraph{node: n, block: &core.Block{Place: n.place, Frame: &core.Layout{}}, started: n.flag("started", false)}
	step := b.Program.NewStep(sub.block, n.place, "holder")
	step.Callee = script
	step.Begin, sub.block.Entry, n.holders[step], n.subs = sub.begin, step, n, append(n.subs, sub)
	for i, pin := range inner.inlets.List {
		n.input(inner.inlets.Names[i], quietly(func(e *engine, root *thread) { sub.enter(e, root, pin) }))
	}
	for _, name := range inner.outlets {
		n.output(name)
	}
	n.compile = func(b *tree.Builder) { sub.starter = b.Starter(script, spec.With, src.At("with")) }
}

func (sub *subgraph) begin(e *engine, holder *thread) flow.Status {
	run := e.RunOf(holder)
	if e.Full() {
		return flow.Failed
	}
	inner := e.NewRun(sub.starter.Script, e.Entity(run.Self), run.Level, holder)
	sub.starter.Give(e, inner, true)
	e.ReportFault(holder, sub.place)
	return e.StartThread(inner)
}

func (sub *subgraph) holder(e *engine, root *thread) *thread {
	for t := range e.Children(root) {
		if t.Step == sub.block.Entry.Index {
			return t
		}
	}
	return nil
}

// enter gives the subgraph its inputs afresh, since they may be the chain's data, and fires one of its pins.
func (sub *subgraph) enter(e *engine, root *thread, pin *inlet) {
	holder := sub.holder(e, root)
	if holder == nil || holder.Child == 0 || e.Threads.At(holder.Child).Run == root.Run {
		return
	}
	inner := e.Threads.At(holder.Child)
	if sub.starter.Give(e, inner, false); e.ReportFault(root, sub.place) {
		return
	}
	sub.cross(e, inner, func(e *engine, inner *thread) {
		for _, fire := range pin.fires {
			fire(e, inner)
		}
	})
}

func (g *graph) startSubgraphs(e *engine, root *thread) flow.Status {
	for _, sub := range g.subs {
		if e.Slot(root, sub.started).Bool() {
			continue
		}
		if *e.Slot(root, sub.started) = flow.Bool(true); e.ExtendCause(sub.place) {
			e.Fork(root, sub.block)
			e.Cause.Depth--
		}
	}
	return flow.Waiting
}
