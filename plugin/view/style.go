package view

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/colornames"

	"github.com/stagecraft/stagecraft/cinematics"
)

// align tells where the rows of a paragraph lie in their box.
type align uint8

const (
	alignStart align = iota // at the side from which the paragraph is read
	alignLeft
	alignCentre
	alignRight
)

// A pen tells how a paragraph is drawn.
type pen struct {
	align   align
	ink     color.Color
	opacity float64
	markup  []cinematics.Markup
	// While partial is set, only the first so many bytes of the text are drawn.
	partial bool
	bytes   int
}

// style is how the markup wants one glyph drawn.
type style struct {
	bold, italic, underline, strike bool
	ink                             ebiten.ColorScale
}

// write draws a paragraph from the top of a box down.
func (v *View) write(screen *ebiten.Image, p *paragraph, area box, with pen) {
	side := with.align
	if side == alignStart {
		side = startSide(p.rightToLeft)
	}
	for i, r := range p.rows {
		x := area.x + (area.w-r.width)*float64(side-alignLeft)/2
		y := area.y + float64(i)*p.rowHeight
		for j := range r.glyphs {
			g := &r.glyphs[j]
			if !with.partial || g.StartIndexInBytes < with.bytes {
				v.drawGlyph(screen, g, math.Round(x), math.Round(y), v.styleAt(g.StartIndexInBytes, with))
			}
		}
	}
}

func startSide(rightToLeft bool) align {
	if rightToLeft {
		return alignRight
	}
	return alignLeft
}

func (v *View) styleAt(index int, with pen) style {
	s := style{ink: tint(with.ink, with.opacity)}
	for _, m := range with.markup {
		if index < m.Start || index >= m.End {
			continue
		}
		switch m.Name {
		case "b":
			s.bold = true
		case "i":
			s.italic = true
		case "u":
			s.underline = true
		case "s":
			s.strike = true
		case "color":
			if ink := v.colour(m.Property("color").Text()); ink != nil {
				s.ink = tint(ink, with.opacity)
			}
		default:
			if ink := v.Theme.Colors[m.Name]; ink != nil {
				s.ink = tint(ink, with.opacity)
			}
		}
	}
	return s
}

// colour returns the colour that markup means by a name, or nil.
func (v *View) colour(name string) color.Color {
	if ink := v.Theme.Colors[name]; ink != nil {
		return ink
	}
	ink, known := v.brush.colours[name]
	if !known {
		const kept = 256
		if v.brush.colours == nil || len(v.brush.colours) >= kept {
			v.brush.colours = map[string]color.Color{}
		}
		ink = parseColour(name)
		v.brush.colours[name] = ink
	}
	return ink
}

// parseColour reads #rgb, #rrggbb, #rrggbbaa or one of the names that web pages use. It returns nil for anything else.
func parseColour(name string) color.Color {
	if ink, named := colornames.Map[strings.ToLower(name)]; named {
		return ink
	}
	digits := strings.TrimPrefix(name, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	rgba, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return nil
	}
	return color.NRGBA{uint8(rgba >> 24), uint8(rgba >> 16), uint8(rgba >> 8), uint8(rgba)}
}

// drawGlyph draws a glyph of a row whose corner is at x, y. It slants and thickens the glyph itself, so that emphasis
// works with any font.
func (v *View) drawGlyph(screen *ebiten.Image, g *text.Glyph, x, y float64, s style) {
	const slant = 0.2
	ascent := g.OriginY
	stroke := max(1, math.Round(ascent/24))
	if s.underline {
		v.brush.fill(screen, box{x + g.OriginX, y + g.OriginY + 2*stroke, g.AdvanceX, stroke}, 0, s.ink)
	}
	if s.strike {
		v.brush.fill(screen, box{x + g.OriginX, y + g.OriginY - ascent/4, g.AdvanceX, stroke}, 0, s.ink)
	}
	if g.Image == nil {
		return
	}
	op := ebiten.DrawImageOptions{ColorScale: s.ink}
	if g.Colored {
		op.ColorScale.Reset()
		op.ColorScale.ScaleAlpha(s.ink.A())
	}
	if s.italic {
		op.GeoM.SetElement(0, 1, -slant)
		op.GeoM.Translate(slant*(g.OriginY-g.Y), 0)
		op.Filter = ebiten.FilterLinear
	}
	corner := screen.Bounds().Min
	op.GeoM.Translate(float64(corner.X)+x+g.X, float64(corner.Y)+y+g.Y)
	screen.DrawImage(g.Image, &op)
	if s.bold {
		op.GeoM.Translate(stroke, 0)
		screen.DrawImage(g.Image, &op)
	}
}
