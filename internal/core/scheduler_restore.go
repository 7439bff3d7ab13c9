package core

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// abandonCalls tells the game that every waiting call is cancelled, because the state is about to be replaced.
func (sc *scheduler) abandonCalls() {
	if !sc.Program.Cancels {
		return
	}
	base := len(sc.dispatcher.listeners)
	for i, end := base, sc.collectCallers(); i < end; i++ {
		if t := sc.dispatcher.listeners[i].stillCalling(); t != nil && sc.StepOf(t).Call.Cancel != nil {
			sc.CancelCall(t)
		}
	}
	sc.dispatcher.listeners = sc.dispatcher.listeners[:base]
}

// ResumeCalls hands every waiting call of a restored state to the game again, oldest first.
func (sc *scheduler) ResumeCalls() {
	var (
		base, scratch = len(sc.dispatcher.listeners), len(sc.Scratch)
		next, end     = base, sc.collectCallers()
		site          *CallSite
		c             Call
	)
	takeAnswer := func(answer flow.Status) {
		sc.Resumed, sc.Scratch = 0, sc.Scratch[:scratch]
		sc.failures.ReportFault(sc.Threads.At(c.Thread), site.Step.Place)
		if answer != flow.Waiting {
			sc.engine.Complete(c, answer)
		}
	}
	resumeRest := func() {
		for next < end {
			t := sc.dispatcher.listeners[next].stillCalling()
			next++
			if t == nil {
				continue
			}
			site, c, sc.Resumed = sc.StepOf(t).Call, sc.CallOf(t), t.Ticket
			if site.Push != nil {
				sc.Scratch = append(sc.Scratch, sc.Data(t)...)
			}
			if answer := site.Resume(c, sc.engine); answer != flow.Waiting || site.Push != nil || sc.faults.Faulted() {
				takeAnswer(answer)
			}
		}
	}
	// One guard serves all the calls. If one panics, it fails, and the loop goes on after it.
	for !sc.gateway.guard(resumeRest) {
		takeAnswer(flow.Failed)
	}
	sc.Resumed, sc.dispatcher.listeners = 0, sc.dispatcher.listeners[:base]
}

// collectCallers pushes the threads that wait for the game, oldest call first, and returns where they end.
func (sc *scheduler) collectCallers() (end int) {
	base, sorted, last := len(sc.dispatcher.listeners), true, uint64(0)
	for index := int32(1); index <= sc.Threads.last && len(sc.dispatcher.listeners)-base < int(sc.Calls); index++ {
		if t := sc.Threads.At(index); t.Flags&FlagCalling != 0 {
			sorted, last = sorted && t.Ticket > last, t.Ticket
			sc.dispatcher.listeners = append(sc.dispatcher.listeners, listener{ticket: last, thread: t})
		}
	}
	if !sorted {
		slices.SortFunc(sc.dispatcher.listeners[base:], func(a, b listener) int { return cmp.Compare(a.ticket, b.ticket) })
	}
	return len(sc.dispatcher.listeners)
}

// stillCalling returns a collected thread if it still waits for the same call, or else nil.
func (l listener) stillCalling() *Thread {
	if l.unmoved() && l.thread.Flags&FlagCalling != 0 {
		return l.thread
	}
	return nil
}
