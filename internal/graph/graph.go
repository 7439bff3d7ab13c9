// Package graph compiles and runs flow graphs.
//
// An emitter is a node that listens for an event, and a chain is all that follows along the wires from one such event.
// A graph's root thread listens for all its emitters, and runs each chain from node to node, depth first. A step node
// forks a child thread, which takes the chain with it if it waits. A subgraph is another run, below a child thread
// that stands for its node. What a node remembers, such as whether a gate is open, is a variable of the run.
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
	activeChain
	queryCache
}

// NewSet returns a set with no graphs.
func NewSet() *Set {
	return &Set{graphs: map[*core.Script]*graph{}, holders: map[*core.Step]*node{}}
}

// graph is one compiled graph.
type graph struct {
	*Set
	spec       *flow.Graph
	runs       int // that starting it makes, with those of its subgraphs; 0 until they are counted
	b          *tree.Builder
	nodes      core.Table[*node]
	inputPins  core.Table[*inputPin]
	outputPins []string
	wires      []*wire
	listening
	initializers []initializer
	subs         []*subgraph
	chainNodes   []*stepNode // by the Tag of their CallChain
	queries      []*query    // each after those that it reads
}

// initializer works out one of a node's variables, when the graph starts or when an edit adds the node.
type initializer struct {
	variable *core.Variable
	do       func(e *engine, root *thread)
}

// node is one node of a graph. Its kind is in the closures of its inputs.
type node struct {
	*graph
	spec    flow.Node
	place   *core.Place
	inputs  core.Table[*input]
	outputs core.Table[*output]
	values  core.Table[*nodeValue]
	// compile, unless it is nil or has run, compiles the node's expressions and steps.
	compile func(b *tree.Builder)
	looped  bool    // an event may reach it while it is firing. The next two are kept only then
	firing  int32   // the run in which it is firing now, or 0
	nested  []int32 // the runs in which it was firing before that
}

// input is a pin at which events arrive.
type input struct {
	node     *node
	name     string
	wired    bool
	stepNode *stepNode // set for the input that starts a step
	inputAction
}

// inputAction is what an input does with an event. A wire to a node that is on no loop has a copy, which saves a
// look-up.
type inputAction struct {
	take reaction
	// test is set for a branch, whose take follows only if this does not hold.
	test func(*engine) bool
	// calls is set for a call on no loop. The engine may run it, and the calls that follow it, in place of take.
	calls *core.CallChain
	// onSuccess is what fires if the test holds, or if all the calls succeed.
	onSuccess *wire
}

// reaction is what a node does about an event at one of its inputs. It returns the first wire to fire, or nil.
type reaction func(e *engine, root *thread) *wire

// withoutOutput returns a reaction that fires no wire.
func withoutOutput(do func(e *engine, root *thread)) reaction {
	return func(e *engine, root *thread) *wire {
		do(e, root)
		return nil
	}
}

// Declare makes a graph's nodes and pins known.
func (s *Set) Declare(b *tree.Builder, spec *flow.Graph) {
	g := &graph{Set: s, spec: spec, b: b}
	s.graphs[b.Place.Script] = g
	b.Place.Script.Pins = g.pinsOf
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

func (g *graph) pinsOf(name string) core.Pins {
	n := g.nodes.Find(name)
	if n == nil {
		return core.Pins{}
	}
	return core.Pins{Inputs: n.inputs.Names, Outputs: n.outputs.Names, Values: n.values.Names}
}

// Compile compiles a declared graph, when all are declared.
func (s *Set) Compile(script *core.Script) {
	g := s.graphs[script]
	g.b.Members = g.member
	g.countRuns()
	for _, n := range g.nodes.List {
		n.declare()
	}
	for _, w := range g.spec.Wires {
		g.connect(w)
	}
	unlooped := g.findLoops()
	for _, n := range g.nodes.List {
		n.compileOnce()
	}
	g.linkWires(unlooped)
	g.findUncachedQueries()
	script.Body = &core.Block{Place: script.Place, Frame: &core.Layout{}}
	root := g.b.Program.NewStep(script.Body, script.Place, "")
	script.Body.Entry = root
	g.groupSubscriptions(g.b.Program)
	root.Begin, root.Hear, root.Joined, root.Wake, root.Restore = g.begin, g.hearHook(), g.joined, g.startSubgraphs, g.restore
	root.Describe, script.InitAdded = g.describe, g.initAdded
}

// compileOnce compiles the node's expressions and steps, unless that has been done.
func (n *node) compileOnce() {
	if compile := n.compile; compile != nil {
		n.compile = nil
		compile(n.b.At(n.place))
	}
}

// begin is the Begin of the root's step: it initializes the nodes, starts to listen, and starts the subgraphs.
func (g *graph) begin(e *engine, root *thread) flow.Status {
	e.Moment++ // the root may have the record of one that has just been stopped
	for _, start := range g.initializers {
		start.do(e, root)
	}
	g.listen(e, root)
	return g.startSubgraphs(e, root)
}

// restore makes the root listen again after a restore.
func (g *graph) restore(e *engine, root *thread) {
	g.listen(e, root)
	for _, sub := range g.subs {
		if !e.Slot(root, sub.started).Bool() {
			e.WakeLater(root) // an edit has added it
		}
	}
}

// initAdded is the script's InitAdded: it initializes a node that an edit has added to a running graph.
func (g *graph) initAdded(e *engine, root *thread, added *core.Variable) {
	for _, start := range g.initializers {
		if start.variable == added && root.Flags&core.FlagIdle == 0 {
			start.do(e, root)
			g.listen(e, root)
		}
	}
}

// input adds an input pin.
func (n *node) input(name string, take reaction) *input {
	in := &input{node: n, name: name, inputAction: inputAction{take: take}}
	n.inputs.Add(name, in)
	return in
}

// output adds an output pin.
func (n *node) output(name string) *output {
	out := &output{}
	n.outputs.Add(name, out)
	return out
}

// variable returns a new variable of the run that belongs to the node.
func (n *node) variable(name string, typ flow.Type, initial flow.Value) *core.Variable {
	return n.place.Script.Locals.Add(&core.Variable{Name: name, Place: n.place, Type: typ, Home: core.InRun, Initial: initial, Pos: n.place.Pos})
}

// connect adds a wire.
func (g *graph) connect(w flow.Wire) {
	pos := w.Source.Start()
	from, fromPin := g.wireEnd(w.From, "out", pos)
	to, toPin := g.wireEnd(w.To, "in", pos)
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

// wireEnd finds the node at one end of a wire, and returns it with the pin's name, which may be the usual one.
func (g *graph) wireEnd(text, usual string, pos flow.Pos) (*node, string) {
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

// pin finds one of a node's pins, or reports that it has none of that name.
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
