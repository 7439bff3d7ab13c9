package view

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
)

// dialogueBox is the layout of a box at the foot of the screen, which grows upwards to hold a line and its choices.
type dialogueBox struct {
	area         box
	column       box // of the name and the words; the options are below it
	pad          float64
	name, words  *paragraph
	portrait     *ebiten.Image
	portraitSize float64
	page         page
}

// layOutDialogue places the options of d below the words of a line, which is d's own or its question.
func (v *View) layOutDialogue(d *Dialogue, said *cinematics.Line) dialogueBox {
	em := lineHeight(v.face())
	pad := math.Round(em * 0.55)
	area := box{w: min(v.size.X-2*pad, 30*em)}
	if said.Who == "" && said.Text == "" { // a menu, which is as wide as its choices
		area.w = min(area.w, v.widestOption(d, area.w)+3*pad+2*em)
	}
	area.x = (v.size.X - area.w) / 2
	column := box{x: area.x + pad*1.5, w: area.w - 3*pad}

	portrait := v.portrait(said)
	heading, portraitSize := 0.0, 0.0
	if said.Who != "" {
		heading = lineHeight(v.nameFace())
	}
	if portrait != nil {
		portraitSize = heading + 2*em
		column.x, column.w = area.x+portraitSize+2*pad, area.w-portraitSize-3.5*pad
	}
	name, words := v.brush.paragraph(said.Who, v.nameFace(), column.w), v.brush.paragraph(said.Text, v.face(), column.w)
	column.h = name.height() + words.height()
	if column.h > 0 && len(d.Choices) > 0 {
		column.h += em * choiceGap
	}
	page := v.pageOfOptions(d, column.w, v.size.Y-4*pad-column.h-em)
	area.h = max(column.h+page.height, portraitSize) + 2*pad
	area.y = v.size.Y - pad - area.h
	column.y = area.y + pad
	return dialogueBox{area, column, pad, name, words, portrait, portraitSize, page}
}

func (v *View) paintDialogue(screen *ebiten.Image, d *Dialogue) {
	b := v.layOutDialogue(d, &d.Line)
	wordsPen := pen{ink: v.Theme.Text, opacity: 1, markup: d.Markup, partial: true, bytes: bytesOfRunes(d.Text, d.Shown)}
	if d.Question.ID != 0 {
		// The player has read the question, so it is left out where the options need the room.
		withQuestion := v.layOutDialogue(d, &d.Question)
		if !withQuestion.page.partial && withQuestion.area.y >= 0 {
			b, wordsPen.markup, wordsPen.partial = withQuestion, d.Question.Markup, false
		}
	}
	area, pad := b.area, b.pad
	v.frame(screen, area, 1)
	if b.portrait != nil {
		v.paintPortrait(screen, b.portrait, box{area.x + pad, b.column.y, b.portraitSize, b.portraitSize})
	}
	rightToLeft := b.words.rightToLeft || d.Text == "" && len(d.Choices) > 0 && readsRightToLeft(d.Choices[0])
	v.write(screen, b.name, b.column, pen{align: startSide(rightToLeft), ink: v.Theme.Accent, opacity: 1})
	v.write(screen, b.words, b.column.below(b.name.height()), wordsPen)
	clear(d.Areas)
	d.More = image.Rectangle{}
	switch {
	case !d.Complete:
	case len(d.Choices) == 0:
		v.paintReadyMark(screen, area, pad, rightToLeft)
	default:
		v.paintOptions(screen, d, b.page, b.column.below(b.column.h), rightToLeft)
		v.paintClock(screen, d, box{area.x + pad, area.y + area.h - 0.7*pad, area.w - 2*pad, 0.4 * pad})
	}
}

// paintReadyMark draws the pulsing dot which tells that a line can be dismissed.
func (v *View) paintReadyMark(screen *ebiten.Image, area box, pad float64, rightToLeft bool) {
	dot := box{area.x + area.w - 1.3*pad, area.y + area.h - 1.3*pad, 0.6 * pad, 0.6 * pad}
	if rightToLeft {
		dot.x = area.x + 0.7*pad
	}
	pulse := 0.65 + 0.35*math.Sin(5*v.reading.completeFor.Seconds())
	v.brush.panel(screen, dot, pad, v.Theme.Accent, pulse)
}

// paintClock draws the time that is left for a timed choice, as a bar that shrinks towards its middle.
func (v *View) paintClock(screen *ebiten.Image, d *Dialogue, track box) {
	if d.Timeout <= 0 {
		return
	}
	left := track.w * d.Left.Seconds() / d.Timeout.Seconds()
	v.brush.panel(screen, track, track.h, v.Theme.Border, 0.5)
	v.brush.panel(screen, box{track.x + (track.w-left)/2, track.y, left, track.h}, track.h, v.Theme.Accent, 1)
}

// portrait returns the picture for a line's speaker and mood, or nil.
func (v *View) portrait(line *cinematics.Line) *ebiten.Image {
	if v.Theme.MoodPortrait != nil {
		mood, _ := line.Tag("mood")
		if portrait := v.Theme.MoodPortrait(line.Speaker.Name, mood); portrait != nil {
			return portrait
		}
	}
	if v.Theme.Portrait != nil {
		return v.Theme.Portrait(line.Speaker.Name)
	}
	return nil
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

// bytesOfRunes returns the length of the first n runes of s.
func bytesOfRunes(s string, n int) int {
	for offset := range s {
		if n <= 0 {
			return offset
		}
		n--
	}
	return len(s)
}
