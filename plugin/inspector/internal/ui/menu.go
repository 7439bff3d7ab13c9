package ui

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Choice is an item of a menu or a palette.
type Choice struct {
	Label    string
	Detail   string // a line of documentation, which a palette shows and searches
	Shortcut string // a hint at the right, such as "Ctrl+D"; the view looks for the keys itself
	Disabled string // why it cannot be chosen, if it cannot
	Divided  bool   // a menu draws a line above it
	Do       func() // called in End, after the popup has closed
}

func (c *Choice) ink() Ink {
	if c.Disabled != "" {
		return Faint
	}
	return Bright
}

type menu struct {
	rows
	anchor  Rect
	choices []Choice
}

// OpenMenu opens a context menu at the cursor.
func (u *UI) OpenMenu(choices ...Choice) {
	u.OpenMenuUnder(Rect{X: u.Cursor.X, Y: u.Cursor.Y}, choices...)
}

// OpenMenuUnder opens a menu under an area, such as a button's.
func (u *UI) OpenMenuUnder(anchor Rect, choices ...Choice) {
	if len(choices) > 0 {
		u.open(&menu{rows{current: -1}, anchor, slices.Clone(choices)})
	}
}

func (m *menu) show(u *UI) Rect {
	const height, mostRows = Row + 2, 18
	width := max(m.anchor.W, 120)
	for i := range m.choices {
		width = max(width, u.Font.Width(m.choices[i].Label)+u.Font.Width(m.choices[i].Shortcut)+56)
	}
	area := u.place(m.anchor, width, float64(min(len(m.choices), mostRows))*height+8)
	u.panel(area, Rule)
	m.step(u.arrowStep(), len(m.choices))
	var highlighted Rect
	clicked := m.rows.show(u, area.Inset(1, 4), len(m.choices), height, func(i int, r Rect) {
		choice := &m.choices[i]
		if i == m.current {
			highlighted = r
		}
		if choice.Divided {
			u.Rect(Rect{r.X, r.Y, r.W, 1}, Rule)
		}
		u.WriteRight(&r, choice.Shortcut, Faint)
		u.Label(r, choice.Label, choice.ink())
	})
	if m.current < 0 {
		return area
	}
	choice := &m.choices[m.current]
	if choice.Disabled != "" {
		u.note(Rect{X: area.X + area.W + popupGap, Y: highlighted.Y - 4}, choice.Disabled, noteWidth, Amber)
	} else if clicked || u.pressedEnter() {
		u.finish(choice.Do)
	}
	return area
}

// picked is what was chosen in the menu of a drop-down, which gets it in the next frame.
type picked struct {
	id, option string
	frame      int64
}

// DropDown shows the current one of some options, and returns another when the user has picked it.
func (u *UI) DropDown(strip Rect, id, current string, options []string) (option string, changed bool) {
	box, fill := strip.Inset(2, max(strip.H-22, 2)/2), Raised
	if u.Over(box) {
		fill = Rule
	}
	u.Box(box, 3, fill, Rule, 1)
	inside := box.Inset(6, 0)
	at := inside.Right(12).Centre()
	u.Line(1.5, Dim, flow.Vec{X: at.X - 3.5, Y: at.Y - 2}, flow.Vec{X: at.X, Y: at.Y + 2}, flow.Vec{X: at.X + 3.5, Y: at.Y - 2})
	u.Label(inside, current, Bright)
	if u.Clicked(box) && len(options) > 0 {
		m := &menu{rows: rows{current: slices.Index(options, current), reveal: true}, anchor: box}
		for _, option := range options {
			m.choices = append(m.choices, Choice{Label: option, Do: func() { u.picked = picked{id, option, u.frame} }})
		}
		u.open(m)
	}
	if u.picked.id == id && u.picked.frame == u.frame-1 {
		return u.picked.option, u.picked.option != current
	}
	return current, false
}
