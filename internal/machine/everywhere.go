package machine

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// compileEverywhere compiles the machine-wide transitions, each once. The states then take copies of them.
func (m *Machine) compileEverywhere(b *tree.Builder) {
	for _, spec := range m.spec.On {
		x := &transition{machine: m, cause: flow.ExitEvent, place: addTransitionPlace(b, "on", spec.Event, spec)}
		own := b.At(x.place)
		own.HearOnly(b.Program.EventType(spec.Event))
		x.compile(own, spec)
		m.everywhere = append(m.everywhere, x)
	}
}

// addEverywhere gives the state the machine-wide transitions, after its own.
func (s *state) addEverywhere(p *core.Program) {
	exit := s.exitAction(flow.ExitEvent)
	for i, shared := range s.machine.everywhere {
		x := *shared
		x.from, x.Exit = s, exit
		x.mayStay = slices.ContainsFunc(x.targets, func(to target) bool { return to.state == s })
		r := s.reactionTo(p.EventType(s.machine.spec.On[i].Event).Index)
		r.transitions = append(r.transitions, &x)
	}
}

// stays reports whether a machine-wide transition leads to the very state that it would leave, and so is not taken.
func (x *transition) stays(e *engine, t *thread) bool {
	if !x.mayStay {
		return false
	}
	to := x.firstTarget(e, t)
	return to != nil && to.state == x.from
}
