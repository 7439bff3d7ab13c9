package check

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/stagecraft/stagecraft/flow"
)

// A graphNode is a node with what can reach it.
type graphNode struct {
	*flow.Node
	wires   []wireEnd
	arrived map[string]bool // the pins that an event can reach
	fires   bool
	read    bool // an expression that can be evaluated names it
}

type wireEnd struct {
	node *graphNode
	pin  string
}

// unreachableNodes warns of the nodes that no event reaches, and of the queries that no node pulls.
func (c *checker) unreachableNodes() {
	for _, g := range c.Graphs {
		nodes := link(&g)
		spreadEvents(nodes)
		spreadReads(nodes)
		for _, spec := range g.Nodes {
			if why := nodes[spec.Name].idle(); why != "" {
				c.warn(flow.CodeUnreachableNode, place{spec.Source.Head(), g.Name}, "the node %q %s", spec.Name, why)
			}
		}
	}
}

func link(g *flow.Graph) map[string]*graphNode {
	nodes := make(map[string]*graphNode, len(g.Nodes))
	for i := range g.Nodes {
		nodes[g.Nodes[i].Name] = &graphNode{Node: &g.Nodes[i], arrived: map[string]bool{}}
	}
	end := func(text string) wireEnd {
		name, pin, _ := strings.Cut(strings.TrimSpace(text), ".")
		return wireEnd{nodes[name], cmp.Or(pin, "in")}
	}
	for _, wire := range g.Wires {
		if from, to := end(wire.From), end(wire.To); from.node != nil && to.node != nil {
			from.node.wires = append(from.node.wires, to)
		}
	}
	return nodes
}

func spreadEvents(nodes map[string]*graphNode) {
	var firing []*graphNode
	consider := func(n *graphNode) {
		if !n.fires && n.canFire() {
			n.fires, firing = true, append(firing, n)
		}
	}
	for _, n := range nodes {
		consider(n)
	}
	for i := 0; i < len(firing); i++ {
		for _, to := range firing[i].wires {
			to.node.arrived[to.pin] = true
			consider(to.node)
		}
	}
}

func (n *graphNode) canFire() bool {
	switch kind := byValue(n.Is).(type) {
	case flow.OnNode:
		return !kind.Disarmed || n.arrived["enable"]
	case flow.TriggerNode:
		return !kind.Disarmed || n.arrived["enable"]
	case flow.InputNode, flow.SubgraphNode: // a subgraph may have emitters of its own
		return true
	case flow.GateNode:
		return n.arrived["in"] && (!kind.Closed || n.arrived["open"])
	case flow.TimerNode:
		return n.arrived["start"]
	case flow.CounterNode:
		return n.arrived["in"] || n.arrived["down"]
	case flow.JoinNode:
		return len(n.arrived) >= len(kind.Pins) && !slices.ContainsFunc(kind.Pins, func(pin string) bool { return !n.arrived[pin] })
	}
	return n.arrived["in"]
}

// spreadReads marks the queries that other nodes name, and those that they name in turn.
func spreadReads(nodes map[string]*graphNode) {
	var readers []*graphNode
	for _, n := range nodes {
		if !n.isQuery() {
			readers = append(readers, n)
		}
	}
	notWord := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c) && c != '_'
	}
	for i := 0; i < len(readers); i++ {
		walk(readers[i].Node, visitor{expr: func(text string, _ *flow.Source) {
			for word := range strings.FieldsFuncSeq(text, notWord) {
				if n := nodes[word]; n != nil && n.isQuery() && !n.read {
					n.read, readers = true, append(readers, n)
				}
			}
		}})
	}
}

func (n *graphNode) isQuery() bool {
	_, ok := byValue(n.Is).(flow.QueryNode)
	return ok
}

// idle tells why a node never does anything, or returns "".
func (n *graphNode) idle() string {
	if n.fires || n.read {
		return ""
	}
	switch kind := byValue(n.Is).(type) {
	case flow.QueryNode:
		return "is a query that no node uses"
	case flow.OnNode, flow.TriggerNode:
		return "is not armed, and no event reaches its pin enable"
	case flow.TimerNode:
		return "never starts: no event reaches its pin start"
	case flow.GateNode:
		if n.arrived["in"] {
			return "stays closed: no event reaches its pin open"
		}
	case flow.JoinNode:
		for _, pin := range kind.Pins {
			if !n.arrived[pin] {
				return "never fires: no event reaches its pin " + pin
			}
		}
	case flow.StepNode:
		if kind.Step != nil && kind.Step.Common().Disabled {
			return ""
		}
	}
	return "never runs: no chain of wires leads to it from an emitter"
}
