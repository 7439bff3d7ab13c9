package ui

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"
)

// The size of ordinary text, and the height of a row of it.
const (
	textSize = 13.0
	Row      = 20.0
)

// Font is a typeface with its measurements.
type Font struct {
	source *text.GoTextFaceSource
	faces  map[float64]*text.GoTextFace
	ascii  [128]float64
	widths map[rune]float64
	sheet  *sheet
}

// NewFont returns the font of a source or, for nil, the built-in one.
func NewFont(source *text.GoTextFaceSource) *Font {
	if source == nil {
		source, _ = text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF)) // the built-in font always parses
	}
	return &Font{source: source, faces: map[float64]*text.GoTextFace{}, widths: map[rune]float64{}}
}

func (f *Font) face(size float64) *text.GoTextFace {
	if f.faces[size] == nil {
		f.faces[size] = &text.GoTextFace{Source: f.source, Size: size}
	}
	return f.faces[size]
}

func (f *Font) advance(r rune) float64 {
	if r < 128 && f.ascii[r] != 0 {
		return f.ascii[r]
	}
	width, known := f.widths[r]
	if !known {
		width = text.AdvanceAt(string(printable(r)), len(string(printable(r))), f.face(textSize))
		if f.widths[r] = width; r < 128 {
			f.ascii[r] = width
		}
	}
	return width
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// Width returns how wide a line is at textSize.
func (f *Font) Width(line string) (width float64) {
	for _, r := range line {
		width += f.advance(r)
	}
	return width
}

// fitting returns how many bytes of a line fit into a width.
func (f *Font) fitting(line string, width float64) int {
	for at, r := range line {
		if width -= f.advance(r); width < -0.5 {
			return at
		}
	}
	return len(line)
}

// Wrap breaks a text into at most so many lines of a width.
func (f *Font) Wrap(paragraphs string, width float64, most int) (lines []string) {
	for i, line := range f.wrap(nil, paragraphs, width) {
		if i == most-1 {
			rest, _, _ := strings.Cut(paragraphs[line.start:], "\n")
			return append(lines, rest)
		}
		lines = append(lines, line.of(paragraphs))
	}
	return lines
}

// Write puts a line at the left of an area, cut short if it does not fit, and takes it off the area.
func (c *Canvas) Write(area *Rect, line string, ink Ink) {
	area.Left(c.Zoomed(*area, line, ink, 1) + 8)
}

// WriteRight is Write at the right.
func (c *Canvas) WriteRight(area *Rect, line string, ink Ink) {
	if line != "" {
		c.Label(area.Right(c.Font.Width(line)), line, ink)
		area.Right(8)
	}
}

// Label puts a line at the left of an area, cut short if it does not fit.
func (c *Canvas) Label(area Rect, line string, ink Ink) { c.Zoomed(area, line, ink, 1) }

// Centred is Label in the middle.
func (c *Canvas) Centred(area Rect, line string, ink Ink) {
	c.Label(area.Inset(max(area.W-c.Font.Width(line), 0)/2, 0), line, ink)
}

// Zoomed is Label at a multiple of the size. It returns the width of what it wrote.
func (c *Canvas) Zoomed(area Rect, line string, ink Ink, zoom float64) float64 {
	const leastSize = 5
	if line == "" || textSize*zoom < leastSize || !area.Meets(c.Area()) {
		return 0
	}
	if c.Font.fitting(line, area.W/zoom) < len(line) {
		if line = c.Join(line[:c.Font.fitting(line, area.W/zoom-c.Font.advance('…'))], "…"); line == "…" {
			return 0
		}
	}
	area.W = c.Font.Width(line) * zoom
	c.Texts = append(c.Texts, Text{strings.Map(printable, line), area, ink, textSize * zoom})
	return area.W
}
