package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Canvas is a picture that has yet to be drawn. Between two changes of its clip, texts lie over shapes.
type Canvas struct {
	Font  *Font
	Scale float64 // pixels a unit
	Texts []Text

	vertices []ebiten.Vertex
	indices  []uint32
	layers   []layer
	points   []flow.Vec
	white    *ebiten.Image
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
	if c.white == nil {
		c.white = ebiten.NewImage(3, 3)
		c.white.Fill(color.White)
	}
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
		into.DrawTriangles32(c.vertices[l.vertices:end.vertices], c.indices[l.indices:end.indices], c.white, nil)
		for _, t := range c.Texts[l.texts:end.texts] {
			// Whole pixels keep the glyphs sharp, and few sizes keep their cache small while a diagram is zoomed.
			face := c.Font.face(math.Floor(2*t.size*c.Scale) / 2)
			at := pixel(t.Area.X, t.Area.Centre().Y+t.size*0.36)
			var options text.DrawOptions
			options.GeoM.Translate(float64(at.X), float64(at.Y)-face.Metrics().HAscent)
			options.ColorScale.ScaleWithColor(t.ink.colour())
			text.Draw(into, t.Text, face, &options)
		}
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
func (c *Canvas) vertex(x, y float64, ink Ink) uint32 {
	rgba := ink.colour()
	c.vertices = append(c.vertices, ebiten.Vertex{
		DstX: float32(x * c.Scale), DstY: float32(y * c.Scale), SrcX: 1.5, SrcY: 1.5,
		ColorR: float32(rgba.R) / 255, ColorG: float32(rgba.G) / 255, ColorB: float32(rgba.B) / 255, ColorA: float32(rgba.A) / 255,
	})
	return uint32(len(c.vertices) - 1 - c.layers[len(c.layers)-1].vertices)
}

func (c *Canvas) quad(a, b, d, e uint32) { c.indices = append(c.indices, a, b, d, a, d, e) }
