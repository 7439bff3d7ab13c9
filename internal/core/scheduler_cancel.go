package core

import "github.com/stagecraft/stagecraft/flow"

// Cancel ends a thread and all below it, innermost first, without telling its parent.
// If any of them executes, that happens when its step returns.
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

func (sc *scheduler) markForCancel(t *Thread) {
	t.Flags |= flagCancelPending
	for child := range sc.Children(t) {
		sc.markForCancel(child)
	}
}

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

// runPendingCancels cancels the doomed threads that no longer execute.
func (sc *scheduler) runPendingCancels() {
	if len(sc.pendingCancels) != 0 {
		sc.cancelMarked()
	}
}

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

// notifyCaller turns the root of a stopped run into a thread of its caller's run that fails at its turn in the queue.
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

// LimitChildren aborts the run of a thread that has got one more child, at a place, if it has too many. Counting them takes
// long, so that is done only when the number of all threads is a multiple of a prime, which no stride steps over.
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
