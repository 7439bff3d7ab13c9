package view

import (
	"image"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
)

// Dialogue is a say or an ask on its way to being answered.
type Dialogue struct {
	cinematics.Line
	Shown    int  // how many runes of Text have appeared
	Complete bool // all have, and the line can be answered
	Selected int  // among Choices

	// Areas has a place for each choice. The piece that draws them fills it in, so that they can be pointed at.
	// If it shows only some, it leaves the other places empty, and a click or a tap on More selects the next unseen.
	Areas []image.Rectangle
	More  image.Rectangle
}

// Dialogue returns the line that waits for the player, if there is one.
func (v *View) Dialogue() (Dialogue, bool) { return v.dialogue, v.dialogue.ID != 0 }

// follow starts over when the stage has moved on to another line, and reports whether it had.
func (v *View) follow(line cinematics.Line) bool {
	d := &v.dialogue
	fresh := line.ID != d.ID || line.Text != d.Text || len(line.Choices) != len(d.Choices)
	if fresh {
		*d = Dialogue{Line: cinematics.Line{Choices: d.Choices}, Areas: append(d.Areas[:0], make([]image.Rectangle, len(line.Choices))...)}
		v.lineAge = 0
	}
	line.Choices = append(d.Choices[:0], line.Choices...)
	d.Line = line
	return fresh
}

func (v *View) updateDialogue(frame *cinematics.Frame) {
	d := &v.dialogue
	v.follow(frame.Line)
	if d.ID == 0 || v.Pieces.Dialogue == nil || frame.Paused {
		return
	}
	confirmed := v.button(Confirm).fresh
	if !d.Complete {
		v.reveal(confirmed || v.pointer.tapped)
		return
	}
	v.lineAge += v.tick()
	if len(d.Choices) == 0 {
		if confirmed || v.pointer.tapped {
			v.stage.Answer(0)
		}
		return
	}
	if v.choose() || confirmed {
		v.stage.Answer(d.Selected)
	}
}

func (v *View) reveal(hurried bool) {
	const lettersPerSound = 4
	d := &v.dialogue
	v.lineAge += v.tick()
	before, all := d.Shown, utf8.RuneCountInString(d.Text)
	d.Shown = int(math.Min(v.lineAge.Seconds()*v.Theme.LettersPerSecond, float64(all)))
	if hurried || v.Theme.LettersPerSecond <= 0 {
		d.Shown = all
	}
	d.Complete = d.Shown == all
	if d.Shown/lettersPerSound != before/lettersPerSound {
		v.PlaySound(v.Theme.LetterSound, 1)
	}
}

// choose moves the selection, and reports whether a choice was picked outright: by a tap, a click or its number.
func (v *View) choose() (picked bool) {
	d := &v.dialogue
	before, n := d.Selected, len(d.Choices)
	if v.button(Down).fresh {
		d.Selected = (d.Selected + 1) % n
	}
	if v.button(Up).fresh {
		d.Selected = (d.Selected + n - 1) % n
	}
	if i := slices.IndexFunc(d.Areas, v.pointer.over); i >= 0 && (v.pointer.moved || v.pointer.tapped) {
		d.Selected, picked = i, v.pointer.tapped
	}
	if v.pointer.tapped && v.pointer.over(d.More) {
		for d.Selected < n && !d.Areas[d.Selected].Empty() {
			d.Selected++
		}
		d.Selected %= n
	}
	for i := range min(n, 9) {
		if key := ebiten.KeyDigit1 + ebiten.Key(i); slices.Contains(v.input.Keys, key) && !slices.Contains(v.keysBefore, key) {
			d.Selected, picked = i, true
		}
	}
	if d.Selected != before {
		v.PlaySound(v.Theme.LetterSound, 1)
	}
	return picked
}
