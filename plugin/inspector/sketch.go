package inspector

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// sketch is what the editor adds to the overlay in one frame. It is in the world's coordinates until it is drawn, so
// that it lines up with the game's picture while the camera moves.
type sketch struct {
	points  []flow.Vec // of all the lines
	lines   []sketchLine
	handles []handle
	grid    float64 // the size of a cell, or 0 for no grid
}

type sketchLine struct {
	start, end int // in points
	width      float64
	ink        ui.Ink
}

// handle is a small shape that the user can drag.
type handle struct {
	at    flow.Vec
	shape handleShape
	ink   ui.Ink
	lit   bool
	label string
}

type handleShape int

const (
	squareHandle  handleShape = iota // resizes
	roundHandle                      // turns
	hollowHandle                     // adds a corner, or bends a path
	diamondHandle                    // is a key
	ringHandle                       // is where an actor stands
)

// Distances on the screen, in units.
const (
	handleReach = 7.0  // how near the cursor must be to a handle
	leverLength = 30.0 // from an entity to the handle that turns it
)

func (s *sketch) clear() {
	*s = sketch{points: s.points[:0], lines: s.lines[:0], handles: s.handles[:0]}
}

func (s *sketch) line(width float64, ink ui.Ink, points ...flow.Vec) {
	s.lines = append(s.lines, sketchLine{len(s.points), len(s.points) + len(points), width, ink})
	s.points = append(s.points, points...)
}

// extend adds a point to the last line.
func (s *sketch) extend(to flow.Vec) {
	s.points = append(s.points, to)
	s.lines[len(s.lines)-1].end++
}

// addHandle shows a handle, and reports whether the cursor is on it.
func (in *Inspector) addHandle(h handle) (pointedAt bool) {
	w, u := &in.world, &in.ui
	pointedAt = u.Over(w.area) && u.Over(ui.Around(w.project(h.at), handleReach))
	h.lit = h.lit || pointedAt && !u.Down
	w.sketch.handles = append(w.sketch.handles, h)
	return pointedAt
}

// addLever shows the handle that turns an entity, at some distance from it in the world.
func (in *Inspector) addLever(at flow.Vec, degrees, beyond float64) (pointedAt bool) {
	end := plus(at, turned(flow.Vec{X: beyond + leverLength/in.world.zoom()}, degrees))
	in.world.sketch.line(1, ui.Green.Alpha(0.7), at, end)
	return in.addHandle(handle{at: end, shape: roundHandle, ink: ui.Green})
}

func (w *worldView) drawSketch() {
	const shadow ui.Ink = 0x000000a0
	c, s := &w.canvas, &w.sketch
	c.Clip(w.area)
	w.drawGrid()
	for _, line := range s.lines {
		w.corners = w.corners[:0]
		for _, p := range s.points[line.start:line.end] {
			w.corners = append(w.corners, w.project(p))
		}
		c.Line(line.width+2, shadow.Alpha(0.35), w.corners...)
		c.Line(line.width, line.ink, w.corners...)
	}
	var lastLabel ui.Rect
	for _, h := range s.handles {
		p, size, ink := w.project(h.at), 4.0, h.ink
		if !w.area.Has(p) {
			continue
		}
		if h.lit {
			size, ink = 5.5, ui.Bright
		}
		switch h.shape {
		case squareHandle:
			c.Box(ui.Around(p, size), 0, ink, shadow, 1)
		case roundHandle:
			c.Shape(c.Grow([]flow.Vec{p}, size), ink, shadow, 1)
		case hollowHandle:
			c.Shape(c.Grow([]flow.Vec{p}, size), shadow, ink, 1.5)
		case diamondHandle:
			size *= 1.4
			c.Shape([]flow.Vec{{X: p.X - size, Y: p.Y}, {X: p.X, Y: p.Y - size}, {X: p.X + size, Y: p.Y}, {X: p.X, Y: p.Y + size}}, ink, shadow, 1)
		case ringHandle:
			c.Shape(c.Grow([]flow.Vec{p}, size+5), 0, ink, 1.5)
		}
		label := ui.Rect{X: p.X + 9, Y: p.Y - 22, W: c.Font.Width(h.label) + 8, H: 16}
		if h.label != "" && !label.Meets(lastLabel) {
			c.Rect(label, ui.Backdrop.Alpha(0.8))
			c.Centred(label, h.label, ink)
			lastLabel = label
		}
	}
}

func (w *worldView) drawGrid() {
	const mostLines = 400
	cell, a := w.sketch.grid, w.area
	if cell == 0 {
		return
	}
	seen := ui.Bounds([]flow.Vec{
		w.unproject(flow.Vec{X: a.X, Y: a.Y}), w.unproject(flow.Vec{X: a.X + a.W, Y: a.Y}),
		w.unproject(flow.Vec{X: a.X, Y: a.Y + a.H}), w.unproject(flow.Vec{X: a.X + a.W, Y: a.Y + a.H}),
	})
	ink := ui.Bright.Alpha(0.14)
	for i := range int(min(max(seen.W, seen.H)/cell+1, mostLines)) {
		x, y := (math.Ceil(seen.X/cell)+float64(i))*cell, (math.Ceil(seen.Y/cell)+float64(i))*cell
		w.canvas.Line(1, ink, w.project(flow.Vec{X: x, Y: seen.Y}), w.project(flow.Vec{X: x, Y: seen.Y + seen.H}))
		w.canvas.Line(1, ink, w.project(flow.Vec{X: seen.X, Y: y}), w.project(flow.Vec{X: seen.X + seen.W, Y: y}))
	}
}

func plus(a, b flow.Vec) flow.Vec  { return flow.Vec{X: a.X + b.X, Y: a.Y + b.Y} }
func minus(a, b flow.Vec) flow.Vec { return flow.Vec{X: a.X - b.X, Y: a.Y - b.Y} }

func distance(a, b flow.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// turned returns a vector rotated by some degrees.
func turned(v flow.Vec, degrees float64) flow.Vec {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return flow.Vec(sense.Vec(v).Rotate(sense.Vec{X: cos, Y: sin}))
}
