package core

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// abandonCalls tells the game that every waiting call is cancelled, because the state is about to be replaced.
func (e *Engine) abandonCalls() {
	if !e.Program.Cancels {
		return
	}
	base := len(e.listeners)
	for i, end := base, e.gatherCallers(); i < end; i++ {
		if t := e.stillCalling(e.listeners[i]); t != nil && e.StepOf(t).Call.Cancel != nil {
			e.CancelCall(t)
		}
	}
	e.listeners = e.listeners[:base]
}

// ResumeCalls hands every waiting call of a restored state to the game again. One guard serves until one panics.
func (e *Engine) ResumeCalls() {
	var (
		base, values = len(e.listeners), len(e.Scratch)
		next, end    = base, e.gatherCallers()
		site         *CallSite
		c            Call
	)
	finish := func(status flow.Status) {
		e.Resumed, e.Scratch = 0, e.Scratch[:values]
		if e.ReportFault(e.Threads.At(c.Thread), site.Step.Place); status != flow.Waiting {
			e.Complete(c, status)
		}
	}
	resume := func() {
		for next < end {
			t := e.stillCalling(e.listeners[next])
			if next++; t == nil {
				continue
			}
			if site, c, e.Resumed = e.StepOf(t).Call, e.CallOf(t), t.Ticket; site.Push != nil {
				e.Scratch = append(e.Scratch, e.Data(t)...)
			}
			if status := site.Resume(c, e); status != flow.Waiting || site.Push != nil || e.Faulted() {
				finish(status)
			}
		}
	}
	for !e.guard(resume) {
		finish(flow.Failed)
	}
	e.Resumed, e.listeners = 0, e.listeners[:base]
}

// gatherCallers pushes the threads that wait for the game, oldest call first, and returns where they end.
func (e *Engine) gatherCallers() (end int) {
	base, sorted, last := len(e.listeners), true, uint64(0)
	for index := int32(1); index <= e.Threads.last && len(e.listeners)-base < int(e.Calls); index++ {
		if t := e.Threads.At(index); t.Flags&FlagCalling != 0 {
			sorted, last = sorted && t.Ticket > last, t.Ticket
			e.listeners = append(e.listeners, listener{ticket: last, thread: index})
		}
	}
	if !sorted {
		slices.SortFunc(e.listeners[base:], func(a, b listener) int { return cmp.Compare(a.ticket, b.ticket) })
	}
	return len(e.listeners)
}

func (e *Engine) stillCalling(l listener) *Thread {
	if t := e.stillThere(l); t != nil && t.Flags&FlagCalling != 0 {
		return t
	}
	return nil
}
