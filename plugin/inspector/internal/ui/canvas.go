package ui

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Canvas is a picture that has yet to be drawn. Between two changes of its clip, texts lie over shapes.
type Canvas struct {
	Font  *Font
	Scale float64 // pixels a unit
	Texts []Text
	Phrases

	vertices []ebiten.Vertex
	indices  []uint32
	layers   []layer
	points   []flow.Vec
}

// Text is one line on a Canvas.
type Text struct {
	Text string
	Area Rect
	ink  Ink
	size float64
}

// layer is where the lists stood when a clip was set.
type layer struct {
	clip                     Rect
	vertices, indices, texts int
}

// Clear empties the canvas, and gives it its whole area.
func (c *Canvas) Clear(area Rect) {
	c.vertices, c.indices, c.Texts, c.layers = c.vertices[:0], c.indices[:0], c.Texts[:0], c.layers[:0]
	c.Clip(area)
}

// Clip confines what follows to an area, over all that came before.
func (c *Canvas) Clip(area Rect) {
	c.layers = append(c.layers, layer{area, len(c.vertices), len(c.indices), len(c.Texts)})
}

// Area returns the current clip.
func (c *Canvas) Area() Rect { return c.layers[len(c.layers)-1].clip }

// Draw shows the picture.
func (c *Canvas) Draw(screen *ebiten.Image) {
	if c.Font.sheet == nil {
		c.Font.sheet = newSheet()
	}
	sheet := c.Font.sheet
	origin := screen.Bounds().Min
	pixel := func(x, y float64) image.Point {
		return origin.Add(image.Pt(int(math.Round(x*c.Scale)), int(math.Round(y*c.Scale))))
	}
	c.shift(origin)
	defer c.shift(origin.Mul(-1))
	for i, l := range c.layers {
		end := layer{vertices: len(c.vertices), indices: len(c.indices), texts: len(c.Texts)}
		if i+1 < len(c.layers) {
			end = c.layers[i+1]
		}
		area := image.Rectangle{pixel(l.clip.X, l.clip.Y), pixel(l.clip.X+l.clip.W, l.clip.Y+l.clip.H)}.Intersect(screen.Bounds())
		if area.Empty() {
			continue
		}
		into := screen.SubImage(area).(*ebiten.Image)
		sheet.draw(into, c.vertices[l.vertices:end.vertices], c.indices[l.indices:end.indices])
		for _, t := range c.Texts[l.texts:end.texts] {
			// Few sizes keep the glyphs few while a diagram is zoomed.
			sheet.write(into, c.Font, t.Text, pixelSize(t.size, c.Scale), pixel(t.Area.X, t.Area.Centre().Y+t.size*0.36), t.ink)
		}
		sheet.flush(into)
	}
}

// shift moves the shapes, for a screen that is a part of a larger image.
func (c *Canvas) shift(by image.Point) {
	for i := 0; i < len(c.vertices) && by != (image.Point{}); i++ {
		c.vertices[i].DstX += float32(by.X)
		c.vertices[i].DstY += float32(by.Y)
	}
}

// vertex adds a corner, and returns its index in the layer.
func (c *Canvas) vertex(x, y float64, t *tint) uint32 {
	c.vertices = append(c.vertices, ebiten.Vertex{})
	v := &c.vertices[len(c.vertices)-1]
	v.DstX, v.DstY, v.SrcX, v.SrcY = float32(x*c.Scale), float32(y*c.Scale), white/2.0, white/2.0
	t.paint(v)
	return uint32(len(c.vertices) - 1 - c.layers[len(c.layers)-1].vertices)
}

func (c *Canvas) quad(a, b, d, e uint32) { c.indices = append(c.indices, a, b, d, a, d, e) }
