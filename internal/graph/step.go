package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// stepNode is a node that runs a step, in a new thread for each event that reaches it.
type stepNode struct {
	*node
	block       *core.Block
	out, failed *output
	mode        tree.Mode
	repeats     bool // it is a timer, which starts over before it fires
}

// step declares a node that is a step.
func (n *node) step(spec flow.StepNode) {
	s := &stepNode{node: n, out: n.output("out"), failed: n.output("failed")}
	n.input("in", s.start).stepNode = s
	n.input("cancel", withoutOutput(s.cancel))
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

// timer declares a timer, which is a step node that waits and starts itself again.
func (n *node) timer(spec flow.TimerNode) {
	s := &stepNode{node: n, out: n.output("out"), failed: &output{}, repeats: true}
	n.input("start", func(e *engine, root *thread) *wire {
		s.cancel(e, root)
		return s.start(e, root)
	})
	n.input("stop", withoutOutput(s.cancel))
	n.compile = func(b *tree.Builder) {
		s.build(b, flow.Wait{Meta: flow.Meta{Source: n.spec.Source.At("timer")}, For: spec.Every})
	}
}

// build compiles the node's step.
func (s *stepNode) build(b *tree.Builder, step flow.Step) {
	s.mode = b.ModeOf(step)
	if s.mode == tree.ModeInstant {
		s.block = b.Instant("this node", flow.Steps{step})
		return
	}
	s.block = b.Waiting(flow.Steps{step})
	s.block.Frame.Add(&core.Variable{Name: "emitter", Place: s.place, Type: flow.TypeText, Home: core.InFrame})
	s.block.Ending = func(e *engine, t *thread) {
		s.resumed.chain, _ = s.keptChain(e, t)
		s.resumed.step = s
		if s.resumed.event != 0 {
			e.Retain(e.Events.At(s.resumed.event))
		}
	}
}

// linkWires copies each input's action to its wires, and links calls that follow each other into call chains. It takes
// the nodes that are on no loop, each before those that it fires.
func (g *graph) linkWires(unlooped []*node) {
	for _, n := range slices.Backward(unlooped) {
		in := n.inputs.Find("in")
		if in == nil || in.stepNode == nil || in.stepNode.mode != tree.ModeCall || in.stepNode.block.Entry.Call == nil {
			continue
		}
		in.calls = core.NewCallChain(in.stepNode.block.Entry.Call, int32(len(g.chainNodes)))
		g.chainNodes = append(g.chainNodes, in.stepNode)
		out := in.stepNode.out.first
		in.onSuccess = out
		if out != nil && out.next == nil && out.to.calls != nil {
			in.calls.Next, in.onSuccess = out.to.calls, out.to.onSuccess
		}
	}
	for _, w := range g.wires {
		if !w.to.node.looped {
			w.inputAction = w.to.inputAction
		}
	}
}

// chainStopped returns the wire that the node fires if a call chain has stopped at its call.
func (s *stepNode) chainStopped(e *engine, root *thread, last *core.CallChain, status flow.Status) *wire {
	if status == flow.Done {
		return s.out.first
	}
	t, status := e.EndCallChain(last, status)
	return s.started(e, root, t, status)
}

// started takes the status of a step that has just been started, with its thread if it waits. It returns the wire to
// fire.
func (s *stepNode) started(e *engine, root, t *thread, status flow.Status) *wire {
	if t != nil {
		s.keepChain(e, t)
		e.LimitChildren(root, s.place)
	}
	return s.ended(e, root, status)
}

// start runs the node's step for an event, and returns the wire to fire.
func (s *stepNode) start(e *engine, root *thread) *wire {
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

// ended returns the wire that the node fires for the status of its step, or nil.
func (s *stepNode) ended(e *engine, root *thread, status flow.Status) *wire {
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

// cancel cancels all the node's threads that wait.
func (s *stepNode) cancel(e *engine, root *thread) {
	for t := s.running(e, root); t != nil; t = s.running(e, root) {
		e.Cancel(t)
	}
}

// running returns one of the node's threads that wait, or nil.
func (s *stepNode) running(e *engine, root *thread) *thread {
	for t := range e.Children(root) {
		if e.StepOf(t).Block == s.block && !t.CancelPending() {
			return t
		}
	}
	return nil
}

// joined is called when a step that has waited ends. It goes on with that step's chain.
func (g *graph) joined(e *engine, root *thread, block *core.Block, status flow.Status) flow.Status {
	if block.Ending == nil {
		return flow.Waiting // a subgraph was stopped
	}
	s, c := g.resumed.step, g.resumed.chain
	was := g.pushChain(root, c)
	s.fireFrom(e, root, s.ended(e, root, status))
	g.popChain(root, was)
	if c.event != 0 {
		e.Release(e.Events.At(c.event))
	}
	return flow.Waiting
}
