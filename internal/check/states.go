package check

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// unreachableStates warns of the states that no chain of transitions leads to from their machine's start.
func (c *checker) unreachableStates() {
	for _, m := range c.Machines {
		if len(m.States) == 0 {
			continue
		}
		unreached := make(map[string]*flow.State, len(m.States))
		for i := range m.States {
			unreached[m.States[i].Name] = &m.States[i]
		}
		next := targets(nil, m.Start)
		if len(next) == 0 {
			next = append(next, m.States[0].Name)
		}
		for len(next) > 0 {
			state := unreached[next[0]]
			next = next[1:]
			if state != nil {
				delete(unreached, state.Name)
				next = exits(next, state, m.On)
			}
		}
		for _, state := range m.States {
			if unreached[state.Name] != nil {
				c.warn(flow.CodeUnreachableState, state.Source.Head(), m.Name,
					"no transition that can be taken leads from the start of %q to the state %q", m.Name, state.Name)
			}
		}
	}
}

// exits appends the states that a state can lead to. A transition without a guard hides the later ones for its event.
func exits(states []string, state *flow.State, everywhere []flow.Transition) []string {
	for _, transitions := range [][]flow.Transition{slices.Concat(state.On, everywhere), state.Done} {
		decided := map[string]bool{}
		for _, t := range transitions {
			if !decided[t.Event] {
				states = targets(states, t)
				decided[t.Event] = len(t.When) == 0
			}
		}
	}
	for _, when := range state.When {
		states = targets(states, flow.Transition{To: when.To})
	}
	if state.After != nil {
		states = targets(states, state.After.Transition)
	}
	return states
}

func targets(states []string, t flow.Transition) []string {
	for _, target := range t.To {
		states = append(states, target.State)
		if len(target.When) == 0 {
			break
		}
	}
	return states
}
