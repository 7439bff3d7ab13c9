package core

import "github.com/stagecraft/stagecraft/flow"

// resumeCompletedCalls is the fast path for completed calls at the head of the queue. It goes from each straight to the
// next call, and skips the interpreter's loop and that call's own guard.
//
// Precondition: the call succeeded, its thread holds nothing for its step, and the next step is a call that may wait,
// with constant fields, no result and no limit on its time.
func (e *Engine) resumeCompletedCalls() {
	for uint(e.next) < uint(len(e.queue)) && e.mayTakeFastPath() {
		item := &e.queue[e.next]
		if item.Kind != ItemComplete || item.Status != flow.Done {
			return
		}
		t := e.Threads.At(item.Ref)
		if t.Ticket != item.Ticket {
			return
		}
		next := e.StepOf(t).Done
		if next.plainCall == nil || t.holdsSomethingForStep() {
			return
		}
		e.next++
		e.Cause = item.Cause
		e.activate(t)
		t.Waits++
		e.arrive(t, next)
		e.steps++
		answer := e.startCall(stepCall, next.plainCall, e.OpenCall(t))
		if !e.suspendQuickly(t, answer) {
			e.continueAfterCall(t, answer)
		}
	}
}
