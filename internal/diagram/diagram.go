// Package diagram turns a compiled script into boxes and arrows, and writes those as Mermaid or DOT, or lays them
// out for the inspector.
package diagram

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// Diagram is a picture of one script.
type Diagram struct {
	Script *core.Script
	Nodes  []Node
	Edges  []Edge
	Down   bool // its arrows lead down rather than to the right
}

// Node is a box.
type Node struct {
	Place *core.Place // nil for a node that is no part of the script, such as a machine's end
	Title string
	Lines []string
	Shape Shape
	Depth int // in an outline
}

// Shape tells what sort of thing a Node is.
type Shape uint8

// The shapes.
const (
	Box      Shape = iota // a step, a node or a key
	Rounded               // a state, or what holds steps
	Terminal              // where things start or end
	Query
)

// Edge is an arrow between two nodes.
type Edge struct {
	From, To int
	Label    string
	Place    *core.Place // of a transition or a wire
	Data     bool        // the arrow stands for a value that is read; no events run along it
	Pin      string      // the output that is read
}

// Drafter makes the diagrams of one project's scripts.
type Drafter struct {
	machines map[string]*flow.Machine
	triggers map[string][]*cinematics.Trigger   // by sequence
	markers  map[string][]cinematics.TimeMarker // by sequence
}

// NewDrafter returns a drafter for a compiled project, which may have errors.
func NewDrafter(linked *compile.Linked) *Drafter {
	d := &Drafter{map[string]*flow.Machine{}, map[string][]*cinematics.Trigger{}, map[string][]cinematics.TimeMarker{}}
	for _, spec := range linked.Project.Sequences {
		d.markers[spec.Name] = spec.Markers
	}
	for _, spec := range slices.Backward(linked.Project.Machines) { // of several with one name, the compiler takes the first
		d.machines[spec.Name] = &spec
	}
	for _, spec := range linked.Project.Triggers {
		d.triggers[spec.Sequence] = append(d.triggers[spec.Sequence], &spec)
	}
	return d
}

// Draw returns the diagram that suits a script's kind.
func (d *Drafter) Draw(script *core.Script) *Diagram {
	switch script.Kind {
	case flow.KindMachine:
		return machine(script, d.Machine(script))
	case flow.KindGraph:
		return graph(script)
	case flow.KindSequence:
		return sequence(script, d.triggers[script.Name], d.markers[script.Name])
	default:
		return Outline(script)
	}
}

// Outline returns a script of any kind as a tree of all its parts, in the order written.
func Outline(script *core.Script) *Diagram {
	d := &Diagram{Script: script}
	var visit func(place *core.Place, parent, depth int)
	visit = func(place *core.Place, parent, depth int) {
		node := Node{Place: place, Title: stepText(place), Depth: depth}
		if place.Parent == nil {
			node.Shape = Terminal
		} else if len(place.Children) > 0 {
			node.Shape = Rounded
		}
		if place.Kind == "node" {
			node.Title = place.Name + ": " + place.Text
		}
		own := d.add(node)
		if parent >= 0 {
			d.Edges = append(d.Edges, Edge{From: parent, To: own})
		}
		ask, isAsk := place.Spec.(flow.Ask)
		for i, child := range place.Children {
			next := len(d.Nodes)
			visit(child, own, depth+1)
			if isAsk {
				d.Nodes[next].Title += optionText(ask, ask.Options[i])
			}
		}
	}
	visit(script.Place, -1, 0)
	return d
}

func (d *Diagram) add(node Node) int {
	d.Nodes = append(d.Nodes, node)
	return len(d.Nodes) - 1
}

// stepText returns a place's label, with what stands beside a step: its id, its result's name, its gate and its weight.
func stepText(place *core.Place) string {
	if place.Spec == nil {
		return place.Label()
	}
	text, meta := place.Label(), place.Spec.Common()
	// The label of an each does not tell a list or a volume from a tag.
	each, _ := place.Spec.(flow.Each)
	if each.In != "" {
		text = "each in " + string(each.In)
	} else if each.Inside != "" {
		text = "each inside " + string(each.Inside)
	}
	if emit, isEmit := place.Spec.(flow.Emit); isEmit && emit.Policy != (flow.Policy{}) {
		text = emitText(emit)
	}
	if meta.As != "" {
		text += " as " + meta.As
	}
	text += guardText(meta.When)
	if meta.Weight != "" {
		text += " [weight " + string(meta.Weight) + "]"
	}
	if place.Name != "" {
		return place.Name + ": " + text
	}
	return text
}

// emitText returns an emit's label with the policies that are not the default, as a script spells them. They come right
// after the event, since a long step is cut short.
func emitText(emit flow.Emit) string {
	var policies []string
	note := func(unusual bool, text string) {
		if unusual {
			policies = append(policies, text)
		}
	}
	policy := emit.Policy
	note(policy.Scope != flow.ScopeEntity, "scope: "+policy.Scope.String())
	note(policy.NoSubstates, "substates: false")
	note(policy.NoInternal, "internal: false")
	note(policy.Queue != flow.QueueMultiple, "queue: "+policy.Queue.String())
	note(policy.Expire != "", "expire: "+string(policy.Expire))

	emit.Policy = flow.Policy{}
	plain, start := core.Place{Kind: "emit", Spec: emit}, "emit "+string(emit.Event)
	return start + " [" + strings.Join(policies, ", ") + "]" + strings.TrimPrefix(plain.Label(), start)
}

// optionText returns what decides whether an option of an ask is offered, or picked for the player.
func optionText(ask flow.Ask, option flow.Option) string {
	text := guardText(option.When)
	if len(option.Available) > 0 {
		text += " [available " + wording.Guard(option.Available) + "]"
	}
	if option.Once {
		text += " [once]"
	}
	if ask.Default != "" && ask.Default == option.LineID {
		text += " [default]"
	}
	return text
}

func guardText(when []flow.Expr) string {
	if len(when) == 0 {
		return ""
	}
	return " [" + wording.Guard(when) + "]"
}

// summary returns the steps right below a place on one line. An ellipsis stands for the steps inside those.
func summary(place *core.Place) string {
	texts := make([]string, len(place.Children))
	for i, child := range place.Children {
		texts[i] = stepText(child)
		if len(child.Children) > 0 {
			texts[i] += " …"
		}
	}
	return strings.Join(texts, "; ")
}
