package view

import (
	"fmt"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
)

const choiceGap, choiceIndent = 0.3, 1.3 // in lines

// A page is the options that are drawn together. It has all of them, if there is room.
type page struct {
	first, last int // among the line's Options
	height      float64
	partial     bool
}

// pageLabel is the text under a page that does not have all the choices.
type pageLabel struct {
	numbers [3]int
	text    string
}

func (v *View) widestOption(d *Dialogue, width float64) (widest float64) {
	for _, o := range d.Options {
		if !o.Hidden {
			widest = max(widest, v.brush.paragraph(o.Text, v.face(), width).widest)
		}
	}
	return widest
}

// optionRow lays an option out in a column of that width.
func (v *View) optionRow(o *cinematics.Option, width float64) (words *paragraph, height float64) {
	em := lineHeight(v.face())
	words = v.brush.paragraph(o.Text, v.face(), width-em*(choiceIndent+choiceGap))
	return words, max(words.height(), em) + em*choiceGap
}

// pageOfOptions returns the page that holds the selected choice.
func (v *View) pageOfOptions(d *Dialogue, width, room float64) page {
	p, hasSelected := page{last: -1}, false
	for i := range d.Options {
		o := &d.Options[i]
		if o.Hidden {
			continue
		}
		_, height := v.optionRow(o, width)
		if p.height > 0 && p.height+height > room {
			p.partial = true
			if hasSelected {
				break
			}
			p.first, p.height = i, 0
		}
		p.last, p.height = i, p.height+height
		hasSelected = hasSelected || o.Choice == d.Selected
	}
	if p.partial {
		p.height += lineHeight(v.face())
	}
	return p
}

// paintOptions draws a page from the top of a column down, and notes where each choice is.
func (v *View) paintOptions(screen *ebiten.Image, d *Dialogue, p page, column box, rightToLeft bool) {
	numbers := [3]int{len(d.Choices), 0, len(d.Choices)} // the first choice on the page, the last, and how many there are
	for i := p.first; i <= p.last; i++ {
		o := &d.Options[i]
		if o.Hidden {
			continue
		}
		column.h = v.paintOption(screen, o, o.Choice == d.Selected, column, rightToLeft)
		if o.Choice >= 0 {
			d.Areas[o.Choice] = column.rectangle()
			numbers[0], numbers[1] = min(numbers[0], o.Choice+1), o.Choice+1
		}
		column.y += column.h
	}
	if !p.partial {
		return
	}
	if v.pageLabel.numbers != numbers {
		v.pageLabel = pageLabel{numbers, fmt.Sprintf("%d-%d / %d  >", numbers[0], numbers[1], numbers[2])}
	}
	column.h = 1.5 * lineHeight(v.face())
	d.More = column.rectangle()
	v.write(screen, v.brush.paragraph(v.pageLabel.text, v.face(), column.w), column, pen{align: alignRight, ink: v.Theme.Accent, opacity: 1})
}

// paintOption draws one option. One that cannot be picked is faint, and has no number.
func (v *View) paintOption(screen *ebiten.Image, o *cinematics.Option, selected bool, row box, rightToLeft bool) (height float64) {
	em := lineHeight(v.face())
	words, height := v.optionRow(o, row.w)
	with := pen{align: startSide(rightToLeft), ink: v.Theme.Text, opacity: 1, markup: o.Markup}
	if selected {
		with.ink = v.Theme.Accent
		v.brush.panel(screen, box{row.x, row.y, row.w, height}, em/6, with.ink, 0.16)
	}
	row.y += em * choiceGap / 2
	number := box{row.x, row.y, em * choiceIndent, em}
	row.x, row.w = row.x+number.w, row.w-number.w
	if rightToLeft {
		row.x, number.x = number.x, number.x+row.w
	}
	if o.Choice < 0 {
		with.opacity = 0.4
	} else {
		v.write(screen, v.brush.paragraph(v.number(o.Choice+1), v.face(), v.size.X), number, pen{align: alignCentre, ink: with.ink, opacity: 0.55})
	}
	v.write(screen, words, row, with)
	return height
}

// number spells a number, without allocating in later frames.
func (v *View) number(n int) string {
	for len(v.numbers) <= n {
		v.numbers = append(v.numbers, strconv.Itoa(len(v.numbers)))
	}
	return v.numbers[n]
}
