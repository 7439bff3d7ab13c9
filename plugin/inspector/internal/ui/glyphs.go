package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Shaping a line and drawing each glyph by itself would be most of the inspector's time. So each word is shaped
// once, and its glyphs are copied to one sheet, from which all the texts of a layer are drawn in one call.

const (
	sheetSize = 1024
	mostWords = 4096
)

// sheet holds the glyphs in use, in rows, after a white corner for the shapes.
type sheet struct {
	image  *ebiten.Image
	places map[*ebiten.Image]image.Point
	next   image.Point
	bottom int // of the row

	words    map[word]*shaped
	vertices []ebiten.Vertex
	indices  []uint32
}

type word struct {
	text string
	size float64
}

type shaped struct {
	glyphs  []text.Glyph // from a point on the baseline
	advance float64
}

// white is the side of the sheet's white corner.
const white = 3

func newSheet() *sheet {
	s := &sheet{image: ebiten.NewImage(sheetSize, sheetSize), places: map[*ebiten.Image]image.Point{}, words: map[word]*shaped{}}
	s.image.SubImage(image.Rect(0, 0, white, white)).(*ebiten.Image).Fill(color.White)
	s.empty()
	return s
}

func (s *sheet) empty() {
	clear(s.places)
	s.next, s.bottom = image.Pt(white, 0), white
}

// wordLength returns that of a line's first word. A space or a digit is one by itself, since numbers keep changing.
func wordLength(line string) int {
	for i := range len(line) {
		if c := line[i]; c == ' ' || c >= '0' && c <= '9' {
			return max(i, 1)
		}
	}
	return len(line)
}

func (s *sheet) shape(font *Font, w word) *shaped {
	known := s.words[w]
	if known == nil {
		if len(s.words) == mostWords {
			clear(s.words)
		}
		face := font.face(w.size)
		spacing := w.size / math.Ceil(w.size) // the shaper spaces glyphs as for the next whole size
		known = &shaped{text.AppendGlyphs(nil, w.text, face, nil), spacing * text.AdvanceAt(w.text, len(w.text), face)}
		for i := range known.glyphs {
			known.glyphs[i].X -= (1 - spacing) * known.glyphs[i].OriginX
			known.glyphs[i].Y -= face.Metrics().HAscent
		}
		s.words[w] = known
	}
	return known
}

// write adds a line whose baseline starts at a pixel. It shows by the next flush.
func (s *sheet) write(into *ebiten.Image, font *Font, line string, size float64, at image.Point, ink Ink) {
	for x := 0.0; line != ""; {
		length := wordLength(line)
		w := s.shape(font, word{line[:length], size})
		for i := range w.glyphs {
			if g := &w.glyphs[i]; g.Image != nil {
				// Whole pixels keep the glyphs sharp.
				s.glyph(into, g, at.Add(image.Pt(int(math.Round(x)+math.Round(g.X)), int(math.Round(g.Y)))), ink)
			}
		}
		x, line = x+w.advance, line[length:]
	}
}

func (s *sheet) glyph(into *ebiten.Image, g *text.Glyph, at image.Point, ink Ink) {
	size := g.Image.Bounds().Size()
	from, placed := s.places[g.Image]
	if !placed {
		from = s.place(into, g.Image, size)
	}
	if g.Colored {
		ink |= 0xffffff00
	}
	first, tint := uint32(len(s.vertices)), ink.tint()
	for _, corner := range [...]image.Point{{}, {X: size.X}, size, {Y: size.Y}} {
		s.vertices = append(s.vertices, ebiten.Vertex{})
		v := &s.vertices[len(s.vertices)-1]
		v.DstX, v.DstY, v.SrcX, v.SrcY = float32(at.X+corner.X), float32(at.Y+corner.Y), float32(from.X+corner.X), float32(from.Y+corner.Y)
		tint.paint(v)
	}
	s.indices = append(s.indices, first, first+1, first+2, first, first+2, first+3)
}

// place copies a glyph to the sheet. If that is full, it draws what still needs the old glyphs, and starts again.
func (s *sheet) place(into, glyph *ebiten.Image, size image.Point) image.Point {
	if s.next.X+size.X > sheetSize {
		s.next = image.Pt(0, s.bottom)
	}
	if s.next.Y+size.Y > sheetSize {
		s.flush(into)
		s.empty()
	}
	at, options := s.next, ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(float64(at.X), float64(at.Y))
	s.image.DrawImage(glyph, &options)
	s.places[glyph], s.next.X, s.bottom = at, at.X+size.X, max(s.bottom, at.Y+size.Y)
	return at
}

func (s *sheet) flush(into *ebiten.Image) {
	s.draw(into, s.vertices, s.indices)
	s.vertices, s.indices = s.vertices[:0], s.indices[:0]
}

func (s *sheet) draw(into *ebiten.Image, vertices []ebiten.Vertex, indices []uint32) {
	if len(indices) > 0 {
		into.DrawTriangles32(vertices, indices, s.image, nil)
	}
}
