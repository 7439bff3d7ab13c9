package ui

import "github.com/stagecraft/stagecraft/flow"

// Checkbox draws a box and a label at the left of a strip, and reports whether the user clicked to change it.
func (u *UI) Checkbox(strip Rect, label string, checked bool) (toggled bool) {
	strip.W = min(strip.W, u.Font.Width(label)+24)
	at := flow.Vec{X: strip.X + 9, Y: strip.Centre().Y}
	box, edge := Rect{at.X - 7, at.Y - 7, 14, 14}, Faint
	if u.Over(strip) {
		edge = Bright
	}
	toggled = u.Clicked(strip)
	if checked {
		u.Box(box, 3, Blue, Blue, 1)
		u.Line(2, Backdrop, flow.Vec{X: at.X - 4, Y: at.Y}, flow.Vec{X: at.X - 1, Y: at.Y + 3}, flow.Vec{X: at.X + 4, Y: at.Y - 3})
	} else {
		u.Box(box, 3, Backdrop, edge, 1)
	}
	strip.Left(22)
	u.Label(strip, label, Bright)
	return toggled
}
