package ui

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Input is what the user does in one frame, with the cursor in units.
type Input struct {
	Keys   []ebiten.Key
	Text   []rune
	Cursor flow.Vec
	Down   bool
	Wheel  float64
}

// UI is a canvas with widgets.
type UI struct {
	Canvas
	Input

	from, last flow.Vec // where the button went down, and where the cursor was a frame ago
	wasDown    bool
	dragged    bool
	frame      int64 // counts the calls of Begin

	focus    string // the id of the field that takes the keyboard
	shown    bool   // that field has been seen in this frame
	selected bool   // its text is selected, so that typing replaces it
}

// Begin starts a frame.
func (u *UI) Begin(area Rect, in Input) {
	u.last, u.wasDown, u.Input = u.Cursor, u.Down, in
	if in.Down && !u.wasDown {
		u.from, u.last, u.dragged = in.Cursor, in.Cursor, false
	}
	u.dragged = u.dragged || in.Down && math.Hypot(in.Cursor.X-u.from.X, in.Cursor.Y-u.from.Y) > 4
	if !u.shown {
		u.focus = ""
	}
	u.shown = false
	u.frame++
	u.Clear(area)
}

// Typing reports whether a field has the keyboard.
func (u *UI) Typing() bool { return u.focus != "" }

// Blur takes the keyboard away from the field that has it.
func (u *UI) Blur() { u.focus = "" }

// Released reports whether the button came up in this frame.
func (u *UI) Released() bool { return u.wasDown && !u.Down }

// Pressed reports whether a key went down or repeated in this frame.
func (u *UI) Pressed(key ebiten.Key) bool { return slices.Contains(u.Keys, key) }

// Over reports whether the cursor is in an area.
func (u *UI) Over(r Rect) bool { return r.Has(u.Cursor) && u.Area().Has(u.Cursor) }

// Clicked reports whether a click ended in an area in this frame.
func (u *UI) Clicked(r Rect) bool { return u.Released() && !u.dragged && u.Over(r) }

// Held reports whether the button went down in an area, and still is.
func (u *UI) Held(r Rect) bool { return u.Down && r.Has(u.from) }

// Drag returns how far a drag that began in an area has moved in this frame.
func (u *UI) Drag(r Rect) flow.Vec {
	if !u.Held(r) || !u.dragged {
		return flow.Vec{}
	}
	return flow.Vec{X: u.Cursor.X - u.last.X, Y: u.Cursor.Y - u.last.Y}
}

// ButtonWidth returns how much of a bar a button takes.
func (u *UI) ButtonWidth(label string) float64 { return math.Ceil(u.Font.Width(label)) + 22 }

// Button draws a button in a strip of a bar, lit or not, and reports whether it was clicked.
func (u *UI) Button(strip Rect, label string, lit bool) bool {
	r, fill, edge, ink := strip.Inset(2, max(strip.H-22, 0)/2), Raised, Rule, Bright
	if lit {
		fill, edge = Raised.Mix(Blue, 0.3), Blue
	} else if u.Over(r) {
		fill = Rule
	}
	u.Box(r, 4, fill, edge, 1)
	u.Centred(r, label, ink)
	return u.Clicked(r)
}

// ButtonLeft is Button at the left of a bar, which it takes it off.
func (u *UI) ButtonLeft(bar *Rect, label string, lit bool) bool {
	return u.Button(bar.Left(u.ButtonWidth(label)), label, lit)
}

// ButtonRight is ButtonLeft at the right.
func (u *UI) ButtonRight(bar *Rect, label string, lit bool) bool {
	return u.Button(bar.Right(u.ButtonWidth(label)), label, lit)
}

// Focused reports whether the field with an id has the keyboard.
func (u *UI) Focused(id string) bool { return u.focus == id }

// Field lets the user edit a line, and reports whether they pressed Enter. A click gives it the keyboard, with its
// text selected; Enter, Escape and a click elsewhere take that away.
func (u *UI) Field(strip Rect, id string, line *string, hint string) (entered bool) {
	r, edge := strip.Inset(2, max(strip.H-22, 2)/2), Rule
	if u.Clicked(r) {
		u.focus, u.selected = id, u.focus != id
	}
	if u.focus == id {
		u.shown, edge = true, Blue
		entered = u.edit(line)
		if entered || u.Pressed(ebiten.KeyEscape) || u.Down && !u.Held(r) {
			u.focus = ""
		}
	}
	u.Box(r, 3, Backdrop, edge, 1)
	r, shown := r.Inset(6, 3), *line
	if shown == "" {
		u.Label(r, hint, Faint)
	}
	if u.focus == id {
		for u.Font.Width(shown) > max(r.W, 0) {
			_, size := utf8.DecodeRuneInString(shown)
			shown = shown[size:]
		}
		width := u.Font.Width(shown)
		if u.Rect(Rect{r.X + width, r.Y, 1, r.H}, Bright); u.selected {
			u.Rect(Rect{r.X, r.Y, width, r.H}, Blue.Alpha(0.35))
		}
	}
	u.Label(r, shown, Bright)
	return entered
}

func (u *UI) edit(line *string) (entered bool) {
	erase := u.Pressed(ebiten.KeyBackspace) || u.Pressed(ebiten.KeyDelete)
	if u.selected && (erase || len(u.Text) > 0) {
		*line, u.selected = "", false
	}
	if _, size := utf8.DecodeLastRuneInString(*line); erase {
		*line = (*line)[:len(*line)-size]
	}
	*line += string(u.Text)
	return u.Pressed(ebiten.KeyEnter) || u.Pressed(ebiten.KeyNumpadEnter)
}

// ListState is what a list remembers between frames.
type ListState struct {
	Scroll float64
	rows   Rect  // the area that its rows took
	frame  int64 // in which it was last shown
}

// PointsAt reports whether the cursor is on one of the rows that a list showed in the last frame.
func (u *UI) PointsAt(list *ListState) bool {
	return list.frame == u.frame-1 && list.rows.Has(u.Cursor)
}

// List shows the rows of a list that are in view, and scrolls it by the wheel, by a drag and by its bar.
func (u *UI) List(area Rect, list *ListState, count int, height float64, row func(i int, r Rect)) {
	outer, total, scroll := u.Area(), float64(count)*height, &list.Scroll
	list.rows, list.frame = Rect{area.X, area.Y, area.W, min(area.H, total)}, u.frame
	u.Clip(area)
	if u.Over(area) {
		*scroll -= u.Wheel * 3 * Row
	}
	var bar Rect
	if total > area.H {
		bar = area.Right(9)
	}
	*scroll -= u.Drag(area).Y
	if u.Held(bar) {
		*scroll = (u.Cursor.Y-bar.Y)/bar.H*total - area.H/2
	}
	*scroll = max(min(*scroll, total-area.H), 0)
	if total > area.H {
		thumb := max(area.H*area.H/total, 16)
		u.Box(Rect{bar.X + 2, bar.Y + (bar.H-thumb)**scroll/(total-area.H), 5, thumb}, 2, Faint, Faint, 1)
	}
	for i := int(*scroll / height); i < count && float64(i)*height-*scroll < area.H; i++ {
		row(i, Rect{area.X, area.Y + float64(i)*height - math.Round(*scroll), area.W, height})
	}
	u.Clip(outer)
}

// Item draws the background of a row that can be picked, and reports whether it was clicked.
func (u *UI) Item(r Rect, picked bool) bool {
	if picked {
		u.Rect(r, Blue.Alpha(0.22))
		u.Rect(Rect{r.X, r.Y, 2, r.H}, Blue)
	} else if u.Over(r) {
		u.Rect(r, Bright.Alpha(0.06))
	}
	return u.Clicked(r)
}
