package diagram

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

func machine(script *core.Script, spec *flow.Machine) *Diagram {
	d, index := &Diagram{Script: script, Down: true}, map[*core.Place]int{}
	states := map[string]*flow.State{}
	for i := range spec.States {
		states[spec.States[i].Name] = &spec.States[i]
	}
	// A transition has one arrow for each of its targets, in order. targets holds those that have no arrow yet.
	targets, titles := map[*core.Place][]flow.Target{}, map[*core.Place]string{}
	everywhere, anyState := spec.On, 0
	for _, place := range script.Place.Children {
		if place.Kind == "on" {
			// One node stands for every state, and saves an arrow from each.
			if len(everywhere) == len(spec.On) {
				anyState = d.add(Node{Title: "any state", Shape: Terminal})
			}
			on := everywhere[0]
			index[place], targets[place], titles[place], everywhere = anyState, on.To, on.Event+guardText(on.When), everywhere[1:]
			continue
		}
		if place.Kind != "state" {
			index[place], targets[place] = d.add(Node{Place: script.Place, Title: "start", Shape: Terminal}), spec.Start.To
			continue
		}
		state := states[place.Name]
		index[place] = d.add(Node{Place: place, Title: place.Name, Lines: stateLines(place, state), Shape: Rounded})
		on, done, when := state.On, state.Done, state.When
		for _, transition := range place.Children {
			switch transition.Kind {
			case "on":
				targets[transition], titles[transition], on = on[0].To, on[0].Event+guardText(on[0].When), on[1:]
			case "done":
				targets[transition], titles[transition], done = done[0].To, "done"+guardText(done[0].When), done[1:]
			case "when":
				targets[transition], titles[transition], when = when[0].To, "when "+string(when[0].If), when[1:]
			case "after":
				targets[transition], titles[transition] = state.After.To, "after "+string(state.After.Time)+guardText(state.After.When)
			}
		}
	}
	endings := map[string]int{} // the nodes for end and fail
	for _, arrow := range script.Arrows {
		label, target := titles[arrow.Place], flow.Target{State: "end"}
		for _, do := range arrow.Place.Children {
			label += " / " + summary(do)
		}
		if left := targets[arrow.Place]; len(left) > 0 {
			target, targets[arrow.Place] = left[0], left[1:]
		}
		to := index[arrow.To]
		if arrow.To == nil {
			if _, drawn := endings[target.State]; !drawn {
				endings[target.State] = d.add(Node{Title: target.State, Shape: Terminal})
			}
			to = endings[target.State]
		}
		d.Edges = append(d.Edges, Edge{From: index[arrow.From], To: to, Label: strings.TrimSpace(label + guardText(target.When)), Place: arrow.Place})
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

func graph(script *core.Script) *Diagram {
	d, index := &Diagram{Script: script}, map[*core.Place]int{}
	for _, place := range script.Place.Children {
		if place.Kind != "node" {
			continue
		}
		node := Node{Place: place, Title: place.Name, Lines: []string{place.Text}}
		switch kind, _, _ := strings.Cut(place.Text, " "); kind {
		case "step":
			node.Lines[0] = summary(place)
		case "query":
			node.Shape = Query
		case "on", "trigger", "input", "output":
			node.Shape = Terminal
		}
		index[place] = d.add(node)
	}
	for _, arrow := range script.Arrows {
		// The default pins, in and out, are left out, as in a script.
		label := arrow.FromPin
		if label == "out" {
			label = ""
		}
		if arrow.ToPin != "in" && arrow.ToPin != "" {
			label = strings.TrimSpace(label + " → " + arrow.ToPin)
		}
		d.Edges = append(d.Edges, Edge{From: index[arrow.From], To: index[arrow.To], Label: label, Place: arrow.Place, Data: arrow.Data, Pin: arrow.FromPin})
	}
	return d
}

// sequence draws each track as a chain of its keys, and the triggers that play the sequence.
func sequence(script *core.Script, triggers []*cinematics.Trigger, markers []cinematics.TimeMarker) *Diagram {
	d := &Diagram{Script: script, Nodes: []Node{{Place: script.Place, Title: script.Place.Label(), Shape: Terminal}}}
	for _, marker := range markers {
		d.Nodes[0].Lines = append(d.Nodes[0].Lines, "marker "+marker.Name+": "+string(marker.At))
	}
	for _, trigger := range triggers {
		from := d.add(Node{Title: "trigger " + trigger.ID, Lines: []string{Occasion(trigger)}, Shape: Terminal})
		d.Edges = append(d.Edges, Edge{From: from})
	}
	for _, track := range script.Place.Children {
		if track.Kind == "role" {
			d.Nodes[0].Lines = append(d.Nodes[0].Lines, track.Label())
			continue
		}
		last := d.add(Node{Place: track, Title: track.Label(), Shape: Rounded})
		d.Edges = append(d.Edges, Edge{To: last})
		for _, key := range track.Children {
			next := d.add(Node{Place: key, Title: KeyText(key)})
			d.Edges, last = append(d.Edges, Edge{From: last, To: next}), next
		}
	}
	return d
}

// KeyText returns the time of a sequence's key, and what it does.
func KeyText(key *core.Place) string { return strings.TrimSpace(key.Text + " " + summary(key)) }

// Occasion describes what sets a trigger off, such as "on entering hall".
func Occasion(trigger *cinematics.Trigger) string {
	return [...]string{"on entering ", "on using ", "on the event "}[trigger.Kind] + trigger.Subject()
}
