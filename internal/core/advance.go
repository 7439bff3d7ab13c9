package core

import (
	"time"

	"github.com/stagecraft/stagecraft/flow"
)

// advance moves an active thread on from a step that ended with a status, until it waits or its block ends.
func (e *Engine) advance(t *Thread, s *Step, status flow.Status) flow.Status {
	for {
		if status == flow.Done {
			s = s.Done
		} else if status == flow.Waiting {
			return status
		} else if status != unbegun {
			s = e.afterFailure(t, s)
		}
		if (t.Flags&(leaving|flagDoomed) != 0 || t.Child|t.Data != 0) && !e.wrapUp(t) {
			return flow.Waiting
		}
		if s.Begin == nil {
			return s.result
		}
		e.arrive(t, s)
		e.steps++
		if (e.steps > s.allowance || e.Tracer != nil) && !e.admit(t, s) {
			return flow.Waiting
		}
		status = s.Begin(e, t)
	}
}

// unbegun makes advance start with the step that it is given.
const unbegun flow.Status = 254

func (e *Engine) afterFailure(t *Thread, s *Step) *Step {
	if e.ReportFault(t, s.Place) && s.Broken != nil {
		return s.Broken
	}
	return s.Failed
}

// wrapUp ends a thread's stay at its step, and reports whether the thread may go on.
func (e *Engine) wrapUp(t *Thread) bool {
	e.CancelChildren(t)
	e.leave(t)
	if t.CancelPending() {
		t.Flags |= FlagIdle
	}
	return !t.CancelPending()
}

// admit reports whether a thread may begin a step now. If not, it has sliced the thread.
func (e *Engine) admit(t *Thread, s *Step) bool {
	limits := &s.Place.Script.Limits
	if int(e.steps) > limits.MaxStepsPerTick || limits.MaxContinueTime != 0 && e.outOfTime(limits.MaxContinueTime) {
		t.Flags |= FlagIdle
		e.Sliced = append(e.Sliced, Item{Kind: ItemSlice, Ref: t.ID, Ticket: t.Ticket, Cause: Cause{Trace: e.Cause.Trace}})
		return false
	}
	e.NoteStep(t, s)
	return true
}

func (e *Engine) outOfTime(limit time.Duration) bool {
	if e.began == 0 {
		e.began = time.Since(e.born) + 1
		return false
	}
	return e.AskGame(func() Answer { return Answer{Value: flow.Bool(time.Since(e.born)-e.began > limit)} }).Value.Bool()
}

// StartThread begins a new thread, and returns how it ended, or Waiting. Its parent's Joined is called only if it waits.
// A run with no parent has a step allowance of its own.
func (e *Engine) StartThread(t *Thread) flow.Status {
	outer, steps, began := e.Current, e.steps, e.began
	alone := t.Parent == 0
	if alone {
		e.steps, e.began = 0, 0
	}
	e.Current = t
	t.Flags = t.Flags&^FlagIdle | flagActive
	s := e.StepOf(t)
	status := e.advance(t, s, unbegun)
	if status == flow.Waiting {
		t.Flags &^= flagActive
	} else {
		e.finish(t, status)
	}
	e.Current = outer
	if alone {
		e.steps, e.began = steps, began
	}
	e.reap()
	return status
}

// Fork starts a block that may wait, as a child of the executing thread. See StartThread. A doomed thread starts nothing.
func (e *Engine) Fork(parent *Thread, block *Block) flow.Status {
	if parent.CancelPending() {
		return flow.Waiting
	}
	return e.StartThread(e.NewThread(parent.Run, parent, block))
}

// Exec runs a block that cannot wait on a thread, which stays at its step. It returns Cancelled if the thread's
// doom, or the loop limit, cut the block short.
func (e *Engine) Exec(t *Thread, block *Block) flow.Status {
	if t != e.Current || t.Flags&flagActive == 0 || block.Frame != nil && block.Frame.Size() > 0 {
		return e.execApart(t, block)
	}
	return e.walk(t, block)
}

// execApart is Exec for a thread that does not execute yet, or a block that needs a frame.
func (e *Engine) execApart(t *Thread, block *Block) flow.Status {
	visitor, frame, size := e.Visit(t), t.Frame, 0
	if block.Frame != nil {
		size = block.Frame.Size()
		t.Frame = e.Slots.Alloc(size)
	}
	status := e.walk(t, block)
	if size > 0 {
		e.Slots.Free(t.Frame, size)
	}
	t.Frame = frame
	e.Leave(visitor)
	return status
}

// Visitor is what Leave needs to end a Visit.
type Visitor struct {
	outer  *Thread
	active Flags
}

// Visit makes a waiting thread the one that executes, at its step, until Leave.
func (e *Engine) Visit(t *Thread) Visitor {
	v := Visitor{e.Current, t.Flags & flagActive}
	e.Current = t
	t.Flags |= flagActive
	return v
}

// Leave ends a Visit. If the thread was doomed meanwhile, it may be gone afterwards.
func (e *Engine) Leave(v Visitor) {
	e.Current.Flags = e.Current.Flags&^flagActive | v.active
	e.Current = v.outer
	e.reap()
}

func (e *Engine) walk(t *Thread, block *Block) flow.Status {
	rounds, s, status := e.rounds, block.Entry, flow.Cancelled
	if !block.Nested {
		e.rounds = 0
	}
	for !t.CancelPending() || block.Shielded {
		e.Walked++
		e.NoteStep(t, s)
		if ended := s.Begin(e, t); ended == flow.Done {
			s = s.Done
		} else if ended == flow.Cancelled {
			break
		} else {
			s = e.afterFailure(t, s)
		}
		if s.Begin == nil {
			status = s.result
			break
		}
	}
	if !block.Nested {
		e.rounds = rounds
	}
	return status
}

// Resume wakes a waiting thread with a hook in place of one of its step's. The engine must be Resting.
func (e *Engine) Resume(t *Thread, hook Hook) {
	e.rouse(t)
	e.proceed(t, hook(e, t))
}

func (e *Engine) rouse(t *Thread) {
	e.Current, e.steps, e.began = t, 0, 0
	e.Moment++
	t.Flags |= flagActive
}

// proceed takes a roused thread on from the status of its hook, and then each ancestor that its end wakes.
func (e *Engine) proceed(t *Thread, status flow.Status) {
	if status != flow.Waiting {
		t.Waits++
		status = e.advance(t, e.StepOf(t), status)
	}
	e.rest(t, status)
}

// rest ends a wake-up in which a thread has come to wait, or to its end.
func (e *Engine) rest(t *Thread, status flow.Status) {
	if status != flow.Waiting {
		t = e.climb(t, status)
	}
	e.doze(t)
	e.reap()
}

func (e *Engine) doze(t *Thread) {
	t.Flags &^= flagActive
	e.Current = e.NoThread()
}

// climb frees a thread that has ended, and wakes its ancestors in turn. It returns the one that waits, or thread 0.
func (e *Engine) climb(t *Thread, status flow.Status) *Thread {
	for status != flow.Waiting {
		block, parent, waited := e.StepOf(t).Block, t.Parent, t.Waits != 0
		if block.Ending != nil {
			block.Ending(e, t)
		}
		e.finish(t, status)
		if t = e.Threads.At(parent); parent == 0 {
			break
		}
		e.Current = t
		t.Flags |= flagActive
		if waited {
			t.Waits++
		}
		if joined := e.StepOf(t).Joined; joined != nil {
			status = joined(e, t, block, status)
		}
		status = e.advance(t, e.StepOf(t), status)
	}
	return t
}

// finish frees a thread that has ended, and its run if it is the root.
func (e *Engine) finish(t *Thread, status flow.Status) {
	if status == flow.Failed && t.Parent == 0 {
		e.WarnUnhandledFailure(t)
	}
	if t.Flags&FlagHeard != 0 && t.Flags&FlagOwnFrame == 0 && status != flow.Cancelled {
		parent := e.Threads.At(t.Parent)
		e.SetEvent(parent, t.Event)
		parent.Flags |= FlagHeard
	}
	e.strip(t)
	if run := e.RunOf(t); run.Root == t.ID {
		e.endRun(run, status)
	}
	if t.Flags&flagStopped != 0 {
		e.tellCaller(t)
		return
	}
	e.freeThread(t)
}

// Round counts one round of a loop of a block that cannot wait, and returns how many the block has made.
func (e *Engine) Round() int {
	e.rounds++
	return e.rounds
}
