package graph

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// emitter is a node that starts chains.
type emitter struct {
	*node
	Set   *Set  // its node's, nearer at hand
	id    int32 // 1 + its index among the program's
	types []*core.EventType
	when  *expr.Condition
	armed *core.Variable // nil if it always is
	name  int32          // as core.Event has it, if it listens at a name
	at    *core.Variable // set if it listens at an entity that is worked out
	lasts []last
}

// last keeps a field of an emitter's last event, for the chains of other emitters.
type last struct {
	slot  int32 // of the run
	field int32 // of the event's data; -2 for its target, and -1 for the other party
}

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

func (n *node) on(spec flow.OnNode) {
	src := n.spec.Source
	typ := n.b.At(n.place).Heard(spec.Event, src.At("on").Start())
	em := n.emitter(spec.At, src.At("at"), spec.When, spec.Disarmed, typ)
	n.hearings = append(n.hearings, hearing{emitter: em, typ: typ, out: n.output("out")})
}

func (n *node) trigger(spec flow.TriggerNode) {
	src, events := n.spec.Source, n.b.Program.Events.List
	if spec.Volume == "" {
		n.b.Errorf(flow.CodeMissingKey, n.place.Pos, "a trigger node needs a volume")
	}
	enter, exit := events[core.VolumeEnter], events[core.VolumeExit]
	enter.Heard, exit.Heard = true, true
	em := n.emitter(spec.Volume, src.At("trigger"), spec.When, spec.Disarmed, enter, exit)
	n.hearings = append(n.hearings, hearing{emitter: em, typ: enter, out: n.output("enter")}, hearing{emitter: em, typ: exit, out: n.output("exit")})
}

func (n *node) emitter(at flow.Expr, atSource *flow.Source, when []flow.Expr, disarmed bool, types ...*core.EventType) *emitter {
	em := &emitter{node: n, Set: n.Set, types: types}
	em.id = n.emitters.Add(n.place.Script.Name+"."+n.spec.Name, em) + 1
	aim := func(*engine, *thread) {}
	n.input("enable", quietly(func(e *engine, root *thread) {
		aim(e, root)
		em.arm(e, root, true)
	}))
	disable := n.input("disable", quietly(func(e *engine, root *thread) { em.arm(e, root, false) }))
	n.b.Hear(types[0])
	em.declareData()
	n.compile = func(b *tree.Builder) {
		if disarmed || disable.wired {
			em.armed = n.flag("armed", !disarmed)
		}
		if at != "" {
			aim = em.compileAt(b, at, atSource)
		}
		b.HearOnly(types...)
		em.when = b.Condition(when, n.spec.Source.At("when"))
	}
	return em
}

// compileAt returns what works out where the emitter listens: when the graph starts, and when it is enabled.
func (em *emitter) compileAt(b *tree.Builder, at flow.Expr, src *flow.Source) (aim func(*engine, *thread)) {
	if name := b.EntityName(at); name != nil {
		index, _ := b.Program.Names.Index(name.Text)
		em.name = index + 1
		for _, t := range em.types {
			t.HeardAtName = true
		}
		return func(*engine, *thread) {}
	}
	entity := b.Scope.Field(at, flow.TypeEntity, src).Entity
	em.at = em.variable("at", flow.TypeEntity, flow.Value{})
	aim = func(e *engine, root *thread) {
		id := entity(e)
		if e.Need(id); !e.Blame(root, em.place) {
			*e.Slot(root, em.at) = flow.Ref(id)
		}
	}
	em.starts = append(em.starts, start{em.at, func(e *engine, root *thread) {
		if em.isArmed(e, root) {
			aim(e, root)
		}
	}})
	return aim
}

func (em *emitter) isArmed(e *engine, root *thread) bool {
	return em.armed == nil || e.Slot(root, em.armed).Bool()
}

func (em *emitter) arm(e *engine, root *thread, on bool) {
	if em.armed != nil {
		*e.Slot(root, em.armed) = flow.Bool(on)
	}
	em.listen(e, root)
}

// declareData makes each field of the emitter's events readable: the chain's own if the emitter started it,
// and otherwise the last.
func (em *emitter) declareData() {
	fields := append([]flow.Field{{Name: "target", Type: flow.TypeEntity}, {Name: "other", Type: flow.TypeEntity}}, em.types[0].Fields...)
	for i, field := range fields {
		em.datum(field.Name, func(*tree.Builder) expr.Expr {
			v := em.variable("last "+field.Name, field.Type, flow.Value{})
			l := last{v.Slot, int32(i - 2)}
			em.lasts = append(em.lasts, l)
			return em.reading(l, v, em.spec.Name+"."+field.Name+" is not set")
		})
	}
}

func (em *emitter) reading(l last, v *core.Variable, missing string) expr.Expr {
	set, id := em.Set, em.id
	read := func(e *engine) (value flow.Value) {
		c := set.chain
		if e.Cur.ID != set.carrier {
			c = set.chainOf(e)
		}
		if c.origin == id {
			value = l.of(e, e.Events.At(c.event))
		} else {
			value = *e.Slot(e.Cur, v)
		}
		if !value.IsSet() {
			e.Missing(missing)
		}
		return value
	}
	x, field := expr.FromValue(v.Type, read), l.field
	if x.Type == flow.TypeInt {
		x.Int = func(e *engine) int64 {
			if set.origin == id && e.Cur.ID == set.carrier {
				if value := &e.Slots.Values[set.data+field]; value.IsSet() {
					return value.Int()
				}
			}
			return read(e).Int()
		}
	}
	return x
}

func (l last) of(e *engine, event *core.Event) flow.Value {
	switch l.field {
	case -2:
		return flow.Ref(event.Target)
	case -1:
		return flow.Ref(event.Other)
	}
	return e.Slots.Values[event.Data+l.field]
}

// group sorts the hearings, once all emitters are compiled.
func (g *graph) group(p *core.Program) {
	var always []core.Topic
	lists, constant := map[int32][]hearing{}, map[core.Topic]bool{}
	for i := range g.hearings {
		g.hearings[i].emit = g.hearings[i].emitting()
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
	if len(always) == 1 {
		g.always = always[0]
	} else if len(always) > 1 {
		g.always = p.NewTopic(always...)
	}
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
		if h := &hearings[i]; (i == 0 || e.Scratch[base+i-1].Bool()) && !root.Doomed() && h.hears(e, root, event) {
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
func (h *hearing) emitting() func(e *engine, root *thread, event *core.Event) flow.Status {
	return func(e *engine, root *thread, event *core.Event) flow.Status {
		em := h.emitter
		em.Set.carry(root, chain{em.id, event.ID, event.Data})
		if e.Moment++; em.when.Holds(e) {
			e.Note(core.NoteHear, root, h.place, event)
			for _, l := range em.lasts {
				e.Slots.Values[e.RunOf(root).Locals+l.slot] = l.of(e, event)
			}
			if h.looped {
				h.fireFrom(e, root, h.out.first)
			} else {
				h.out.first.fire(e, root)
			}
		} else if !e.Blame(root, h.place) {
			em.when.Discard(e, root, event)
		}
		em.Set.drop(root, carried{})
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
