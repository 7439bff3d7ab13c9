package core

import (
	"time"

	"github.com/stagecraft/stagecraft/flow"
)

// scheduler runs threads. It takes work off the dispatcher's queue, wakes the thread that it is for, and moves that
// thread from step to step until it waits or ends. It also starts and cancels runs, and calls the game's actions.
//
// Wake-ups never nest: only Drain, Resume and the timers wake a thread, and only while none is executing. An executing
// thread may hand work to its own children, with Fork or RunChild. A thread is never freed while it or one below it is
// executing: cancelling it then only marks it, and takes effect when its step returns.
type scheduler struct {
	*store
	faults     *faults
	gateway    *gateway
	failures   *failures
	limiter    *limiter
	dispatcher *dispatcher
	writer     *writer
	engine     *Engine // to pass to hooks, and for the fast paths

	// Moment changes with each wake-up, and InPlaceSteps with each step that Exec runs. With Tickets, they tell
	// whether anything has run since a value was cached.
	Moment, InPlaceSteps uint64
	// Resumed is the ticket of the call that the game is taking up after a restore, or 0.
	Resumed uint64

	starting       callKind  // which call of the Current thread is being started
	calling        *CallSite // the site of the innermost Invoke, for the result of a call that has no ticket
	pendingCancels []int32   // threads to cancel as soon as nothing at or below them is executing

	// What the current wake-up has used of its script's limits.
	steps      int32
	rounds     int           // of the loops in the current block that cannot wait
	sliceStart time.Duration // when the wall clock was first read, after createdAt; 0 if it has not been
	createdAt  time.Time
}

// advance moves an active thread on from a step that ended with a status, until it waits or its block ends.
func (sc *scheduler) advance(t *Thread, s *Step, status flow.Status) flow.Status {
	for {
		if status == flow.Done {
			s = s.Done
		} else if status == flow.Waiting {
			return status
		} else if status != notBegun {
			s = sc.afterFailure(t, s)
		}
		if (t.holdsSomethingForStep() || t.CancelPending()) && !sc.leaveStep(t) {
			return flow.Waiting
		}
		if s.Begin == nil {
			return s.result
		}
		sc.arrive(t, s)
		sc.steps++
		if (sc.steps > s.stepBudget || sc.gateway.Tracer != nil) && !sc.mayBeginStep(t, s) {
			return flow.Waiting
		}
		status = s.Begin(sc.engine, t)
	}
}

// unbegun makes advance start with the step that it is given.
const notBegun flow.Status = 254

func (sc *scheduler) afterFailure(t *Thread, s *Step) *Step {
	if sc.failures.ReportFault(t, s.Place) && s.Broken != nil {
		return s.Broken
	}
	return s.Failed
}

// leaveStep ends a thread's stay at its step, and reports whether the thread may go on.
func (sc *scheduler) leaveStep(t *Thread) bool {
	sc.CancelChildren(t)
	sc.releaseStep(t)
	if t.CancelPending() {
		t.Flags |= FlagIdle
	}
	return !t.CancelPending()
}

// mayBeginStep reports whether a thread may begin a step now. If not, it has sliced the thread.
func (sc *scheduler) mayBeginStep(t *Thread, s *Step) bool {
	limits := &s.Place.Script.Limits
	if int(sc.steps) > limits.MaxStepsPerTick || limits.MaxContinueTime != 0 && sc.outOfTime(limits.MaxContinueTime) {
		t.Flags |= FlagIdle
		sc.Sliced = append(sc.Sliced, Item{Kind: ItemSlice, Ref: t.ID, Ticket: t.Ticket, Cause: Cause{Trace: sc.limiter.Cause.Trace}})
		return false
	}
	sc.gateway.NoteStep(t, s)
	return true
}

func (sc *scheduler) outOfTime(limit time.Duration) bool {
	if sc.sliceStart == 0 {
		sc.sliceStart = time.Since(sc.createdAt) + 1
		return false
	}
	return sc.gateway.AskGame(func() Answer { return Answer{Value: flow.Bool(time.Since(sc.createdAt)-sc.sliceStart > limit)} }).Value.Bool()
}

// StartThread begins a new thread, and returns how it ended, or Waiting. Its parent's Joined is called only if it waits.
// A run with no parent has a step allowance of its own.
func (sc *scheduler) StartThread(t *Thread) flow.Status {
	outer, steps, began := sc.Current, sc.steps, sc.sliceStart
	alone := t.Parent == 0
	if alone {
		sc.steps, sc.sliceStart = 0, 0
	}
	sc.Current = t
	t.Flags = t.Flags&^FlagIdle | flagActive
	s := sc.StepOf(t)
	status := sc.advance(t, s, notBegun)
	if status == flow.Waiting {
		t.Flags &^= flagActive
	} else {
		sc.endThread(t, status)
	}
	sc.Current = outer
	if alone {
		sc.steps, sc.sliceStart = steps, began
	}
	sc.runPendingCancels()
	return status
}

// Fork starts a block that may wait, as a child of the executing thread. See StartThread. A doomed thread starts nothing.
func (sc *scheduler) Fork(parent *Thread, block *Block) flow.Status {
	if parent.CancelPending() {
		return flow.Waiting
	}
	return sc.StartThread(sc.NewThread(parent.Run, parent, block))
}

// RunChild gives a child of the executing thread its turn, with a hook in place of one of its step's, and returns how
// it ended, or Waiting. The child is new or waits. It is not sliced before the hook, and Joined is not called for
// an end that RunChild returns.
func (sc *scheduler) RunChild(child *Thread, hook Hook) flow.Status {
	outer := sc.Current
	sc.Current = child
	child.Flags = child.Flags&^FlagIdle | flagActive
	status := hook(sc.engine, child)
	if status = sc.advance(child, sc.StepOf(child), status); status == flow.Waiting {
		child.Flags &^= flagActive
	} else {
		sc.endThread(child, status)
	}
	sc.Current = outer
	sc.runPendingCancels()
	return status
}

// Resume wakes a waiting thread with a hook in place of one of its step's. The engine must be Resting.
func (sc *scheduler) Resume(t *Thread, hook Hook) {
	sc.activate(t)
	sc.continueFrom(t, hook(sc.engine, t))
}

func (sc *scheduler) activate(t *Thread) {
	sc.Current, sc.steps, sc.sliceStart = t, 0, 0
	sc.Moment++
	t.Flags |= flagActive
}

// continueFrom takes a roused thread on from the status of its hook, and then each ancestor that its end wakes.
func (sc *scheduler) continueFrom(t *Thread, status flow.Status) {
	if status != flow.Waiting {
		t.Waits++
		status = sc.advance(t, sc.StepOf(t), status)
	}
	sc.endWakeUp(t, status)
}

// endWakeUp ends a wake-up in which a thread has come to wait, or to its end.
func (sc *scheduler) endWakeUp(t *Thread, status flow.Status) {
	if status != flow.Waiting {
		t = sc.joinAncestors(t, status)
	}
	sc.suspend(t)
	sc.runPendingCancels()
}

func (sc *scheduler) suspend(t *Thread) {
	t.Flags &^= flagActive
	sc.Current = sc.NoThread()
}

// joinAncestors frees a thread that has ended, and wakes its ancestors in turn. It returns the one that waits, or thread 0.
func (sc *scheduler) joinAncestors(t *Thread, status flow.Status) *Thread {
	for status != flow.Waiting {
		block, parent, waited := sc.StepOf(t).Block, t.Parent, t.Waits != 0
		if block.Ending != nil {
			block.Ending(sc.engine, t)
		}
		sc.endThread(t, status)
		if t = sc.Threads.At(parent); parent == 0 {
			break
		}
		sc.Current = t
		t.Flags |= flagActive
		if waited {
			t.Waits++
		}
		if joined := sc.StepOf(t).Joined; joined != nil {
			status = joined(sc.engine, t, block, status)
		}
		status = sc.advance(t, sc.StepOf(t), status)
	}
	return t
}

// endThread frees a thread that has ended, and its run if it is the root.
func (sc *scheduler) endThread(t *Thread, status flow.Status) {
	if status == flow.Failed && t.Parent == 0 {
		sc.failures.WarnUnhandledFailure(t)
	}
	if t.Flags&FlagHeard != 0 && t.Flags&FlagOwnFrame == 0 && status != flow.Cancelled {
		parent := sc.Threads.At(t.Parent)
		sc.SetEvent(parent, t.Event)
		parent.Flags |= FlagHeard
	}
	sc.releaseThread(t)
	if run := sc.RunOf(t); run.Root == t.ID {
		sc.endRun(run, status)
	}
	if t.Flags&flagStopped != 0 {
		sc.notifyCaller(t)
		return
	}
	sc.freeThread(t)
}

// releaseThread gives up all that a thread holds, other than its record and its place among its siblings.
func (sc *scheduler) releaseThread(t *Thread) {
	if t.Flags&stepFlags != 0 || t.Data != 0 {
		sc.releaseStep(t)
	}
	if t.Flags&flagKeeping != 0 {
		sc.EachQueue.Clear(Left, t.ID)
		for edge := range sc.KeptEvents.From(Left, t.ID) {
			sc.DropKeptEvent(edge)
		}
	}
	if t.Flags&FlagOwnFrame != 0 && t.Frame != 0 {
		sc.Slots.Free(t.Frame, sc.StepOf(t).Block.Frame.Size())
	}
	sc.SetEvent(t, 0)
	t.Frame = 0
}

// releaseStep gives up what a thread holds for its step.
func (sc *scheduler) releaseStep(t *Thread) {
	if t.Flags&(flagListening|flagWatching) != 0 {
		sc.dispatcher.Unlisten(t)
	}
	sc.freeData(t)
	sc.CloseCall(t)
	sc.dispatcher.Unlock(t)
	sc.dispatcher.unfreeze(t)
	t.Flags &^= stepFlags
}

// MoveTo moves a thread to another step of the same block without beginning it. It loses its timer, data and queued
// wake-ups, and keeps its children, watches, mail and locks.
func (sc *scheduler) MoveTo(t *Thread, s *Step) {
	if t.Data != 0 {
		sc.freeData(t)
	}
	sc.arrive(t, s)
	sc.scriptChanged(t, s.Place.Script)
}

// scriptChanged wakes the conditions that wait on where a thread's run of a script stands.
func (sc *scheduler) scriptChanged(t *Thread, script *Script) {
	if script.Topic != 0 {
		sc.dispatcher.Changed(script.Topic, sc.RunOf(t).Self)
	}
}
