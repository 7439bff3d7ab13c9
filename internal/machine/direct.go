package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxDirect bounds the list of direct transitions that the engine scans. A state with more reactions finds them by
// binary search instead.
const maxDirect = 16

// addDirectTransitions tells the engine of the transitions that an event always sets off, since they have no guard.
func (s *state) addDirectTransitions(p *core.Program) {
	if len(s.reactions) > maxDirect {
		return
	}
	for i, r := range s.reactions {
		if len(r.transitions) > 0 && r.transitions[0].guard == nil && !r.transitions[0].mayStay {
			s.step.AddDirectTransition(p.Events.List[s.types[i]], r.transitions[0].Transition)
		}
	}
}

// enterAction returns what entering the state does. It has a Call if that is one call and nothing else.
func (s *state) enterAction() core.StateAction {
	switch {
	case s.journal != nil:
	case s.class == nil && s.enter == nil:
		return core.StateAction{}
	case s.class == nil:
		return core.StateAction{Run: s.runEnter, Call: s.enter.OnlyCall()}
	case s.enter == nil:
		return core.StateAction{Run: s.runEnter, Call: s.class.enterCall()}
	}
	return core.StateAction{Run: s.runEnter}
}

// exitAction returns what leaving the state for a cause does. It has a Call if that is one call and nothing else.
func (s *state) exitAction(cause flow.ExitCause) core.StateAction {
	action := core.StateAction{Run: func(_ core.Call, e *engine) flow.Status {
		s.runExit(e, e.Current, cause)
		return flow.Done
	}}
	switch {
	case s.hasChildren() || s.journal != nil:
	case s.class == nil && s.exit == nil:
		action.Run = nil
	case s.class == nil:
		action.Call = s.exit.OnlyCall()
	case s.exit == nil:
		action.Call = s.class.exitCall(cause)
	}
	return action
}
