package graph

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// hearing pairs an event type with the output that it fires.
type hearing struct {
	*emitter
	typ  *core.EventType
	out  *output
	emit func(e *engine, root *thread, event *core.Event) flow.Status
}

// ears is how a graph listens.
type ears struct {
	hearings []hearing
	byType   [][]hearing // one list for each of types
	types    []int32
	always   core.Topic // of the emitters that are always armed and have no `at`
	others   []hearing
}

// group sorts the hearings, once all emitters are compiled.
func (g *graph) group(p *core.Program) {
	var always []core.Topic
	lists, constant := map[int32][]hearing{}, map[core.Topic]bool{}
	for i := range g.hearings {
		g.hearings[i].emit = g.hearings[i].emitting(g.hearings[i].out.first)
		h := g.hearings[i]
		lists[h.typ.Index] = append(lists[h.typ.Index], h)
		if h.armed != nil || h.name != 0 || h.at != nil {
			g.others = append(g.others, h)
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

func (g *graph) listen(e *engine, root *thread) {
	e.Unlisten(root)
	if g.always != 0 {
		e.Listen(root, g.always)
	}
	for _, h := range g.others {
		switch {
		case !h.isArmed(e, root):
		case h.name != 0:
			e.ListenAtName(root, h.typ.Topic, e.Program.Names.List[h.name-1])
		case h.at == nil:
			e.Listen(root, h.typ.Topic)
		case e.Slot(root, h.at).Entity() != 0:
			e.ListenAt(root, h.typ.Topic, e.Slot(root, h.at).Entity())
		}
	}
}

func (em *emitter) hears(e *engine, root *thread, event *core.Event) bool {
	switch {
	case !em.isArmed(e, root):
		return false
	case em.name != 0:
		return event.Name == em.name
	case em.at != nil:
		return event.Target != 0 && event.Target == e.Slot(root, em.at).Entity()
	}
	return event.Target == 0 || event.Target == e.RunOf(root).Self
}

// hearer returns the root's Hear. Most graphs have one emitter that is always armed, which is all that the root listens for.
func (g *graph) hearer() func(e *engine, root *thread, event *core.Event) flow.Status {
	if len(g.hearings) == 1 && len(g.others) == 0 {
		return g.hearings[0].emit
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
			h.emit(e, root, event)
		}
	}
	e.Scratch = e.Scratch[:base]
	return flow.Waiting
}

// emitting returns what starts a chain. No other is in hand then, since wake-ups never nest.
// It must not be inlined, or nothing is inlined into the hook.
//
//go:noinline
func (em *emitter) emitting(first *wire) func(e *engine, root *thread, event *core.Event) flow.Status {
	set := em.Set
	return func(e *engine, root *thread, event *core.Event) flow.Status {
		set.carry(root, chain{em.id, event.ID, event.Data})
		if e.Moment++; em.when.Holds(e) {
			e.Note(core.NoteHear, root, em.place, event)
			if len(em.lasts) > 0 {
				em.keepLasts(e, root, event)
			}
			if em.looped {
				em.fireFrom(e, root, first)
			} else {
				first.fire(e, root)
			}
		} else if !e.ReportFault(root, em.place) {
			em.when.Discard(e, root, event)
		}
		set.drop(root, carried{})
		return flow.Waiting
	}
}

func (g *graph) describe(e *engine, root *thread) string {
	var names []string
	for _, h := range g.hearings {
		if h.isArmed(e, root) && !slices.Contains(names, h.typ.Name) {
			names = append(names, h.typ.Name)
		}
	}
	if names == nil {
		return "no event: it has no armed emitter"
	}
	return "events: " + strings.Join(names, ", ")
}
