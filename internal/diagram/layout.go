package diagram

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Rect is where a box or a label stands.
type Rect struct{ X, Y, W, H float64 }

// Layout is where a diagram's parts stand, from 0, 0 on.
type Layout struct {
	Nodes  []Rect
	Labels []Rect       // by edge
	Routes [][]flow.Vec // by edge: points from its tail to its head. An arrow to its own node has none
	Size   flow.Vec
}

const (
	// The gaps between a rank of boxes and one of labels. Boxes are wide, so arrows that lead down bend more.
	gapRight, gapDown = 17.0, 32.0
	cellGap           = 16.0 // between neighbours in a rank
	// maxSpan is the most ranks in which an arrow gets room of its own, which keeps the work in step with the diagram.
	maxSpan = 24
	sweeps  = 6
	// loopWidth is how far an arrow to its own node stands out from it.
	loopWidth = 16.0
)

// cell is a box, a label or a bend in a rank. Ranks follow each other along the arrows, and cells lie across them.
type cell struct {
	rank          int
	length, width float64 // along and across
	span          float64 // the length of its rank; before that is known, the length that its loops need
	extra         float64 // room beside it for arrows to itself
	along, across float64 // of its middle
	wanted        float64 // the position across the rank that the current sweep aims for
	before, after []*cell
}

type layering struct {
	ranks  [][]*cell
	nodes  []*cell
	chains [][]*cell // by edge, in the order of the ranks
	labels []*cell
}

// Arrange lays a diagram out in layers, given the size of each node and of each edge's label.
func Arrange(d *Diagram, nodes, labels []flow.Vec) Layout {
	turn := func(v flow.Vec) flow.Vec { // between x, y and along, across
		if d.Down {
			return flow.Vec{X: v.Y, Y: v.X}
		}
		return v
	}
	var l layering
	for i, rank := range rankNodes(d) {
		l.nodes = append(l.nodes, l.add(2*rank, turn(nodes[i])))
	}
	for i, edge := range d.Edges {
		l.connect(edge, turn(labels[i]))
	}
	l.order()
	gap := gapRight
	if d.Down {
		gap = gapDown
	}
	size := l.place(gap)

	rect := func(c *cell) Rect {
		corner, size := turn(flow.Vec{X: c.along - c.length/2, Y: c.across - c.width/2}), turn(flow.Vec{X: c.length, Y: c.width})
		return Rect{corner.X, corner.Y, size.X, size.Y}
	}
	layout := Layout{Size: turn(size)}
	for _, c := range l.nodes {
		layout.Nodes = append(layout.Nodes, rect(c))
	}
	for i, edge := range d.Edges {
		route := l.route(l.chains[i])
		for at := range route {
			route[at] = turn(route[at])
		}
		if l.nodes[edge.From].rank > l.nodes[edge.To].rank {
			slices.Reverse(route)
		}
		label := *l.labels[i]
		if edge.From == edge.To {
			label.along, label.across = l.nodes[edge.To].along, label.across+l.nodes[edge.To].across
		}
		layout.Routes, layout.Labels = append(layout.Routes, route), append(layout.Labels, rect(&label))
	}
	return layout
}

func (l *layering) add(rank int, size flow.Vec) *cell {
	for len(l.ranks) <= rank {
		l.ranks = append(l.ranks, nil)
	}
	c := &cell{rank: rank, length: size.X, width: size.Y, across: float64(len(l.ranks[rank]))}
	l.ranks[rank] = append(l.ranks[rank], c)
	return c
}

// connect gives an edge a cell in each rank that it passes. The first of those holds its label.
func (l *layering) connect(edge Edge, size flow.Vec) {
	from, to := l.nodes[edge.From], l.nodes[edge.To]
	if from == to {
		from.extra += loopWidth
		l.chains = append(l.chains, nil)
		l.labels = append(l.labels, &cell{length: size.X, width: size.Y, across: from.width/2 + from.extra + size.Y/2})
		from.extra, from.span = from.extra+size.Y, max(from.span, size.X)
		return
	}
	labelled := from.rank + 1
	if from.rank > to.rank {
		from, to, labelled = to, from, from.rank-1
	}
	chain, label := []*cell{from}, l.add(labelled, size)
	for rank := from.rank + 1; rank < to.rank; rank++ {
		switch {
		case rank == labelled:
			chain = append(chain, label)
		case to.rank-from.rank <= maxSpan || rank == from.rank+1 || rank == to.rank-1:
			chain = append(chain, l.add(rank, flow.Vec{}))
		default:
			rank = to.rank - 2
		}
	}
	chain = append(chain, to)
	for i, c := range chain[1:] {
		chain[i].after, c.before = append(chain[i].after, c), append(c.before, chain[i])
	}
	l.chains, l.labels = append(l.chains, chain), append(l.labels, label)
}

// sweep visits the ranks forwards and backwards in turn. It sets each cell's wanted position to the mean of its
// neighbours in the rank visited before.
func (l *layering) sweep(times int, visit func(rank []*cell)) {
	for round := range times {
		for i := range l.ranks {
			if round%2 == 1 {
				i = len(l.ranks) - 1 - i
			}
			for _, c := range l.ranks[i] {
				neighbours := [...][]*cell{c.before, c.after}[round%2]
				c.wanted = 0
				if len(neighbours) == 0 {
					c.wanted = c.across
				}
				for _, other := range neighbours {
					c.wanted += other.across / float64(len(neighbours))
				}
			}
			visit(l.ranks[i])
		}
	}
}

// order sorts each rank so that few arrows cross.
func (l *layering) order() {
	l.sweep(sweeps+1, func(rank []*cell) {
		slices.SortStableFunc(rank, func(a, b *cell) int { return cmp.Compare(a.wanted, b.wanted) })
		for i, c := range rank {
			c.across = float64(i)
		}
	})
}

// place gives each cell its position, and returns the size of the whole.
func (l *layering) place(rankGap float64) (size flow.Vec) {
	l.sweep(sweeps, spread)
	least := 0.0
	for i, c := range slices.Concat(l.ranks...) {
		if edge := c.across - c.width/2; i == 0 || edge < least {
			least = edge
		}
	}
	for _, rank := range l.ranks {
		var length float64
		for _, c := range rank {
			length = max(length, c.length, c.span)
		}
		for _, c := range rank {
			c.along, c.across, c.span = size.X+length/2, c.across-least, length
			size.Y = max(size.Y, c.across+c.width/2+c.extra)
		}
		size.X += length + rankGap
	}
	size.X -= rankGap
	return size
}

// spread puts a rank's cells as near to where they are wanted as their order and widths allow. Cells that would
// overlap are pooled into a block, which stands at the mean of their wanted positions.
func spread(rank []*cell) {
	type block struct{ first, sum, count float64 }
	var blocks []block
	offsets, offset := make([]float64, len(rank)), 0.0
	for i, c := range rank {
		offsets[i], offset = offset+c.width/2, offset+c.width+c.extra+cellGap
		b := block{float64(i), c.wanted - offsets[i], 1}
		for n := len(blocks) - 1; n >= 0 && blocks[n].sum/blocks[n].count > b.sum/b.count; n-- {
			b, blocks = block{blocks[n].first, blocks[n].sum + b.sum, blocks[n].count + b.count}, blocks[:n]
		}
		blocks = append(blocks, b)
	}
	for _, b := range blocks {
		for i := int(b.first); i < int(b.first+b.count); i++ {
			rank[i].across = b.sum/b.count + offsets[i]
		}
	}
}

// route returns the points of an arrow. It leaves and meets a box on the side nearest to where it is going,
// and runs straight past the boxes of the ranks between.
func (l *layering) route(chain []*cell) (points []flow.Vec) {
	for i, c := range chain {
		across := c.across
		if i == 0 || i == len(chain)-1 {
			reach, pull := max(c.width/2-8, 0), chain[max(1, i-1)].across-c.across
			across += reach * pull / (max(pull, -pull) + reach + 1)
		}
		length := c.length
		if i > 0 && i < len(chain)-1 {
			length = c.span
		}
		if i > 0 {
			points = append(points, flow.Vec{X: c.along - length/2, Y: across})
		}
		if i < len(chain)-1 {
			points = append(points, flow.Vec{X: c.along + length/2, Y: across})
		}
	}
	return points
}
