package core

import "github.com/stagecraft/stagecraft/flow"

// A call of one of the game's actions has three parts, each written once: prepareCall works out its fields,
// startCall enters the game's code, and endCall takes the answer.

// Invoke makes a call for the executing thread, and returns how it ended, or Waiting.
func (site *CallSite) Invoke(e *Engine, t *Thread) (status flow.Status) {
	if !site.Plain() && !e.prepareCall(t, site) {
		return e.endCall(t, site, flow.Failed)
	}
	c := e.instantCall(t)
	if site.CanWait {
		c = e.OpenCall(t)
	}
	// The action may be called from within another, which has launched a script.
	outerSite, outerKind := e.calling, e.starting
	e.calling, e.starting = site, noCall
	defer func() {
		panicked := e.starting != noCall
		e.calling, e.starting = outerSite, outerKind
		if panicked {
			status = e.endCall(t, site, e.Recovered(recover()))
		}
	}()
	if e.Tap != nil {
		answer := e.AskGame(func() Answer { return Answer{Status: e.startCall(stepCall, site.Start, c)} })
		e.starting = noCall // AskGame has dealt with any panic
		return e.endCall(t, site, answer.Status)
	}
	return e.endCall(t, site, e.startCall(stepCall, site.Start, c))
}

// callKind tells which of a thread's calls is being started.
type callKind uint8

const (
	noCall    callKind = iota
	stepCall           // the call of the step at which the thread stands
	exitCall           // the exit of a state, in a direct transition
	enterCall          // the enter of a state, in a direct transition
)

// startCall is the one place where an action is started. If the action panics, Engine.starting stays set, by which a
// guard knows that the panic is the action's, and how to go on.
func (e *Engine) startCall(kind callKind, start Code, c Call) (answer flow.Status) {
	e.starting = kind
	answer = start(c, e)
	e.starting = noCall
	return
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

// dropArguments pops what prepareCall has pushed.
func (st *store) dropArguments(site *CallSite) {
	if n := len(site.Dynamic); n > 0 {
		st.Scratch = st.Scratch[:len(st.Scratch)-n]
	}
}

// endCall takes the game's answer to the start of a call, and returns the status of the call's step.
func (sc *scheduler) endCall(t *Thread, site *CallSite, answer flow.Status) flow.Status {
	if answer == flow.Waiting && site.CanWait && len(site.Dynamic) > 0 {
		// The game gets the same fields again if it has to resume the call after a restore.
		copy(sc.Data(t), sc.Scratch[len(sc.Scratch)-len(site.Dynamic):])
	}
	sc.dropArguments(site)
	switch {
	case answer == flow.Done && site.CanWait:
		sc.CloseCall(t)
	case answer == flow.Done, answer == flow.Waiting && site.CanWait:
	case answer == flow.Waiting:
		sc.cancelCall(site, sc.instantCall(t))
		return sc.faults.Faultf(flow.CodeCannotWait, "the action waits, and nothing may wait here")
	case sc.faults.Faulted():
		return flow.Failed
	default:
		return sc.failures.Fail(t, site.Step.Place, "the game failed the action")
	}
	return answer
}

// CancelCall tells the game that a thread's call is cancelled, unless the game has completed it.
func (sc *scheduler) CancelCall(t *Thread) {
	if c, open := sc.CloseCall(t); open {
		if sc.gateway.OnInput != nil {
			sc.gateway.OnInput(Input{Op: OpCancelled, Thread: t.ID})
		}
		sc.cancelCall(sc.StepOf(t).Call, c)
	}
}

// cancelCall calls the action's Cancel, if it has one.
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
