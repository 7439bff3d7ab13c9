package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Completion is what could stand in place of the bytes from Start to End of a field's text, best first.
type Completion struct {
	Start, End int
	Candidates []Candidate
}

// Candidate is a text to complete with, and a few words about it, such as its type.
type Candidate struct{ Text, Detail string }

// candidates is the list under the focused field. Tab takes the highlighted one once some of it has been typed or the
// arrows have been used, and before that goes to the next field. Enter takes it only after the arrows have been used, so
// that a new name can be entered although it starts like an old one.
type candidates struct {
	Completion
	rows
	area    Rect
	browsed bool // by the arrows
	clicked bool
}

const mostCandidateRows = 8

func (c *candidates) covers(p flow.Vec) bool { return len(c.Candidates) > 0 && c.area.Has(p) }

func (c *candidates) ask(b *buffer, complete func(text string, caret int) Completion) {
	*c = candidates{}
	if complete == nil {
		return
	}
	found := complete(b.text, b.caret)
	if found.Start < 0 || found.End < found.Start || found.End > len(b.text) {
		return
	}
	if len(found.Candidates) != 1 || found.Candidates[0].Text != b.text[found.Start:found.End] {
		c.Completion = found
	}
}

// unfinished reports whether some of the highlighted candidate has been typed, but not all.
func (c *candidates) unfinished(text string) bool {
	return c.Start < c.End && c.Candidates[c.current].Text != text[c.Start:c.End]
}

// chooseCandidate gives the list the first look at the keys, and reports whether it used them.
func (u *UI) chooseCandidate() bool {
	c := &u.focus.candidates
	if len(c.Candidates) == 0 || len(u.Text) > 0 {
		return false
	}
	unfinished := c.unfinished(u.focus.text)
	switch {
	case c.clicked, c.browsed && u.pressedEnter(), (c.browsed || unfinished) && u.chord(Plain, ebiten.KeyTab):
		u.focus.replace(span{c.Start, c.End}, c.Candidates[c.current].Text)
		*c = candidates{}
	case u.Pressed(ebiten.KeyEscape):
		*c = candidates{}
	case u.arrowStep() != 0:
		if c.browsed || unfinished || u.arrowStep() < 0 {
			c.step(u.arrowStep(), len(c.Candidates))
		}
		c.browsed = true
	default:
		return false
	}
	return true
}

// showFieldPopups draws the focused field's error and candidates, over whatever is under the field.
func (u *UI) showFieldPopups() {
	f := &u.focus
	if f.id == "" || !f.shown {
		return
	}
	anchor, c := f.area, &f.candidates
	if f.problem != "" {
		note := u.note(anchor, f.problem, max(anchor.W, noteWidth), Red)
		anchor.Y, anchor.H = min(anchor.Y, note.Y), anchor.H+note.H+popupGap
	}
	if len(c.Candidates) == 0 {
		return
	}
	if c.area.W == 0 {
		for _, candidate := range c.Candidates {
			c.area.W = max(c.area.W, u.Font.Width(candidate.Text)+u.Font.Width(candidate.Detail)+100)
		}
	}
	c.area = u.place(anchor, min(max(c.area.W, 160), 420), float64(min(len(c.Candidates), mostCandidateRows))*Row+8)
	u.panel(c.area, Rule)
	c.clicked = c.show(u, c.area.Inset(1, 4), len(c.Candidates), Row, func(i int, r Rect) {
		u.Write(&r, c.Candidates[i].Text, Bright)
		switch {
		case i != c.current:
		case c.browsed || c.unfinished(f.text):
			u.WriteRight(&r, "Tab", Blue)
		default:
			u.WriteRight(&r, "↓ Tab", Blue)
		}
		u.WriteRight(&r, c.Candidates[i].Detail, Dim)
	})
}
