package ui

import "github.com/hajimehoshi/ebiten/v2"

// popup is a window above the views, which has all the input until it closes. One is open at a time.
type popup interface {
	// show draws it and returns its area. It may call UI.finish.
	show(u *UI) Rect
}

const popupGap = 2

// PopupOpen reports whether a menu, palette, prompt or confirmation is open.
func (u *UI) PopupOpen() bool { return u.popup != nil }

// ClosePopup closes it as Escape does.
func (u *UI) ClosePopup() { u.open(nil) }

func (u *UI) open(p popup) {
	u.popup, u.modal = p, false
	u.focus.release()
}

// finish closes the popup, and then does what was chosen in it, which may open another.
func (u *UI) finish(do func()) {
	u.ClosePopup()
	if do != nil {
		do()
	}
}

func (u *UI) showPopup() {
	shown := u.popup
	if shown == nil {
		return
	}
	if !u.modal {
		u.hideInput() // the click or key that opened it is not meant for it
	}
	u.focus.order, u.tooltip.text = u.focus.order[:0], ""
	area := shown.show(u)
	outside := (u.justPressed || u.otherPressed) && !area.Has(u.Cursor)
	if u.popup == shown && (outside || u.Pressed(ebiten.KeyEscape)) {
		u.ClosePopup()
		u.swallowed = u.Down
	}
	u.revealInput()
}

// place returns an area of some size under an anchor, or over it if only that fits, and always on the screen.
func (u *UI) place(anchor Rect, width, height float64) Rect {
	room := u.screen.Inset(popupGap, popupGap)
	r := Rect{anchor.X, anchor.Y + anchor.H + popupGap, min(width, room.W), min(height, room.H)}
	if above := anchor.Y - popupGap - r.H; r.Y+r.H > room.Y+room.H && above >= room.Y {
		r.Y = above
	}
	r.X, r.Y = max(min(r.X, room.X+room.W-r.W), room.X), max(min(r.Y, room.Y+room.H-r.H), room.Y)
	return r
}

// dialog dims the views, and draws a panel in the upper middle of the screen.
func (u *UI) dialog(width, height float64) Rect {
	u.Rect(u.screen, Backdrop.Alpha(0.45))
	r := u.place(Rect{X: u.screen.Centre().X - width/2, Y: u.screen.Y + u.screen.H/6}, width, height)
	u.panel(r, Rule)
	return r
}

// panel draws the background of something that floats, over all that came before.
func (u *UI) panel(r Rect, edge Ink) {
	const shadow Ink = 0x00000050
	u.Clip(u.screen)
	u.Box(Rect{r.X - 1, r.Y + 1, r.W + 3, r.H + 3}, 7, shadow, shadow.Alpha(0), 1)
	u.Box(r, 5, Panel, edge, 1)
}

// rows is a list in a popup, one of whose rows is highlighted.
type rows struct {
	current int
	list    ListState
	reveal  bool // the keys have moved the highlight, which is to be scrolled into view
}

func (l *rows) step(by, count int) {
	if by != 0 && count > 0 {
		l.current, l.reveal = (max(l.current+by, -1)+count)%count, true
	}
}

// show draws the rows, and reports whether the highlighted one was clicked.
func (l *rows) show(u *UI, area Rect, count int, height float64, row func(i int, r Rect)) (clicked bool) {
	if l.reveal {
		l.list.Reveal(l.current, height, area.H)
		l.reveal = false
	}
	u.List(area, &l.list, count, height, func(i int, r Rect) {
		if u.Over(r) && u.Cursor != u.last || u.Clicked(r) {
			l.current, clicked = i, u.Clicked(r)
		}
		if i == l.current {
			u.Rect(r, Blue.Alpha(0.22))
		}
		row(i, r.Inset(9, 0))
	})
	return clicked
}
