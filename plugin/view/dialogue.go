package view

import (
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
)

// choiceDelay is how long choices must have been on screen before a press can pick one, since the player may still be
// hurrying through the lines before them.
const choiceDelay = 250 * time.Millisecond

// Dialogue is a say or an ask on its way to being answered.
type Dialogue struct {
	cinematics.Line
	Shown    int  // how many runes of Text have appeared; they never end within a character
	Complete bool // all have, and the line can be answered
	Selected int  // among Choices
	// Question is Previous as a Line, to draw above options that have no words of their own. Its ID is 0 if there is none.
	Question cinematics.Line

	// Areas has a place for each choice. The piece that draws them fills it in, so that they can be pointed at.
	// If it shows only some, it leaves the other places empty, and a click or a tap on More selects the next unseen.
	Areas []image.Rectangle
	More  image.Rectangle
}

// reading is how far the player has come with the line that is up.
type reading struct {
	typewriter  typewriter
	completeFor time.Duration
	steered     bool // the player has moved the selection, and so has seen the choices
}

// Dialogue returns the line that waits for the player, if there is one.
func (v *View) Dialogue() (Dialogue, bool) { return v.dialogue, v.dialogue.ID != 0 }

// follow takes the stage's line. It starts over only if that is another line, and not for a change of language.
func (v *View) follow(line cinematics.Line) {
	d, r := &v.dialogue, &v.reading
	fresh := line.ID != d.ID || len(line.Choices) != len(d.Choices)
	if fresh {
		*d = Dialogue{Line: d.Line, Areas: append(d.Areas[:0], make([]image.Rectangle, len(line.Choices))...)}
		r.typewriter.shown, r.typewriter.unspent, r.completeFor, r.steered = 0, 0, 0, false
	}
	d.Question = cinematics.Line{}
	if p := line.Previous; p.Text != "" {
		d.Question = cinematics.Line{ID: line.ID, Who: p.Who, Text: p.Text, Speaker: p.Speaker, Details: p.Details}
	}
	if fresh || line.Text != d.Text {
		r.typewriter.load(line.Text, line.Markup)
		if d.Complete {
			r.typewriter.finish()
		}
		d.Shown = r.typewriter.runes()
	}
	// The stage uses the memory of its lists again.
	line.Choices, line.Options = append(d.Choices[:0], line.Choices...), append(d.Options[:0], line.Options...)
	d.Line = line
}

func (v *View) updateDialogue(frame *cinematics.Frame) {
	d := &v.dialogue
	v.follow(frame.Line)
	if d.ID != 0 && frame.Paused && v.stage.Previewing() { // a designer who scrubs to a line wants to read it
		v.reading.typewriter.finish()
		d.Shown, d.Complete = v.reading.typewriter.runes(), true
	}
	if d.ID == 0 || v.Pieces.Dialogue == nil || frame.Paused {
		return
	}
	confirmed := v.button(Confirm).fresh
	if !d.Complete {
		// The clock of a timed choice runs already, so its options must not be kept back.
		v.reveal(confirmed || v.pointers.tapped || d.Timeout > 0)
		return
	}
	v.reading.completeFor += v.tick()
	if len(d.Choices) == 0 {
		if confirmed || v.pointers.tapped {
			v.stage.Answer(0)
		}
		return
	}
	if v.choose(confirmed) && v.stage.Answer(d.Selected) {
		picked := slices.IndexFunc(d.Options, func(o cinematics.Option) bool { return o.Choice == d.Selected })
		v.sayOption(d.Options[picked].Details)
	}
}

func (v *View) reveal(hurried bool) {
	const lettersPerSound = 4
	d, w := &v.dialogue, &v.reading.typewriter
	before := w.shown
	if hurried || v.Theme.LettersPerSecond <= 0 {
		w.finish()
	} else {
		w.advance(v.tick(), v.Theme.LettersPerSecond)
	}
	d.Shown, d.Complete = w.runes(), w.done()
	if w.shown/lettersPerSound != before/lettersPerSound && !v.speech.lineIsVoiced {
		v.PlaySound(v.Theme.LetterSound, 1)
	}
}

// choose moves the selection, and reports whether the selected choice is picked.
func (v *View) choose(confirmed bool) (picked bool) {
	d, r, p := &v.dialogue, &v.reading, &v.pointers
	before, n := d.Selected, len(d.Choices)
	if v.button(Down).fresh {
		d.Selected, r.steered = (d.Selected+1)%n, true
	}
	if v.button(Up).fresh {
		d.Selected, r.steered = (d.Selected+n-1)%n, true
	}
	ready := r.steered || r.completeFor > choiceDelay
	if i := slices.IndexFunc(d.Areas, p.hoversOver); i >= 0 {
		d.Selected = i
	}
	if i := slices.IndexFunc(d.Areas, p.tappedOn); i >= 0 && ready {
		d.Selected, picked = i, true
	}
	if p.tappedOn(d.More) {
		for d.Selected < n && !d.Areas[d.Selected].Empty() {
			d.Selected++
		}
		d.Selected %= n
	}
	for i := range min(n, 9) {
		if v.justPressed(ebiten.KeyDigit1 + ebiten.Key(i)) {
			d.Selected, picked = i, true
		}
	}
	if d.Selected != before {
		v.PlaySound(v.Theme.LetterSound, 1)
	}
	return picked || confirmed && ready
}
