package tree

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// Awaited is a condition that a thread waits on. Waiting is free unless the condition is Volatile: the thread is woken
// only when something that the condition has read changes.
type Awaited struct {
	// Plain is the condition without the listening, for looking at it.
	Plain *expr.Condition

	watching *expr.Condition // also makes the Current thread listen for changes of what it reads
}

// Await compiles a condition to wait on.
func (b *Builder) Await(cond flow.Expr, src *flow.Source) Awaited {
	list, problems := []flow.Expr{cond}, len(b.Diagnostics)
	plain := b.Awaited(list, src)
	if plain.Volatile || len(b.Diagnostics) != problems {
		return Awaited{plain, plain}
	}
	return Awaited{plain, b.Watching(list, src)}
}

// Check evaluates the condition for the executing thread. It returns Done if that holds, and Failed after a fault.
// Otherwise it returns Waiting, and the thread's Wake is called when the condition may have changed.
func (a Awaited) Check(e *core.Engine, t *core.Thread) flow.Status {
	switch {
	case a.watching.Holds(e):
		return flow.Done
	case e.Faulted():
		return flow.Failed
	case a.Plain.Volatile:
		return e.Sleep(t, 1)
	}
	return flow.Waiting
}

// Restore takes the wait up again after a restore. An edit may have made the condition true, or volatile.
func (a Awaited) Restore(e *core.Engine, t *core.Thread) {
	if t.Flags&core.FlagWoken != 0 || a.Plain.Volatile && t.Due != 0 {
		return
	}
	if a.Plain.Volatile || a.watching.Watch(e, t) {
		e.Unlisten(t)
		e.WakeLater(t)
	}
}
