package diagram

import (
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/core"
)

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
