package graph

import (
	"cmp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// declare gives a node its pins and its values, and sets its label.
func (n *node) declare() {
	var words []string
	switch kind := n.spec.Is.(type) {
	case flow.OnNode:
		n.on(kind)
		words = []string{"on", kind.Event}
	case flow.TriggerNode:
		n.trigger(kind)
		words = []string{"trigger", string(kind.Volume)}
	case flow.QueryNode:
		words = append([]string{"query"}, n.query(kind)...)
	case flow.StepNode:
		n.step(kind)
		words = []string{"step"}
	case flow.BranchNode:
		n.branch(kind)
		words = []string{"branch", string(kind.Cond)}
	case flow.GateNode:
		n.gate(kind)
		words = []string{"gate"}
	case flow.OnceNode:
		n.once()
		words = []string{"once"}
	case flow.ToggleNode:
		n.toggle()
		words = []string{"toggle"}
	case flow.CounterNode:
		n.counter(kind)
		words = []string{"counter"}
	case flow.TimerNode:
		n.timer(kind)
		words = []string{"timer", string(kind.Every)}
	case flow.JoinNode:
		n.join(kind)
		words = append([]string{"join"}, kind.Pins...)
	case flow.SubgraphNode:
		n.subgraph(kind)
		words = []string{"graph", kind.Graph}
	case flow.InputNode:
		n.inputNode(kind)
		words = []string{"input", kind.Pin}
	case flow.OutputNode:
		n.outputNode(kind)
		words = []string{"output", kind.Pin}
	default:
		n.b.Errorf(flow.CodeMissingKey, n.place.Pos, "the node %s needs a kind, as a value such as flow.OnceNode{}", n.spec.Name)
	}
	n.place.Text = strings.Join(words, " ")
}

// branch declares a node that fires `true` or `false` by a condition.
func (n *node) branch(spec flow.BranchNode) {
	var cond *expr.Condition
	yes, no, in := n.output("true"), n.output("false"), n.input("in", nil)
	n.compile = func(b *tree.Builder) {
		cond = b.Condition([]flow.Expr{spec.Cond}, n.spec.Source.At("branch"))
		in.test, in.onSuccess = cond.Test, yes.first
	}
	in.take = func(e *engine, root *thread) *wire {
		cond.Deny(e)
		if e.ReportFault(root, n.place) {
			return nil
		}
		cond.Mention(e, root)
		return no.first
	}
}

// flag returns a bool that the node remembers.
func (n *node) flag(name string, initial bool) *core.Variable {
	return n.variable(name, flow.TypeBool, flow.Bool(initial))
}

// setsFlags returns a reaction that sets flags to a value.
func setsFlags(value bool, flags ...*core.Variable) reaction {
	return withoutOutput(func(e *engine, root *thread) {
		for _, flag := range flags {
			*e.Slot(root, flag) = flow.Bool(value)
		}
	})
}

// gate declares a node that lets events through while it is open.
func (n *node) gate(spec flow.GateNode) {
	open, out := n.flag("open", !spec.Closed), n.output("out")
	n.input("in", func(e *engine, root *thread) *wire {
		if e.Slot(root, open).Bool() {
			return out.first
		}
		return nil
	})
	n.input("open", setsFlags(true, open))
	n.input("close", setsFlags(false, open))
}

// once declares a node that lets one event through, until it is reset.
func (n *node) once() {
	spent, out := n.flag("spent", false), n.output("out")
	n.input("in", func(e *engine, root *thread) *wire {
		if slot := e.Slot(root, spent); !slot.Bool() {
			*slot = flow.Bool(true)
			return out.first
		}
		return nil
	})
	n.input("reset", setsFlags(false, spent))
}

// toggle declares a node that fires `odd` and `even` in turn.
func (n *node) toggle() {
	last, outs := n.flag("odd", false), [2]*output{n.output("odd"), n.output("even")}
	n.input("in", func(e *engine, root *thread) *wire {
		wasOdd := *e.Slot(root, last)
		*e.Slot(root, last) = flow.Bool(!wasOdd.Bool())
		return outs[wasOdd.Int()&1].first
	})
	n.input("reset", setsFlags(false, last))
}

// counter declares a node that counts the events that pass it.
func (n *node) counter(spec flow.CounterNode) {
	var first expr.Expr
	value, out := n.result("value", flow.TypeInt), n.output("out")
	n.compile = func(b *tree.Builder) {
		first = b.Scope.Field(cmp.Or(spec.First, "0"), flow.TypeInt, n.spec.Source.At("counter"))
		value.Initial = first.Constant
	}
	reset := func(e *engine, root *thread) {
		if start := first.Int(e); !e.ReportFault(root, n.place) {
			e.Store(root, value, flow.Int(start))
		}
	}
	count := func(by int64) reaction {
		return func(e *engine, root *thread) *wire {
			e.Store(root, value, flow.Int(e.Slot(root, value).Int()+by))
			return out.first
		}
	}
	n.initializers = append(n.initializers, initializer{value, reset})
	n.input("in", count(1))
	n.input("down", count(-1))
	n.input("reset", withoutOutput(reset))
}

// join declares a node that fires when each of its inputs has had an event.
func (n *node) join(spec flow.JoinNode) {
	arrived, out := make([]*core.Variable, len(spec.Pins)), n.output("out")
	reset := setsFlags(false, arrived...)
	n.input("reset", reset)
	if len(spec.Pins) == 0 {
		n.b.Errorf(flow.CodeMissingKey, n.place.Pos, "a join needs the names of its inputs")
	}
	missing := 0 // the pin that was last found missing, in any run: while it still is, the others need no look
	for i, name := range spec.Pins {
		if n.inputs.Find(name) != nil {
			n.b.Errorf(flow.CodeDuplicateName, n.spec.Source.At("join").Item(i).Start(), "the join already has an input %q", name)
		}
		arrived[i] = n.flag("arrived "+name, false)
		n.input(name, func(e *engine, root *thread) *wire {
			*e.Slot(root, arrived[i]) = flow.Bool(true)
			for range arrived {
				if !e.Slot(root, arrived[missing]).Bool() {
					return nil
				}
				missing = (missing + 1) % len(arrived)
			}
			reset(e, root)
			return out.first
		})
	}
}
