package level

import (
	"cmp"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// solidPart is a solid shape within a cell, measured from the cell's anchor.
type solidPart struct {
	kind  partKind
	block rect // of a block, in sides of a cell
	at    flow.Vec
	shape flow.Shape
}

type partKind uint8

const (
	blockPart   partKind = iota // its sides run along the grid's, so it can merge with its neighbours
	hexagonPart                 // a whole cell of a hexagonal map
	otherPart
)

// wholeCell returns the part that fills a cell.
func (g grid) wholeCell() solidPart {
	if g.hasHexagons() {
		return solidPart{kind: hexagonPart}
	}
	return g.part(flow.Vec{}, flow.Shape{Polygon: g.outline()})
}

// part makes a block of a shape that can be one.
func (g grid) part(at flow.Vec, shape flow.Shape) solidPart {
	other := solidPart{kind: otherPart, at: at, shape: shape}
	corners := shape.Polygon
	if shape.Box != (flow.Vec{}) {
		corners = centred(scale(shape.Box, 0.5)).corners()
	}
	if len(corners) != 4 {
		return other
	}
	toCells := g.lattice.inverse()
	corners = toCells.applyAll(corners, toCells.apply(at))
	for i, corner := range corners {
		side := rounded(subtract(corners[(i+1)%4], corner))
		diagonal := rounded(subtract(corners[(i+2)%4], corner))
		if side.X != 0 && side.Y != 0 || diagonal.X == 0 || diagonal.Y == 0 {
			return other
		}
	}
	return solidPart{kind: blockPart, block: identity().bounds(corners)}
}

// merger collects the solid parts of a layer's cells, and joins neighbours into as few shapes as is simple.
type merger struct {
	grid     grid
	toCells  matrix
	blocks   []rect
	hexagons []rect // X counts cells along a row or column whose hexagons share sides, and Y tells which one
	others   []solidPart
}

func newMerger(g grid) *merger { return &merger{grid: g, toCells: g.lattice.inverse()} }

// size counts the shapes that the merger holds.
func (m *merger) size() int { return len(m.blocks) + len(m.hexagons) + len(m.others) }

func (m *merger) add(c cell, part solidPart) {
	anchor := m.grid.anchor(c)
	switch part.kind {
	case blockPart:
		block := part.block.moved(m.toCells.apply(anchor))
		m.blocks = appendJoined(m.blocks, rect{snapped(block.min), snapped(block.max)})
	case hexagonPart:
		at := flow.Vec{X: float64(c.column), Y: float64(c.row)}
		if m.grid.stagger.columns {
			at = swapAxes(at)
		}
		m.hexagons = appendJoined(m.hexagons, rect{at, add(at, flow.Vec{X: 1, Y: 1})})
	default:
		part.at = add(part.at, anchor)
		m.others = append(m.others, part)
	}
}

// snapped makes equal what differs only by rounding, so that the sides of neighbouring blocks meet.
func snapped(v flow.Vec) flow.Vec {
	const steps = 1 << 32
	return flow.Vec{X: math.Round(v.X*steps) / steps, Y: math.Round(v.Y*steps) / steps}
}

// shapes returns the merged shapes, in pixels.
func (m *merger) shapes() []solidPart {
	var shapes []solidPart
	polygon := func(corners []flow.Vec) {
		at, shape := lineShape(corners, true)
		shapes = append(shapes, solidPart{at: at, shape: shape})
	}
	upright := m.grid.lattice.x.Y == 0 && m.grid.lattice.y.X == 0
	for _, block := range transposed(joinRows(transposed(joinRows(m.blocks)))) {
		if upright {
			box := m.grid.lattice.bounds(block.corners()).rounded()
			shapes = append(shapes, solidPart{at: box.centre(), shape: flow.Shape{Box: box.size()}})
		} else {
			polygon(m.grid.lattice.applyAll(block.corners(), flow.Vec{}))
		}
	}
	// A longer line of hexagons is cut up, since a polygon's cost grows faster than its corners.
	const longest = 32
	for _, line := range joinRows(m.hexagons) {
		for first, end := int(line.min.X), int(line.max.X); first < end; first += longest {
			c := cell{first, int(line.min.Y)}
			if m.grid.stagger.columns {
				c = cell{c.row, c.column}
			}
			polygon(identity().applyAll(m.grid.hexagons(min(end-first, longest)), m.grid.anchor(c)))
		}
	}
	return append(shapes, m.others...)
}

// appendJoined widens the last rectangle if next continues it to the right, and otherwise appends next.
func appendJoined(rects []rect, next rect) []rect {
	if len(rects) > 0 {
		last := &rects[len(rects)-1]
		sameRow := last.min.Y == next.min.Y && last.max.Y == next.max.Y
		if sameRow && last.min.X <= next.min.X && next.min.X <= last.max.X {
			last.max.X = max(last.max.X, next.max.X)
			return rects
		}
	}
	return append(rects, next)
}

// joinRows joins, in place, the rectangles that lie side by side and are equally high.
func joinRows(rects []rect) []rect {
	slices.SortFunc(rects, func(a, b rect) int {
		return cmp.Or(cmp.Compare(a.min.Y, b.min.Y), cmp.Compare(a.max.Y, b.max.Y), cmp.Compare(a.min.X, b.min.X))
	})
	joined := rects[:0]
	for _, r := range rects {
		joined = appendJoined(joined, r)
	}
	return joined
}

// transposed swaps the axes of each rectangle, in place.
func transposed(rects []rect) []rect {
	for i, r := range rects {
		rects[i] = rect{swapAxes(r.min), swapAxes(r.max)}
	}
	return rects
}

func swapAxes(v flow.Vec) flow.Vec { return flow.Vec{X: v.Y, Y: v.X} }
