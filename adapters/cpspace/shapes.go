package cpspace

import (
	"slices"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/physics"
)

// shapeList is a copy of a body's shapes, which shows when the game has changed them.
type shapeList struct {
	first  shapeCopy // apart from the rest, since most bodies have no other
	rest   []shapeCopy
	pieces []physics.Piece // of the shapes that enter volumes
	shapes []*cp.Shape     // the shape of each piece
}

type shapeCopy struct {
	shape  *cp.Shape
	sensor bool
	// Setting the geometry of a circle or a segment gives it new mass info. Not all of a polygon's setters do.
	mass    *cp.ShapeMassInfo
	polygon *polygonCopy
}

type polygonCopy struct {
	radius  float64
	corners []cp.Vector
}

func copyOf(shape *cp.Shape) shapeCopy {
	c := shapeCopy{shape: shape, sensor: shape.Sensor(), mass: shape.MassInfo()}
	if polygon, ok := shape.Class.(*cp.PolyShape); ok {
		c.polygon = &polygonCopy{polygon.Radius(), cornersOf(polygon)}
	}
	return c
}

func cornersOf(polygon *cp.PolyShape) []cp.Vector {
	corners := make([]cp.Vector, polygon.Count())
	for i := range corners {
		corners[i] = polygon.Vert(i)
	}
	return corners
}

func (c *shapeCopy) matches(shape *cp.Shape) bool {
	// It reads c.shape, which the processor can fetch before it has found the body's list of shapes.
	return c.shape == shape && c.mass == c.shape.MassInfo() && c.sensor == c.shape.Sensor() &&
		(c.polygon == nil || c.polygon.matches(shape.Class.(*cp.PolyShape)))
}

func (c *polygonCopy) matches(polygon *cp.PolyShape) bool {
	if polygon.Radius() != c.radius || polygon.Count() != len(c.corners) {
		return false
	}
	for i, corner := range c.corners {
		if polygon.Vert(i) != corner {
			return false
		}
	}
	return true
}

// unchanged reports whether a body still has just these shapes.
func (l *shapeList) unchanged(b *cp.Body) bool {
	count, same := 0, true
	b.EachShape(func(shape *cp.Shape) {
		was := &l.first
		if count > 0 && count <= len(l.rest) {
			was = &l.rest[count-1]
		}
		same = same && was.matches(shape)
		count++
	})
	return same && (count == len(l.rest)+1 || l.first.shape == nil)
}

// read copies a body's shapes. Sensors become pieces only on a body that has nothing else, so that a guard's field
// of view sets off no trap.
func (l *shapeList) read(b *cp.Body) {
	*l = shapeList{}
	hasSolid := false
	b.EachShape(func(shape *cp.Shape) { hasSolid = hasSolid || !shape.Sensor() })
	b.EachShape(func(shape *cp.Shape) {
		if l.first.shape == nil {
			l.first = copyOf(shape)
		} else {
			l.rest = append(l.rest, copyOf(shape))
		}
		if !hasSolid || !shape.Sensor() {
			l.pieces, l.shapes = append(l.pieces, pieceOf(shape)), append(l.shapes, shape)
		}
	})
}

// pieceOf reads a shape in its body's frame, since cp's own world coordinates are stale until the next step.
func pieceOf(shape *cp.Shape) (piece physics.Piece) {
	var corners []cp.Vector
	switch class := shape.Class.(type) {
	case *cp.Circle:
		corners, piece.Radius = []cp.Vector{shape.CenterOfGravity()}, class.Radius()
	case *cp.Segment:
		corners, piece.Radius = []cp.Vector{class.A(), class.B()}, class.Radius()
	case *cp.PolyShape:
		corners, piece.Radius = cornersOf(class), class.Radius()
		if cp.AreaForPoly(len(corners), corners, 0) < 0 {
			slices.Reverse(corners)
		}
	}
	piece.Corners = make([]flow.Vec, len(corners))
	for i, corner := range corners {
		piece.Corners[i] = flow.Vec(corner)
	}
	return piece
}

// newShape undoes pieceOf.
func newShape(b *cp.Body, piece physics.Piece) *cp.Shape {
	corners := make([]cp.Vector, len(piece.Corners))
	for i, corner := range piece.Corners {
		corners[i] = cp.Vector(corner)
	}
	switch len(corners) {
	case 1:
		return cp.NewCircle(b, piece.Radius, corners[0])
	case 2:
		return cp.NewSegment(b, corners[0], corners[1], piece.Radius)
	default:
		return cp.NewPolyShapeRaw(b, len(corners), corners, piece.Radius)
	}
}
