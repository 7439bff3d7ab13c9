package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Rect is an area, in units that are pixels on a screen of 960x540.
type Rect struct{ X, Y, W, H float64 }

// Around returns the square that reaches so far from a point on each side.
func Around(p flow.Vec, radius float64) Rect {
	return Rect{p.X - radius, p.Y - radius, 2 * radius, 2 * radius}
}

// Has reports whether a point is inside.
func (r Rect) Has(p flow.Vec) bool { return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H }

// Meets reports whether two areas overlap.
func (r Rect) Meets(o Rect) bool {
	return r.X <= o.X+o.W && o.X <= r.X+r.W && r.Y <= o.Y+o.H && o.Y <= r.Y+r.H
}

// Centre returns the middle.
func (r Rect) Centre() flow.Vec { return flow.Vec{X: r.X + r.W/2, Y: r.Y + r.H/2} }

// Inset returns the area with a margin taken off each side.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Left cuts a strip off the left side, and returns it.
func (r *Rect) Left(w float64) Rect {
	w = max(min(w, r.W), 0)
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// Right cuts a strip off the right side, and returns it.
func (r *Rect) Right(w float64) Rect {
	w = max(min(w, r.W), 0)
	r.W -= w
	return Rect{r.X + r.W, r.Y, w, r.H}
}

// Top cuts a strip off the top, and returns it.
func (r *Rect) Top(h float64) Rect {
	h = max(min(h, r.H), 0)
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// Bottom cuts a strip off the bottom, and returns it.
func (r *Rect) Bottom(h float64) Rect {
	h = max(min(h, r.H), 0)
	r.H -= h
	return Rect{r.X, r.Y + r.H, r.W, h}
}

// Bounds returns the least area around some points.
func Bounds(points []flow.Vec) Rect {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = flow.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, flow.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return Rect{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}

// Ink is a colour, as 0xRRGGBBAA with straight alpha.
type Ink uint32

// The palette.
const (
	Backdrop Ink = 0x11141bff
	Panel    Ink = 0x1a1f29ff
	Raised   Ink = 0x272e3cff
	Rule     Ink = 0x394255ff
	Faint    Ink = 0x68738aff
	Dim      Ink = 0x9aa5baff
	Bright   Ink = 0xe9edf5ff
	Blue     Ink = 0x6cb6ffff
	Green    Ink = 0x6fdc8cff
	Amber    Ink = 0xffc14dff
	Red      Ink = 0xff7b72ff
	Violet   Ink = 0xc9a0ffff
)

// Alpha returns the ink with an opacity from 0 to 1.
func (i Ink) Alpha(opacity float64) Ink { return i&^0xff | Ink(255*min(max(opacity, 0), 1)) }

// Mix returns the ink that lies a share of the way to another.
func (i Ink) Mix(other Ink, share float64) (mixed Ink) {
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(i>>shift&0xff), float64(other>>shift&0xff)
		mixed |= Ink(from+(to-from)*min(max(share, 0), 1)) << shift
	}
	return mixed
}

// tint is an ink as vertices have it.
type tint struct{ r, g, b, a float32 }

func (i Ink) tint() tint {
	return tint{float32(i>>24) / 255, float32(i>>16&0xff) / 255, float32(i>>8&0xff) / 255, float32(i&0xff) / 255}
}

func (t *tint) paint(v *ebiten.Vertex) { v.ColorR, v.ColorG, v.ColorB, v.ColorA = t.r, t.g, t.b, t.a }
