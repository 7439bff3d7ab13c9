package graph

import (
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
	n.input("in", nil).stepper = s
	n.input("cancel", s.cancel)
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
	n.input("start", func(e *engine, root *thread) {
		s.cancel(e, root)
		s.start(e, root)
	})
	n.input("stop", s.cancel)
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

func (s *stepper) start(e *engine, root *thread) {
	var t *thread
	status := flow.Cancelled
	switch {
	case root.Doomed():
	case s.mode == tree.ModeInstant:
		status = e.Exec(root, s.block)
	case e.Swarms(root, s.place):
	case s.mode == tree.ModeCall:
		t, status = e.Attempt(root, s.block)
	default:
		t = e.NewThread(root.Run, root, s.block)
		status = e.Go(t)
	}
	if status == flow.Done && !s.repeats {
		s.out.fire(e, root)
	} else if status == flow.Done || status == flow.Failed {
		s.ended(e, root, status)
	} else if t != nil && t.Parent == root.ID && e.StepOf(t).Block == s.block {
		keepChain(e, t, s.chain)
	}
}

func (s *stepper) ended(e *engine, root *thread, status flow.Status) {
	switch {
	case status == flow.Done:
		if s.repeats {
			s.start(e, root)
		}
		s.out.fire(e, root)
	case len(s.failed.wires) > 0:
		s.failed.fire(e, root)
	default:
		e.Unclaimed(root)
	}
}

func (s *stepper) cancel(e *engine, root *thread) {
	for t := s.running(e, root); t != nil; t = s.running(e, root) {
		e.Cancel(t)
	}
}

func (s *stepper) running(e *engine, root *thread) *thread {
	for t := range e.Children(root) {
		if e.StepOf(t).Block == s.block && !t.Doomed() {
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
	s.open(root)
	s.ended(e, root, status)
	s.close(e, root)
	g.drop(root, was)
	if c.event != 0 {
		e.Release(e.Events.At(c.event))
	}
	return flow.Waiting
}
