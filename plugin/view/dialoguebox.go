package view

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// paintDialogue draws a box at the foot of the screen that grows upwards to hold the line and its choices.
func (v *View) paintDialogue(screen *ebiten.Image, d *Dialogue) {
	face := v.face()
	em := lineHeight(face)
	pad := math.Round(em * 0.55)
	area := box{w: min(v.size.X-2*pad, 30*em)}
	if d.Who == "" && d.Text == "" { // a menu, which is as wide as its choices
		widest := 0.0
		for _, choice := range d.Choices {
			widest = max(widest, v.brush.wrap(choice, face, area.w).widest)
		}
		area.w = min(area.w, widest+3*pad+2*em)
	}
	area.x = (v.size.X - area.w) / 2
	column := box{x: area.x + pad*1.5, w: area.w - 3*pad}

	var portrait *ebiten.Image
	if v.Theme.Portrait != nil {
		portrait = v.Theme.Portrait(d.Who)
	}
	heading, least := 0.0, 0.0
	if d.Who != "" {
		heading = lineHeight(v.nameFace())
	}
	if portrait != nil {
		least = heading + 2*em
		column.x, column.w = area.x+least+2*pad, area.w-least-3.5*pad
	}
	lines := v.brush.wrap(d.Text, face, column.w).lines
	column.h = heading + em*float64(len(lines))
	if column.h > 0 && len(d.Choices) > 0 {
		column.h += em * choiceGap
	}
	first, last, choicesHeight := v.choicesThatFit(d, column.w, v.size.Y-4*pad-column.h-em)
	paged := last-first+1 < len(d.Choices)
	if paged {
		choicesHeight += em
	}
	area.h = max(column.h+choicesHeight, least) + 2*pad
	area.y = v.size.Y - pad - area.h
	column.y = area.y + pad
	v.frame(screen, area, 1)
	if portrait != nil {
		v.paintPortrait(screen, portrait, box{area.x + pad, column.y, least, least})
	}
	v.brush.begin(screen, d.Who, v.nameFace(), column, v.Theme.Accent)
	column.y += heading

	v.paintLine(screen, d, lines, column)
	clear(d.Areas)
	d.More = image.Rectangle{}
	switch {
	case !d.Complete:
	case len(d.Choices) == 0:
		pulse := 0.65 + 0.35*math.Sin(5*v.lineAge.Seconds())
		v.brush.panel(screen, box{area.x + area.w - 1.3*pad, area.y + area.h - 1.3*pad, 0.6 * pad, 0.6 * pad}, pad, v.Theme.Accent, pulse)
	default:
		column.y = area.y + pad + column.h
		for i := first; i <= last; i++ {
			column.h = v.paintChoice(screen, d, i, column)
			d.Areas[i] = column.rectangle()
			column.y += column.h
		}
		if column.h = em + pad; paged {
			d.More = column.rectangle()
			v.brush.write(screen, fmt.Sprintf("%d-%d / %d  >", first+1, last+1, len(d.Choices)), face, column.x+column.w, column.y, text.AlignEnd, v.Theme.Accent, 1)
		}
	}
}

// paintLine cuts what has appeared from the lines of the whole text, so that no word jumps to the next line as it grows.
func (v *View) paintLine(screen *ebiten.Image, d *Dialogue, lines []string, row box) {
	rest, shown := d.Text, len(prefix(d.Text, d.Shown))
	for _, line := range lines {
		end := min(strings.Index(rest, line)+len(line), len(rest))
		shown -= end
		v.brush.begin(screen, line[:min(max(len(line)+shown, 0), len(line))], v.face(), row, v.Theme.Text)
		rest, row.y = rest[max(end, 0):], row.y+lineHeight(v.face())
	}
}

const choiceGap, choiceIndent = 0.3, 1.3 // in lines

func (v *View) choiceLines(choice string, width float64) (lines []string, height float64) {
	em := lineHeight(v.face())
	lines = v.brush.wrap(choice, v.face(), width-em*(choiceIndent+choiceGap)).lines
	return lines, em * (float64(max(1, len(lines))) + choiceGap)
}

// choicesThatFit returns the page of choices that holds the selected one. It is all of them, if there is room.
func (v *View) choicesThatFit(d *Dialogue, width, room float64) (first, last int, height float64) {
	for i, choice := range d.Choices {
		_, h := v.choiceLines(choice, width)
		if i > first && height+h > room {
			if i > d.Selected {
				break
			}
			first, height = i, 0
		}
		last, height = i, height+h
	}
	return first, last, height
}

func (v *View) paintChoice(screen *ebiten.Image, d *Dialogue, i int, row box) (height float64) {
	face := v.face()
	em := lineHeight(face)
	lines, height := v.choiceLines(d.Choices[i], row.w)
	ink := v.Theme.Text
	if i == d.Selected {
		ink = v.Theme.Accent
		v.brush.panel(screen, box{row.x, row.y, row.w, height}, em/6, ink, 0.16)
	}
	row.y += em * choiceGap / 2
	v.brush.write(screen, strconv.Itoa(i+1), face, row.x+em*choiceIndent/2, row.y, text.AlignCenter, ink, 0.55)
	row.x, row.w = row.x+em*choiceIndent, row.w-em*(choiceIndent+choiceGap)
	for _, line := range lines {
		v.brush.begin(screen, line, face, row, ink)
		row.y += em
	}
	return height
}

func (v *View) paintPortrait(screen, portrait *ebiten.Image, area box) {
	v.brush.panel(screen, area, area.w/16, v.Theme.Border, 0.35)
	size := portrait.Bounds().Size()
	scale := area.w / float64(max(size.X, size.Y))
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	if scale >= 2 {
		scale, op.Filter = math.Floor(scale), ebiten.FilterNearest
	}
	at := screen.Bounds().Min.Add(image.Pt(int(area.x+(area.w-scale*float64(size.X))/2), int(area.y+area.h-scale*float64(size.Y))))
	op.GeoM.Scale(scale, scale)
	op.GeoM.Translate(float64(at.X), float64(at.Y))
	screen.DrawImage(portrait, &op)
}

// prefix returns the first n runes of s.
func prefix(s string, n int) string {
	end := 0
	for ; n > 0 && end < len(s); n-- {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	return s[:end]
}
