package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxLeaps bounds the list that the queue scans. The reactions of a state with more are found by halving.
const maxLeaps = 16

// compileLeaps tells the queue of the transitions that it can begin by itself: those with no guard and no do, from
// a state whose exit is at most a call.
func (s *state) compileLeaps() {
	s.step.Enter, s.step.Exit = s.enter.OnlyCall(), s.exit.OnlyCall()
	if !s.bare || s.done != nil {
		s.step.Settle = s.settleLeap
	}
	if s.exit != nil && s.step.Exit == nil || s.class != nil || s.history != nil {
		return
	}
	for i, r := range s.reactions {
		if len(r.transitions) == 0 || len(s.step.Leaps) == maxLeaps {
			continue
		}
		if x := r.transitions[0]; x.guard == nil && x.do == nil {
			leap := core.Leap{Type: s.types[i], From: s.step, Onward: x.onward}
			if to := x.sure; to != nil && to.class == nil && (to.enter == nil || to.enter.OnlyCall() != nil) {
				leap.To = to.step
			}
			s.step.Leaps = append(s.step.Leaps, leap)
		}
	}
}

// onward and settleLeap take over from a leap, which has counted the transition.
func (x *transition) onward(e *engine, t *thread) flow.Status {
	return x.follow(e, t, e.Cause.Depth-1, true)
}

func (s *state) settleLeap(e *engine, t *thread) flow.Status {
	depth := e.Cause.Depth - 1
	return s.settle(e, t, depth).follow(e, t, depth, false)
}
