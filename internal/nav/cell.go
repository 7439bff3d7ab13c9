package nav

import "iter"

// none stands for no cell, portal or waypoint.
const none = -1

// side is the left or the right of a cell or a portal.
type side uint8

const (
	leftSide side = iota
	rightSide
)

func (s side) opposite() side { return 1 - s }

// cell is a trapezoid of free space, with vertical sides.
type cell struct {
	left, right float64
	low, high   edge     // the parts of outlines that it lies between
	firstPortal [2]int32 // by side
	area        Area
}

// portal is a vertical opening between two cells. Both its ends lie on obstacles.
type portal struct {
	x float64
	span
	cells [2]int32 // by side
	next  [2]int32 // the next portal on the same side of the cell; by that side
}

func (m *Mesh) addCell(left float64, low, high edge) int32 {
	m.cells = append(m.cells, cell{left: left, low: low, high: high, firstPortal: [2]int32{none, none}})
	return int32(len(m.cells) - 1)
}

func (m *Mesh) addPortal(x float64, opening span, left, right int32) {
	index := int32(len(m.portals))
	intoRight, intoLeft := &m.cells[left].firstPortal[rightSide], &m.cells[right].firstPortal[leftSide]
	m.portals = append(m.portals, portal{x, opening, [2]int32{left, right}, [2]int32{*intoLeft, *intoRight}})
	*intoRight, *intoLeft = index, index
}

// portalsOf yields the portals on one side of a cell, with their indices.
func (m *Mesh) portalsOf(c int32, s side) iter.Seq2[int32, *portal] {
	return func(yield func(int32, *portal) bool) {
		for i := m.cells[c].firstPortal[s]; i != none && yield(i, &m.portals[i]); {
			i = m.portals[i].next[s]
		}
	}
}

func (c *cell) holds(p vec) bool {
	return c.left <= p.X && p.X <= c.right && c.low.yAt(p.X)-noise <= p.Y && p.Y <= c.high.yAt(p.X)+noise
}

// spanAt returns the cell's range of y at some x.
func (c *cell) spanAt(x float64) span {
	low := c.low.yAt(x)
	return span{low, max(low, c.high.yAt(x))}
}

// within returns the cell's corners, cut down to about a box, or nothing if it misses the box.
// Cells reach to the end of the world, where sums have no precision left.
func (c *cell) within(b box, corners *[4]vec) polygon {
	left, right := max(c.left, b.min.X), min(c.right, b.max.X)
	if left > right {
		return nil
	}
	atLeft, atRight := c.spanAt(left), c.spanAt(right)
	if min(atLeft.low, atRight.low) > b.max.Y || max(atLeft.high, atRight.high) < b.min.Y {
		return nil
	}
	if atLeft.low == -far {
		atLeft.low = min(b.min.Y, atLeft.high, atRight.high)
		atRight.low = atLeft.low
	}
	if atLeft.high == far {
		atLeft.high = max(b.max.Y, atLeft.low, atRight.low)
		atRight.high = atLeft.high
	}
	*corners = [4]vec{{X: left, Y: atLeft.low}, {X: right, Y: atRight.low}, {X: right, Y: atRight.high}, {X: left, Y: atLeft.high}}
	return corners[:]
}
