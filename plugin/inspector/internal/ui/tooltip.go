package ui

const (
	tooltipFrames = 30 // for which the cursor rests before a tooltip shows
	noteWidth     = 320.0
)

type tooltip struct {
	text    string // that was asked for in this frame
	resting int    // for how many frames the cursor has not moved
	shown   string
	anchor  Rect
}

// Tooltip shows a text when the cursor rests in an area.
func (u *UI) Tooltip(area Rect, text string) {
	if u.Over(area) {
		u.tooltip.text = text
	}
}

// Explain shows a text by the cursor at once, even during a drag: for example, why something cannot be dropped there.
func (u *UI) Explain(text string) { u.explanation = text }

func (u *UI) showTooltip() {
	t, cursor := &u.tooltip, Rect{u.Cursor.X + 8, u.Cursor.Y, 0, 18}
	t.resting++
	if u.Cursor != u.last || u.Down {
		t.resting = 0
	}
	if t.text != t.shown || u.Down {
		t.shown = ""
	}
	if t.shown == "" && t.resting >= tooltipFrames {
		t.shown, t.anchor = t.text, cursor
	}
	if u.explanation != "" {
		u.note(cursor, u.explanation, noteWidth, Amber)
	} else if t.shown != "" {
		u.note(t.anchor, t.shown, noteWidth, Faint)
	}
	t.text, u.explanation = "", ""
}

// note draws a text in a floating box by an anchor, and returns the box.
func (u *UI) note(anchor Rect, text string, most float64, edge Ink) Rect {
	height, width := u.ParagraphHeight(text, min(most, u.screen.W)-20), 0.0
	for _, line := range u.spans {
		width = max(width, u.Font.Width(line.of(text)))
	}
	box := u.place(anchor, width+16, height+8)
	u.panel(box, edge)
	inside := box.Inset(8, 4)
	u.Paragraph(&inside, text, Bright)
	return box
}
