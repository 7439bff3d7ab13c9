package level

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// geometry is an object's shape as editors store it: around an origin, about which it turns.
type geometry struct {
	origin flow.Vec
	corner flow.Vec   // from the origin to the top left of the box, before the rotation
	size   flow.Vec   // of the box; a negative one reaches left or up from the corner
	points []flow.Vec // of a polygon or a polyline, from the origin; they have no box
}

// place fills in the position, shape and bounds of an object whose Kind and Rotation are set. The projection slants
// the shape, as isometric and oblique maps do. Like Tiled, place rotates the shape after that, on the screen.
func (g geometry) place(o *flow.Object, projection matrix) {
	turn := rotation(o.Rotation)
	centre := projection.apply(add(g.corner, scale(g.size, 0.5)))
	half := flow.Vec{X: math.Abs(g.size.X) / 2, Y: math.Abs(g.size.Y) / 2}
	var bounds rect // around the centre
	switch o.Kind {
	case flow.ObjectPolygon, flow.ObjectPolyline:
		centre, o.Shape = lineShape(projection.applyAll(g.points, flow.Vec{}), o.Kind == flow.ObjectPolygon)
		bounds = turn.bounds(append(o.Shape.Polygon, o.Shape.Segment...))
	case flow.ObjectEllipse:
		o.Shape = transformShape(ellipseShape(half), projection)
		bounds = centred(ellipseReach(half, turn.after(projection)))
	case flow.ObjectCapsule:
		radius := min(half.X, half.Y)
		end := flow.Vec{X: half.X - radius, Y: half.Y - radius}
		o.Shape = flow.Shape{Circle: radius}
		if end != (flow.Vec{}) {
			o.Shape = flow.Shape{Segment: []flow.Vec{scale(end, -1), end}, Radius: radius}
		}
		o.Shape = transformShape(o.Shape, projection)
		both := turn.after(projection)
		bounds = centred(add(both.bounds(centred(end).corners()).max, ellipseReach(flow.Vec{X: radius, Y: radius}, both)))
	default:
		o.Shape = transformShape(boxShape(half), projection)
		bounds = turn.after(projection).bounds(centred(half).corners())
	}
	at := add(g.origin, turn.apply(centre))
	bounds = bounds.moved(at).rounded()
	o.At, o.Min, o.Max = rounded(at), bounds.min, bounds.max
}

// ellipseReach returns how far a transformed ellipse extends from its centre along each axis.
func ellipseReach(half flow.Vec, m matrix) flow.Vec {
	x, y := scale(m.x, half.X), scale(m.y, half.Y)
	return flow.Vec{X: exact.Length(x.X, y.X), Y: exact.Length(x.Y, y.Y)}
}

// boxShape makes a line of a box without width or height, and nothing of one without both.
func boxShape(half flow.Vec) flow.Shape {
	if (half.X == 0) != (half.Y == 0) {
		return flow.Shape{Segment: []flow.Vec{scale(half, -1), half}}
	}
	return flow.Shape{Box: scale(half, 2)}
}

func ellipseShape(half flow.Vec) flow.Shape {
	switch {
	case half.X == half.Y:
		return flow.Shape{Circle: half.X}
	case half.X == 0 || half.Y == 0:
		return boxShape(half)
	}
	return flow.Shape{Polygon: ellipsePoints(half)}
}

// ellipsePoints gives a polygon enough corners to stay within a quarter of a pixel, up to a radius of 800.
func ellipsePoints(half flow.Vec) []flow.Vec {
	quarter := int(min(max(math.Ceil(math.Pi/4*math.Sqrt(2*max(half.X, half.Y))), 4), 32))
	points := make([]flow.Vec, 4*quarter)
	for i := range quarter {
		turn := rotation(90 * float64(i) / float64(quarter))
		points[i], points[i+quarter] = multiply(half, turn.x), multiply(half, turn.y)
		points[i+2*quarter], points[i+3*quarter] = scale(points[i], -1), scale(points[i+quarter], -1)
	}
	return points
}

// capsulePoints returns the outline of a circle, or of a capsule that reaches from -end to end along an axis.
func capsulePoints(end flow.Vec, radius float64) []flow.Vec {
	var points []flow.Vec
	circle := ellipsePoints(flow.Vec{X: radius, Y: radius})
	quarter := len(circle) / 4
	for i, side := range []flow.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for step := range quarter + 1 {
			points = append(points, add(multiply(end, side), circle[(i*quarter+step)%len(circle)]))
		}
	}
	return withoutRepeats(points, true)
}

// transformShape returns an object's shape under a transform. What is round stays so if the transform allows it.
func transformShape(s flow.Shape, m matrix) flow.Shape {
	if m == identity() || isEmpty(s) {
		return s
	}
	stretch := exact.Length(m.x.X, m.x.Y)
	keepsCircles := m.y == flow.Vec{X: -m.x.Y, Y: m.x.X} || m.y == flow.Vec{X: m.x.Y, Y: -m.x.X}
	points := s.Polygon
	switch {
	case s.Circle > 0 && keepsCircles:
		return flow.Shape{Circle: float64(s.Circle * stretch)}
	case s.Circle > 0:
		points = capsulePoints(flow.Vec{}, s.Circle)
	case s.Segment != nil && (s.Radius == 0 || keepsCircles):
		return flow.Shape{Segment: m.applyAll(s.Segment, flow.Vec{}), Radius: float64(s.Radius * stretch)}
	case s.Segment != nil:
		points = capsulePoints(s.Segment[1], s.Radius)
	case s.Polygon == nil:
		points = centred(scale(s.Box, 0.5)).corners()
	}
	return flow.Shape{Polygon: m.applyAll(points, flow.Vec{})}
}

// lineShape returns the middle of the points' bounds, and the shape around it. It takes the points over.
func lineShape(points []flow.Vec, closed bool) (flow.Vec, flow.Shape) {
	centre := identity().bounds(points).centre()
	points = withoutRepeats(points, closed)
	for i, p := range points {
		points[i] = subtract(p, centre)
	}
	switch {
	case len(points) < 2:
		return centre, flow.Shape{}
	case len(points) < 3 || !closed:
		return centre, flow.Shape{Segment: points}
	default:
		return centre, flow.Shape{Polygon: points}
	}
}

// withoutRepeats drops each corner that repeats the one before it, as a double click in the editor leaves them.
func withoutRepeats(points []flow.Vec, closed bool) []flow.Vec {
	points = slices.Compact(points)
	last := len(points) - 1
	if closed && last > 0 && points[0] == points[last] {
		return points[:last]
	}
	return points
}

func isEmpty(s flow.Shape) bool {
	return s.Circle == 0 && s.Box == flow.Vec{} && len(s.Polygon) == 0 && len(s.Segment) == 0
}
