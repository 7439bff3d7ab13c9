package graph

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// emitter is a node that listens for events, and starts a chain for each.
type emitter struct {
	*node
	id         int32 // 1 + its index among the program's
	types      []*core.EventType
	when       *expr.Condition
	armed      *core.Variable                       // nil if it always is
	name       int32                                // as core.Event has it, if it listens at a name
	at         *core.Variable                       // set if it listens at an entity that is worked out
	tag        func(e *engine, root *thread) string // set if it listens at the entities with a tag
	lastFields []lastField
}

// on declares an `on` node.
func (n *node) on(spec flow.OnNode) {
	src := n.spec.Source
	typ := n.b.At(n.place).Heard(spec.Event, src.At("on").Start())
	em := n.emitter(spec.At, spec.Tagged, src.At("at"), spec.When, spec.Disarmed, typ)
	n.subscriptions = append(n.subscriptions, subscription{emitter: em, typ: typ, out: n.output("out")})
}

// trigger declares a `trigger` node, which listens for both of a volume's events.
func (n *node) trigger(spec flow.TriggerNode) {
	src, events := n.spec.Source, n.b.Program.Events.List
	if spec.Volume == "" {
		n.b.Errorf(flow.CodeMissingKey, n.place.Pos, "a trigger node needs a volume")
	}
	enter, exit := events[core.VolumeEnter], events[core.VolumeExit]
	enter.Heard, exit.Heard = true, true
	em := n.emitter(spec.Volume, "", src.At("trigger"), spec.When, spec.Disarmed, enter, exit)
	n.subscriptions = append(n.subscriptions, subscription{emitter: em, typ: enter, out: n.output("enter")}, subscription{emitter: em, typ: exit, out: n.output("exit")})
}

// emitter declares what `on` and `trigger` nodes share.
func (n *node) emitter(at, tagged flow.Expr, atSource *flow.Source, when []flow.Expr, disarmed bool, types ...*core.EventType) *emitter {
	em := &emitter{node: n, types: types}
	em.id = n.emitters.Add(n.place.Script.Name+"."+n.spec.Name, em) + 1
	locate := func(*engine, *thread) {}
	n.input("enable", withoutOutput(func(e *engine, root *thread) {
		locate(e, root)
		em.arm(e, root, true)
	}))
	disable := n.input("disable", withoutOutput(func(e *engine, root *thread) { em.arm(e, root, false) }))
	n.b.Hear(types[0])
	em.declareData()
	n.compile = func(b *tree.Builder) {
		if disarmed || disable.wired {
			em.armed = n.flag("armed", !disarmed)
		}
		if tagged != "" {
			locate = em.compileTag(b.ListenedTag(at, tagged, n.spec.Source, types[0]))
		} else if at != "" {
			locate = em.compileAt(b, at, atSource)
		}
		b.HearOnly(types...)
		em.when = b.Condition(when, n.spec.Source.At("when"))
	}
	return em
}

// compileAt returns what works out where the emitter listens: when the graph starts, and when it is enabled.
func (em *emitter) compileAt(b *tree.Builder, at flow.Expr, src *flow.Source) (locate func(*engine, *thread)) {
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
	return em.locator(em.at, func(e *engine) flow.Value {
		id := entity(e)
		e.RequireEntity(id)
		return flow.Ref(id)
	})
}

// compileTag is compileAt for an emitter that listens at a tag.
func (em *emitter) compileTag(tag expr.Expr) (locate func(*engine, *thread)) {
	if tag.IsConstant() {
		em.tag = func(*engine, *thread) string { return tag.Constant.Text() }
		return func(*engine, *thread) {}
	}
	kept := em.variable("tagged", flow.TypeText, flow.Value{})
	em.tag = func(e *engine, root *thread) string { return e.Slot(root, kept).Text() }
	return em.locator(kept, func(e *engine) flow.Value { return tree.WorkOutTag(e, tag) })
}

// locator returns the function that works out where the emitter listens and keeps that in a variable. It is also run
// when the graph starts, if the emitter is armed.
func (em *emitter) locator(kept *core.Variable, workOut func(*engine) flow.Value) func(*engine, *thread) {
	locate := func(e *engine, root *thread) {
		value := workOut(e)
		if !e.ReportFault(root, em.place) {
			*e.Slot(root, kept) = value
		}
	}
	em.initializers = append(em.initializers, initializer{kept, func(e *engine, root *thread) {
		if em.isArmed(e, root) {
			locate(e, root)
		}
	}})
	return locate
}

// isArmed reports whether the emitter is switched on in a run.
func (em *emitter) isArmed(e *engine, root *thread) bool {
	return em.armed == nil || e.Slot(root, em.armed).Bool()
}

// arm switches the emitter on or off, and has the run listen accordingly.
func (em *emitter) arm(e *engine, root *thread, on bool) {
	if em.at == nil && em.tag == nil && em.isArmed(e, root) == on {
		return
	}
	if em.armed != nil {
		*e.Slot(root, em.armed) = flow.Bool(on)
	}
	em.listen(e, root)
}
