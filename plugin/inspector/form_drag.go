package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// rowGrip draws the handle by which a row is dragged to another place in its list.
func (in *Inspector) rowGrip(r ui.Rect, row *editor.Row) {
	u, drag, ink := &in.ui, &in.editing.form.dragged, ui.Dim
	r.H = formRowHeight
	drag.Offer(u, r, row)
	if drag.Moving(u) && drag.Payload == row {
		ink = ui.Blue
	} else if u.Over(r) {
		ink = ui.Bright
	}
	u.Centred(r, "≡", ink)
	u.Tooltip(r, "Drag it to change the order")
}

// dropOnRow shows where a dragged row would go if the cursor is level with one of its siblings, and moves it there when
// it is let go.
func (in *Inspector) dropOnRow(r ui.Rect, form *editor.Form, row *editor.Row) {
	u, drag := &in.ui, &in.editing.form.dragged
	if !drag.Moving(u) && !drag.Dropped(u) || u.Cursor.Y < r.Y || u.Cursor.Y >= r.Y+r.H {
		return
	}
	// A row of an earlier form may stand for another item by now.
	if !slices.Contains(form.Rows, drag.Payload) || !row.IsSiblingOf(drag.Payload) {
		return
	}
	offset := 0
	if u.Cursor.Y > r.Centre().Y {
		offset = 1
	}
	u.Rect(ui.Rect{X: r.X, Y: r.Y + float64(offset)*r.H - 1, W: r.W, H: 2}, ui.Blue)
	if drag.Dropped(u) {
		result, err := form.Move(drag.Payload, row, offset)
		in.applyForm(form, "Move the item", result, err)
	}
}
