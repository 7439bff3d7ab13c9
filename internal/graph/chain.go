package graph

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// chain is what an emitter has started.
type chain struct {
	origin int32 // the emitter's id; 0 if there is none, or an edit has removed it
	event  int32
	data   int32 // the event's slots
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

// chainOf returns the chain that the executing thread of a graph works for.
func (s *Set) chainOf(e *engine) chain {
	t, root := e.Current, e.RunOf(e.Current).Root
	for t.ID != root && t.Parent != root {
		t = e.Threads.At(t.Parent)
	}
	if kept, waited := s.keptChain(e, t); waited || root != s.carrier {
		return kept
	}
	return s.chain
}

// keepChain gives a step's thread that waits the chain at hand: the event as its mail, and the origin in its frame.
func (s *Set) keepChain(e *engine, t *thread) {
	c := s.chain
	if c.event != 0 {
		e.KeepEvent(t, e.Events.At(c.event), 0)
	}
	if c.origin != 0 {
		*origin(e, t) = flow.Text(s.emitters.Names[c.origin-1])
	}
}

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

// origin returns the last slot of the frame of a step node's thread.
func origin(e *engine, t *thread) *flow.Value {
	return &e.Slots.Values[int(t.Frame)+e.StepOf(t).Block.Frame.Size()-1]
}
