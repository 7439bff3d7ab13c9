package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Machine is a state machine in a document. Its Spec was read from that document's text as it was opened, so the methods
// that take a transition must come before any other change.
type Machine struct {
	Document *edit.Document
	Path     edit.Path
	Spec     *flow.Machine
}

// StatePath returns where a state stands, or for "" the machine.
func (m Machine) StatePath(name string) edit.Path {
	if name == "" {
		return m.Path
	}
	return m.Path.Key("states", name)
}

// StateName returns the name by which the index knows a state.
func (m Machine) StateName(name string) symbol.Name {
	return symbol.Name{Kind: symbol.State, Owner: m.Spec.Name, Text: name}
}

// AddState adds a state that does nothing.
func (m Machine) AddState(name string) error {
	switch {
	case name == "":
		return errors.New("type a name")
	case name == "end" || name == "fail":
		return fmt.Errorf("a transition to %s ends the machine, so choose another name", name)
	case slices.ContainsFunc(m.Spec.States, func(state flow.State) bool { return state.Name == name }):
		return fmt.Errorf("%s already has a state %s", m.Spec.Name, name)
	}
	return m.Document.Insert(m.StatePath(name), edit.Map())
}

// SetStart makes the machine start in a state. The steps of its start stay.
func (m Machine) SetStart(state string) error {
	start := m.Path.Key("start")
	node, err := m.Document.Node(start)
	switch {
	case err != nil:
		states, _ := m.Document.PathOf(m.Spec.Source.At("states"))
		return m.Document.Insert(m.Path.KeyAt("start", states.Index()), edit.String(state))
	case node.Kind == source.Mapping:
		start = start.Key("to")
	}
	return m.Document.Set(start, edit.String(state))
}

// Cause is what sets a new transition off.
type Cause struct {
	// Kind is on, done, after or when.
	Kind string
	// Text is the event, the time or the condition.
	Text string
}

// AddTransition adds a transition from a state, or for "" from every state. It returns where that stands.
func (m Machine) AddTransition(from string, cause Cause, to string) (edit.Path, error) {
	d, at, target := m.Document, m.StatePath(from).Key(cause.Kind), edit.Entry("to", edit.String(to))
	short, long := edit.String(to), edit.Map(target)
	switch cause.Kind {
	case "on":
		at = at.Key(cause.Text)
	case "after":
		return at, d.Insert(at, edit.Map(edit.Entry("time", edit.Expr(cause.Text)), target))
	case "when":
		long = edit.Map(edit.Entry("if", edit.Expr(cause.Text)), target)
		short = long
	}
	count := StepList{Path: at}.End(d).Index
	if count == 0 {
		return at, d.Set(at, short)
	}
	return at.Item(count), d.Insert(at.Item(count), long)
}

// Retarget makes one of a transition's targets another state.
func (m Machine) Retarget(transition diagram.Transition, target int, to string) error {
	if transition.Place.Kind == "start" && len(transition.To) <= 1 {
		return m.SetStart(to)
	}
	if len(transition.To) == 0 {
		at, _ := m.Document.PathOf(transition.Source)
		return m.Document.Set(at.Key("to"), edit.String(to))
	}
	at, _ := m.Document.PathOf(transition.To[target].Source.At("to"))
	return m.Document.Set(at, edit.String(to))
}

// DeleteTransition deletes a transition with all its targets.
func (m Machine) DeleteTransition(transition diagram.Transition) error {
	if transition.Place.Kind == "start" {
		return errors.New("a machine always starts somewhere: drag from start to another state")
	}
	at, _ := m.Document.PathOf(transition.Source)
	return m.deleteAt(at)
}

// deleteAt deletes a transition or a target, and the list and the `on` around it if they have nothing else.
func (m Machine) deleteAt(at edit.Path) error {
	d := m.Document
	list, _ := at.InList()
	around, err := d.Node(list.Parent())
	isOnly := StepList{Path: list}.End(d).Index == 1
	if err == nil && isOnly && len(around.Children) == 1 && keyAt(d, list.Parent()) == "on" && keyAt(d, list.Parent().Parent()) != "states" {
		return d.Delete(list.Parent())
	}
	return deleteItem(d, at)
}

// DeleteState deletes a state, and what leads to it among the machine's transitions.
func (m Machine) DeleteState(name string, transitions []diagram.Transition) error {
	other := slices.IndexFunc(m.Spec.States, func(state flow.State) bool { return state.Name != name })
	if other < 0 {
		return errors.New("a machine needs at least one state")
	}
	var toDelete []*flow.Source
	losesStart := false
	for _, transition := range transitions {
		leading := slices.DeleteFunc(slices.Clone(transition.To), func(target flow.Target) bool { return target.State != name })
		switch {
		case len(leading) == 0, transition.Place.Parent.Kind == "state" && transition.Place.Parent.Name == name:
		case len(leading) < len(transition.To):
			for _, target := range leading {
				toDelete = append(toDelete, target.Source)
			}
		case transition.Place.Kind == "start":
			losesStart = len(m.Spec.Start.To) > 0
		default:
			toDelete = append(toDelete, transition.Source)
		}
	}
	// From the last one up, so that the paths of the others hold. What several aliases share is deleted once.
	slices.SortFunc(toDelete, func(a, b *flow.Source) int { return cmp.Or(b.Pos.Line-a.Pos.Line, b.Pos.Column-a.Pos.Column) })
	var paths []edit.Path
	for _, src := range slices.CompactFunc(toDelete, func(a, b *flow.Source) bool { return a.Pos == b.Pos }) {
		at, _ := m.Document.PathOf(src)
		paths = append(paths, at)
	}
	for _, at := range paths {
		if err := m.deleteAt(at); err != nil {
			return err
		}
	}
	if losesStart {
		if err := m.SetStart(m.Spec.States[other].Name); err != nil {
			return err
		}
	}
	return m.Document.Delete(m.StatePath(name))
}

// StepsOf returns the steps on the way of the transition at a path.
func (m Machine) StepsOf(transition edit.Path) StepList {
	list := StepList{Path: transition.Key("do")}
	if node, err := m.Document.Node(transition); err == nil && node.Kind != source.Mapping {
		list.shortKey = "to"
	}
	return list
}
