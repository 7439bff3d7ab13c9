package core

import "github.com/stagecraft/stagecraft/flow"

// Cancel ends a thread and all below it, innermost first, without telling its parent.
// If any of them executes, that happens when its step returns.
func (e *Engine) Cancel(t *Thread) {
	if t.CancelPending() {
		return
	}
	e.doom(t)
	t.Flags |= flagReap
	e.stirred = true
	e.doomed = append(e.doomed, t.ID)
	e.reap()
}

// Stop cancels a run. A thread that waits for it sees it fail.
func (e *Engine) Stop(run *Run) {
	root := e.Threads.At(run.Root)
	if run.Root == 0 || root.CancelPending() {
		return
	}
	if root.Parent != 0 {
		root.Flags |= flagStopped
	}
	e.Cancel(root)
}

// Abort stops the run of the executing thread after an error that has been reported. The run counts as failed.
func (e *Engine) Abort(t *Thread) flow.Status {
	if run := e.RunOf(t); run.Root != 0 && !t.CancelPending() {
		e.Threads.At(run.Root).Flags |= flagAborted
		e.Stop(run)
	}
	return flow.Cancelled
}

// CancelChildren cancels the children of the executing thread, oldest first.
func (e *Engine) CancelChildren(t *Thread) {
	if t.Child == 0 {
		return
	}
	// What runs on the way out must not hide why the thread's step failed.
	failure := e.failure
	for t.Child != 0 {
		child := e.Threads.At(t.Child)
		child.Flags &^= flagStopped
		e.cancel(child)
	}
	e.failure = failure
}

func (e *Engine) doom(t *Thread) {
	t.Flags |= flagDoomed
	for child := range e.Children(t) {
		e.doom(child)
	}
}

func (e *Engine) executes(t *Thread) bool {
	if t.Flags&flagActive != 0 {
		return true
	}
	for child := range e.Children(t) {
		if e.executes(child) {
			return true
		}
	}
	return false
}

// reap cancels the doomed threads that no longer execute.
func (e *Engine) reap() {
	if len(e.doomed) != 0 {
		e.reapAll()
	}
}

func (e *Engine) reapAll() {
	for i := 0; i < len(e.doomed); {
		t := e.Threads.At(e.doomed[i])
		if t.Flags&flagReap != 0 && e.executes(t) {
			i++
			continue
		}
		e.doomed = append(e.doomed[:i], e.doomed[i+1:]...)
		if t.Flags&flagReap != 0 {
			e.cancel(t)
			i = 0
		}
	}
}

func (e *Engine) cancel(t *Thread) {
	outer := e.Current
	e.Current = t
	t.Flags = t.Flags&^flagReap | flagDoomed | flagActive
	e.CancelChildren(t)
	if s := e.StepOf(t); t.Flags&FlagIdle == 0 {
		e.Note(NoteCancel, t, s.Place, nil)
		if s.Cancel != nil {
			s.Cancel(e, t)
		}
	}
	e.finish(t, flow.Cancelled)
	e.Current = outer
}

// tellCaller turns the root of a stopped run into a thread of its caller's run that fails at its turn in the queue.
func (e *Engine) tellCaller(t *Thread) {
	parent := e.Threads.At(t.Parent)
	t.Run, t.Flags = parent.Run, parent.Flags&(FlagExempt|flagDoomed)
	e.arrive(t, e.Program.Stopped)
	status := flow.Cancelled
	if e.failure.aborted {
		status = flow.Failed
	}
	e.wakeLater(t, ItemStopped, status, e.StepOf(parent).Place)
}
