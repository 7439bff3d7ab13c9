package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxLeaps bounds the list that the queue scans. The reactions of a state with more are found by halving.
const maxLeaps = 16

// compileLeaps tells the queue of the transitions that it can begin by itself: those with no guard and no do, from
// a state whose exit is at most a call.
func (m *Machine) compileLeaps(p *core.Program) {
	for _, s := range m.states.List {
		s.compileLeapCalls()
	}
	for _, s := range m.states.List {
		if s.exit != nil && s.step.Exit == nil || s.history != nil || len(s.reactions) > maxLeaps {
			continue
		}
		for i, r := range s.reactions {
			if len(r.transitions) > 0 && r.transitions[0].guard == nil && r.transitions[0].do == nil {
				s.step.AddLeap(p.Events.List[s.types[i]], r.transitions[0].sure.landing(), r.transitions[0].onward)
			}
		}
	}
}

// compileLeapCalls finds the one call, if that is all, of entering the state and of leaving it.
func (s *state) compileLeapCalls() {
	step, settles := s.step, !s.bare || s.done != nil
	if s.class == nil {
		step.Enter, step.Exit = s.enter.OnlyCall(), s.exit.OnlyCall()
	} else {
		enter, exit := s.class.leapCalls()
		if s.enter == nil {
			step.Enter = enter
		}
		if s.exit == nil {
			step.Exit = exit
		}
		settles = s.run != nil || s.sub != nil || s.after != nil || s.class.updates != nil
	}
	if settles {
		step.Settle = s.settleLeap
	}
}

// landing returns the step of a state, which may be nil, if entering that takes no more than a call.
func (s *state) landing() *core.Step {
	if s == nil || s.enter != nil && s.step.Enter == nil {
		return nil
	}
	return s.step
}

// onward and settleLeap take over from a leap, which has counted the transition.
func (x *transition) onward(e *engine, t *thread) flow.Status {
	return x.follow(e, t, e.Cause.Depth-1, true)
}

func (s *state) settleLeap(e *engine, t *thread) flow.Status {
	depth := e.Cause.Depth - 1
	return s.settle(e, t, depth).follow(e, t, depth, false)
}
