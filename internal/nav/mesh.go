package nav

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Area is a connected part of the space in which a walker can stand. Areas count from 1, and belong to one Mesh.
type Area int32

// NoArea is where a walker cannot stand. Given to a method, it stands for any area.
const NoArea Area = 0

// Mesh is the space in which one walker can move among some solids. The solids never change: make another Mesh.
type Mesh struct {
	solids, walker []piece
	obstacles      []piece
	bounds         box // of the obstacles and the origin

	cells   []cell // in the order of their left sides
	portals []portal
	areas   int

	// These find the cell that a point is in. The world is cut into columns at some cells' left sides.
	columnStarts []float64
	columns      [][]int32

	search  search
	clipper clipper

	// These are for keeping a clearance: see clearance.go.
	keepsClear bool
	roomy      *Mesh
	approaches []approach
	shortWay   []vec
}

// NewMesh returns the space that the solids leave to a walker, which keeps its rotation. The walker's At is where
// its shape is from its origin, so it is usually zero. The zero Solid walks as a point.
func NewMesh(solids []Solid, walker Solid) *Mesh {
	parts := walker.pieces()
	if len(parts) == 0 {
		parts = []piece{newPiece([]vec{{}}, pointRadius)}
	}
	return (&Mesh{walker: parts}).With(solids...)
}

// With returns a new mesh in which some more shapes count as solid.
func (m *Mesh) With(extra ...Solid) *Mesh {
	solids := slices.Clip(m.solids)
	for _, solid := range extra {
		solids = append(solids, solid.pieces()...)
	}
	added := obstacles(solids[len(m.solids):], m.walker)
	next := &Mesh{solids: solids, walker: m.walker, obstacles: slices.Concat(m.obstacles, added), bounds: m.bounds}
	for i := range added {
		next.bounds = next.bounds.union(added[i].bounds)
	}
	next.build(outlines(next.obstacles))
	return next
}

// build makes the mesh of the space that some polygons leave free.
func (m *Mesh) build(outlines [][]vec) {
	m.cutIntoCells(outlines)
	m.numberAreas()
	m.indexColumns()
}

func (m *Mesh) numberAreas() {
	var pending []int32
	for first := range m.cells {
		if m.cells[first].area != NoArea {
			continue
		}
		m.areas++
		for pending = append(pending, int32(first)); len(pending) > 0; {
			c := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			m.cells[c].area = Area(m.areas)
			for _, s := range [...]side{leftSide, rightSide} {
				for _, p := range m.portalsOf(c, s) {
					if m.cells[p.cells[s]].area == NoArea {
						pending = append(pending, p.cells[s])
					}
				}
			}
		}
	}
}

func (m *Mesh) indexColumns() {
	spacing := int(math.Sqrt(float64(len(m.cells)))) + 1
	for i := 0; i < len(m.cells); i += spacing {
		m.columnStarts = append(m.columnStarts, m.cells[i].left)
	}
	m.columnStarts = slices.Compact(m.columnStarts)
	m.columns = make([][]int32, len(m.columnStarts))
	for i := range m.cells {
		for column, last := m.columnAt(m.cells[i].left), m.columnAt(m.cells[i].right); column <= last; column++ {
			m.columns[column] = append(m.columns[column], int32(i))
		}
	}
}

func (m *Mesh) columnAt(x float64) int {
	column, found := slices.BinarySearch(m.columnStarts, x)
	if found {
		return column
	}
	return max(column-1, 0)
}

// cellAt returns the cell that holds a point, or none.
func (m *Mesh) cellAt(p vec) int32 {
	for _, c := range m.columns[m.columnAt(p.X)] {
		if m.cells[c].holds(p) {
			return c
		}
	}
	return none
}

// cellsIn calls visit with each cell of an area that meets a box, and the cell's corners cut down to about that box.
func (m *Mesh) cellsIn(area Area, b box, visit func(int32, polygon)) {
	first, last := m.columnAt(b.min.X), m.columnAt(b.max.X)
	for column := first; column <= last; column++ {
		for _, index := range m.columns[column] {
			c := &m.cells[index]
			visited := column > first && c.left < m.columnStarts[column]
			if visited || area != NoArea && c.area != area {
				continue
			}
			if corners := c.within(b, &m.search.corners); corners != nil {
				visit(index, corners)
			}
		}
	}
}

// nearest returns the point of an area that is nearest to p, and its cell. That is none only if the area is unknown.
func (m *Mesh) nearest(p vec, area Area) (best vec, bestCell int32) {
	bestCell = m.cellAt(p)
	if bestCell != none && (area == NoArea || m.cells[bestCell].area == area) {
		return p, bestCell
	}
	bestCell = none
	least := math.Inf(1)
	// The box grows until it has held every point that could be nearer than the best so far.
	for reach := 1.0; reach < 8*far; reach *= 4 {
		m.cellsIn(area, box{p, p}.grown(reach), func(c int32, corners polygon) {
			candidate := corners.closest(p)
			if d := distance(candidate, p); d < least {
				best, bestCell, least = candidate, c, d
			}
		})
		if least <= reach {
			break
		}
	}
	return best, bestCell
}

// standAt returns the cell of a point at which the walker overlaps no solid, or none. If the point lies in the little
// that a round obstacle's polygon sticks out, it returns the nearest point of that cell, and otherwise p.
func (m *Mesh) standAt(p vec) (vec, int32) {
	if c := m.cellAt(p); c != none {
		return p, c
	}
	for i := range m.obstacles {
		if m.obstacles[i].holds(p, 0) {
			return p, none
		}
	}
	return m.nearest(p, NoArea)
}

// Areas returns the number of areas.
func (m *Mesh) Areas() int { return m.areas }

// AreaAt returns the area in which a walker stands at a point, or NoArea if it would overlap a solid.
func (m *Mesh) AreaAt(p flow.Vec) Area {
	_, c := m.standAt(p)
	if c == none {
		return NoArea
	}
	return m.cells[c].area
}

// Nearest returns the point nearest to p at which a walker can stand in an area, and that area. Physics lets bodies
// sink into walls a little, so ask this with NoArea, rather than AreaAt, for the area of a real body.
func (m *Mesh) Nearest(p flow.Vec, area Area) (flow.Vec, Area) {
	point, c := m.nearest(p, area)
	if c == none {
		return p, NoArea
	}
	return point, m.cells[c].area
}
