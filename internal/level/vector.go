package level

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/exact"
)

// Positions reach script state, so they must have the same bits on every machine. Each product in this file
// stands in float64(), which keeps the compiler from fusing it with a sum (see package exact).

func add(a, b flow.Vec) flow.Vec { return flow.Vec{X: a.X + b.X, Y: a.Y + b.Y} }

func subtract(a, b flow.Vec) flow.Vec { return flow.Vec{X: a.X - b.X, Y: a.Y - b.Y} }

func scale(v flow.Vec, by float64) flow.Vec { return multiply(v, flow.Vec{X: by, Y: by}) }

func multiply(a, b flow.Vec) flow.Vec { return flow.Vec{X: float64(a.X * b.X), Y: float64(a.Y * b.Y)} }

// rounded drops the noise of binary sums, so that an edge drawn at 25.6667 is 25.6667. Adding 0 turns -0 into 0.
func rounded(v flow.Vec) flow.Vec {
	return flow.Vec{X: math.Round(v.X*1e6)/1e6 + 0, Y: math.Round(v.Y*1e6)/1e6 + 0}
}

// matrix is a linear transform, given by where it takes the two unit vectors.
type matrix struct{ x, y flow.Vec }

func scaling(x, y float64) matrix { return matrix{flow.Vec{X: x}, flow.Vec{Y: y}} }

func identity() matrix { return scaling(1, 1) }

// rotation turns clockwise on the screen. Quarter turns are exact.
func rotation(degrees float64) matrix {
	var sin, cos float64
	if quarters := degrees / 90; quarters == math.Trunc(quarters) {
		sines := [...]float64{0, 1, 0, -1}
		sin, cos = sines[int(quarters)&3], sines[(int(quarters)+1)&3]
	} else {
		radians := math.Mod(degrees, 360) * (math.Pi / 180)
		sin, cos = exact.Sin(radians), exact.Cos(radians)
	}
	return matrix{flow.Vec{X: cos, Y: sin}, flow.Vec{X: -sin, Y: cos}}
}

func (m matrix) apply(v flow.Vec) flow.Vec { return add(scale(m.x, v.X), scale(m.y, v.Y)) }

// after returns the transform that applies first, and then m.
func (m matrix) after(first matrix) matrix { return matrix{m.apply(first.x), m.apply(first.y)} }

func (m matrix) determinant() float64 { return float64(m.x.X*m.y.Y) - float64(m.x.Y*m.y.X) }

func (m matrix) inverse() matrix {
	d := m.determinant()
	return matrix{flow.Vec{X: m.y.Y / d, Y: -m.x.Y / d}, flow.Vec{X: -m.y.X / d, Y: m.x.X / d}}
}

// applyAll returns the transformed points, moved by offset, in a new slice.
func (m matrix) applyAll(points []flow.Vec, offset flow.Vec) []flow.Vec {
	moved := make([]flow.Vec, len(points))
	for i, p := range points {
		moved[i] = add(m.apply(p), offset)
	}
	return moved
}

// bounds returns the smallest rectangle around the transformed points.
func (m matrix) bounds(points []flow.Vec) (r rect) {
	for i, p := range points {
		p = m.apply(p)
		if i == 0 {
			r = rect{p, p}
		}
		r = r.union(rect{p, p})
	}
	return r
}

// rect is a rectangle whose sides run along the axes.
type rect struct{ min, max flow.Vec }

// centred returns the rectangle that reaches from -half to half.
func centred(half flow.Vec) rect { return rect{scale(half, -1), half} }

func (r rect) centre() flow.Vec { return scale(add(r.min, r.max), 0.5) }

func (r rect) size() flow.Vec { return subtract(r.max, r.min) }

func (r rect) moved(by flow.Vec) rect { return rect{add(r.min, by), add(r.max, by)} }

func (r rect) rounded() rect { return rect{rounded(r.min), rounded(r.max)} }

func (r rect) union(other rect) rect {
	return rect{
		flow.Vec{X: min(r.min.X, other.min.X), Y: min(r.min.Y, other.min.Y)},
		flow.Vec{X: max(r.max.X, other.max.X), Y: max(r.max.Y, other.max.Y)},
	}
}

func (r rect) corners() []flow.Vec {
	return []flow.Vec{r.min, {X: r.max.X, Y: r.min.Y}, r.max, {X: r.min.X, Y: r.max.Y}}
}
