package diagram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Transition is a way out of a state, or a machine's start, as it was written.
type Transition struct {
	flow.Transition
	// Place has the Kind start, on, done, when or after. Its Parent is the state that it leaves, or else the machine.
	Place *core.Place
	title string
}

// Machine returns the spec of a script that is a machine. For any other it is empty.
func (d *Drafter) Machine(script *core.Script) *flow.Machine {
	if spec := d.machines[script.Name]; spec != nil {
		return spec
	}
	return &flow.Machine{}
}

// Transitions returns a machine's transitions, in the order of their places.
func Transitions(script *core.Script, spec *flow.Machine) []Transition {
	start := spec.Start
	if len(start.To) == 0 && len(script.States) > 0 {
		start.To = []flow.Target{{State: script.States[0]}}
	}
	found := pairTransitions(nil, script.Place, map[string][]Transition{"start": {{Transition: start}}, "on": onEvents(spec.On)})
	states := statesOf(spec)
	for _, place := range script.Place.Children {
		state := states[place.Name]
		if place.Kind != "state" || state == nil {
			continue
		}
		written := map[string][]Transition{"on": onEvents(state.On)}
		for _, done := range state.Done {
			written["done"] = append(written["done"], Transition{Transition: done, title: "done"})
		}
		for _, when := range state.When {
			plain := flow.Transition{Do: when.Do, To: when.To, Source: when.Source}
			written["when"] = append(written["when"], Transition{Transition: plain, title: "when " + string(when.If)})
		}
		if after := state.After; after != nil {
			written["after"] = []Transition{{Transition: after.Transition, title: "after " + string(after.Time)}}
		}
		found = pairTransitions(found, place, written)
	}
	return found
}

func onEvents(specs []flow.Transition) (transitions []Transition) {
	for _, on := range specs {
		transitions = append(transitions, Transition{Transition: on, title: on.Event})
	}
	return transitions
}

// pairTransitions appends the transitions right below a place, given those of each kind in the order written.
func pairTransitions(found []Transition, parent *core.Place, written map[string][]Transition) []Transition {
	for _, place := range parent.Children {
		if left := written[place.Kind]; len(left) > 0 && place.Spec == nil {
			left[0].Place = place
			found, written[place.Kind] = append(found, left[0]), left[1:]
		}
	}
	return found
}

// statesOf returns a machine's states by name. Of several with one name, the compiler takes the first.
func statesOf(spec *flow.Machine) map[string]*flow.State {
	states := map[string]*flow.State{}
	for i := range slices.Backward(spec.States) {
		states[spec.States[i].Name] = &spec.States[i]
	}
	return states
}

// The titles of the nodes of a machine that are no states, but from which transitions leave.
const (
	StartTitle    = "start"
	AnyStateTitle = "any state"
)

// machine draws a box for each state, and an arrow for each target of each transition, in order.
func machine(script *core.Script, spec *flow.Machine) *Diagram {
	d := &Diagram{Script: script, Down: true}
	start, anyState := d.add(Node{Place: script.Place, Title: StartTitle, Shape: Terminal}), 0
	index, states := map[string]int{}, statesOf(spec)
	for _, place := range script.Place.Children {
		if state := states[place.Name]; place.Kind == "state" && state != nil {
			index[place.Name] = d.add(Node{Place: place, Title: place.Name, Lines: stateLines(place, state), Shape: Rounded})
		}
	}
	if len(spec.On) > 0 {
		// One node stands for every state, and saves an arrow from each.
		anyState = d.add(Node{Title: AnyStateTitle, Shape: Terminal})
	}
	for _, transition := range Transitions(script, spec) {
		place, from := transition.Place, anyState
		if place.Kind == "start" {
			from = start
		} else if place.Parent.Kind == "state" {
			from = index[place.Parent.Name]
		}
		label := transition.title + guardText(transition.When)
		for _, do := range place.Children {
			label += " / " + summary(do)
		}
		targets := transition.To
		if len(targets) == 0 {
			targets = []flow.Target{{}}
		}
		for _, target := range targets {
			if _, drawn := index[target.State]; !drawn {
				// This is end or fail or, in a script with mistakes, a state that is missing.
				index[target.State] = d.add(Node{Title: cmp.Or(target.State, "?"), Shape: Terminal})
			}
			d.Edges = append(d.Edges, Edge{From: from, To: index[target.State], Label: strings.TrimSpace(label + guardText(target.When)), Place: place})
		}
	}
	return d
}

func stateLines(place *core.Place, state *flow.State) (lines []string) {
	for _, part := range place.Children {
		if slices.Contains([]string{"enter", "run", "exit", "internal"}, part.Kind) {
			lines = append(lines, part.Label()+": "+summary(part))
		}
	}
	sub := state.Machine
	if sub != "" && state.History {
		sub += ", with history"
	}
	for _, fact := range [][2]string{{"machine", sub}, {"class", state.Class}, {"journal", state.Journal}, {"defer", strings.Join(state.Defer, ", ")}} {
		if fact[1] != "" {
			lines = append(lines, fact[0]+": "+fact[1])
		}
	}
	return lines
}
