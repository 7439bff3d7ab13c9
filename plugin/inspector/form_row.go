package inspector

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const (
	formRowHeight = 24.0
	formIndent    = 10.0
)

// formRow draws one row at the top of an area, and takes it off the area.
func (in *Inspector) formRow(area *ui.Rect, form *editor.Form, row *editor.Row) {
	u := &in.ui
	indent, labelWidth := formIndent*float64(row.Depth), min(area.W*0.36, 130)
	if row.Label == "" && !row.Aligned {
		labelWidth = indent
	}
	height, wraps := formRowHeight, row.Prose && row.Control == editor.TextControl
	if wraps { // with room for a line more
		width := area.W - labelWidth - 2*formRowHeight
		height = max(u.WrappedHeight(row.Text, width), u.WrappedHeight("\n", width))
	}
	r := area.Top(height)
	whole := r
	label := r.Left(labelWidth)
	label.Left(indent)
	label.H = formRowHeight
	in.formLabel(label, form, row)
	in.itemButtons(&r, form, row)

	control := row.Control
	if in.editing.form.asText == row.ID {
		control = editor.TextControl
	}
	switch control {
	case editor.TextControl, editor.AddControl:
		in.formField(r, form, row, wraps)
	case editor.CheckboxControl:
		if checked := row.Text == "true"; u.Checkbox(r, "", checked) {
			in.setRow(form, row, strconv.FormatBool(!checked))
		}
	case editor.WordsControl:
		if word, changed := u.DropDown(r, row.ID, row.Text, row.Words); changed {
			in.setRow(form, row, word)
		}
	case editor.SummaryControl:
		u.Label(r.Inset(6, 0), row.Text, ui.Dim)
	case editor.HeadingControl:
		u.Rect(ui.Rect{X: r.X + 2, Y: r.Centre().Y, W: r.W - 4, H: 1}, ui.Rule)
	}
	if row.Detail != "" {
		detail := area.Top(ui.Row - 2)
		detail.Left(indent + 6)
		u.Label(detail, row.Detail, ui.Faint)
	}
	whole.H = area.Y - whole.Y
	in.dropOnRow(whole, form, row)
	if !u.Focused(row.ID) { // the field then shows the error in what is typed
		u.Paragraph(area, row.Problem, ui.Red)
	}
	if row.Name != nil {
		u.Paragraph(area, row.Name.Problem, ui.Red)
	}
}

func (in *Inspector) formLabel(r ui.Rect, form *editor.Form, row *editor.Row) {
	u, ink := &in.ui, ui.Bright
	switch {
	case row.Name != nil:
		in.formField(r, form, row.Name, false)
		return
	case row.Missing:
		ink = ui.Red
	case row.Unusual:
		ink = ui.Amber
		u.Rect(ui.Rect{X: r.X - 5, Y: r.Y + 3, W: 2, H: r.H - 6}, ink)
	case row.Extra, row.IsDefault:
		ink = ui.Dim
	}
	u.Label(r, row.Label, ink)
	if row.Doc != "" {
		u.Tooltip(r, row.Doc)
	}
}

// itemButtons takes the buttons that move, remove and open an item off the right of its row.
func (in *Inspector) itemButtons(r *ui.Rect, form *editor.Form, row *editor.Row) {
	v := &in.editing.form
	if row.Movable() {
		in.rowGrip(r.Right(14), row)
	}
	if row.Removable() && in.smallButton(r, "×", "Remove it") {
		result, err := form.Remove(row)
		in.applyForm(form, "Remove the item", result, err)
	}
	if row.Opens != nil && in.smallButton(r, "…", "Show all its fields") {
		in.openItem(selection{v.selected.file, *row.Opens}, append(slices.Clip(v.openedFrom), v.selected))
	}
	if row.TakesExpression && v.asText != row.ID && in.smallButton(r, "=", "Type an expression") {
		v.asText = row.ID
		in.ui.Focus(row.ID)
	}
}

func (in *Inspector) smallButton(r *ui.Rect, sign, tooltip string) bool {
	u, button := &in.ui, r.Right(20)
	button.H = formRowHeight
	ink := ui.Dim
	if u.Over(button) {
		u.Box(button.Inset(1, 2), 4, ui.Rule, ui.Rule, 1)
		ink = ui.Bright
	}
	u.Centred(button, sign, ink)
	u.Tooltip(button, tooltip)
	return u.Clicked(button)
}

func (in *Inspector) formField(r ui.Rect, form *editor.Form, row *editor.Row, wraps bool) {
	u, v := &in.ui, &in.editing.form
	typed := u.TextField(r, row.ID, row.Text, row.Hint, ui.FieldOptions{
		Wrap:    wraps,
		Lenient: !row.Renames, // a half-finished script is kept, and marked
		Check:   func(text string) error { return form.Check(row, text) },
		Complete: func(text string, caret int) ui.Completion {
			start, suggestions := form.Complete(row, text, caret)
			completion := ui.Completion{Start: start, End: caret}
			for _, suggestion := range suggestions {
				completion.Candidates = append(completion.Candidates, ui.Candidate(suggestion))
			}
			return completion
		},
	})
	switch {
	case v.untouched != row.ID:
	case typed.Text != row.Text || typed.Left:
		v.untouched = ""
	case u.Focused(row.ID) && u.Ctrl && !u.Shift && u.Pressed(ebiten.KeyZ): // the field has nothing of its own to undo
		in.write(in.editing.Undo)
	}
	if typed.Left && v.asText == row.ID {
		v.asText = ""
	}
	if typed.Committed && in.setRow(form, row, typed.Text) {
		v.wantsFocus = typed.Entered && (row.Control == editor.AddControl || row.Missing)
		in.followRename(form, row, strings.TrimSpace(typed.Text))
	}
}

func (in *Inspector) setRow(form *editor.Form, row *editor.Row, text string) bool {
	result, err := form.Set(row, text)
	return in.applyForm(form, "Change "+cmp.Or(row.Label, form.Title), result, err)
}

// applyForm makes an edit of a form's, unless the text has changed since the form was made.
func (in *Inspector) applyForm(form *editor.Form, label string, result edit.Result, err error) bool {
	ed := in.editing
	return form == ed.form.Form && ed.form.project == ed.Project && in.applyEdit(label, result, err)
}

// followRename keeps the selection on what has got another name.
func (in *Inspector) followRename(form *editor.Form, row *editor.Row, name string) {
	ed := in.editing
	if !row.NamesForm {
		return
	}
	if in.tab == tabScripts && in.scripts.name == row.Text && form.Path.Parent().Parent().String() == "" {
		in.scripts.name = name
	}
	ed.form.target.path = form.Path.Parent().Key(name)
	ed.form.selected = *ed.form.target // it is the same form, which stays as it is scrolled
}
