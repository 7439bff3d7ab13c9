package ui

import "math"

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

// ListState is what a list remembers between frames.
type ListState struct {
	Scroll float64
	rows   Rect  // the area that its rows took
	frame  int64 // in which it was last shown
}

// Reveal scrolls as little as brings a row into view, given the height of a row and that of the list.
func (l *ListState) Reveal(row int, height, room float64) {
	l.Scroll = scrollToShow(l.Scroll, float64(row)*height, height, room)
}

// PointsAt reports whether the cursor is on one of the rows that a list showed in the last frame.
func (u *UI) PointsAt(list *ListState) bool {
	return list.frame == u.frame-1 && list.rows.Has(u.Cursor)
}

// List shows the rows of a list that are in view, and scrolls it by the wheel, by a drag and by its bar.
func (u *UI) List(area Rect, list *ListState, count int, height float64, row func(i int, r Rect)) {
	outer, total, scroll := u.Area(), float64(count)*height, &list.Scroll
	list.rows, list.frame = Rect{area.X, area.Y, area.W, min(area.H, total)}, u.frame
	u.Clip(area.Intersect(outer))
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
