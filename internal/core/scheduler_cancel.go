package core

import "github.com/stagecraft/stagecraft/flow"

// Cancel ends a thread and all below it, innermost first, without telling its parent. If any of them is executing, they
// are only marked, and end when its step returns.
func (sc *scheduler) Cancel(t *Thread) {
	if t.CancelPending() {
		return
	}
	sc.markForCancel(t)
	t.Flags |= flagCancelRoot
	sc.pendingCancels = append(sc.pendingCancels, t.ID)
	sc.runPendingCancels()
}

// Stop cancels a run. A thread that waits for it sees it fail.
func (sc *scheduler) Stop(run *Run) {
	root := sc.Threads.At(run.Root)
	if run.Root == 0 || root.CancelPending() {
		return
	}
	if root.Parent != 0 {
		root.Flags |= flagStopped
	}
	sc.Cancel(root)
}

// Abort stops the run of the executing thread after an error that has been reported. The run counts as failed.
func (sc *scheduler) Abort(t *Thread) flow.Status {
	if run := sc.RunOf(t); run.Root != 0 && !t.CancelPending() {
		sc.Threads.At(run.Root).Flags |= flagAborted
		sc.Stop(run)
	}
	return flow.Cancelled
}

// CancelChildren cancels the children of the executing thread, oldest first.
func (sc *scheduler) CancelChildren(t *Thread) {
	if t.Child == 0 {
		return
	}
	// What runs on the way out must not hide why the thread's step failed.
	failure := sc.failures.failure
	for t.Child != 0 {
		child := sc.Threads.At(t.Child)
		child.Flags &^= flagStopped
		sc.cancel(child)
	}
	sc.failures.failure = failure
}

// markForCancel flags a thread and all below it, so that none of them begins another step.
func (sc *scheduler) markForCancel(t *Thread) {
	t.Flags |= flagCancelPending
	for child := range sc.Children(t) {
		sc.markForCancel(child)
	}
}

// isExecuting reports whether a thread, or any below it, is in the middle of a step.
func (sc *scheduler) isExecuting(t *Thread) bool {
	if t.Flags&flagActive != 0 {
		return true
	}
	for child := range sc.Children(t) {
		if sc.isExecuting(child) {
			return true
		}
	}
	return false
}

// runPendingCancels cancels the marked threads that are no longer executing.
func (sc *scheduler) runPendingCancels() {
	if len(sc.pendingCancels) != 0 {
		sc.cancelMarked()
	}
}

// cancelMarked is the part of runPendingCancels that is not inlined. Cancelling runs clean-up steps, which may mark
// more threads, so it starts over after each.
func (sc *scheduler) cancelMarked() {
	for i := 0; i < len(sc.pendingCancels); {
		t := sc.Threads.At(sc.pendingCancels[i])
		if t.Flags&flagCancelRoot != 0 && sc.isExecuting(t) {
			i++
			continue
		}
		sc.pendingCancels = append(sc.pendingCancels[:i], sc.pendingCancels[i+1:]...)
		if t.Flags&flagCancelRoot != 0 {
			sc.cancel(t)
			i = 0
		}
	}
}

// cancel ends a thread at once: first its children, then its step's Cancel hook, and then its record.
func (sc *scheduler) cancel(t *Thread) {
	outer := sc.Current
	sc.Current = t
	t.Flags = t.Flags&^flagCancelRoot | flagCancelPending | flagActive
	sc.CancelChildren(t)
	if s := sc.StepOf(t); t.Flags&FlagIdle == 0 {
		sc.gateway.Note(NoteCancel, t, s.Place, nil)
		if s.Cancel != nil {
			s.Cancel(sc.engine, t)
		}
	}
	sc.endThread(t, flow.Cancelled)
	sc.Current = outer
}

// notifyCaller is for the root of a stopped run that another script waits for. It turns the thread into one of the
// caller's run, which fails at its turn in the queue. So the caller never goes on in the middle of whoever stopped the
// run.
func (sc *scheduler) notifyCaller(t *Thread) {
	parent := sc.Threads.At(t.Parent)
	t.Run, t.Flags = parent.Run, parent.Flags&(FlagExempt|flagCancelPending)
	sc.arrive(t, sc.Program.Stopped)
	status := flow.Cancelled
	if sc.failures.failure.aborted {
		status = flow.Failed
	}
	sc.dispatcher.wakeLater(t, ItemStopped, status, sc.StepOf(parent).Place)
}

// LimitChildren aborts the run of a thread that has just got another child, if it has too many. Counting is slow, so it
// is done only when the number of all threads is a multiple of a prime. A loop that adds any fixed number of threads at
// a time soon comes to one.
func (sc *scheduler) LimitChildren(parent *Thread, place *Place) {
	if sc.Threads.Len()%4093 != 0 || sc.Threads.Len() <= sc.limiter.populationLimit() {
		return
	}
	children := 0
	for range sc.Children(parent) {
		children++
	}
	if children <= sc.limiter.populationLimit() {
		return
	}
	sc.gateway.Reportf(flow.Error, flow.CodeEventLimit, parent, place, "more than %d chains wait at once, so the run is aborted: does each start several more?", sc.limiter.populationLimit())
	sc.Abort(parent)
}
