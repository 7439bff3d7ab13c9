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

// advance is the interpreter. It takes an executing thread whose step has ended with a status, and begins step after
// step until one waits or the block ends. It returns Waiting, or the block's result.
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
		if sc.steps > s.stepBudget || sc.gateway.Tracer != nil {
			if next := sc.skipFrom(t, s); next != nil {
				s, status = next, notBegun
				continue
			}
			if !sc.mayBeginStep(t, s) {
				return flow.Waiting
			}
		}
		status = s.Begin(sc.engine, t)
	}
}

// notBegun is the status that makes advance begin the step that it is given, rather than that step's successor.
const notBegun flow.Status = 254

// afterFailure reports the fault of a failed step, if it had one, and returns the step to go on with.
func (sc *scheduler) afterFailure(t *Thread, s *Step) *Step {
	if sc.failures.ReportFault(t, s.Place) && s.Broken != nil {
		return s.Broken
	}
	return s.Failed
}

// leaveStep cancels a thread's children and gives up what it holds for its step. It reports false if the thread is
// being cancelled, and so must not go on.
func (sc *scheduler) leaveStep(t *Thread) bool {
	sc.CancelChildren(t)
	sc.releaseStep(t)
	if t.CancelPending() {
		t.Flags |= FlagIdle
	}
	return !t.CancelPending()
}

// mayBeginStep applies the script's limits on steps and time, and tells the trace of the step. Past a limit it slices
// the thread: that then begins this step at the start of the next tick.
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

// outOfTime reports whether the current wake-up has taken longer than a limit. The clock is read through the gateway,
// so that a replay slices at the same steps.
func (sc *scheduler) outOfTime(limit time.Duration) bool {
	if sc.sliceStart == 0 {
		sc.sliceStart = time.Since(sc.createdAt) + 1
		return false
	}
	return sc.gateway.AskGame(func() Answer { return Answer{Value: flow.Bool(time.Since(sc.createdAt)-sc.sliceStart > limit)} }).Value.Bool()
}

// StartThread runs a new thread until it waits or ends, and returns Waiting or its result. Its parent's Joined is
// called only for an end that comes later. A thread with no parent gets a step budget of its own.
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

// Fork runs a block that may wait in a new child of the executing thread: see StartThread. If the parent is being
// cancelled, it starts nothing and returns Waiting.
func (sc *scheduler) Fork(parent *Thread, block *Block) flow.Status {
	if parent.CancelPending() {
		return flow.Waiting
	}
	return sc.StartThread(sc.NewThread(parent.Run, parent, block))
}

// RunChild runs a new or waiting child of the executing thread, starting with a hook in place of one of its step's. It
// returns Waiting or the child's result, for which Joined is not called.
func (sc *scheduler) RunChild(child *Thread, hook Hook) flow.Status {
	outer := sc.Current
	sc.Current = child
	child.Flags = child.Flags&^FlagIdle | flagActive
	status := hook(sc.engine, child)
	status = sc.advance(child, sc.StepOf(child), status)
	if status == flow.Waiting {
		child.Flags &^= flagActive
	} else {
		sc.endThread(child, status)
	}
	sc.Current = outer
	sc.runPendingCancels()
	return status
}

// Resume wakes a waiting thread, with a hook in place of one of its step's. The engine must be Resting.
func (sc *scheduler) Resume(t *Thread, hook Hook) {
	sc.activate(t)
	sc.continueFrom(t, hook(sc.engine, t))
}

// activate begins a wake-up: the thread becomes the executing one, with a fresh step budget.
func (sc *scheduler) activate(t *Thread) {
	sc.Current, sc.steps, sc.sliceStart = t, 0, 0
	sc.Moment++
	t.Flags |= flagActive
}

// continueFrom takes the status that a woken thread's hook has returned, moves the thread on, and ends the wake-up.
func (sc *scheduler) continueFrom(t *Thread, status flow.Status) {
	if status != flow.Waiting {
		t.Waits++
		status = sc.advance(t, sc.StepOf(t), status)
	}
	sc.endWakeUp(t, status)
}

// endWakeUp ends a wake-up in which a thread has come to wait, or has ended with a result that its ancestors must take.
func (sc *scheduler) endWakeUp(t *Thread, status flow.Status) {
	if status != flow.Waiting {
		t = sc.joinAncestors(t, status)
	}
	sc.suspend(t)
	sc.runPendingCancels()
}

// suspend notes that a thread no longer executes.
func (sc *scheduler) suspend(t *Thread) {
	t.Flags &^= flagActive
	sc.Current = sc.NoThread()
}

// joinAncestors frees a thread that has ended, and hands its result to its parent's step, and so on upwards for as long
// as they end too. It returns the ancestor that waits, or thread 0.
func (sc *scheduler) joinAncestors(t *Thread, status flow.Status) *Thread {
	for status != flow.Waiting {
		block, parent, waited := sc.StepOf(t).Block, t.Parent, t.Waits != 0
		if block.Ending != nil {
			block.Ending(sc.engine, t)
		}
		sc.endThread(t, status)
		t = sc.Threads.At(parent)
		if parent == 0 {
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

// endThread frees a thread that has ended, and its run if it is the root. A branch that has heard an event passes that
// on to its parent, so that `event` means it after a race.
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
		sc.Skips.Clear(Left, t.ID)
		sc.Handovers.Clear(Left, t.ID)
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

// MoveTo moves a thread to another step of the same block without beginning that. The thread loses its timer, its data
// and its queued wake-ups. It keeps its children, watches, kept events and locks.
func (sc *scheduler) MoveTo(t *Thread, s *Step) {
	if t.Data != 0 {
		sc.freeData(t)
	}
	sc.arrive(t, s)
	sc.scriptChanged(t, s.Place.Script)
}

// scriptChanged wakes the conditions that wait on where a thread's run of a script stands.
func (sc *scheduler) scriptChanged(t *Thread, script *Script) {
	if script.Topic == 0 {
		return
	}
	sc.dispatcher.Changed(script.Topic, sc.RunOf(t).Self)
	if script.QuestResult != nil {
		sc.dispatcher.Changed(script.Topic, 0) // a quest is asked about without its entity
	}
}
