package main

import (
	"image"
	"image/color"
	"slices"
	"strings"
)

// A canvas is painted with whole numbers only, so that every machine paints the same pixels.
type canvas struct{ *image.NRGBA }

type ink = color.NRGBA

func newCanvas(w, h int) canvas { return canvas{image.NewNRGBA(image.Rect(0, 0, w, h))} }

// clip returns a view of c that ignores paint outside the rectangle.
func (c canvas) clip(x, y, w, h int) canvas {
	return canvas{c.SubImage(image.Rect(x, y, x+w, y+h)).(*image.NRGBA)}
}

func rgb(hex uint32) ink { return ink{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255} }

func faint(k ink, percent int) ink {
	k.A = uint8(255 * min(max(percent, 0), 100) / 100)
	return k
}

func mix(a, b ink, percent int) ink {
	p := min(max(percent, 0), 100)
	part := func(x, y uint8) uint8 { return uint8((int(x)*(100-p) + int(y)*p) / 100) }
	return ink{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: part(a.A, b.A)}
}

// tone lightens towards candlelight, or darkens towards the night.
func tone(k ink, percent int) ink {
	if percent < 0 {
		return mix(k, night, -percent)
	}
	return mix(k, cream, percent)
}

// noise is a number below n that depends only on the place.
func noise(x, y, n int) int {
	h := uint32(x)*374761393 + uint32(y)*668265263
	h = (h ^ h>>13) * 1274126177
	return int((h ^ h>>16) % uint32(n))
}

// dither is an ordered threshold from 0 to 15.
func dither(x, y int) int {
	return [16]int{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5}[y&3*4+x&3]
}

func (c canvas) dot(x, y int, k ink) {
	under := c.NRGBAAt(x, y)
	if k.A < 255 && under.A > 0 {
		alpha := max(k.A, under.A)
		k = mix(under, k, int(k.A)*100/255)
		k.A = alpha
	}
	c.SetNRGBA(x, y, k)
}

func (c canvas) each(x, y, w, h int, paint func(x, y int)) {
	for j := y; j < y+h; j++ {
		for i := x; i < x+w; i++ {
			paint(i, j)
		}
	}
}

func (c canvas) rect(x, y, w, h int, k ink) {
	c.each(x, y, w, h, func(x, y int) { c.dot(x, y, k) })
}

// block is a rectangle lit from the upper left.
func (c canvas) block(x, y, w, h int, k ink) {
	c.rect(x, y, w, h, tone(k, -30))
	c.rect(x, y, w-1, h-1, tone(k, 14))
	c.rect(x+1, y+1, w-2, h-2, k)
}

// round is a rectangle shaded like an upright cylinder.
func (c canvas) round(x, y, w, h int, k ink) {
	for i := range w {
		c.rect(x+i, y, 1, h, tone(k, [8]int{-8, 12, 18, 6, 0, -12, -26, -40}[(2*i+1)*4/w]))
	}
}

func (c canvas) ellipse(cx, cy, rx, ry int, k ink) {
	a, b := (2*rx+1)*(2*rx+1), (2*ry+1)*(2*ry+1)
	c.each(-rx, -ry, 2*rx+1, 2*ry+1, func(x, y int) {
		if 4*x*x*b+4*y*y*a < a*b {
			c.dot(cx+x, cy+y, k)
		}
	})
}

// arch is a rectangle with a round top.
func (c canvas) arch(cx, top, radius, bottom int, k ink) {
	c.clip(cx-radius, top, 2*radius+1, radius).ellipse(cx, top+radius, radius, radius, k)
	c.rect(cx-radius, top+radius, 2*radius+1, bottom-top-radius, k)
}

func (c canvas) line(x0, y0, x1, y1 int, k ink) {
	steps := max(x1-x0, x0-x1, y1-y0, y0-y1, 1)
	for i := range steps + 1 {
		c.dot((2*(x0*(steps-i)+x1*i)+steps)/(2*steps), (2*(y0*(steps-i)+y1*i)+steps)/(2*steps), k)
	}
}

// polygon fills the outline through x0, y0, x1, y1 and so on.
func (c canvas) polygon(k ink, xy ...int) {
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		var edges []int
		for i := 0; i < len(xy); i += 2 {
			x0, y0, x1, y1 := xy[i], xy[i+1], xy[(i+2)%len(xy)], xy[(i+3)%len(xy)]
			if (y0 <= y) != (y1 <= y) {
				edges = append(edges, x0+(x1-x0)*(y-y0)/(y1-y0))
			}
		}
		slices.Sort(edges)
		for i := 0; i < len(edges); i += 2 {
			c.rect(edges[i], y, edges[i+1]-edges[i]+1, 1, k)
		}
	}
}

// gradient runs down through the inks in dithered bands.
func (c canvas) gradient(x, y, w, h int, inks ...ink) {
	const bands = 4
	c.each(x, y, w, h, func(i, j int) {
		band := ((j-y)*(len(inks)-1)*bands*16/h + dither(i, j)) / 16
		from := min(band/bands, len(inks)-2)
		c.dot(i, j, mix(inks[from], inks[from+1], (band-from*bands)*100/bands))
	})
}

// stamp paints a picture made of letters, each of which stands for an ink.
func (c canvas) stamp(x, y int, picture string, inks map[rune]ink) {
	for j, row := range strings.Fields(picture) {
		for i, letter := range row {
			if k, ok := inks[letter]; ok {
				c.dot(x+i, y+j, k)
			}
		}
	}
}

// outline rims what is painted with a darker shade of itself.
func (c canvas) outline() {
	before := canvas{&image.NRGBA{Pix: slices.Clone(c.Pix), Stride: c.Stride, Rect: c.Rect}}
	c.each(0, 0, c.Rect.Dx(), c.Rect.Dy(), func(x, y int) {
		for _, d := range [4]image.Point{{0, 1}, {1, 0}, {-1, 0}, {0, -1}} {
			if k := before.NRGBAAt(x+d.X, y+d.Y); k.A == 255 && before.NRGBAAt(x, y).A < 255 {
				c.SetNRGBA(x, y, tone(k, -78))
			}
		}
	})
}

// shadow darkens the floor behind what is painted.
func (c canvas) shadow(cx, cy, rx, ry int) {
	shape := newCanvas(c.Rect.Dx(), c.Rect.Dy())
	shape.ellipse(cx, cy, rx, ry, faint(night, 38))
	c.each(0, 0, c.Rect.Dx(), c.Rect.Dy(), func(x, y int) {
		if c.NRGBAAt(x, y).A == 0 {
			c.SetNRGBA(x, y, shape.NRGBAAt(x, y))
		}
	})
}
