package level

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// outline is an object's geometry as editors store it: around an origin, about which it turns.
type outline struct {
	origin flow.Vec
	corner flow.Vec   // from the origin to the top left of the box, before the turn
	size   flow.Vec   // of the box
	points []flow.Vec // of a polygon or a polyline, from the origin; they have no box
}

// place fills in the position, shape and bounds of an object whose Kind and Rotation are set.
func (g outline) place(o *flow.Object) {
	turn := newTurn(o.Rotation)
	half, centre := scale(g.size, 0.5), add(g.corner, scale(g.size, 0.5))
	var low, high flow.Vec // the bounds, from the centre
	switch o.Kind {
	case flow.ObjectPolygon, flow.ObjectPolyline:
		centre, o.Shape = lineShape(g.points, o.Kind == flow.ObjectPolygon)
		low, high = turn.bounds(append(o.Shape.Polygon, o.Shape.Segment...))
	case flow.ObjectEllipse:
		o.Shape = ellipseShape(half)
		high = flow.Vec{X: exact.Length(half.X*turn.cos, half.Y*turn.sin), Y: exact.Length(half.X*turn.sin, half.Y*turn.cos)}
		low = scale(high, -1)
	case flow.ObjectCapsule:
		radius := min(half.X, half.Y)
		end := flow.Vec{X: half.X - radius, Y: half.Y - radius}
		o.Shape = flow.Shape{Circle: radius}
		if end != (flow.Vec{}) {
			o.Shape = flow.Shape{Segment: []flow.Vec{scale(end, -1), end}, Radius: radius}
		}
		high = add(turn.reach(end), flow.Vec{X: radius, Y: radius})
		low = scale(high, -1)
	default:
		o.Shape = boxShape(half)
		high = turn.reach(half)
		low = scale(high, -1)
	}
	at := add(g.origin, turn.apply(centre))
	o.At, o.Min, o.Max = tidy(at), tidy(add(at, low)), tidy(add(at, high))
}

// boxShape makes a line of a box without width or height, and nothing of one without both.
func boxShape(half flow.Vec) flow.Shape {
	if (half.X == 0) != (half.Y == 0) {
		return flow.Shape{Segment: []flow.Vec{scale(half, -1), half}}
	}
	return flow.Shape{Box: scale(half, 2)}
}

// ellipseShape gives a polygon enough corners to stay within a quarter of a pixel, up to a radius of 800.
func ellipseShape(half flow.Vec) flow.Shape {
	switch {
	case half.X == half.Y:
		return flow.Shape{Circle: half.X}
	case half.X == 0 || half.Y == 0:
		return boxShape(half)
	}
	quarter := int(min(max(math.Ceil(math.Pi/4*math.Sqrt(2*max(half.X, half.Y))), 4), 32))
	points := make([]flow.Vec, 4*quarter)
	for i := range quarter {
		t := newTurn(90 * float64(i) / float64(quarter))
		points[i] = flow.Vec{X: half.X * t.cos, Y: half.Y * t.sin}
		points[i+quarter] = flow.Vec{X: -half.X * t.sin, Y: half.Y * t.cos}
		points[i+2*quarter], points[i+3*quarter] = scale(points[i], -1), scale(points[i+quarter], -1)
	}
	return flow.Shape{Polygon: points}
}

// lineShape returns the middle of the points' bounds and the shape around it, without the corners that a
// double click repeats.
func lineShape(points []flow.Vec, closed bool) (flow.Vec, flow.Shape) {
	low, high := newTurn(0).bounds(points)
	centre := scale(add(low, high), 0.5)
	points = slices.Compact(slices.Clone(points))
	if last := len(points) - 1; closed && last > 0 && points[0] == points[last] {
		points = points[:last]
	}
	for i, p := range points {
		points[i] = add(p, scale(centre, -1))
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

// turn is a rotation. Positions reach script state, so its products are never fused (see package exact).
type turn struct{ sin, cos float64 }

func newTurn(degrees float64) turn {
	if quarters := degrees / 90; quarters == math.Trunc(quarters) {
		return [...]turn{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[int(quarters)&3]
	}
	radians := math.Mod(degrees, 360) * (math.Pi / 180)
	return turn{exact.Sin(radians), exact.Cos(radians)}
}

func (t turn) apply(v flow.Vec) flow.Vec {
	return flow.Vec{X: float64(v.X*t.cos) - float64(v.Y*t.sin), Y: float64(v.X*t.sin) + float64(v.Y*t.cos)}
}

// reach returns how far a turned box with these half sides extends from its centre.
func (t turn) reach(half flow.Vec) flow.Vec {
	_, high := t.bounds([]flow.Vec{half, scale(half, -1), {X: half.X, Y: -half.Y}, {X: -half.X, Y: half.Y}})
	return high
}

func (t turn) bounds(points []flow.Vec) (low, high flow.Vec) {
	for i, p := range points {
		if p = t.apply(p); i == 0 {
			low, high = p, p
		}
		low, high = flow.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, flow.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

func add(a, b flow.Vec) flow.Vec { return flow.Vec{X: a.X + b.X, Y: a.Y + b.Y} }

func scale(v flow.Vec, by float64) flow.Vec { return times(v, flow.Vec{X: by, Y: by}) }

func times(a, b flow.Vec) flow.Vec { return flow.Vec{X: float64(a.X * b.X), Y: float64(a.Y * b.Y)} }

// tidy drops the noise of binary sums, so that an edge drawn at 25.6667 is 25.6667. Adding 0 turns -0 into 0.
func tidy(v flow.Vec) flow.Vec {
	return flow.Vec{X: math.Round(v.X*1e6)/1e6 + 0, Y: math.Round(v.Y*1e6)/1e6 + 0}
}
