// Package graph compiles and runs flow graphs.
//
// A graph's root thread listens for all its emitters, and carries each chain from node to node. A step node forks a
// child, which takes the chain with it if it waits. A subgraph is a run below a child that stands for its node.
// What a node remembers is a variable of the run.
package graph

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

type (
	engine = core.Engine
	thread = core.Thread
)

// Set is the graphs of one program, between which chains can pass.
type Set struct {
	graphs   map[*core.Script]*graph
	holders  map[*core.Step]*node // the subgraph nodes, by the step at which their threads stand
	emitters core.Table[*emitter] // by names that tell them apart, also in saves
	current
	pulls
}

// NewSet returns a set with no graphs.
func NewSet() *Set {
	return &Set{graphs: map[*core.Script]*graph{}, holders: map[*core.Step]*node{}}
}

type graph struct {
	*Set
	spec    *flow.Graph
	b       *tree.Builder
	nodes   core.Table[*node]
	inlets  core.Table[*inlet]
	outlets []string
	wires   []*wire
	ears
	starts  []start
	subs    []*subgraph
	callers []*stepper // by the tags of their relays
	queries []*query   // each after those that it reads
}

// start is what a node does when the graph starts, or when an edit adds it: it works out one of its variables.
type start struct {
	variable *core.Variable
	do       func(e *engine, root *thread)
}

type node struct {
	*graph
	spec    flow.Node
	place   *core.Place
	inputs  core.Table[*input]
	outputs core.Table[*output]
	data    core.Table[*datum]
	// compile, unless it is nil or has run, compiles the node's expressions and steps.
	compile func(b *tree.Builder)
	looped  bool    // an event may reach it while it is firing. Only then are the next two kept
	firing  int32   // the run in which it is firing now, or 0
	nested  []int32 // the runs in which it was firing before that
}

type input struct {
	node    *node
	name    string
	wired   bool
	stepper *stepper // set for the input that starts a step
	way
}

// way is what an input does with an event. A wire to a node on no loop has a copy, to save looking for it.
type way struct {
	take reaction
	// test is set for a branch, whose take follows only if this does not hold.
	test func(*engine) bool
	// calls is set for a call on no loop. The engine may run it, and the calls that follow it, in place of take.
	calls *core.CallChain
	// beyond is what fires if the test holds, or the relay's whole row succeeds.
	beyond *wire
}

// reaction is what a node does about an event at one of its inputs. It returns the first wire to fire, or nil.
type reaction func(e *engine, root *thread) *wire

// quietly returns a reaction that fires nothing.
func quietly(do func(e *engine, root *thread)) reaction {
	return func(e *engine, root *thread) *wire {
		do(e, root)
		return nil
	}
}

// Declare makes a graph's nodes and pins known.
func (s *Set) Declare(b *tree.Builder, spec *flow.Graph) {
	g := &graph{Set: s, spec: spec, b: b}
	s.graphs[b.Place.Script] = g
	for _, n := range spec.Nodes {
		pos := n.Source.Head()
		switch {
		case n.Name == "" || strings.ContainsAny(n.Name, ". \t") || strings.Contains(n.Name, "->"):
			b.Errorf(flow.CodeBadName, pos, "%q cannot name a node, since wires could not spell it", n.Name)
		case g.nodes.Find(n.Name) != nil:
			b.Errorf(flow.CodeDuplicateName, pos, "there is already a node %q", n.Name)
		default:
			g.nodes.Add(n.Name, &node{graph: g, spec: n, place: b.Place.Add("node", n.Name, pos)})
			g.declarePin(n.Is)
		}
	}
}

// Compile compiles a declared graph, when all are declared.
func (s *Set) Compile(script *core.Script) {
	g := s.graphs[script]
	g.b.Members = g.member
	for _, n := range g.nodes.List {
		n.shape()
	}
	for _, w := range g.spec.Wires {
		g.connect(w)
	}
	unlooped := g.findLoops()
	for _, n := range g.nodes.List {
		n.finish()
	}
	g.straighten(unlooped)
	g.settleQueries()
	script.Body = &core.Block{Place: script.Place, Frame: &core.Layout{}}
	root := g.b.Program.NewStep(script.Body, script.Place, "")
	script.Body.Entry = root
	g.group(g.b.Program)
	root.Begin, root.Hear, root.Joined, root.Wake, root.Restore = g.begin, g.hearer(), g.joined, g.startSubgraphs, g.restore
	root.Describe, script.InitAdded = g.describe, g.amend
}

func (n *node) finish() {
	if compile := n.compile; compile != nil {
		n.compile = nil
		compile(n.b.At(n.place))
	}
}

func (g *graph) begin(e *engine, root *thread) flow.Status {
	e.Moment++ // the root may have the record of one that has just been stopped
	for _, start := range g.starts {
		start.do(e, root)
	}
	g.listen(e, root)
	return g.startSubgraphs(e, root)
}

func (g *graph) restore(e *engine, root *thread) {
	g.listen(e, root)
	for _, sub := range g.subs {
		if !e.Slot(root, sub.started).Bool() {
			e.WakeLater(root) // an edit has added it
		}
	}
}

func (g *graph) amend(e *engine, root *thread, added *core.Variable) {
	for _, start := range g.starts {
		if start.variable == added && root.Flags&core.FlagIdle == 0 {
			start.do(e, root)
			g.listen(e, root)
		}
	}
}

func (n *node) input(name string, take reaction) *input {
	in := &input{node: n, name: name, way: way{take: take}}
	n.inputs.Add(name, in)
	return in
}

func (n *node) output(name string) *output {
	out := &output{}
	n.outputs.Add(name, out)
	return out
}

// variable returns a new variable of the run that belongs to the node.
func (n *node) variable(name string, typ flow.Type, initial flow.Value) *core.Variable {
	return n.place.Script.Locals.Add(&core.Variable{Name: name, Place: n.place, Type: typ, Home: core.InRun, Initial: initial, Pos: n.place.Pos})
}

func (g *graph) connect(w flow.Wire) {
	pos := w.Source.Start()
	from, fromPin := g.end(w.From, "out", pos)
	to, toPin := g.end(w.To, "in", pos)
	if from == nil || to == nil {
		return
	}
	out, in := pin(from, &from.outputs, "output", fromPin, pos), pin(to, &to.inputs, "input", toPin, pos)
	if out == nil || in == nil {
		return
	}
	script, place := from.place.Script, g.b.Place.Add("wire", "", pos)
	place.Text = from.spec.Name + "." + fromPin + " -> " + to.spec.Name + "." + toPin
	made := &wire{from: from, to: in, place: place}
	out.add(made)
	in.wired, g.wires = true, append(g.wires, made)
	script.Arrows = append(script.Arrows, core.Arrow{From: from.place, To: to.place, FromPin: fromPin, ToPin: toPin, Place: place})
}

func (g *graph) end(text, usual string, pos flow.Pos) (*node, string) {
	name, pin, dotted := strings.Cut(strings.TrimSpace(text), ".")
	if !dotted {
		pin = usual
	}
	n := g.nodes.Find(name)
	if n == nil {
		g.b.Unknown(pos, "node", name, g.nodes.Names)
	}
	return n, pin
}

func pin[T any](n *node, pins *core.Table[*T], side, name string, pos flow.Pos) *T {
	found := pins.Find(name)
	switch {
	case found != nil:
	case pins.Len() == 0:
		n.b.Errorf(flow.CodeUnknownName, pos, "%s (%s) has no %ss", n.spec.Name, n.place.Text, side)
	case pins.Len() > 20:
		n.b.Unknown(pos, side+" of "+n.spec.Name+" called", name, pins.Names)
	default:
		n.b.Errorf(flow.CodeUnknownName, pos, "%s has no %s %q; it has %s", n.spec.Name, side, name, strings.Join(pins.Names, ", "))
	}
	return found
}
