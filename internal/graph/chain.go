package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// chain tells which event the nodes at hand are running for, so that they can read its fields.
type chain struct {
	origin int32 // the emitter's id; 0 if there is none, or an edit has removed it
	event  int32
	data   int32 // the event's slots
}

// activeChain is the chain that is running now. It is empty between wake-ups: a chain that waits is kept by its thread.
type activeChain struct {
	chain
	rootID    int32     // the root thread that runs it
	postponed []arrival // wires back into nodes that are still firing
	resumed   struct {
		chain
		step *stepNode
	}
}

// outerChain is what popChain needs to undo pushChain.
type outerChain struct {
	outer         chain
	rootID, event int32
}

// pushChain makes a chain the active one, run by an executing root thread. The caller must hold the chain's event.
func (s *Set) pushChain(root *thread, c chain) outerChain {
	was := outerChain{s.chain, s.rootID, root.Event}
	s.chain, s.rootID, root.Event = c, root.ID, c.event
	return was
}

// popChain makes the chain from before pushChain the active one again.
func (s *Set) popChain(root *thread, was outerChain) {
	s.chain, s.rootID, root.Event = was.outer, was.rootID, was.event
}

// chainOf returns the chain that the Current thread runs for: its own if it has waited, and otherwise the active one.
func (s *Set) chainOf(e *engine) chain {
	t, root := e.Current, e.RunOf(e.Current).Root
	for t.ID != root && t.Parent != root {
		t = e.Threads.At(t.Parent)
	}
	if kept, waited := s.keptChain(e, t); waited || root != s.rootID {
		return kept
	}
	return s.chain
}

// keepChain stores the active chain in the thread of a step that waits: the event as a kept event, and the emitter's
// name in its frame.
func (s *Set) keepChain(e *engine, t *thread) {
	c := s.chain
	if c.event != 0 {
		e.KeepEvent(t, e.Events.At(c.event), 0)
	}
	if c.origin != 0 {
		*origin(e, t) = flow.Text(s.emitters.Names[c.origin-1])
	}
}

// keptChain returns the chain that keepChain has stored in a thread, and whether there is one.
func (s *Set) keptChain(e *engine, t *thread) (c chain, kept bool) {
	edge := e.KeptEvents.First(core.Left, t.ID)
	if edge == 0 {
		return c, false
	}
	event := e.Events.At(e.KeptEvents.At(edge).Ends[core.Right])
	c = chain{event: event.ID, data: event.Data}
	// An edit may have made the emitter hear another event.
	if em := s.emitters.Find(origin(e, t).Text()); em != nil && slices.Contains(em.types, e.TypeOf(event)) {
		c.origin = em.id
	}
	return c, true
}

// origin returns where the thread of a step node keeps the name of its chain's emitter: the last slot of its frame.
func origin(e *engine, t *thread) *flow.Value {
	return &e.Slots.Values[int(t.Frame)+e.StepOf(t).Block.Frame.Size()-1]
}
