package core

import "github.com/stagecraft/stagecraft/flow"

// MachineState is what the engine needs to know to enter one state of a machine.
type MachineState struct {
	Step   *Step // where the machine's root thread stands while the state is active
	Script *Script
	Enter  StateAction
	// Settle follows Enter. It starts what goes on in the state, and offers it the events that the machine has kept.
	// If the machine is to leave at once, it returns that transition, already committed. Depth is as for TakeTransition.
	Settle func(e *Engine, t *Thread, depth int32) *Transition
	// Passive is set if Settle has nothing to do unless the machine has kept events.
	Passive bool
}

// StateAction is what a machine does as it enters or exits a state. The zero value does nothing.
type StateAction struct {
	// Run does it for the Current thread, and returns Done. It reports its own failures.
	Run Code
	// Call is set too if all that Run does is this call, which has constant fields and no result, and cannot wait.
	Call *CallSite

	kind callKind // set in a direct transition, where Run is the Call's Start
}

// Transition is a way from one state of a machine to the next.
type Transition struct {
	Exit StateAction
	// To is the next state, if that is always the same and nothing happens on the way.
	To *MachineState
	// Route does what happens on the way, and returns the next state. If there is none, because the machine waits
	// on the way or has ended, it returns the machine's status. It is called if To is nil, or the run is being cancelled.
	Route func(e *Engine, t *Thread) (*MachineState, flow.Status)
}

// TakeTransition is the one place where a machine changes its state. It moves the machine's root thread along a
// transition, and along all that follow from it at once, until the machine waits or ends. Depth is the Cause.Depth at
// which the machine was woken.
func (e *Engine) TakeTransition(t *Thread, x *Transition, depth int32) flow.Status {
	for {
		if x.Exit.Run != nil {
			if answer := e.startCall(x.Exit.kind, x.Exit.Run, e.instantCall(t)); answer != flow.Done {
				e.endStateCall(t, x.Exit.Call, answer)
			}
		}

		state := x.To
		if state == nil || t.CancelPending() {
			var status flow.Status
			state, status = x.Route(e, t)
			if state == nil {
				return status
			}
		}
		if t.Flags&flagKeeping != 0 {
			e.dropSkipsOfState(t)
		}
		e.arrive(t, state.Step)
		if state.Script.Topic != 0 || e.Tracer != nil {
			e.announceState(t, state)
		}

		if state.Enter.Run != nil {
			if answer := e.startCall(state.Enter.kind, state.Enter.Run, e.instantCall(t)); answer != flow.Done {
				e.endStateCall(t, state.Enter.Call, answer)
			}
		}

		if state.Passive && t.Flags&flagKeeping == 0 {
			return flow.Waiting
		}
		x = state.Settle(e, t, depth)
		if x == nil {
			return flow.Waiting
		}
	}
}

// announceState tells the conditions that wait on a machine, and the trace, that it has come to a state.
func (e *Engine) announceState(t *Thread, state *MachineState) {
	e.scriptChanged(t, state.Script)
	e.Note(NoteState, t, state.Step.Place, nil)
}

// endStateCall takes an answer other than Done to the Call of a StateAction. That changes nothing for the machine.
func (e *Engine) endStateCall(t *Thread, site *CallSite, answer flow.Status) {
	e.endCall(t, site, answer)
	e.ReportFault(t, site.Step.Place)
	e.WarnUnhandledFailure(t)
}
