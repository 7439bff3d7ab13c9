package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// inputPin is one input pin of a graph, as an outer graph sees it. It fires the input nodes of that name.
type inputPin struct {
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
		if g.inputPins.Find(kind.Pin) == nil {
			g.inputPins.Add(kind.Pin, &inputPin{})
		}
	case flow.OutputNode:
		if !slices.Contains(g.outputPins, kind.Pin) {
			g.outputPins = append(g.outputPins, kind.Pin)
		}
	}
}

// inputNode declares a node that fires when the outer graph sends an event to a pin.
func (n *node) inputNode(spec flow.InputNode) {
	pin, out := n.inputPins.Find(spec.Pin), n.output("out")
	n.b.Hear(nil)
	pin.fires = append(pin.fires, func(e *engine, root *thread) {
		e.Note(core.NoteNode, root, n.place, nil)
		n.fireFrom(e, root, out.first)
	})
}

// outputNode declares a node that sends events on to a pin in the outer graph.
func (n *node) outputNode(spec flow.OutputNode) {
	n.input("in", withoutOutput(func(e *engine, root *thread) {
		holder := e.Threads.At(root.Parent)
		if outer := n.holders[e.StepOf(holder)]; outer != nil {
			n.fireInGraph(e, e.Threads.At(holder.Parent), func(e *engine, root *thread) { outer.fireFrom(e, root, outer.outputs.Find(spec.Pin).first) })
		}
	}))
}

// fireInGraph goes on with the active chain in the root thread of an inner or an outer graph.
func (s *Set) fireInGraph(e *engine, root *thread, fire func(e *engine, root *thread)) {
	visitor := e.Visit(root)
	was := s.pushChain(root, s.chain)
	fire(e, root)
	s.popChain(root, was)
	e.Leave(visitor)
}

// subgraph declares a node that holds another graph, with that graph's pins.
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
	for i, pin := range inner.inputPins.List {
		n.input(inner.inputPins.Names[i], withoutOutput(func(e *engine, root *thread) { sub.enter(e, root, pin) }))
	}
	for _, name := range inner.outputPins {
		n.output(name)
	}
	n.compile = func(b *tree.Builder) { sub.starter = b.Starter(script, spec.With, src.At("with")) }
}

// begin starts the inner graph's run, below the thread that stands for the node.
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

// holder returns the thread that stands for the node, or nil.
func (sub *subgraph) holder(e *engine, root *thread) *thread {
	for t := range e.Children(root) {
		if t.Step == sub.block.Entry.Index {
			return t
		}
	}
	return nil
}

// enter gives the subgraph its inputs afresh, since they may be the chain's data, and fires one of its pins.
func (sub *subgraph) enter(e *engine, root *thread, pin *inputPin) {
	holder := sub.holder(e, root)
	if holder == nil || holder.Child == 0 || e.Threads.At(holder.Child).Run == root.Run {
		return
	}
	inner := e.Threads.At(holder.Child)
	sub.starter.Give(e, inner, false)
	if e.ReportFault(root, sub.place) {
		return
	}
	sub.fireInGraph(e, inner, func(e *engine, inner *thread) {
		for _, fire := range pin.fires {
			fire(e, inner)
		}
	})
}

// startSubgraphs starts the subgraphs that have not been started.
func (g *graph) startSubgraphs(e *engine, root *thread) flow.Status {
	for _, sub := range g.subs {
		if e.Slot(root, sub.started).Bool() {
			continue
		}
		*e.Slot(root, sub.started) = flow.Bool(true)
		if e.ExtendCause(sub.place) {
			e.Fork(root, sub.block)
			e.Cause.Depth--
		}
	}
	return flow.Waiting
}

// maxRuns is the most graphs that one graph may hold, at any depth. All start with it, so graphs that each hold the
// next twice would otherwise take gigabytes.
const maxRuns = 100_000

// countRuns returns how many runs starting the graph makes, and reports an error if that is too many.
func (g *graph) countRuns() int {
	if g.runs != 0 {
		return g.runs
	}
	g.runs = 1 // a cycle, which is reported elsewhere, ends here
	total := 1
	for _, n := range g.nodes.List {
		if spec, ok := n.spec.Is.(flow.SubgraphNode); ok {
			if inner := g.graphs[g.b.Program.Scripts.Find(spec.Graph)]; inner != nil {
				total += inner.countRuns()
			}
		}
		if total > maxRuns {
			g.b.Errorf(flow.CodeTooLarge, n.place.Pos, "%s holds more than %d graphs, counting those that its subgraphs hold", g.spec.Name, maxRuns)
			return g.runs // the graphs that hold this one need no error of their own
		}
	}
	g.runs = total
	return total
}
