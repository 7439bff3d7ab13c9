package core

import "github.com/stagecraft/stagecraft/flow"

// Invoker returns the hook that starts a call for the executing thread.
func (site *CallSite) Invoker() Hook {
	start := site.guarded()
	if site.Plain() {
		return start
	}
	return func(e *Engine, t *Thread) flow.Status {
		status := flow.Failed
		if e.prepareCall(t, site) {
			status = start(e, t)
		}
		e.popArgs(t, site, status)
		return status
	}
}

// prepareCall pushes a call's Dynamic fields and unsets its result. It reports false after a fault.
func (sc *scheduler) prepareCall(t *Thread, site *CallSite) bool {
	if site.Push != nil {
		site.Push(sc.engine)
	}
	if site.Result != nil && !sc.faults.Faulted() {
		sc.writer.Store(t, site.Result, flow.Value{})
	}
	return !sc.faults.Faulted()
}

func (sc *scheduler) popArgs(t *Thread, site *CallSite, status flow.Status) {
	base := len(sc.Scratch) - len(site.Dynamic)
	if status == flow.Waiting && len(site.Dynamic) > 0 {
		copy(sc.Data(t), sc.Scratch[base:])
	}
	sc.Scratch = sc.Scratch[:base]
}

// guarded must not be inlined, or nothing is inlined into the hook.
//
//go:noinline
func (site *CallSite) guarded() Hook {
	return func(e *Engine, t *Thread) (status flow.Status) {
		c := Call{Thread: t.ID, Epoch: e.Epoch}
		if site.CanWait {
			c = e.OpenCall(t)
		}
		outer := e.calling
		e.calling, status = site, panicked
		// This is Ask, without the cost of its closure and its Answer.
		defer func() {
			if e.calling = outer; status == panicked {
				status = e.endCall(t, site, c, e.Recovered(recover()))
			}
		}()
		var answer flow.Status
		if e.Tap == nil {
			answer = site.Start(c, e)
		} else {
			answer = e.askAction(site.Start, c)
		}
		if answer != flow.Done || site.CanWait {
			return e.endCall(t, site, c, answer)
		}
		return answer
	}
}

// endCall takes the game's answer to the start of a call.
func (sc *scheduler) endCall(t *Thread, site *CallSite, c Call, status flow.Status) flow.Status {
	switch {
	case status == flow.Done && site.CanWait:
		sc.CloseCall(t)
	case status == flow.Done, status == flow.Waiting && site.CanWait:
	case status == flow.Waiting:
		sc.cancelCall(site, c)
		return sc.faults.Faultf(flow.CodeCannotWait, "the action waits, and nothing may wait here")
	case sc.faults.Faulted():
		return flow.Failed
	default:
		return sc.failures.Fail(t, site.Step.Place, "the game failed the action")
	}
	return status
}

// panicked is the status of the game's code until it has returned one.
const panicked flow.Status = 255

func (sc *scheduler) askAction(code Code, c Call) flow.Status {
	return sc.gateway.AskGame(func() Answer { return Answer{Status: code(c, sc.engine)} }).Status
}

// CancelCall tells the game that a thread's call is cancelled, unless the game has completed it.
func (sc *scheduler) CancelCall(t *Thread) {
	if c, open := sc.CloseCall(t); open {
		sc.cancelCall(sc.StepOf(t).Call, c)
	}
}

func (sc *scheduler) cancelCall(site *CallSite, c Call) {
	// A replay has no hook to look at, so the tap is passed in either case.
	if site.Cancel != nil || sc.gateway.Tap != nil {
		sc.gateway.CallGame(site.Step.Place, func() {
			if site.Cancel != nil {
				site.Cancel(c, sc.engine)
			}
		})
	}
}
