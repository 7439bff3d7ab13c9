package outline

import (
	"iter"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// Outline lists the places of a script, each before its children. The first is the script.
type Outline []Node

// Node is one place. Saves hold it, so its fields keep their names and meanings.
type Node struct {
	Kind  string
	ID    string     `cbor:",omitempty"` // a step's or a line's
	Name  string     `cbor:",omitempty"` // a state's or a graph node's, which is all that identifies it
	Words digest.Sum `cbor:",omitempty"` // its label, letter for letter; 0 if it only groups others
	Gate  digest.Sum `cbor:",omitempty"` // its `when`
	Gist  digest.Sum `cbor:",omitempty"` // what a key of a track says beside its time
	Below int        `cbor:",omitempty"` // how many places it holds, at any depth

	// A save of format 1 has none of these.
	Meaning    digest.Sum `cbor:",omitempty"` // its label, however it is spaced and spelled
	Numberless uint32     `cbor:",omitempty"` // the same without its numbers; 0 if it has none
	Sketch     uint32     `cbor:",omitempty"` // similar labels have most of its bits in common
	Pairs      uint64     `cbor:",omitempty"` // which letters stand side by side in a short line or option; 0 for others
	Detail     digest.Sum `cbor:",omitempty"` // core.Place.Detail
}

// maxDepth is far beyond what a script can have.
const maxDepth = 4096

// Of returns a script's outline, and the place of each node, which is nil where the outline adds one.
func Of(script *core.Script) (Outline, []*core.Place) {
	var b builder
	b.add(script.Place)
	b.nodes[0] = Node{Kind: b.nodes[0].Kind, Below: b.nodes[0].Below} // a script's name is no part of its outline
	return b.nodes, b.places
}

type builder struct {
	nodes  Outline
	places []*core.Place
}

func (b *builder) open(node Node, place *core.Place) (at int) {
	b.nodes, b.places = append(b.nodes, node), append(b.places, place)
	return len(b.nodes) - 1
}

func (b *builder) close(at int) { b.nodes[at].Below = len(b.nodes) - at - 1 }

func (b *builder) add(place *core.Place) {
	at := b.open(nodeOf(place), place)
	for _, child := range place.Children {
		_, isList := child.Spec.(flow.Sequence)
		if isList || !hasBranches(place.Kind) {
			b.add(child)
			continue
		}
		// A branch of one step becomes a list when a second is added, and is the same branch.
		branch := b.open(Node{Kind: List}, nil)
		b.add(child)
		b.close(branch)
	}
	b.close(at)
}

func nodeOf(place *core.Place) Node {
	kind, content := place.Kind, place.Content()
	// Both verbs wait for a script, and a tree's run becomes a detour when the tree is rewritten in Yarn.
	if _, isDetour := place.Spec.(flow.Detour); isDetour {
		kind, content = "run", "run"+strings.TrimPrefix(content, kind)
	}
	node := Node{Kind: kind}
	if content != kind {
		node.Words = digest.Sum(0).Text(content)
		node.Meaning, node.Numberless, node.Sketch = fingerprints(strings.TrimPrefix(content, kind))
		node.Pairs = letterPairs(kind, content)
	}
	if place.Detail != "" {
		node.Detail = digest.Sum(0).Text(place.Detail)
	}
	if place.Spec == nil {
		_, gist, found := strings.Cut(place.Text, " ")
		if found && place.Kind == Key {
			node.Gist = digest.Sum(0).Text(gist)
		}
		node.Name = place.Name
		return node
	}
	node.ID = idOf(place)
	for _, condition := range place.Spec.Common().When {
		node.Gate = node.Gate.Text(string(condition))
	}
	return node
}

func idOf(step *core.Place) string {
	if step.Parent.Kind == GraphNode {
		return NodeStepID(step.Parent.Name)
	}
	if say, ok := step.Spec.(flow.Say); ok && step.Name == "" && say.LineID != "" {
		return "line " + say.LineID
	}
	return step.Name
}

// NodeStepID returns the ID of the step that a node of a graph runs.
func NodeStepID(node string) string { return "node " + node }

// Valid reports whether an outline from a file is a tree.
func (o Outline) Valid() bool {
	ends := []int{len(o)}
	for i, node := range o {
		for ends[len(ends)-1] == i {
			ends = ends[:len(ends)-1]
		}
		if node.Below < 0 || node.Below >= ends[len(ends)-1]-i || len(ends) > maxDepth {
			return false
		}
		ends = append(ends, o.End(i))
	}
	return len(o) > 0 && o.End(0) == len(o)
}

// Holds reports whether one place is another, or lies below it.
func (o Outline) Holds(outer, inner int) bool { return outer <= inner && inner < o.End(outer) }

// End returns the index after a place and all below it.
func (o Outline) End(i int) int { return i + 1 + o[i].Below }

// Children yields the places directly below one.
func (o Outline) Children(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		child := i + 1
		for child < o.End(i) && yield(child) {
			child = o.End(child)
		}
	}
}

// Fingerprint stands for all that a script says, other than its name and the names of the scripts that it starts.
// Those are often renamed together, so they count only in a script that says nothing else.
func (o Outline) Fingerprint() digest.Sum {
	var sum digest.Sum
	saysMore := slices.ContainsFunc(o, func(node Node) bool { return node.Words != 0 && !namesScript(node.Kind) })
	for _, node := range o {
		sum = sum.Text(node.Kind).Text(node.Name).Int(int64(node.Below))
		if !saysMore || !namesScript(node.Kind) {
			sum = sum.Add(uint64(node.Meaning)).Add(uint64(node.Gate))
		}
	}
	return sum
}

// ExactFingerprint is the fingerprint of a script's exact words, which a save of format 1 can give too.
func (o Outline) ExactFingerprint() digest.Sum {
	var sum digest.Sum
	for _, node := range o {
		sum = sum.Text(node.Kind).Int(int64(node.Below)).Add(uint64(node.Words)).Add(uint64(node.Gate))
	}
	return sum
}

// Tree is an outline whose places know their parents.
type Tree struct {
	Outline
	parents []int
}

// NewTree takes an outline that is Valid.
func NewTree(o Outline) *Tree {
	t := &Tree{Outline: o, parents: slices.Repeat([]int{-1}, len(o))}
	for i := range o {
		for child := range o.Children(i) {
			t.parents[child] = i
		}
	}
	return t
}

// Parent returns the place that holds another, or -1 for the script's own.
func (t *Tree) Parent(i int) int { return t.parents[i] }

// Kind returns the kind of a place.
func (t *Tree) Kind(i int) string { return t.Outline[i].Kind }
