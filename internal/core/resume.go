package core

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// abandonCalls tells the game that every waiting call is cancelled, because the state is about to be replaced.
func (e *Engine) abandonCalls() { e.eachCaller(true, e.CancelCall) }

// ResumeCalls hands every waiting call of a restored state to the game again.
func (e *Engine) ResumeCalls() { e.eachCaller(false, e.resumeCall) }

// eachCaller visits the threads that wait for the game, or only those with a Cancel, oldest call first.
func (e *Engine) eachCaller(cancellable bool, visit func(*Thread)) {
	if e.Calls == 0 {
		return
	}
	base, sorted, last := len(e.listeners), true, uint64(0)
	for t := range e.Threads.All() {
		if t.Flags&FlagCalling != 0 && (!cancellable || e.StepOf(t).Call.Cancel != nil) {
			sorted, last = sorted && t.Ticket > last, t.Ticket
			e.listeners = append(e.listeners, listener{ticket: t.Ticket, thread: t.ID})
		}
	}
	if !sorted {
		slices.SortFunc(e.listeners[base:], func(a, b listener) int { return cmp.Compare(a.ticket, b.ticket) })
	}
	for i, end := base, len(e.listeners); i < end; i++ {
		if t := e.stillThere(e.listeners[i]); t != nil && t.Flags&FlagCalling != 0 {
			visit(t)
		}
	}
	e.listeners = e.listeners[:base]
}

func (e *Engine) resumeCall(t *Thread) {
	site, c := e.StepOf(t).Call, e.CallOf(t)
	if len(site.Dynamic) > 0 {
		e.Scratch = append(e.Scratch, e.Data(t)...)
	}
	status := flow.Failed
	e.Resumed = c.Ticket
	e.guard(func() { status = site.Resume(c, e) })
	e.Resumed = 0
	e.popArgs(t, site, flow.Done)
	e.Blame(t, site.Step.Place)
	if status != flow.Waiting {
		e.Complete(c, status)
	}
}
