package tree

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// branches compiles each step as a block of its own, which does not see what its neighbours name.
func (b *Builder) branches(steps flow.Steps) []*core.Block {
	blocks, scopes := make([]*core.Block, len(steps)), make([]expr.Scope, len(steps))
	for i := range steps {
		inner := *b
		blocks[i], scopes[i] = inner.Branch(steps[i:i+1]), inner.Scope
	}
	b.Merge(scopes)
	return blocks
}

// Parallel compiles steps that run side by side, all of which must succeed.
func Parallel(b *Builder, s flow.Parallel) Fragment {
	if b.instant {
		return b.Steps(s.Steps)
	}
	whole := b.Leaf("", nil)
	blocks := b.branches(Enabled(s.Steps))
	joined := func(_ *core.Engine, t *core.Thread, _ *core.Block, status flow.Status) flow.Status {
		if status == flow.Done && t.Child != 0 {
			return flow.Waiting
		}
		return status
	}
	whole.Entry.Joined, whole.Entry.Branches = joined, blocks
	whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status {
		for _, block := range blocks {
			if e.Fork(t, block) == flow.Failed {
				return flow.Failed
			}
		}
		return joined(e, t, nil, flow.Done)
	}
	return whole
}

// Race compiles steps that run side by side until one ends.
func Race(b *Builder, s flow.Race) Fragment {
	steps := Enabled(s.Steps)
	if len(steps) == 0 {
		return b.Steps(nil)
	}
	whole := b.Leaf("", nil)
	blocks, start := b.branches(steps), b.starter()
	whole.Entry.Branches = blocks
	whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status {
		for _, block := range blocks {
			if status := start(e, t, block); status != flow.Waiting {
				return status
			}
		}
		return flow.Waiting
	}
	return whole
}

// starter returns what runs a Branch of the step at hand.
func (b *Builder) starter() func(*core.Engine, *core.Thread, *core.Block) flow.Status {
	if b.instant {
		return (*core.Engine).Exec
	}
	return (*core.Engine).Fork
}

// Timeout compiles steps that are cancelled when their time is up.
func Timeout(b *Builder, s flow.Timeout) Fragment {
	after, place := b.Field(s.After, flow.TypeDuration, "timeout").Float, b.Place
	whole := b.Leaf("", nil)
	body, start, timed := b.Branch(s.Do), b.starter(), !b.instant
	whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status {
		seconds := after(e)
		if e.Faulted() {
			return flow.Failed
		}
		if timed {
			e.Sleep(t, e.Program.Ticks(seconds))
		}
		return start(e, t, body)
	}
	whole.Entry.Reapply = func(e *core.Engine, t *core.Thread) flow.Status { return e.Sleep(t, e.Program.Ticks(after(e))) }
	whole.Entry.Wake = func(e *core.Engine, t *core.Thread) flow.Status { return e.Fail(t, place, "the time is up") }
	return whole
}

// Try compiles do and finally.
func Try(b *Builder, s flow.Try) Fragment {
	if len(Enabled(s.Finally)) == 0 {
		return b.Steps(s.Do)
	}
	whole := b.Leaf("", nil)
	body, start := b.Branch(s.Do), b.starter()

	inner := b.At(b.Place.Add("finally", "", b.Source.At("finally").Head()))
	inner.instant, inner.NoWaits = true, "finally"
	finally := inner.build(&core.Block{Place: inner.Place, Shielded: true, Nested: b.instant}, s.Finally)

	joined := func(e *core.Engine, t *core.Thread, _ *core.Block, status flow.Status) flow.Status {
		if status != flow.Waiting && e.KeepFailure(t, finally) == flow.Cancelled {
			return flow.Cancelled
		}
		return status
	}
	whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status { return joined(e, t, body, start(e, t, body)) }
	whole.Entry.Joined = joined
	whole.Entry.Cancel = func(e *core.Engine, t *core.Thread) { e.KeepFailure(t, finally) }
	return whole
}

// LockInput compiles steps that hold the input lock.
func LockInput(b *Builder, s flow.LockInput) Fragment {
	whole := b.Leaf("", nil)
	body, instant := b.Branch(s.Steps), b.instant
	whole.Entry.Repair = func(e *core.Engine, t *core.Thread) bool {
		e.Lock(t) // an edit may have wrapped it around steps that were running
		return true
	}
	whole.Entry.Begin = func(e *core.Engine, t *core.Thread) flow.Status {
		if !instant {
			e.Lock(t)
			return e.Fork(t, body)
		}
		if t.Flags&core.FlagLocking == 0 {
			e.Lock(t)
			defer e.Unlock(t)
		}
		return e.Exec(t, body)
	}
	return whole
}
