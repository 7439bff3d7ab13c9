package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Overview is a diagram of which script starts, signals or unlocks which. A script signals one that hears an event that
// it emits, and unlocks one that tests a variable that it sets.
type Overview struct {
	diagram.Diagram
	// Names has what each node stands for: a script, or else an event or a variable that ties many scripts to many.
	Names []symbol.Name

	nodes map[string]int // by script
	edges map[[2]int]int // by their ends
}

// A tie is the scripts, as nodes, that give a name and those that wait for it.
type tie struct {
	name     symbol.Name
	from, to []int
}

// NewOverview returns the overview of a project.
func NewOverview(ix *index.Index) *Overview {
	o := &Overview{nodes: map[string]int{}, edges: map[[2]int]int{}}
	if ix.Linked == nil {
		return o
	}
	for _, script := range ix.Linked.Authored() {
		o.nodes[script.Name] = o.add(ScriptName(script.Name), diagram.Node{Place: script.Place, Lines: []string{script.Kind.String()}})
	}
	ties, order := map[symbol.Name]*tie{}, []*tie{}
	tieOf := func(name symbol.Name) *tie {
		if ties[name] == nil {
			ties[name] = &tie{name: name}
			order = append(order, ties[name])
		}
		return ties[name]
	}
	for i := range ix.Uses {
		use := &ix.Uses[i]
		if use.Disabled || use.InScenario || use.Computed() {
			continue
		}
		node, inScript := o.nodes[use.Script()]
		started, isScript := o.nodes[use.Text]
		starts := use.Kind == symbol.Script && use.Access == symbol.Start && isScript
		isShared := use.Kind == symbol.Variable && use.Owner == "" || use.Kind == symbol.EntityVariable
		switch {
		case starts && inScript:
			o.connect(node, started, "starts")
		case starts && use.At.Kind == index.AtLevel:
			o.describe(started, "at the start")
		case starts && use.At.Kind != index.AtDefault:
			o.describe(started, "on "+cmp.Or(use.At.Entity, "a prefab or a map's object"))
		case !inScript:
		case use.Kind == symbol.Event && use.Access == symbol.Emit, isShared && (use.Access == symbol.Set || use.Access == symbol.Clear):
			tieOf(use.Name).from = append(tieOf(use.Name).from, node)
		case use.Kind == symbol.Event && use.Access == symbol.Hear, isShared && use.Tested:
			tieOf(use.Name).to = append(tieOf(use.Name).to, node)
		}
	}
	for _, trigger := range ix.Linked.Project.Triggers {
		if node, found := o.nodes[trigger.Sequence]; found {
			o.describe(node, diagram.Occasion(&trigger))
			event := tieOf(symbol.Name{Kind: symbol.Event, Text: trigger.Event})
			event.to = append(event.to, node)
		}
	}
	for _, t := range order {
		o.draw(t, heardAs(t, ties))
	}
	return o
}

// heardAs returns the scripts that wait for a tie's name or, for an event, for a group that it is in, as Key.Red is in Key.
func heardAs(t *tie, ties map[symbol.Name]*tie) []int {
	to, group := slices.Clone(t.to), t.name
	for group.Kind == symbol.Event && strings.Contains(group.Text, ".") {
		group.Text = group.Text[:strings.LastIndex(group.Text, ".")]
		if ties[group] != nil {
			to = append(to, ties[group].to...)
		}
	}
	return to
}

// draw adds the arrows of a tie. Where many scripts lead to many, they go through a node for the name.
func (o *Overview) draw(t *tie, waiting []int) {
	from, to := slices.Compact(slices.Sorted(slices.Values(t.from))), slices.Compact(slices.Sorted(slices.Values(waiting)))
	verb, label := "unlocks", "unlocks by "+t.name.Text
	if t.name.Kind == symbol.Event {
		verb, label = "signals", "signals "+t.name.Text
	}
	if len(from)*len(to) <= len(from)+len(to) {
		for _, giver := range from {
			for _, waiter := range to {
				o.connect(giver, waiter, label)
			}
		}
		return
	}
	shared := o.add(t.name, diagram.Node{Shape: diagram.Terminal, Lines: []string{t.name.Kind.String()}})
	for _, giver := range from {
		o.connect(giver, shared, "")
	}
	for _, waiter := range to {
		o.connect(shared, waiter, verb)
	}
}

func (o *Overview) add(name symbol.Name, node diagram.Node) int {
	node.Title = name.Text
	o.Nodes, o.Names = append(o.Nodes, node), append(o.Names, name)
	return len(o.Nodes) - 1
}

func (o *Overview) describe(node int, words string) { addWords(&o.Nodes[node].Lines[0], words) }

// connect adds an arrow between two scripts, or more words to the one that is there.
func (o *Overview) connect(from, to int, label string) {
	if edge, found := o.edges[[2]int{from, to}]; found {
		addWords(&o.Edges[edge].Label, label)
	} else if from != to {
		o.edges[[2]int{from, to}] = len(o.Edges)
		o.Edges = append(o.Edges, diagram.Edge{From: from, To: to, Label: label})
	}
}

// addWords adds to a list with commas, unless that has the words or is longer than a picture shows.
func addWords(list *string, words string) {
	const longest = 200
	if len(*list) < longest && !slices.Contains(strings.Split(*list, ", "), words) {
		*list += ", " + words
	}
}
