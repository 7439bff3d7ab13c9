package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// stepper is a node that runs a block, in a thread for each event that reaches it.
type stepper struct {
	*node
	block       *core.Block
	out, failed *output
	mode        tree.Mode
	repeats     bool // it is a timer, which starts over before it fires
}

func (n *node) step(spec flow.StepNode) {
	s := &stepper{node: n, out: n.output("out"), failed: n.output("failed")}
	n.input("in", s.start).stepper = s
	n.input("cancel", quietly(s.cancel))
	// Known before it is compiled, so that two nodes can use each other's results.
	switch step := spec.Step.(type) {
	case flow.Spawn:
		n.result("entity", flow.TypeEntity)
	case flow.Call:
		if action := n.b.Program.Actions.Find(step.Action); action != nil && action.Result != flow.TypeNone {
			n.result("value", action.Result)
		}
	}
	n.compile = func(b *tree.Builder) {
		b.Results = n.result
		s.build(b, spec.Step)
	}
}

func (n *node) timer(spec flow.TimerNode) {
	s := &stepper{node: n, out: n.output("out"), failed: &output{}, repeats: true}
	n.input("start", func(e *engine, root *thread) *wire {
		s.cancel(e, root)
		return s.start(e, root)
	})
	n.input("stop", quietly(s.cancel))
	n.compile = func(b *tree.Builder) {
		s.build(b, flow.Wait{Meta: flow.Meta{Source: n.spec.Source.At("timer")}, For: spec.Every})
	}
}

func (s *stepper) build(b *tree.Builder, step flow.Step) {
	if s.mode = b.ModeOf(step); s.mode == tree.ModeInstant {
		s.block = b.Instant("this node", flow.Steps{step})
		return
	}
	s.block = b.Waiting(flow.Steps{step})
	s.block.Frame.Add(&core.Variable{Name: "emitter", Place: s.place, Type: flow.TypeText, Home: core.InFrame})
	s.block.Ending = func(e *engine, t *thread) {
		s.resumed.chain, _ = s.keptChain(e, t)
		if s.resumed.step = s; s.resumed.event != 0 {
			e.Retain(e.Events.At(s.resumed.event))
		}
	}
}

// straighten lets each wire do by itself what needs no care, and links the calls that follow each other.
// It takes the nodes that are on no loop, each before those that it fires.
func (g *graph) straighten(unlooped []*node) {
	for _, n := range slices.Backward(unlooped) {
		in := n.inputs.Find("in")
		if in == nil || in.stepper == nil || in.stepper.mode != tree.ModeCall || in.stepper.block.Entry.Call == nil {
			continue
		}
		in.calls = core.NewCallChain(in.stepper.block.Entry.Call, int32(len(g.callers)))
		g.callers = append(g.callers, in.stepper)
		out := in.stepper.out.first
		in.beyond = out
		if out != nil && out.next == nil && out.to.calls != nil {
			in.calls.Next, in.beyond = out.to.calls, out.to.beyond
		}
	}
	for _, w := range g.wires {
		if !w.to.node.looped {
			w.way = w.to.way
		}
	}
}

// conclude returns what the node fires if a row of calls stops at it.
func (s *stepper) conclude(e *engine, root *thread, last *core.CallChain, status flow.Status) *wire {
	if status == flow.Done {
		return s.out.first
	}
	t, status := e.EndCallChain(last, status)
	return s.started(e, root, t, status)
}

// started hands the chain to the thread, if there is one, in which the node waits. It returns what the node fires.
func (s *stepper) started(e *engine, root, t *thread, status flow.Status) *wire {
	if t != nil {
		s.keepChain(e, t)
		e.LimitChildren(root, s.place)
	}
	return s.ended(e, root, status)
}

func (s *stepper) start(e *engine, root *thread) *wire {
	if root.CancelPending() {
		return nil
	}
	if s.mode == tree.ModeInstant {
		return s.ended(e, root, e.Exec(root, s.block))
	}
	t := e.NewThread(root.Run, root, s.block)
	status := e.StartThread(t)
	if status != flow.Waiting || t.Parent != root.ID || e.StepOf(t).Block != s.block {
		t = nil
	}
	return s.started(e, root, t, status)
}

// ended returns what the node fires for the status of its block.
func (s *stepper) ended(e *engine, root *thread, status flow.Status) *wire {
	switch {
	case status == flow.Done:
		if s.repeats {
			s.start(e, root)
		}
		return s.out.first
	case status != flow.Failed || root.CancelPending():
		return nil
	case s.failed.first == nil:
		e.WarnUnhandledFailure(root)
	}
	return s.failed.first
}

func (s *stepper) cancel(e *engine, root *thread) {
	for t := s.running(e, root); t != nil; t = s.running(e, root) {
		e.Cancel(t)
	}
}

func (s *stepper) running(e *engine, root *thread) *thread {
	for t := range e.Children(root) {
		if e.StepOf(t).Block == s.block && !t.CancelPending() {
			return t
		}
	}
	return nil
}

// joined takes up the chain of a step that has waited.
func (g *graph) joined(e *engine, root *thread, block *core.Block, status flow.Status) flow.Status {
	if block.Ending == nil {
		return flow.Waiting // a subgraph was stopped
	}
	s, c := g.resumed.step, g.resumed.chain
	was := g.carry(root, c)
	s.fireFrom(e, root, s.ended(e, root, status))
	g.drop(root, was)
	if c.event != 0 {
		e.Release(e.Events.At(c.event))
	}
	return flow.Waiting
}
