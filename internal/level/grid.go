package level

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// cell is a column and a row of a tile layer.
type cell struct{ column, row int }

// grid tells where Tiled draws the cells and the objects of a map. Its results are pixels of the drawn map.
type grid struct {
	cellSize  flow.Vec // of the rectangle around a cell
	origin    flow.Vec // where an object at 0, 0 is drawn
	objects   matrix   // from the coordinates that objects are saved in
	lattice   matrix   // the two sides of a cell; for hexagons, those of the rectangle around it
	isometric bool
	stagger   *stagger // nil unless the map is staggered or hexagonal
}

// stagger describes a grid in which every other row, or column, is shifted by half a cell.
type stagger struct {
	columns   bool     // columns are shifted down, rather than rows to the right
	even      bool     // the even ones are shifted, rather than the odd ones
	hexagonal bool     // its tiles turn in steps of 60 degrees
	side      float64  // the length of a hexagon's straight sides; 0 makes it a diamond
	step      flow.Vec // the distance from one shifted column or row to the next
}

func orthogonalGrid(cellSize flow.Vec) grid {
	return grid{cellSize: cellSize, objects: identity(), lattice: scaling(cellSize.X, cellSize.Y)}
}

// isometricGrid has its top corner above the left one by as many cells as the map has rows.
// Objects are saved in units of which a cell has as many, along either side, as it is high.
func isometricGrid(cellSize flow.Vec, rows float64) grid {
	lattice := diamond(cellSize)
	return grid{
		cellSize: cellSize, lattice: lattice, isometric: true,
		origin:  flow.Vec{X: math.Floor(rows * cellSize.X / 2)},
		objects: matrix{flow.Vec{X: lattice.x.X / cellSize.Y, Y: 0.5}, flow.Vec{X: lattice.y.X / cellSize.Y, Y: 0.5}},
	}
}

func diamond(size flow.Vec) matrix {
	half := scale(size, 0.5)
	return matrix{half, flow.Vec{X: -half.X, Y: half.Y}}
}

// obliqueGrid shifts each row by skew.X, and each column by skew.Y.
func obliqueGrid(cellSize, skew flow.Vec) grid {
	return grid{
		cellSize: cellSize,
		lattice:  matrix{flow.Vec{X: cellSize.X, Y: skew.Y}, flow.Vec{X: skew.X, Y: cellSize.Y}},
		objects:  matrix{flow.Vec{X: 1, Y: skew.Y / cellSize.X}, flow.Vec{X: skew.X / cellSize.Y, Y: 1}},
	}
}

// staggeredGrid rounds the slanted parts of a cell down to whole pixels, as Tiled does.
func staggeredGrid(cellSize flow.Vec, s stagger) grid {
	straight := flow.Vec{Y: s.side}
	if s.columns {
		straight = flow.Vec{X: s.side}
	}
	slanted := flow.Vec{X: math.Trunc((cellSize.X - straight.X) / 2), Y: math.Trunc((cellSize.Y - straight.Y) / 2)}
	s.step = add(slanted, straight)
	g := orthogonalGrid(add(s.step, slanted))
	g.stagger = &s
	if s.side == 0 {
		g.lattice = diamond(g.cellSize)
	}
	return g
}

// readGrid reads the orientation of a Tiled map, and reports whether it is valid.
func (d *document) readGrid() (grid, bool) {
	root := d.root
	cellSize, orientation := d.vec(root, "tilewidth", "tileheight"), root.get("orientation")
	var g grid
	switch kind := orientation.string(); kind {
	case "", "orthogonal":
		return orthogonalGrid(cellSize), true
	case "isometric":
		g = isometricGrid(cellSize, d.number(root.get("height")))
	case "oblique":
		g = obliqueGrid(cellSize, d.vec(root, "skewx", "skewy"))
	case "staggered", "hexagonal":
		s := stagger{columns: root.get("staggeraxis").string() == "x", even: root.get("staggerindex").string() == "even"}
		if kind == "hexagonal" {
			s.hexagonal, s.side = true, d.number(root.get("hexsidelength"))
		}
		return staggeredGrid(cellSize, s), true
	default:
		d.fail(flow.CodeUnsupported, d.pos(orientation), "the orientation %s is not supported", orientation.describe())
		return g, false
	}
	return g, d.checkCells(g, root)
}

// checkCells reports a grid whose cells have no area, as the fault of the node that describes it.
func (d *document) checkCells(g grid, n *node) bool {
	valid := g.cellSize.X >= 1 && g.cellSize.Y >= 1 && g.lattice.determinant() != 0
	if !valid {
		d.fail(flow.CodeBadValue, d.pos(n), "the cells of this grid need a width and a height")
	}
	return valid
}

// anchor returns the point at which Tiled puts the bottom left corner of a cell's tile.
func (g grid) anchor(c cell) flow.Vec {
	index := flow.Vec{X: float64(c.column), Y: float64(c.row)}
	switch s := g.stagger; {
	case g.isometric:
		top := add(g.origin, g.lattice.apply(index))
		return add(top, multiply(g.cellSize, flow.Vec{X: -0.5, Y: 1}))
	case s == nil:
		return g.lattice.apply(add(index, flow.Vec{Y: 1}))
	case s.columns:
		return add(multiply(index, flow.Vec{X: s.step.X, Y: g.cellSize.Y}), flow.Vec{Y: g.cellSize.Y + s.shift(c.column, s.step.Y)})
	default:
		return add(multiply(index, flow.Vec{X: g.cellSize.X, Y: s.step.Y}), flow.Vec{X: s.shift(c.row, s.step.X), Y: g.cellSize.Y})
	}
}

// shift returns distance for a shifted row or column, and 0 for the others.
func (s *stagger) shift(index int, distance float64) float64 {
	if (index&1 == 0) == s.even {
		return distance
	}
	return 0
}

func (g grid) hasHexagons() bool { return g.stagger != nil && g.stagger.side != 0 }

// outline returns the corners of a cell, from its anchor.
func (g grid) outline() []flow.Vec {
	square := rect{max: flow.Vec{X: 1, Y: 1}}.corners()
	switch {
	case g.hasHexagons():
		return g.hexagons(1)
	case g.isometric || g.stagger != nil:
		return g.lattice.applyAll(square, multiply(g.cellSize, flow.Vec{X: 0.5, Y: -1}))
	default:
		return g.lattice.applyAll(square, scale(g.lattice.y, -1))
	}
}

// hexagons returns the outline of a line of hexagons that share their straight sides, from the first one's anchor.
func (g grid) hexagons(count int) []flow.Vec {
	// The corners are worked out for a row. A column is the same with its axes swapped.
	size, orient := g.cellSize, identity()
	if g.stagger.columns {
		size, orient = flow.Vec{X: size.Y, Y: size.X}, matrix{flow.Vec{Y: 1}, flow.Vec{X: 1}}
	}
	slanted := (size.Y - g.stagger.side) / 2
	points := make([]flow.Vec, 2*(2*count+1))
	for i := range 2*count + 1 {
		x, inset := float64(i)*size.X/2, slanted
		if i%2 == 1 {
			inset = 0
		}
		points[i], points[len(points)-1-i] = flow.Vec{X: x, Y: inset}, flow.Vec{X: x, Y: size.Y - inset}
	}
	return orient.applyAll(points, flow.Vec{Y: -g.cellSize.Y})
}

// bounds returns the rectangle around all the cells from first to last.
func (g grid) bounds(first, last cell) rect {
	// The outermost cells are in the corners or, where every other one is shifted, next to them.
	var anchors []flow.Vec
	for _, column := range []int{first.column, min(first.column+1, last.column), last.column} {
		for _, row := range []int{first.row, min(first.row+1, last.row), last.row} {
			anchors = append(anchors, g.anchor(cell{column, row}))
		}
	}
	spread, one := identity().bounds(anchors), identity().bounds(g.outline())
	return rect{add(spread.min, one.min), add(spread.max, one.max)}
}
