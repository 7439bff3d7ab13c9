package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// chain is what an emitter has started.
type chain struct {
	origin *emitter // nil if there is none, or an edit has removed it
	event  int32
}

// current is the work in hand. It is empty between wake-ups.
type current struct {
	chain
	carrier   int32     // the root thread that works for it
	postponed []arrival // wires back into nodes that are still firing
	resumed   struct {
		chain
		step *stepper
	}
}

type arrival struct {
	at    *input
	run   int32
	depth int32
}

// carried is what drop needs to undo carry.
type carried struct {
	outer          chain
	carrier, event int32
}

// carry makes a root thread, which executes, work for a chain. The caller holds the chain's event.
func (s *Set) carry(root *thread, c chain) carried {
	was := carried{s.chain, s.carrier, root.Event}
	s.chain, s.carrier, root.Event = c, root.ID, c.event
	return was
}

func (s *Set) drop(root *thread, was carried) {
	s.chain, s.carrier, root.Event = was.outer, was.carrier, was.event
}

// fire sends an event along an output's wires, in order and depth first.
func (out *output) fire(e *engine, root *thread) {
	for i := range out.wires {
		w, depth := &out.wires[i], e.Cause.Depth
		if root.Doomed() || !e.Deepen(w.place) {
			return
		}
		e.Note(core.NoteWire, root, w.place, nil)
		if n := w.to.node; n.firing != 0 && (n.firing == root.Run || slices.Contains(n.nested, root.Run)) {
			n.postponed = append(n.postponed, arrival{w.to, root.Run, e.Cause.Depth})
		} else {
			n.open(root)
			w.to.reach(e, root)
			n.close(e, root)
		}
		e.Cause.Depth = depth
	}
}

func (in *input) reach(e *engine, root *thread) {
	if e.Moment++; e.Tracer != nil {
		e.Tracer.Note(core.Note{Kind: core.NoteNode, Thread: root, Place: in.node.place, Detail: in.name})
	}
	if in.stepper != nil {
		in.stepper.start(e, root)
	} else {
		in.take(e, root)
	}
}

// fireFrom fires one of a node's outputs when no wire has led to the node.
func (n *node) fireFrom(e *engine, root *thread, out *output) {
	n.open(root)
	out.fire(e, root)
	n.close(e, root)
}

func (n *node) open(root *thread) {
	if n.firing != 0 {
		n.nested = append(n.nested, n.firing)
	}
	n.firing = root.Run
}

// close ends a node's firing, after it has taken what came back to it meanwhile.
func (n *node) close(e *engine, root *thread) {
	if len(n.postponed)|len(n.nested) == 0 {
		n.firing = 0
	} else {
		n.catchUp(e, root)
	}
}

func (n *node) catchUp(e *engine, root *thread) {
	depth := e.Cause.Depth
	for i := 0; i < len(n.postponed); {
		next := n.postponed[i]
		if next.at.node != n || next.run != root.Run {
			i++
			continue
		}
		if i == 0 && len(n.postponed) > 1 {
			n.postponed = n.postponed[1:]
		} else {
			n.postponed = slices.Delete(n.postponed, i, i+1)
		}
		if e.Cause.Depth = next.depth; !root.Doomed() {
			next.at.reach(e, root)
		}
	}
	e.Cause.Depth, n.firing = depth, 0
	if last := len(n.nested) - 1; last >= 0 {
		n.firing, n.nested = n.nested[last], n.nested[:last]
	}
}

// chainOf returns the chain that the executing thread of a graph works for.
func (s *Set) chainOf(e *engine) chain {
	if t := e.Cur; t.ID == s.carrier || t.Parent == s.carrier && e.Mail.First(core.Left, t.ID) == 0 {
		return s.chain
	}
	return s.findChain(e)
}

func (s *Set) findChain(e *engine) chain {
	t, root := e.Cur, e.RunOf(e.Cur).Root
	for t.ID != root && t.Parent != root {
		t = e.Threads.At(t.Parent)
	}
	if kept, waited := s.keptChain(e, t); waited {
		return kept
	}
	return s.chain
}

// keepChain gives a step's thread that waits its chain: the event as its mail, and the origin in its frame.
func keepChain(e *engine, t *thread, c chain) {
	if c.event != 0 {
		e.Keep(t, e.Events.At(c.event), 0)
	}
	if c.origin != nil {
		*origin(e, t) = flow.Text(c.origin.key)
	}
}

func (s *Set) keptChain(e *engine, t *thread) (c chain, kept bool) {
	edge := e.Mail.First(core.Left, t.ID)
	if edge == 0 {
		return c, false
	}
	c = chain{s.emitters[origin(e, t).Text()], e.Mail.At(edge).Ends[core.Right]}
	// An edit may have made the emitter hear another event.
	if c.origin != nil && !slices.Contains(c.origin.types, e.TypeOf(e.Events.At(c.event))) {
		c.origin = nil
	}
	return c, true
}

// origin returns the last slot of the frame of a step node's thread.
func origin(e *engine, t *thread) *flow.Value {
	return &e.Slots.Values[int(t.Frame)+e.StepOf(t).Block.Frame.Size()-1]
}
