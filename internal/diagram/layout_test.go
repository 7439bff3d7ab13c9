package diagram_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/diagram"
)

func overlap(a, b diagram.Rect) bool {
	const slack = 1e-6
	return min(a.X+a.W, b.X+b.W)-max(a.X, b.X) > slack && min(a.Y+a.H, b.Y+b.H)-max(a.Y, b.Y) > slack
}

func touches(r diagram.Rect, p flow.Vec) bool {
	return overlap(r, diagram.Rect{X: p.X - 0.01, Y: p.Y - 0.01, W: 0.02, H: 0.02})
}

func TestNothingOverlapsAndArrowsJoinTheirNodes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	size := func() flow.Vec { return flow.Vec{X: 10 + 190*random.Float64(), Y: 10 + 50*random.Float64()} }
	for round := range 500 {
		d := &diagram.Diagram{Down: round%2 == 0, Nodes: make([]diagram.Node, 1+random.IntN(30))}
		var nodes, labels []flow.Vec
		for range d.Nodes {
			nodes = append(nodes, size())
		}
		for range random.IntN(60) {
			d.Edges, labels = append(d.Edges, diagram.Edge{From: random.IntN(len(nodes)), To: random.IntN(len(nodes))}), append(labels, size())
		}
		l := diagram.Arrange(d, nodes, labels)
		boxes := slices.Concat(l.Nodes, l.Labels)
		for i, box := range boxes {
			if slices.ContainsFunc(boxes[:i], func(other diagram.Rect) bool { return overlap(box, other) }) {
				t.Fatalf("box %d overlaps another", i)
			}
			if math.Max(math.Max(-box.X, -box.Y), math.Max(box.X+box.W-l.Size.X, box.Y+box.H-l.Size.Y)) > 1e-6 {
				t.Fatalf("%v lies outside %v", box, l.Size)
			}
		}
		for i, edge := range d.Edges {
			if route := l.Routes[i]; edge.From != edge.To && (!touches(l.Nodes[edge.From], route[0]) || !touches(l.Nodes[edge.To], route[len(route)-1])) {
				t.Fatalf("edge %d does not join its nodes", i)
			}
		}
	}
}

func TestLongArrowsTakeNoMoreThanTheirShare(t *testing.T) {
	const states = 3000
	d := &diagram.Diagram{Nodes: make([]diagram.Node, states)}
	for i := 1; i < states; i++ {
		d.Edges = append(d.Edges, diagram.Edge{From: i - 1, To: i}, diagram.Edge{From: i})
	}
	points := 0
	for _, route := range diagram.Arrange(d, make([]flow.Vec, states), make([]flow.Vec, len(d.Edges))).Routes {
		points += len(route)
	}
	if points > 10*len(d.Edges) {
		t.Errorf("%d edges have %d points", len(d.Edges), points)
	}
}
