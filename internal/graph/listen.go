package graph

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// subscription pairs a type of event that an emitter listens for with the output that it fires.
type subscription struct {
	*emitter
	typ        *core.EventType
	out        *output
	startChain func(e *engine, root *thread, event *core.Event) flow.Status
}

// listening is all that a graph listens for.
type listening struct {
	subscriptions []subscription
	byType        [][]subscription // one list for each of types
	types         []int32
	always        core.Topic // of the emitters that are always armed and have no `at`
	conditional   []subscription

	// describe keeps its last answer, since the inspector asks in every frame.
	describedEvents []string
	description     string
}

// groupSubscriptions indexes the subscriptions by event type, once all emitters are compiled.
func (g *graph) groupSubscriptions(p *core.Program) {
	var always []core.Topic
	lists, constant := map[int32][]subscription{}, map[core.Topic]bool{}
	for i := range g.subscriptions {
		g.subscriptions[i].startChain = g.subscriptions[i].chainStarter(g.subscriptions[i].out.first)
		h := g.subscriptions[i]
		lists[h.typ.Index] = append(lists[h.typ.Index], h)
		if h.armed != nil || h.name != 0 || h.at != nil || h.tag != nil {
			g.conditional = append(g.conditional, h)
		} else if !constant[h.typ.Topic] {
			always, constant[h.typ.Topic] = append(always, h.typ.Topic), true
		}
	}
	g.types = slices.Sorted(maps.Keys(lists))
	for _, typ := range g.types {
		g.byType = append(g.byType, lists[typ])
	}
	g.always = p.AnyOf(always)
}

// listen makes the root listen for the events of the emitters that are armed, and for no others.
func (g *graph) listen(e *engine, root *thread) {
	e.Unlisten(root)
	if g.always != 0 {
		e.Listen(root, g.always)
	}
	for _, h := range g.conditional {
		switch {
		case !h.isArmed(e, root):
		case h.name != 0:
			e.ListenAtName(root, h.typ.Topic, e.Program.Names.List[h.name-1])
		case h.tag != nil:
			e.ListenAtTag(root, h.typ.Topic, h.tag(e, root))
		case h.at == nil:
			e.Listen(root, h.typ.Topic)
		case e.Slot(root, h.at).Entity() != 0:
			e.ListenAt(root, h.typ.Topic, e.Slot(root, h.at).Entity())
		}
	}
}

// hears reports whether an event that the root has heard is for this emitter.
func (em *emitter) hears(e *engine, root *thread, event *core.Event) bool {
	switch {
	case !em.isArmed(e, root):
		return false
	case em.name != 0:
		return event.Name == em.name
	case em.tag != nil:
		target := e.Entity(event.Target)
		tag, known := e.Program.Tags.Index(em.tag(e, root))
		return target != nil && known && e.HasTag(target, tag)
	case em.at != nil:
		return event.Target != 0 && event.Target == e.Slot(root, em.at).Entity()
	}
	return event.Target == 0 || event.Target == e.RunOf(root).Self
}

// hearHook returns the Hear of the root's step. Most graphs have one emitter that is always armed, and need no search.
func (g *graph) hearHook() func(e *engine, root *thread, event *core.Event) flow.Status {
	if len(g.subscriptions) == 1 && len(g.conditional) == 0 {
		return g.subscriptions[0].startChain
	}
	return g.hear
}

// hear starts a chain from each emitter that listened when the event came, and still does at its turn.
func (g *graph) hear(e *engine, root *thread, event *core.Event) flow.Status {
	at, _ := slices.BinarySearch(g.types, event.Type)
	hearings, base := g.byType[at], len(e.Scratch)
	for i := 1; i < len(hearings); i++ {
		e.Push(flow.Bool(hearings[i].hears(e, root, event)))
	}
	for i := range hearings {
		if h := &hearings[i]; (i == 0 || e.Scratch[base+i-1].Bool()) && !root.CancelPending() && h.hears(e, root, event) {
			h.startChain(e, root, event)
		}
	}
	e.Scratch = e.Scratch[:base]
	return flow.Waiting
}

// chainStarter returns the function that starts the emitter's chain for an event. No other chain is active then, since
// wake-ups never nest. If this were inlined, the compiler would inline nothing into the closure.
//
//go:noinline
func (em *emitter) chainStarter(first *wire) func(e *engine, root *thread, event *core.Event) flow.Status {
	set := em.Set
	return func(e *engine, root *thread, event *core.Event) flow.Status {
		set.pushChain(root, chain{em.id, event.ID, event.Data})
		e.Moment++
		if em.when.Holds(e) {
			e.Note(core.NoteHear, root, em.place, event)
			if len(em.lastFields) > 0 {
				em.keepLastFields(e, root, event)
			}
			if em.looped {
				em.fireFrom(e, root, first)
			} else {
				first.fire(e, root)
			}
		} else if !e.ReportFault(root, em.place) {
			em.when.Discard(e, root, event)
		}
		set.popChain(root, outerChain{})
		return flow.Waiting
	}
}

// describe says what the graph waits for.
func (g *graph) describe(e *engine, root *thread) string {
	names := make([]string, 0, 32)
	for _, h := range g.subscriptions {
		if h.isArmed(e, root) && !slices.Contains(names, h.typ.Name) {
			names = append(names, h.typ.Name)
		}
	}
	if len(names) == 0 {
		return "no event: it has no armed emitter"
	}
	if !slices.Equal(names, g.describedEvents) {
		g.describedEvents, g.description = append(g.describedEvents[:0], names...), "events: "+strings.Join(names, ", ")
	}
	return g.description
}
