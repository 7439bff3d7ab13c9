package core

import "github.com/stagecraft/stagecraft/flow"

// The files named fastpath are all the places where the engine skips work for a common case. Each fast path states its
// precondition, tests that for every item, and leaves whatever does not meet it to the general path. None has an
// effect that the general path lacks, and nothing outside these files has to tell them when to give way.
//
// All are off while a trace is kept or a recording is made, so such a game is the model of a plain one.
// TestNoFastPathChangesWhatAGameDoes plays both, and compares every call, report and hash.

// mayTakeFastPath is the precondition that all the queue's fast paths share: nobody looks on, and nothing is frozen.
func (e *Engine) mayTakeFastPath() bool { return e.Tracer == nil && e.Tap == nil && e.Freezes == 0 }

// handleByFastPath handles as many items at the head of the queue as a fast path can, and reports whether there were any.
// It must run under withSharedGuard.
func (e *Engine) handleByFastPath() bool {
	first := e.next
	if item := &e.queue[first]; item.Type != 0 {
		e.deliverToCachedListeners()
	} else if item.Kind == ItemComplete {
		e.resumeCompletedCalls()
	} else if item.Kind == ItemWake && first%prefetchGroup == 0 {
		e.prefetchWoken()
	}
	e.Current = e.NoThread()
	return e.next != first
}

// withSharedGuard runs a loop that may call the game's actions with no guard of their own, which saves a defer for each.
// If one panics, its thread goes on as after any failed call, and the loop is run again. So the loop must keep its
// position outside itself, and move that on before it calls the game.
func (e *Engine) withSharedGuard(loop func()) {
	for finished := false; !finished; {
		func() {
			defer e.recoverUnguardedCall()
			loop()
			finished = true
		}()
	}
}

// recoverUnguardedCall must be deferred. A panic that does not come from an action's start is not its to stop.
func (e *Engine) recoverUnguardedCall() {
	t, kind := e.Current, e.starting
	e.starting = noCall
	switch kind {
	case stepCall:
		e.continueAfterCall(t, e.Recovered(recover()))
	case exitCall, enterCall:
		e.continueDirectTransition(t, kind, e.Recovered(recover()))
	}
}

// continueAfterCall takes the game's answer to the call of a thread's step, and moves the thread on by the general path.
func (e *Engine) continueAfterCall(t *Thread, answer flow.Status) {
	step := e.StepOf(t)
	e.endWakeUp(t, e.advance(t, step, e.endCall(t, step.Call, answer)))
}

// suspendQuickly ends a wake-up in which the thread has come to wait and nothing was cancelled, and reports whether
// that is so. It leaves Current for the caller to reset, once its loop is over.
func (e *Engine) suspendQuickly(t *Thread, status flow.Status) bool {
	if status != flow.Waiting || len(e.pendingCancels) != 0 {
		return false
	}
	t.Flags &^= flagActive
	return true
}
