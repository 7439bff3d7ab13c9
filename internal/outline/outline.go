// Package outline finds the places of an old script in an edited one.
//
// A save holds the [Outline] of each script that runs: its shape, with fingerprints for the words. [Match] pairs two
// outlines. It pairs what ids, content and order leave no doubt about, and nothing else.
package outline

import (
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
	ID    string     `cbor:",omitempty"` // a step's, which is unique in the script
	Name  string     `cbor:",omitempty"` // a state's or a graph node's, which is all that identifies it
	Words digest.Sum `cbor:",omitempty"` // its own content; 0 if it only groups others
	Gate  digest.Sum `cbor:",omitempty"` // its `when`
	Gist  digest.Sum `cbor:",omitempty"` // what a key of a track says beside its time
	Below int        `cbor:",omitempty"` // how many places it holds, at any depth
}

// keyKind is that of the keys of a track, whose times can change and whose order as written means little.
const keyKind = "key"

// maxDepth is far beyond what a script can have.
const maxDepth = 4096

// Of returns a script's outline, and the place of each node, which is nil where the outline adds one.
func Of(script *core.Script) (Outline, []*core.Place) {
	var b builder
	b.add(script.Place)
	b.nodes[0].Name, b.nodes[0].Words = "", 0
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
		if _, list := child.Spec.(flow.Sequence); list || !hasBranches(place.Kind) {
			b.add(child)
			continue
		}
		// A branch of one step becomes a list when a second is added, and is the same branch.
		branch := b.open(Node{Kind: "sequence"}, nil)
		b.add(child)
		b.close(branch)
	}
	b.close(at)
}

func hasBranches(kind string) bool { return sideBySide(kind) || kind == "selector" || kind == "random" }

func sideBySide(kind string) bool { return kind == "parallel" || kind == "race" }

func nodeOf(place *core.Place) Node {
	node := Node{Kind: place.Kind}
	if label := place.Label(); label != place.Kind {
		node.Words = digest.Sum(0).Text(label)
	}
	if place.Spec == nil {
		if _, gist, found := strings.Cut(place.Text, " "); found && place.Kind == keyKind {
			node.Gist = digest.Sum(0).Text(gist)
		}
		node.Name = place.Name
		return node
	}
	if node.ID = place.Name; place.Parent.Kind == "node" {
		node.ID = "node " + place.Parent.Name
	}
	for _, condition := range place.Spec.Common().When {
		node.Gate = node.Gate.Text(string(condition))
	}
	return node
}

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
		ends = append(ends, o.end(i))
	}
	return len(o) > 0 && o.end(0) == len(o)
}

// Holds reports whether one place is another, or lies below it.
func (o Outline) Holds(outer, inner int) bool { return outer <= inner && inner < o.end(outer) }

func (o Outline) end(i int) int { return i + 1 + o[i].Below }

func (o Outline) children(i int) (children []int) {
	for child := i + 1; child < o.end(i); child = o.end(child) {
		children = append(children, child)
	}
	return children
}

// own returns a fingerprint of a place without its gate and its children.
func (o Outline) own(i int) digest.Sum { return o[i].Words.Text(o[i].Kind).Text(o[i].Name) }

// whole returns, for each place, a fingerprint of it and all below it.
func (o Outline) whole() []digest.Sum {
	sums := make([]digest.Sum, len(o))
	for i := range slices.Backward(o) {
		sums[i] = o.own(i).Add(uint64(o[i].Gate))
		for child := i + 1; child < o.end(i); child = o.end(child) {
			sums[i] = sums[i].Add(uint64(sums[child]))
		}
	}
	return sums
}
