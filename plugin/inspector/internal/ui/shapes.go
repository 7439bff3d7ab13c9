package ui

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// Rect fills an area.
func (c *Canvas) Rect(r Rect, ink Ink) {
	c.quad(c.vertex(r.X, r.Y, ink), c.vertex(r.X+r.W, r.Y, ink), c.vertex(r.X+r.W, r.Y+r.H, ink), c.vertex(r.X, r.Y+r.H, ink))
}

// Fill fills a convex polygon. Its edge is smooth only under a Line.
func (c *Canvas) Fill(points []flow.Vec, ink Ink) {
	var first uint32
	for i, p := range points {
		if at := c.vertex(p.X, p.Y, ink); i == 0 {
			first = at
		} else if i > 1 {
			c.indices = append(c.indices, first, at-1, at)
		}
	}
}

// Line draws a smooth line through some points.
func (c *Canvas) Line(width float64, ink Ink, points ...flow.Vec) {
	c.stroke(points, false, width, ink)
}

// Shape fills a convex polygon and draws its edge.
func (c *Canvas) Shape(points []flow.Vec, fill, edge Ink, width float64) {
	c.Fill(points, fill)
	c.stroke(points, true, width, edge)
}

// stroke makes a band whose sides fade over one pixel.
func (c *Canvas) stroke(points []flow.Vec, closed bool, width float64, ink Ink) {
	n, pixel := len(points), 1/c.Scale
	core := max(width-pixel, 0) / 2
	var first, last uint32
	for i, p := range points {
		before, after := points[max(i-1, 0)], points[min(i+1, n-1)]
		if closed {
			before, after = points[(i+n-1)%n], points[(i+1)%n]
		}
		in, out := unit(before, p), unit(p, after)
		x, y := -(in.Y + out.Y), in.X+out.X
		mitre := 1 / max(1+in.X*out.X+in.Y*out.Y, 0.5)
		at := c.vertex(p.X-x*mitre*(core+pixel), p.Y-y*mitre*(core+pixel), ink.Alpha(0))
		c.vertex(p.X-x*mitre*core, p.Y-y*mitre*core, ink)
		c.vertex(p.X+x*mitre*core, p.Y+y*mitre*core, ink)
		c.vertex(p.X+x*mitre*(core+pixel), p.Y+y*mitre*(core+pixel), ink.Alpha(0))
		if i == 0 {
			first = at
		} else {
			c.band(last, at)
		}
		last = at
	}
	if closed && n > 2 {
		c.band(last, first)
	}
}

func (c *Canvas) band(from, to uint32) {
	for i := range uint32(3) {
		c.quad(from+i, from+i+1, to+i+1, to+i)
	}
}

func unit(from, to flow.Vec) flow.Vec {
	x, y := to.X-from.X, to.Y-from.Y
	length := max(math.Sqrt(x*x+y*y), 1e-9)
	return flow.Vec{X: x / length, Y: y / length}
}

// Grow returns the outline of a point, a segment or a convex polygon, grown by a radius. It lasts until the next call.
func (c *Canvas) Grow(corners []flow.Vec, radius float64) []flow.Vec {
	c.points = c.points[:0]
	if radius < 0.25 {
		return append(c.points, corners...)
	}
	n, turn := len(corners), 1.0
	if n > 2 {
		if a, b := unit(corners[0], corners[1]), unit(corners[1], corners[2]); a.X*b.Y < a.Y*b.X {
			turn = -1
		}
	}
	for i, p := range corners {
		in, out := unit(corners[(i+n-1)%n], p), unit(p, corners[(i+1)%n])
		from, sweep := math.Atan2(-turn*in.X, turn*in.Y), math.Acos(min(max(in.X*out.X+in.Y*out.Y, -1), 1))
		if n == 1 {
			sweep = 2 * math.Pi
		}
		steps := math.Ceil(sweep * min(math.Sqrt(radius), 10))
		for step := 0.0; step < steps || step == steps && n > 1; step++ {
			sin, cos := math.Sincos(from + turn*sweep*step/max(steps, 1))
			c.points = append(c.points, flow.Vec{X: p.X + radius*cos, Y: p.Y + radius*sin})
		}
	}
	return c.points
}

// Disc fills a circle.
func (c *Canvas) Disc(at flow.Vec, radius float64, ink Ink) {
	c.Shape(c.Grow([]flow.Vec{at}, radius), ink, ink, 1)
}

// Box draws a rectangle with round corners.
func (c *Canvas) Box(r Rect, radius float64, fill, edge Ink, width float64) {
	radius = max(min(radius, r.W/2-1, r.H/2-1), 0)
	r = Rect{math.Round(r.X), math.Round(r.Y), math.Round(r.W), math.Round(r.H)}.Inset(radius+0.5, radius+0.5)
	corners := []flow.Vec{{X: r.X, Y: r.Y}, {X: r.X + r.W, Y: r.Y}, {X: r.X + r.W, Y: r.Y + r.H}, {X: r.X, Y: r.Y + r.H}}
	c.Shape(c.Grow(corners, radius), fill, edge, width)
}

// Head draws the head of an arrow that comes from one point to another.
func (c *Canvas) Head(from, to flow.Vec, size float64, ink Ink) {
	d := unit(from, to)
	x, y := to.X-d.X*size, to.Y-d.Y*size
	c.Shape([]flow.Vec{to, {X: x - d.Y*size/2.4, Y: y + d.X*size/2.4}, {X: x + d.Y*size/2.4, Y: y - d.X*size/2.4}}, ink, ink, 1)
}
