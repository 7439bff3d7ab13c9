package verbs

import "github.com/stagecraft/stagecraft/flow"

// pins is the set of a node's input pins that an event can reach.
type pins = map[string]bool

const unwired = "never runs: no chain of wires leads to it from an emitter"

// WhyIdle tells why a node never fires if events reach only the given pins, or returns "".
func WhyIdle(node flow.NodeKind, reached map[string]bool) string {
	if idle := For(node).Idle; idle != nil {
		return idle(node, reached)
	}
	if reached["in"] {
		return ""
	}
	return unwired
}

// idleBy makes an Entry's Idle of a function that takes one kind of node.
func idleBy[N flow.NodeKind](idle func(N, pins) string) func(flow.NodeKind, pins) string {
	return func(node flow.NodeKind, reached pins) string { return idle(node.(N), reached) }
}

func neverIdle(flow.NodeKind, pins) string { return "" }

func unarmed(disarmed bool, reached pins) string {
	if disarmed && !reached["enable"] {
		return "is not armed, and no event reaches its pin enable"
	}
	return ""
}

func gateIdle(gate flow.GateNode, reached pins) string {
	switch {
	case !reached["in"]:
		return unwired
	case gate.Closed && !reached["open"]:
		return "stays closed: no event reaches its pin open"
	}
	return ""
}

func counterIdle(_ flow.CounterNode, reached pins) string {
	if !reached["in"] && !reached["down"] {
		return unwired
	}
	return ""
}

func timerIdle(_ flow.TimerNode, reached pins) string {
	if !reached["start"] {
		return "never starts: no event reaches its pin start"
	}
	return ""
}

func joinIdle(join flow.JoinNode, reached pins) string {
	for _, pin := range join.Pins {
		if !reached[pin] {
			return "never fires: no event reaches its pin " + pin
		}
	}
	return ""
}
