package verbs

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func wait(b *tree.Builder, s flow.Wait) tree.Fragment {
	duration := b.Field(s.For, flow.TypeDuration, "wait").Float
	whole := b.Leaf("", func(e *engine, t *thread) flow.Status {
		seconds := duration(e)
		if e.Faulted() {
			return flow.Failed
		}
		return e.Sleep(t, e.Program.Ticks(seconds))
	})
	whole.Waits = true
	return whole
}

func waitFor(b *tree.Builder, s flow.WaitFor) tree.Fragment {
	whole, src := b.Leaf("", nil), b.Source.At("wait_for")
	step, place := whole.Entry, b.Place
	whole.Waits = true
	known, topic := awaited(b, step, s.Event, src.At("event"))
	source := b.EventSource(step, s.At, s.Tagged, src, known)
	b.Hear(known)
	only, keep := b.Condition(s.Only, src.At("when")), eventResult(b, known)

	step.Begin = func(e *engine, t *thread) flow.Status {
		if topic := topic(e, t, true); e.Faulted() || !source.Listen(e, t, topic) {
			return flow.Failed
		}
		return flow.Waiting
	}
	step.Restore = func(e *engine, t *thread) { source.ListenAgain(e, t, topic(e, t, false)) }
	step.Hear = func(e *engine, t *thread, event *core.Event) flow.Status {
		earlier := t.Event
		t.Event = event.ID
		holds := only.Holds(e)
		if !holds && !e.Faulted() {
			only.Discard(e, t, event)
		}
		t.Event = earlier
		if e.Faulted() {
			return flow.Failed
		} else if !holds {
			return flow.Waiting
		}
		e.Note(core.NoteHear, t, place, event)
		e.SetHeardEvent(t, event)
		t.Flags |= core.FlagHeard
		keep(e, t, event)
		return flow.Done
	}
	return whole
}

// awaited compiles the name of the event that a step waits for. Its type is nil if that is worked out at run time.
func awaited(b *tree.Builder, step *core.Step, text string, src *flow.Source) (*core.EventType, func(e *engine, t *thread, begin bool) core.Topic) {
	name := b.Text(flow.Expr(text), src)
	if name.IsConstant() || !name.OK() {
		known := b.Heard(name.Constant.Text(), src.Start())
		return known, func(*engine, *thread, bool) core.Topic { return known.Topic }
	}
	b.Program.HearAll()
	kept := tree.Keep(step, "event", flow.TypeText)
	return nil, func(e *engine, t *thread, begin bool) core.Topic {
		if begin {
			text := name.Text(e)
			*e.Slot(t, kept) = flow.Text(text)
		}
		return e.Program.EventType(e.Slot(t, kept).Text()).Topic
	}
}

// eventResult binds name.target, name.other and name.<field> for the `as` of a wait_for, and a graph's results.
func eventResult(b *tree.Builder, known *core.EventType) func(*engine, *thread, *core.Event) {
	name := b.TakeAs()
	if name == "" && b.Results == nil {
		return func(*engine, *thread, *core.Event) {}
	}
	result := func(member string, typ flow.Type) *core.Variable {
		if b.Results != nil {
			return b.Results(member, typ)
		}
		return b.Named(name+"."+member, typ)
	}
	target, other := result("target", flow.TypeEntity), result("other", flow.TypeEntity)
	var fields []*core.Variable
	for i := 0; known != nil && i < len(known.Fields); i++ {
		fields = append(fields, result(known.Fields[i].Name, known.Fields[i].Type))
	}
	return func(e *engine, t *thread, event *core.Event) {
		e.Store(t, target, flow.Ref(event.Target))
		e.Store(t, other, flow.Ref(event.Other))
		for i, v := range fields {
			e.Store(t, v, e.EventData(event)[i])
		}
	}
}

func waitUntil(b *tree.Builder, s flow.WaitUntil) tree.Fragment {
	cond := b.Await(s.Cond, b.Source.At("wait_until"))
	whole, place := b.Leaf("", cond.Check), b.Place
	whole.Entry.Wake, whole.Entry.Restore = cond.Check, cond.Restore
	whole.Entry.Polls = cond.Plain.Volatile
	whole.Entry.Describe = func(e *engine, t *thread) (text string) {
		e.Peek(t, func() { text = place.Label() + cond.Plain.Values(e) })
		return text
	}
	return whole
}
