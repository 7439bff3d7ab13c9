package tree

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// failing returns a fragment that always fails, for a reason.
func (b *Builder) failing(reason string) Fragment {
	place := b.Place
	leaf := b.Leaf("fail", func(e *core.Engine, t *core.Thread) flow.Status { return e.Fail(t, place, reason) })
	return Fragment{Entry: leaf.Entry, Failed: leaf.Failed}
}

// Sequence compiles steps that run in order until one fails.
func Sequence(b *Builder, s flow.Sequence) Fragment { return b.Steps(s.Steps) }

// Selector compiles steps that are tried in order until one succeeds.
func Selector(b *Builder, s flow.Selector) Fragment {
	var whole Fragment
	for _, step := range Enabled(s.Steps) {
		option := b.Step(step)
		if whole.Entry == nil {
			whole.Entry = option.Entry
		}
		whole.Failed.To(option.Entry)
		whole.Done, whole.Failed = append(whole.Done, option.Done...), option.Failed
	}
	if whole.Entry == nil {
		return b.failing("it has no steps to try")
	}
	return whole
}

// If compiles if, then and else.
func If(b *Builder, s flow.If) Fragment {
	cond, place := b.Condition([]flow.Expr{s.Cond}, b.Source.At("if")), b.Place
	return b.Either(s.Then, s.Else, func(e *core.Engine, t *core.Thread) flow.Status {
		if cond.Holds(e) {
			return flow.Done
		}
		cond.Mention(e, t)
		if e.Tracer != nil && !e.Faulted() {
			e.Tracer.Note(core.Note{Kind: core.NoteFalse, Thread: t, Place: place, Detail: cond.Why(e)})
		}
		return flow.Failed
	})
}

// Either compiles steps to run if a test returns Done, and others to run if it returns Failed without a fault.
func (b *Builder) Either(then, otherwise flow.Steps, test core.Hook) Fragment {
	entry, yes, no, broken := b.Fork("test", test)
	whole := Fragment{Entry: entry, Failed: broken}
	b.side(&whole, yes, "then", then)
	b.side(&whole, no, "else", otherwise)
	return whole
}

// side adds one side of a choice to a fragment. A side without steps succeeds.
func (b *Builder) side(whole *Fragment, from Exits, group string, steps flow.Steps) {
	if len(Enabled(steps)) == 0 {
		// Unset, the way out of a test's false side would fail the block.
		from.To(b.Program.EndDone)
		whole.Done = append(whole.Done, from...)
		return
	}
	body := b.under(group, steps)
	from.To(body.Entry)
	whole.Done, whole.Failed = append(whole.Done, body.Done...), append(whole.Failed, body.Failed...)
}

// status returns Done for true, and Failed for false.
func status(ok bool) flow.Status {
	if ok {
		return flow.Done
	}
	return flow.Failed
}

// Invert compiles steps whose result is reversed.
func Invert(b *Builder, s flow.Invert) Fragment {
	body, inverted := b.Steps(s.Steps), b.failing("its steps succeeded")
	body.Done.To(inverted.Entry)
	body.Failed.To(b.Program.EndDone)
	return Fragment{Entry: body.Entry, Done: body.Failed, Failed: inverted.Failed}
}

// Succeed compiles steps whose failure is ignored.
func Succeed(b *Builder, s flow.Succeed) Fragment {
	body := b.Steps(s.Steps)
	body.Failed.To(b.Program.EndDone)
	return Fragment{Entry: body.Entry, Done: slices.Concat(body.Done, body.Failed)}
}

// Fail compiles a step that fails on purpose.
func Fail(b *Builder, s flow.Fail) Fragment {
	why, place := b.Field(s.Why, flow.TypeText, "fail").Text, b.Place
	return b.Leaf("", func(e *core.Engine, t *core.Thread) flow.Status {
		if reason := why(e); !e.Faulted() {
			e.FailOnPurpose(t, place, reason)
		}
		return flow.Failed
	})
}
