package ui

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// Rect fills an area.
func (c *Canvas) Rect(r Rect, ink Ink) {
	r.X, r.W = c.wholePixels(r.X, r.W)
	r.Y, r.H = c.wholePixels(r.Y, r.H)
	t := ink.tint()
	c.quad(c.vertex(r.X, r.Y, &t), c.vertex(r.X+r.W, r.Y, &t), c.vertex(r.X+r.W, r.Y+r.H, &t), c.vertex(r.X, r.Y+r.H, &t))
}

// wholePixels rounds the ends of a stretch as those of a clip are, so that no seam is left between two panels. A thin
// one keeps a pixel, so that no rule is lost in a small window.
func (c *Canvas) wholePixels(start, length float64) (float64, float64) {
	from, to := math.Round(start*c.Scale), math.Round((start+length)*c.Scale)
	if length > 0 && to == from {
		to++
	}
	return from / c.Scale, (to - from) / c.Scale
}

// Fill fills a convex polygon. Its edge is smooth only under a Line.
func (c *Canvas) Fill(points []flow.Vec, ink Ink) {
	var first uint32
	t := ink.tint()
	for i, p := range points {
		if at := c.vertex(p.X, p.Y, &t); i == 0 {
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
	solid, faded := ink.tint(), ink.Alpha(0).tint()
	var first, last, strips uint32
	var out flow.Vec
	if closed && n > 0 {
		out = unit(points[n-1], points[0])
	}
	for i, p := range points {
		in, after := out, points[min(i+1, n-1)]
		if closed && i == n-1 {
			after = points[0]
		}
		out = unit(p, after)
		mitre := 1 / max(1+in.X*out.X+in.Y*out.Y, 0.5)
		x, y := -(in.Y+out.Y)*mitre, (in.X+out.X)*mitre
		at := c.vertex(p.X-x*(core+pixel), p.Y-y*(core+pixel), &faded)
		if c.vertex(p.X-x*core, p.Y-y*core, &solid); core > 0 {
			c.vertex(p.X+x*core, p.Y+y*core, &solid)
		}
		if strips = c.vertex(p.X+x*(core+pixel), p.Y+y*(core+pixel), &faded) - at; i == 0 {
			first = at
		} else {
			c.band(last, at, strips)
		}
		last = at
	}
	if closed && n > 2 {
		c.band(last, first, strips)
	}
}

func (c *Canvas) band(from, to, strips uint32) {
	for i := range strips {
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
		c.points = append(c.points, corners...)
		return c.points
	}
	n, turn := len(corners), 1.0
	if n > 2 {
		if a, b := unit(corners[0], corners[1]), unit(corners[1], corners[2]); a.X*b.Y < a.Y*b.X {
			turn = -1
		}
	}
	for i, p := range corners {
		in, out := unit(corners[(i+n-1)%n], p), unit(p, corners[(i+1)%n])
		normal, sweep := flow.Vec{X: 1}, 2*math.Pi
		if n > 1 {
			sweep = math.Acos(min(max(in.X*out.X+in.Y*out.Y, -1), 1))
		}
		if in != (flow.Vec{}) {
			normal = flow.Vec{X: turn * in.Y, Y: -turn * in.X}
		}
		steps := math.Ceil(sweep * min(math.Sqrt(radius), 10))
		sin, cos := math.Sincos(turn * sweep / max(steps, 1))
		for step := 0.0; step < steps || step == steps && n > 1; step++ {
			c.points = append(c.points, flow.Vec{X: p.X + radius*normal.X, Y: p.Y + radius*normal.Y})
			normal = flow.Vec{X: normal.X*cos - normal.Y*sin, Y: normal.X*sin + normal.Y*cos}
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
