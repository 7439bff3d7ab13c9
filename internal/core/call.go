package core

import (
	"runtime/debug"

	"github.com/stagecraft/stagecraft/flow"
)

// Action is one of the game's actions.
type Action struct {
	flow.Action
	// Bind sets the hooks of a step that calls the action. It is nil for an action that is only declared.
	Bind func(site *CallSite)
}

// Function is one of the game's functions.
type Function struct {
	flow.Function
	// Call is nil for a function that is only declared, which returns its declared Value.
	Call func(args []flow.Value) flow.Value
}

// CallSite is one step that calls an action.
type CallSite struct {
	Action *Action
	Step   *Step
	// Values are the constant fields, in the action's order. The others are unset.
	Values []flow.Value
	// Dynamic are the positions of the fields that are worked out. Start and Resume find their values on top of the
	// scratch stack, and the step's Data keeps them while it waits.
	Dynamic []int
	Push    func(*Engine) // pushes their values; nil if there are none
	Result  *Variable     // where `as` keeps the result, or nil
	CanWait bool

	Start  Code
	Cancel Code // may be nil; its status means nothing
	Resume Code // after a restore
}

// Code is the game's side of a call. The engine comes last, so that the call reaches the game in the registers it is in.
type Code func(c Call, e *Engine) flow.Status

// Plain reports whether there is nothing to work out before Start, and no result to take.
func (site *CallSite) Plain() bool { return len(site.Dynamic) == 0 && site.Result == nil }

// Call names one call of an action. It is dead once the call has ended, or the state was replaced.
type Call struct {
	Ticket uint64 // the same after a restore; 0 where the call cannot wait
	Thread int32
	Epoch  uint32
}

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
func (e *Engine) prepareCall(t *Thread, site *CallSite) bool {
	if site.Push != nil {
		site.Push(e)
	}
	if site.Result != nil && !e.Faulted() {
		e.Store(t, site.Result, flow.Value{})
	}
	return !e.Faulted()
}

func (e *Engine) popArgs(t *Thread, site *CallSite, status flow.Status) {
	base := len(e.Scratch) - len(site.Dynamic)
	if status == flow.Waiting && len(site.Dynamic) > 0 {
		copy(e.Data(t), e.Scratch[base:])
	}
	e.Scratch = e.Scratch[:base]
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

// CallOf returns the name of the call that a thread makes at its step.
func (e *Engine) CallOf(t *Thread) Call { return Call{t.Ticket, t.ID, e.Epoch} }

// OpenCall notes that a thread waits for the game.
func (e *Engine) OpenCall(t *Thread) Call {
	t.Flags |= FlagCalling
	e.Calls++
	return e.CallOf(t)
}

// CloseCall notes that a thread no longer waits for the game, and reports whether it did.
func (e *Engine) CloseCall(t *Thread) (c Call, open bool) {
	if open = t.Flags&FlagCalling != 0; open {
		t.Flags &^= FlagCalling
		e.Calls--
	}
	return e.CallOf(t), open
}

// endCall takes the game's answer to the start of a call.
func (e *Engine) endCall(t *Thread, site *CallSite, c Call, status flow.Status) flow.Status {
	switch {
	case status == flow.Done && site.CanWait:
		e.CloseCall(t)
	case status == flow.Done, status == flow.Waiting && site.CanWait:
	case status == flow.Waiting:
		e.cancelCall(site, c)
		return e.Faultf(flow.CodeCannotWait, "the action waits, and nothing may wait here")
	case e.Faulted():
		return flow.Failed
	default:
		return e.Fail(t, site.Step.Place, "the game failed the action")
	}
	return status
}

// panicked is the status of the game's code until it has returned one.
const panicked flow.Status = 255

// Recovered makes a fault of a panic in the game's code.
func (e *Engine) Recovered(cause any) flow.Status {
	return e.Faultf(flow.CodePanic, "the game's code panicked: %v\n%s", cause, debug.Stack())
}

func (e *Engine) askAction(code Code, c Call) flow.Status {
	return e.AskGame(func() Answer { return Answer{Status: code(c, e)} }).Status
}

// CancelCall tells the game that a thread's call is cancelled, unless the game has completed it.
func (e *Engine) CancelCall(t *Thread) {
	if c, open := e.CloseCall(t); open {
		e.cancelCall(e.StepOf(t).Call, c)
	}
}

func (e *Engine) cancelCall(site *CallSite, c Call) {
	// A replay has no hook to look at, so the tap is passed in either case.
	if site.Cancel != nil || e.Tap != nil {
		e.CallGame(site.Step.Place, func() {
			if site.Cancel != nil {
				site.Cancel(c, e)
			}
		})
	}
}
