package core

import "github.com/stagecraft/stagecraft/flow"

// Exec runs a block that cannot wait within a thread, which stays at its own step. It returns Cancelled if the block
// was cut short, because the thread is being cancelled or a loop has passed its limit.
func (sc *scheduler) Exec(t *Thread, block *Block) flow.Status {
	if t != sc.Current || t.Flags&flagActive == 0 || block.Frame != nil && block.Frame.Size() > 0 {
		return sc.visitAndExec(t, block)
	}
	return sc.runInPlace(t, block)
}

// visitAndExec is Exec for a thread that is not the executing one, or for a block that needs a frame of its own.
func (sc *scheduler) visitAndExec(t *Thread, block *Block) flow.Status {
	visitor, frame, size := sc.Visit(t), t.Frame, 0
	if block.Frame != nil {
		size = block.Frame.Size()
		t.Frame = sc.Slots.Alloc(size)
	}
	status := sc.runInPlace(t, block)
	if size > 0 {
		sc.Slots.Free(t.Frame, size)
	}
	t.Frame = frame
	sc.Leave(visitor)
	return status
}

// KeepFailure runs a block that cannot wait, such as a finally, without forgetting why the last step failed.
func (sc *scheduler) KeepFailure(t *Thread, block *Block) flow.Status {
	failure := sc.failures.failure
	status := sc.Exec(t, block)
	if status == flow.Failed {
		sc.failures.WarnUnhandledFailure(t)
	}
	sc.failures.failure = failure
	return status
}

// Visitor is what Leave needs to end a Visit.
type Visitor struct {
	outer  *Thread
	active Flags
}

// Visit makes a waiting thread the one that executes, at its step, until Leave.
func (sc *scheduler) Visit(t *Thread) Visitor {
	v := Visitor{sc.Current, t.Flags & flagActive}
	sc.Current = t
	t.Flags |= flagActive
	return v
}

// Leave ends a Visit. If the thread was cancelled meanwhile, it may be gone afterwards.
func (sc *scheduler) Leave(v Visitor) {
	sc.Current.Flags = sc.Current.Flags&^flagActive | v.active
	sc.Current = v.outer
	sc.runPendingCancels()
}

// runInPlace is the interpreter for blocks that cannot wait. Unlike advance, it leaves the thread's step and ticket
// alone.
func (sc *scheduler) runInPlace(t *Thread, block *Block) flow.Status {
	rounds, s, status := sc.rounds, block.Entry, flow.Cancelled
	if !block.Nested {
		sc.rounds = 0
	}
	for !t.CancelPending() || block.Shielded {
		var next *Step
		if s.maySkip {
			next = sc.skipFrom(t, s)
		}
		if next == nil {
			sc.InPlaceSteps++
			sc.gateway.NoteStep(t, s)
			if ended := s.Begin(sc.engine, t); ended == flow.Done {
				next = s.Done
			} else if ended == flow.Cancelled {
				break
			} else {
				next = sc.afterFailure(t, s)
			}
		}
		s = next
		if s.Begin == nil {
			status = s.result
			break
		}
	}
	if !block.Nested {
		sc.rounds = rounds
	}
	return status
}

// Round counts one round of a loop of a block that cannot wait, and returns how many the block has made.
func (sc *scheduler) Round() int {
	sc.rounds++
	return sc.rounds
}
