package tree

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// loop is what while, repeat and each differ in.
type loop struct {
	start core.Hook // before the first test; may be nil
	test  core.Hook // Done for another round
	body  flow.Steps
	// abandon, if set, runs when the body has failed.
	abandon func(e *core.Engine, t *core.Thread)
}

// rounds counts the rounds that a loop has made since its thread last waited, to catch one that would hang the game.
type rounds struct {
	place *core.Place
	limit int64
	slot  int32 // of the frame: the count, above the thread's Waits at the last round; -1 where nothing can wait
	// alwaysWaits is set if every round waits, as in most loops. Its runs then keep no count.
	alwaysWaits bool
}

// next counts a round. Past max_loop_iterations it aborts the run.
func (r *rounds) next(e *core.Engine, t *core.Thread, first bool) flow.Status {
	if r.alwaysWaits {
		return flow.Done
	}
	count := int64(1)
	if r.slot < 0 {
		count = int64(e.Round())
	} else {
		slot := &e.Slots.Values[t.Frame+r.slot]
		if !first && uint16(slot.Int()) == t.Waits {
			count += slot.Int() >> 16
		}
		*slot = flow.Int(count<<16 | int64(t.Waits))
	}
	if count <= r.limit {
		return flow.Done
	}
	e.Reportf(flow.Error, flow.CodeLoopLimit, t, r.place, "%s went round more than max_loop_iterations (%d) times without a wait, so the run is aborted",
		r.place.Label(), r.limit)
	return e.Abort(t)
}

// loop compiles a loop as two tests: one before the first round, and one after each.
func (b *Builder) loop(l loop) Fragment {
	r := &rounds{place: b.Place, limit: int64(b.Place.Script.Limits.MaxLoopIterations), slot: -1}
	start, test := l.start, l.test
	first, enter, skip, brokenFirst := b.Fork(core.PartFirst, func(e *core.Engine, t *core.Thread) flow.Status {
		if start != nil && start(e, t) != flow.Done || test(e, t) != flow.Done {
			return flow.Failed
		}
		return r.next(e, t, true)
	})
	body := b.Steps(l.body)
	r.alwaysWaits = body.Waits
	if !r.alwaysWaits && !b.instant {
		r.slot = b.temporary("rounds", flow.TypeInt).Slot
	}
	again, repeat, leave, brokenAgain := b.Fork(core.PartAgain, func(e *core.Engine, t *core.Thread) flow.Status {
		if test(e, t) != flow.Done {
			return flow.Failed
		}
		return r.next(e, t, false)
	})
	slices.Concat(enter, repeat).To(body.Entry)
	body.Done.To(again)
	if abandon := l.abandon; abandon != nil {
		leaf := b.Leaf(core.PartAbandon, func(e *core.Engine, t *core.Thread) flow.Status {
			abandon(e, t)
			return flow.Failed
		})
		body.Failed.To(leaf.Entry)
		body.Failed = leaf.Failed
	}
	done := slices.Concat(skip, leave)
	done.To(b.Program.EndDone)
	return Fragment{Entry: first, Done: done, Failed: slices.Concat(body.Failed, brokenFirst, brokenAgain)}
}

// element binds the `as` of a loop for its body alone. It returns nil without one, and what ends the binding.
func (b *Builder) element(typ flow.Type) (v *core.Variable, unbind func()) {
	name := b.TakeAs()
	if name == "" {
		return nil, func() {}
	}
	outer, v := b.Bound(name), b.temporary(name, typ)
	v.GivenByAs = true
	b.Bind(name, v)
	return v, func() { b.Bind(name, outer) }
}

// While compiles a loop that goes on while a condition holds.
func While(b *Builder, s flow.While) Fragment {
	cond := b.Condition([]flow.Expr{s.Cond}, b.Source.At("while"))
	return b.loop(loop{body: s.Do, test: func(e *core.Engine, t *core.Thread) flow.Status {
		if cond.Holds(e) {
			return flow.Done
		}
		cond.Mention(e, t)
		return flow.Failed
	}})
}

// Repeat compiles a loop with a number of rounds.
func Repeat(b *Builder, s flow.Repeat) Fragment {
	times := b.Field(s.Times, flow.TypeInt, "repeat").Int
	total, made := b.temporary("times to repeat", flow.TypeInt), b.temporary("rounds made", flow.TypeInt)
	round, unbind := b.element(flow.TypeInt)
	defer unbind()
	whole := b.loop(loop{
		body: s.Do,
		start: func(e *core.Engine, t *core.Thread) flow.Status {
			n := times(e)
			*e.Slot(t, total), *e.Slot(t, made) = flow.Int(n), flow.Int(0)
			return status(!e.Faulted())
		},
		test: func(e *core.Engine, t *core.Thread) flow.Status {
			n := e.Slot(t, made).Int()
			if n >= e.Slot(t, total).Int() {
				return flow.Failed
			}
			*e.Slot(t, made) = flow.Int(n + 1)
			if round != nil {
				e.Store(t, round, flow.Int(n))
			}
			return flow.Done
		},
	})
	whole.Entry.Reapply = func(e *core.Engine, t *core.Thread) flow.Status {
		if n := times(e); !e.Faulted() {
			*e.Slot(t, total) = flow.Int(n)
		}
		return flow.Waiting
	}
	return whole
}

// Each compiles a loop with a round for each item.
func Each(b *Builder, s flow.Each) Fragment {
	if s.In != "" {
		return eachItem(b, s)
	}
	find := b.finder(s)
	entity, unbind := b.element(flow.TypeEntity)
	defer unbind()
	var first *core.Step
	whole := b.loop(loop{
		body: s.Do,
		start: func(e *core.Engine, t *core.Thread) flow.Status {
			base := len(e.Scratch)
			find(e)
			core.SortEntities(e.Scratch[base:])
			for _, found := range slices.Backward(e.Scratch[base:]) {
				e.QueueForEach(t, first, core.Index(found.Entity()))
			}
			e.Scratch = e.Scratch[:base]
			return status(!e.Faulted())
		},
		test: func(e *core.Engine, t *core.Thread) flow.Status {
			next := e.NextForEach(t, first)
			if next != nil && entity != nil {
				e.Store(t, entity, flow.Ref(next.ID))
			}
			return status(next != nil)
		},
		abandon: func(e *core.Engine, t *core.Thread) {
			for next := e.NextForEach(t, first); next != nil; {
				next = e.NextForEach(t, first)
			}
		},
	})
	first = whole.Entry
	return whole
}

// finder returns a function that pushes the entities of an each onto the scratch stack, unless there is a fault.
func (b *Builder) finder(s flow.Each) func(*core.Engine) {
	if s.Tagged == "" && s.Inside == "" {
		b.Errorf(flow.CodeMissingKey, b.Source.At("each").Start(), "each needs tagged, inside or both, or else in")
	}
	tagged := b.KnownTag(b.Field(s.Tagged, flow.TypeText, "each", "tagged"))
	var inside func(*core.Engine) flow.EntityID
	if s.Inside != "" {
		inside = b.Field(s.Inside, flow.TypeEntity, "each", "inside").Entity
	}
	return func(e *core.Engine) {
		tag := tagged(e)
		pairs, key := &e.Tags, tag
		if inside != nil {
			volume := inside(e)
			e.RequireEntity(volume)
			pairs, key = &e.Inside, core.Index(volume)
		}
		if e.Faulted() {
			return
		}
		for _, index := range pairs.From(core.Right, key) {
			if entity := e.Entities.At(index); index != 0 && (s.Tagged == "" || e.HasTag(entity, tag)) {
				e.Push(flow.Ref(entity.ID))
			}
		}
	}
}
