package check

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// A graphNode is a node with what can reach it.
type graphNode struct {
	kind    flow.NodeKind
	wires   []core.Arrow    // that leave it
	reads   []*graphNode    // whose values its expressions read
	reached map[string]bool // the pins that an event can reach
	fires   bool
	used    bool // it is no query, or a node that is used reads it
}

// unreachableNodes warns of the nodes that no event reaches, and of the queries that no node reads.
func (c *checker) unreachableNodes() {
	for _, g := range c.Graphs {
		nodes := linkNodes(&g, c.program.Scripts.Find(g.Name))
		spreadEvents(nodes)
		spreadReads(nodes)
		for _, spec := range g.Nodes {
			if why := nodes[spec.Name].whyIdle(); why != "" {
				c.warn(flow.CodeUnreachableNode, spec.Source.Head(), g.Name, "the node %q %s", spec.Name, why)
			}
		}
	}
}

func linkNodes(g *flow.Graph, compiled *core.Script) map[string]*graphNode {
	nodes := make(map[string]*graphNode, len(g.Nodes))
	for _, spec := range g.Nodes {
		nodes[spec.Name] = &graphNode{kind: spec.Is, reached: map[string]bool{}}
	}
	for _, arrow := range compiled.Arrows {
		from, to := nodes[arrow.From.Name], nodes[arrow.To.Name]
		if arrow.Data {
			to.reads = append(to.reads, from)
		} else {
			from.wires = append(from.wires, arrow)
		}
	}
	return nodes
}

// spreadEvents marks the nodes that can fire, from the emitters along the wires.
func spreadEvents(nodes map[string]*graphNode) {
	var firing []*graphNode
	consider := func(n *graphNode) {
		if !n.fires && verbs.WhyIdle(n.kind, n.reached) == "" {
			n.fires, firing = true, append(firing, n)
		}
	}
	for _, n := range nodes {
		consider(n)
	}
	for i := 0; i < len(firing); i++ {
		for _, wire := range firing[i].wires {
			to := nodes[wire.To.Name]
			to.reached[wire.ToPin] = true
			// A join is looked at only when it may be complete, since that takes as long as it has pins.
			if join, isJoin := to.kind.(flow.JoinNode); !isJoin || len(to.reached) >= len(join.Pins) {
				consider(to)
			}
		}
	}
}

// spreadReads marks the queries that other nodes read, and those that they read in turn.
func spreadReads(nodes map[string]*graphNode) {
	var readers []*graphNode
	for _, n := range nodes {
		if _, isQuery := n.kind.(flow.QueryNode); !isQuery {
			n.used, readers = true, append(readers, n)
		}
	}
	for i := 0; i < len(readers); i++ {
		for _, n := range readers[i].reads {
			if !n.used {
				n.used, readers = true, append(readers, n)
			}
		}
	}
}

// whyIdle tells why a node never does anything, or returns "".
func (n *graphNode) whyIdle() string {
	_, isQuery := n.kind.(flow.QueryNode)
	step, isStep := n.kind.(flow.StepNode)
	switch {
	case !n.used:
		return "is a query that no node uses"
	case isQuery, isStep && step.Step != nil && step.Step.Common().Disabled:
		return ""
	}
	return verbs.WhyIdle(n.kind, n.reached)
}
