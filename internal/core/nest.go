package core

import "github.com/stagecraft/stagecraft/flow"

// RunChild gives a child of the executing thread its turn, with a hook in place of one of its step's, and returns how
// it ended, or Waiting. The child is new or waits. It is not sliced before the hook, and Joined is not called for
// an end that RunChild returns.
func (e *Engine) RunChild(child *Thread, hook Hook) flow.Status {
	outer := e.Current
	e.Current = child
	child.Flags = child.Flags&^FlagIdle | flagActive
	status := hook(e, child)
	if status = e.advance(child, e.StepOf(child), status); status == flow.Waiting {
		child.Flags &^= flagActive
	} else {
		e.finish(child, status)
	}
	e.Current = outer
	e.reap()
	return status
}
