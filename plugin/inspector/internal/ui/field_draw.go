package ui

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

const (
	fieldLine   = 16.0 // the height of a line in a field
	blinkFrames = 32
)

// textArea returns the part of a field's box that holds text.
func textArea(box Rect, wrap bool) Rect {
	if wrap {
		return box.Inset(6, 3)
	}
	return box.Inset(6, (box.H-fieldLine)/2)
}

// WrappedHeight returns the height at which a wrapping field of some width shows all of a text.
func (u *UI) WrappedHeight(text string, width float64) float64 {
	u.spans = u.Font.wrap(u.spans[:0], text, width-16)
	return float64(len(u.spans))*fieldLine + 8
}

// drawnWidth is the width of a line as Draw shows it, which rounds the size of text down to half a pixel.
func (u *UI) drawnWidth(line string) float64 {
	return u.Font.Width(line) * pixelSize(textSize, u.Scale) / (textSize * u.Scale)
}

func pixelSize(size, scale float64) float64 { return math.Floor(2*size*scale) / 2 }

func (u *UI) layOutField(box Rect, wrap bool) { u.layOutText(box, u.focus.text, wrap) }

func (u *UI) layOutText(box Rect, text string, wrap bool) {
	f := &u.focus
	if wrap {
		f.lines = u.Font.wrap(f.lines[:0], text, textArea(box, true).W)
	} else {
		f.lines = append(f.lines[:0], span{0, len(text)})
	}
}

func (f *focus) lineOf(offset int) int {
	line := 0
	for line+1 < len(f.lines) && f.lines[line+1].start <= offset {
		line++
	}
	return line
}

// origin returns the top left corner of the focused field's text, which may be scrolled out of view.
func (f *focus) origin(box Rect, wrap bool) flow.Vec {
	area := textArea(box, wrap)
	if wrap {
		return flow.Vec{X: area.X, Y: area.Y - f.scroll}
	}
	return flow.Vec{X: area.X - f.scroll, Y: area.Y}
}

// placeOf returns the top of a caret at an offset in the text that was last laid out.
func (u *UI) placeOf(box Rect, text string, offset int, wrap bool) flow.Vec {
	origin, line := u.focus.origin(box, wrap), u.focus.lineOf(offset)
	return flow.Vec{X: origin.X + u.drawnWidth(text[u.focus.lines[line].start:offset]), Y: origin.Y + float64(line)*fieldLine}
}

// offsetAt returns the caret's stop that is nearest to a point.
func (u *UI) offsetAt(box Rect, p flow.Vec, wrap bool) int {
	f := &u.focus
	origin := f.origin(box, wrap)
	line := f.lines[max(min(int((p.Y-origin.Y)/fieldLine), len(f.lines)-1), 0)]
	at, x := line.start, origin.X
	for at < line.end {
		width := u.drawnWidth(f.text[at:f.after(at)])
		if p.X < x+width/2 {
			break
		}
		at, x = f.after(at), x+width
	}
	return at
}

func (u *UI) drawField(box Rect, text, placeholder string, wrap bool) {
	edge, ink, area := Rule, Bright, textArea(box, wrap)
	if u.Over(box) {
		edge = Faint
	}
	u.Box(box, 3, Backdrop, edge, 1)
	if text == "" {
		text, ink = placeholder, Faint
	}
	if !wrap {
		u.Label(area, text, ink)
		return
	}
	u.spans = u.Font.wrap(u.spans[:0], text, area.W)
	for _, line := range u.spans {
		if area.H < 2*fieldLine {
			u.Label(area.Top(fieldLine), text[line.start:], ink) // cut short, to show that there is more
			return
		}
		u.Label(area.Top(fieldLine), line.of(text), ink)
	}
}

func (u *UI) drawFocusedField(box Rect, placeholder string, wrap bool) {
	f, outer, edge := &u.focus, u.Area(), Blue
	if f.problem != "" {
		edge = Red
	}
	u.Box(box, 3, Backdrop, edge, 1)
	text, caret, marked := f.text, f.caret, f.span()
	if u.Composing != "" {
		// What an input method is composing stands in for the selection, until it is committed.
		text = u.Join(text[:marked.start], u.Composing, text[marked.end:])
		marked.end = marked.start + len(u.Composing)
		caret = marked.end
	}
	if text == "" {
		u.Label(textArea(box, wrap).firstLine(), placeholder, Faint)
	}
	u.layOutText(box, text, wrap)
	u.scrollToCaret(box, text, caret, wrap)

	u.Clip(box.Inset(3, 1).Intersect(outer))
	for _, line := range f.lines {
		at := u.placeOf(box, text, line.start, wrap)
		u.Label(Rect{at.X, at.Y, u.Font.Width(line.of(text)), fieldLine}, line.of(text), Bright)
		if start, end := max(marked.start, line.start), min(marked.end, line.end); start < end {
			mark := Rect{at.X + u.drawnWidth(text[line.start:start]), at.Y, u.drawnWidth(text[start:end]), fieldLine}
			if u.Composing != "" {
				u.Rect(mark.Bottom(1), Bright)
			} else {
				u.Rect(mark, Blue.Alpha(0.35))
			}
		}
	}
	at := u.placeOf(box, text, caret, wrap)
	f.caretArea = Rect{at.X, at.Y, 1, fieldLine}
	if (u.frame-f.movedFrame)/blinkFrames%2 == 0 {
		u.Rect(f.caretArea, Bright)
	}
	u.Clip(outer)
}

func (r Rect) firstLine() Rect { return r.Top(fieldLine) }

func (u *UI) scrollToCaret(box Rect, text string, caret int, wrap bool) {
	f, area := &u.focus, textArea(box, wrap)
	at := u.placeOf(box, text, caret, wrap)
	start, size, room, total := at.X-area.X+f.scroll, 1.0, area.W, u.drawnWidth(text)+1
	if wrap {
		start, size, room, total = at.Y-area.Y+f.scroll, fieldLine, area.H, float64(len(f.lines))*fieldLine
	}
	f.scroll = max(min(scrollToShow(f.scroll, start, size, room), total-room), 0)
}

// scrollToShow returns the scroll nearest to the present one at which something is in view.
func scrollToShow(scroll, start, size, room float64) float64 {
	return min(max(scroll, start+size-room), start)
}
