package ui

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// Curve returns the points of a cubic Bézier curve, for Line or Arrow. They last until the next Curve or Wire.
func (u *UI) Curve(from, control1, control2, to flow.Vec) []flow.Vec {
	const segments = 24
	u.curve = u.curve[:0]
	for i := range segments + 1 {
		t := float64(i) / segments
		s := 1 - t
		a, b, c, d := s*s*s, 3*s*s*t, 3*s*t*t, t*t*t
		u.curve = append(u.curve, flow.Vec{
			X: a*from.X + b*control1.X + c*control2.X + d*to.X,
			Y: a*from.Y + b*control1.Y + c*control2.Y + d*to.Y,
		})
	}
	return u.curve
}

// Wire returns a Curve that leaves one pin to the right, and enters another from the left.
func (u *UI) Wire(from, to flow.Vec) []flow.Vec {
	reach := min(math.Hypot(to.X-from.X, to.Y-from.Y)/2, 120)
	return u.Curve(from, flow.Vec{X: from.X + reach, Y: from.Y}, flow.Vec{X: to.X - reach, Y: to.Y}, to)
}

// Arrow is Line with a head at the last point.
func (c *Canvas) Arrow(width float64, ink Ink, points ...flow.Vec) {
	if last := len(points) - 1; last > 0 {
		c.Line(width, ink, points...)
		c.Head(points[last-1], points[last], 5+2*width, ink)
	}
}

// OverLine reports whether the cursor is on a line through some points, or close enough to pick it.
func (u *UI) OverLine(points []flow.Vec) bool {
	const reach = 5
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		dx, dy, x, y := b.X-a.X, b.Y-a.Y, u.Cursor.X-a.X, u.Cursor.Y-a.Y
		along := min(max((x*dx+y*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
		if math.Hypot(x-along*dx, y-along*dy) <= reach {
			return u.Area().Has(u.Cursor)
		}
	}
	return false
}

// Intersect returns what two areas have in common, for a clip inside a clip.
func (r Rect) Intersect(o Rect) Rect {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	return Rect{x, y, max(min(r.X+r.W, o.X+o.W)-x, 0), max(min(r.Y+r.H, o.Y+o.H)-y, 0)}
}
