package nav

import (
	"cmp"
	"math"
	"slices"
)

const (
	// far is where the world ends. The outermost cells reach that far.
	far = 1e13
	// xStep is the spacing of the x coordinates at which cells may begin and end. It is far below slack.
	xStep = 1.0 / (1 << 22)
	// noise is a difference in y that may be due to rounding alone.
	noise = 1e-9
)

// withinReach reports whether a point is a place that a mesh covers.
func withinReach(p vec) bool { return math.Abs(p.X) < far/2 && math.Abs(p.Y) < far/2 }

func snap(x float64) float64 { return float64(math.Round(x/xStep) * xStep) }

// edge is a straight part of an obstacle's outline, from left to right.
type edge struct {
	from, to vec
	slope    float64
}

func (e *edge) yAt(x float64) float64 {
	if x == e.to.X {
		return e.to.Y
	}
	return e.from.Y + float64(e.slope*(x-e.from.X))
}

// chain is the side of an obstacle's outline at low y, or the one at high y.
type chain struct {
	edge        // the one that the sweep has reached
	ahead []vec // the corners after that edge
	depth int   // what passing it towards high y adds to the number of obstacles that one is in

	// These are worked out anew for each slab.
	sortY                   float64
	leftY, rightY           float64
	lowestLeft, lowestRight float64 // the least of those among this chain and all after it
}

// advance moves to the edge that goes on from x, and reports whether there is one.
func (c *chain) advance(x float64) bool {
	for c.to.X <= x {
		if len(c.ahead) == 0 {
			return false
		}
		c.from, c.to, c.ahead = c.to, c.ahead[0], c.ahead[1:]
		c.slope = (c.to.Y - c.from.Y) / (c.to.X - c.from.X)
	}
	return true
}

// span is a range of y.
type span struct{ low, high float64 }

func (s span) intersect(other span) span { return span{max(s.low, other.low), min(s.high, other.high)} }

// gap is the free space between two chains within one slab.
type gap struct {
	low, high   *chain
	left, right span // where it is free at the slab's two sides
	cell        int32
}

// sweep cuts the free space into cells. It moves from left to right in slabs, within which no outline has a corner
// or crosses another. A gap that lies between the same two edges in several slabs is one cell.
type sweep struct {
	mesh           *Mesh
	waiting        []*chain // that have yet to begin, from left to right
	active         []*chain // that cross the slab, from low y to high
	gaps, previous []gap
}

// cutIntoCells gives the mesh its cells and portals.
func (m *Mesh) cutIntoCells(outlines [][]vec) {
	s := sweep{mesh: m}
	stops := []float64{far}
	begin := func(corners []vec, depth int) {
		s.waiting = append(s.waiting, &chain{edge: edge{to: corners[0]}, ahead: corners[1:], depth: depth})
		for _, corner := range corners {
			stops = append(stops, corner.X)
		}
	}
	begin([]vec{{X: -far, Y: -far}, {X: far, Y: -far}}, -1)
	begin([]vec{{X: -far, Y: far}, {X: far, Y: far}}, 1)
	for _, corners := range outlines {
		for i := range corners {
			corners[i].X = snap(corners[i].X)
		}
		low, high := hullChains(corners)
		begin(low, 1)
		begin(high, -1)
	}
	slices.SortStableFunc(s.waiting, func(a, b *chain) int { return cmp.Compare(a.to.X, b.to.X) })
	slices.Sort(stops)
	stops = slices.Compact(stops)
	for i, stop := range stops[1:] {
		for left := stops[i]; left < stop; {
			s.sortChains(left)
			right := s.firstCrossing(left, stop)
			s.findGaps(left, right)
			s.connectGaps(left, right)
			left = right
		}
	}
}

// sortChains makes active the chains that go on from x, in their order just after it.
func (s *sweep) sortChains(x float64) {
	before := len(s.active)
	for len(s.waiting) > 0 && s.waiting[0].to.X <= x {
		s.active, s.waiting = append(s.active, s.waiting[0]), s.waiting[1:]
	}
	added := len(s.active) - before
	s.active = slices.DeleteFunc(s.active, func(c *chain) bool { return !c.advance(x) })
	for _, c := range s.active {
		c.sortY = c.yAt(x + xStep/2)
	}
	const few = 16
	if added > few {
		slices.SortStableFunc(s.active, func(a, b *chain) int { return cmp.Compare(a.sortY, b.sortY) })
	}
	// The order changes little from slab to slab, so an insertion sort is the quickest.
	for i := 1; i < len(s.active); i++ {
		for j := i; j > 0 && s.active[j].comesBefore(s.active[j-1]); j-- {
			s.active[j], s.active[j-1] = s.active[j-1], s.active[j]
		}
	}
}

func (c *chain) comesBefore(other *chain) bool {
	if math.Abs(c.sortY-other.sortY) > noise {
		return c.sortY < other.sortY
	}
	return c.slope < other.slope
}

// firstCrossing returns the x, at most stop, up to which the active chains keep their order.
func (s *sweep) firstCrossing(left, stop float64) float64 {
	right := stop
	for i := 1; i < len(s.active); i++ {
		a, b := s.active[i-1], s.active[i]
		if a.slope > b.slope && a.yAt(right)-b.yAt(right) > noise {
			right = min(right, snap(left+(b.yAt(left)-a.yAt(left))/(a.slope-b.slope)))
		}
	}
	return min(max(right, left+xStep, math.Nextafter(left, far)), stop)
}

// findGaps lists the slab's gaps. A crossing is rounded to xStep, so at the very sides of the slab the chains may be
// out of order. There, a gap counts as free only where it is clear of them all, so that no path leaks through.
func (s *sweep) findGaps(left, right float64) {
	s.gaps, s.previous = s.previous[:0], s.gaps
	lowestLeft, lowestRight := math.Inf(1), math.Inf(1)
	for _, c := range slices.Backward(s.active) {
		c.leftY, c.rightY = c.yAt(left), c.yAt(right)
		lowestLeft, lowestRight = min(lowestLeft, c.leftY), min(lowestRight, c.rightY)
		c.lowestLeft, c.lowestRight = lowestLeft, lowestRight
	}
	depth, highestLeft, highestRight := 1, math.Inf(-1), math.Inf(-1)
	for i, c := range s.active[:len(s.active)-1] {
		depth += c.depth
		highestLeft, highestRight = max(highestLeft, c.leftY), max(highestRight, c.rightY)
		if depth != 0 {
			continue
		}
		next := s.active[i+1]
		g := gap{low: c, high: next, left: span{highestLeft, next.lowestLeft}, right: span{highestRight, next.lowestRight}}
		if max(g.left.high-g.left.low, g.right.high-g.right.low) > 10*noise {
			s.gaps = append(s.gaps, g)
		}
	}
}

// connectGaps gives each gap its cell: that of the gap before it, or a new one with portals to those that it meets.
func (s *sweep) connectGaps(left, right float64) {
	m, earlier := s.mesh, s.previous
	for i := range s.gaps {
		g := &s.gaps[i]
		for len(earlier) > 0 && earlier[0].right.high <= g.left.low {
			earlier = earlier[1:]
		}
		g.cell = none
		for j := 0; j < len(earlier) && earlier[j].right.low < g.left.high; j++ {
			before := &earlier[j]
			opening := before.right.intersect(g.left)
			if opening.high-opening.low <= 10*noise {
				continue
			}
			if c := &m.cells[before.cell]; g.cell == none && c.low == g.low.edge && c.high == g.high.edge {
				g.cell = before.cell
				break
			}
			if g.cell == none {
				g.cell = m.addCell(left, g.low.edge, g.high.edge)
			}
			m.addPortal(left, opening, before.cell, g.cell)
		}
		if g.cell == none {
			g.cell = m.addCell(left, g.low.edge, g.high.edge)
		}
		m.cells[g.cell].right = right
	}
}
