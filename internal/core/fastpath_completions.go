package core

import "github.com/stagecraft/stagecraft/flow"

// mayQueueCompletionDirectly is the precondition of the fast path in Complete, which only writes an item: the game is
// between ticks, outside any script, and nobody looks on or wants to be told.
func (e *Engine) mayQueueCompletionDirectly() bool {
	return e.Unwatched() && e.Resting() && e.Completed == nil && e.inboxHasRoom()
}

// resumption is a thread whose call has succeeded, and the step with which it goes on.
type resumption struct {
	thread *Thread
	next   *Step
}

// resumeCompletedCalls is the fast path for completed calls at the head of the queue. It goes from each straight to the
// next call, and skips the interpreter's loop and that call's own guard.
//
// Precondition: the call succeeded, its thread holds nothing for its step, and the next step is a call that may wait,
// with constant fields, no result and no limit on its time.
func (e *Engine) resumeCompletedCalls() {
	var group [16]resumption
	for count := len(group); count == len(group) && e.mayTakeFastPath(); {
		count = e.findResumptions(group[:])
		for _, r := range group[:count] {
			item, t, start := &e.queue[e.next], r.thread, r.next.plainCall
			// An action earlier in the group may have stopped this script, or started a trace.
			if t.Ticket != item.Ticket || !e.mayTakeFastPath() {
				return
			}
			e.next++
			e.Cause = item.Cause
			t.Waits++
			e.activate(t)
			e.arrive(t, r.next)
			e.steps++
			answer := e.startCall(stepCall, start, e.OpenCall(t))
			if !e.suspendQuickly(t, answer) {
				e.continueAfterCall(t, answer)
			}
		}
	}
}

// findResumptions looks up the threads and steps for the items at the head of the queue, and returns for how many.
// Doing that for a group lets the processor wait for all their memory at once.
func (e *Engine) findResumptions(group []resumption) int {
	items := e.queue[e.next:min(e.next+len(group), len(e.queue))]
	for i := range items {
		item := &items[i]
		if item.Kind != ItemComplete || item.Status != flow.Done {
			return i
		}
		t := e.Threads.At(item.Ref)
		if t.Ticket != item.Ticket || t.holdsSomethingForStep() {
			return i
		}
		next := e.StepOf(t).Done
		if next.plainCall == nil {
			return i
		}
		group[i] = resumption{t, next}
	}
	return len(items)
}
