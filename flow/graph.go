package flow

// Graph is a flow graph: nodes, and wires along which events run.
type Graph struct {
	Header
	Nodes []Node
	Wires []Wire
	// Layout is where the editor draws the nodes. It has no effect on the game.
	Layout []NodePosition
}

// NodePosition is where the editor draws the top left corner of a node.
type NodePosition struct {
	Node   string `script:",key"`
	At     Vec    `script:",whole,required"`
	Source *Source
}

// Node is a named node of a Graph.
type Node struct {
	Name   string   `script:",key"`
	Was    []string // its former names, by which saves know it
	Is     NodeKind `script:",whole,required"`
	Source *Source
}

// Wire joins an output to an input. Each end is "node.pin", or "node" for the pins out and in.
type Wire struct {
	From, To string
	Source   *Source
}

// NodeKind is what a Node does: one of the types in this package whose names end in Node.
type NodeKind interface{ node() }

// OnNode starts a chain when an event comes.
type OnNode struct {
	Event    string `script:",whole,required"`
	At       Expr
	Tagged   Expr // in place of At: hear the events of every entity that has this tag
	When     []Expr
	Disarmed bool `script:"armed,not"` // silent until its enable pin fires; a script writes armed: false
}

// TriggerNode starts a chain when an actor enters or leaves a volume.
type TriggerNode struct {
	Volume   Expr `script:",whole,required"`
	When     []Expr
	Disarmed bool `script:"armed,not"`
}

// QueryNode gives values to the nodes that use them. A single output is named "value".
type QueryNode struct {
	Outputs []Assign `script:",whole,required,or=value"`
}

// StepNode runs a step.
type StepNode struct{ Step Step }

// BranchNode fires true or false.
type BranchNode struct {
	Cond Expr `script:",whole,required"`
}

// GateNode passes events on while it is open.
type GateNode struct {
	Closed bool `script:",whole,required,words=open|closed"`
}

// OnceNode passes the first event on, and no other until it is reset.
type OnceNode struct{}

// ToggleNode fires odd and even in turn.
type ToggleNode struct{}

// CounterNode counts up and down from First.
type CounterNode struct {
	First Expr `script:",whole"`
}

// TimerNode fires repeatedly between start and stop.
type TimerNode struct {
	Every Expr `script:",whole,required"`
}

// JoinNode fires when an event has reached each of its pins, and then starts over.
type JoinNode struct {
	Pins []string `script:",whole,required"`
}

// SubgraphNode holds another graph, whose input and output nodes are its pins.
type SubgraphNode struct {
	Graph string `script:",whole,required"`
	With  []Assign
}

// InputNode fires when an event reaches that pin of the node that holds this graph.
type InputNode struct {
	Pin string `script:",whole,required"`
}

// OutputNode fires that pin of the node that holds this graph.
type OutputNode struct {
	Pin string `script:",whole,required"`
}

func (OnNode) node()       {}
func (TriggerNode) node()  {}
func (QueryNode) node()    {}
func (StepNode) node()     {}
func (BranchNode) node()   {}
func (GateNode) node()     {}
func (OnceNode) node()     {}
func (ToggleNode) node()   {}
func (CounterNode) node()  {}
func (TimerNode) node()    {}
func (JoinNode) node()     {}
func (SubgraphNode) node() {}
func (InputNode) node()    {}
func (OutputNode) node()   {}

// Section returns "graphs".
func (Graph) Section() string { return "graphs" }
