package inspector

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// formView is the pane that shows the fields of what is selected.
type formView struct {
	*editor.Form            // nil if the selection has none
	target       *selection // the Scripts tab's, or that of the declarations
	header       selection  // the script's own, which shows while nothing in it is selected
	// The form was made of these.
	project  *edit.Project
	selected selection
	yarnLine flow.Pos

	showAll     bool        // the fields that are not given show too
	wantsFocus  bool        // the next form gives the keyboard to its first empty required field
	guessed     bool        // failing that, to its first text field, whose value the editor has made up
	untouched   string      // the id of the field that was given the keyboard so, until something is typed in it
	openedFrom  []selection // the forms that Back returns to
	asText      string      // the id of the picker that the user has turned into a text field, to type an expression
	dragged     ui.Drag[*editor.Row]
	height      float64 // of all its rows, in the last frame
	wasBelow    bool    // the pane was under the picture in the last frame
	list        ui.ListState
	right, down ui.Splitter

	declarations declarationsView
}

const (
	formWidth  = 270.0
	formHeight = 190.0
	// narrowPage is the width of a page below which the form goes under the view, and not beside it.
	narrowPage = 560.0
)

// cutForm takes the form's pane off a page. A narrow page has one only while there is something to show in it.
func (in *Inspector) cutForm(page *ui.Rect, target *selection, yarnLine flow.Pos) ui.Rect {
	v := &in.editing.form
	v.target = target
	v.update(in, *target, yarnLine)
	if v.right.Size == 0 {
		v.right.Size, v.down.Size = formWidth, formHeight
	}
	switch {
	case page.W >= narrowPage:
		return v.right.Cut(&in.ui, page, ui.RightSide, 180)
	case v.Form != nil:
		return v.down.Cut(&in.ui, page, ui.BottomSide, 90)
	}
	return ui.Rect{}
}

// cutScriptForm is cutForm for the Scripts tab, where the form is that of the selection or of a Yarn line.
func (in *Inspector) cutScriptForm(page *ui.Rect) ui.Rect {
	ed := in.editing
	if ed == nil {
		return ui.Rect{}
	}
	v := &ed.form
	if in.scripts.picked == nil && v.yarnLine.File != "" && v.project != ed.Project {
		in.repickYarnLine(v.yarnLine)
	}
	var yarnLine flow.Pos
	if picked := in.scripts.picked; picked != nil && ed.selection.file == "" && script.IsYarn(picked.Pos.File) {
		yarnLine = picked.Pos
	}
	target := &ed.selection
	if shown := in.drawnProgram().Scripts.Find(in.scripts.name); shown != nil && page.W >= narrowPage && target.file == "" && in.scripts.picked == nil {
		if path, found := in.pathOf(shown.Place); found {
			v.header, target = selection{shown.Place.Pos.File, path}, &v.header
		}
	}
	pane := in.cutForm(page, target, yarnLine)
	if below := page.W == pane.W; below && !v.wasBelow {
		in.scripts.viewport.manual = false // the picture has shrunk, so it must find what is picked
	}
	v.wasBelow = page.W == pane.W
	return pane
}

// repickYarnLine picks a line again after an edit. It has no path, so it is known by its position.
func (in *Inspector) repickYarnLine(at flow.Pos) {
	shown := in.drawnProgram().Scripts.Find(in.scripts.name)
	if shown == nil {
		return
	}
	for place := range shown.Place.All {
		if place.Pos == at {
			in.scripts.picked = place
		}
	}
}

// update makes the form anew if the text or the selection has changed.
func (v *formView) update(in *Inspector, selected selection, yarnLine flow.Pos) {
	ed := in.editing
	edited := v.project != ed.Project
	moved := selected.file != v.selected.file || !selected.path.Equal(v.selected.path) || yarnLine != v.yarnLine
	if !edited && !moved {
		return
	}
	isNew := edited && moved && v.project != nil && v.target != &v.header
	v.project, v.selected, v.yarnLine, v.Form = ed.Project, selected, yarnLine, nil
	v.asText = ""
	if moved {
		v.showAll, v.list.Scroll, v.openedFrom = false, 0, nil
	}
	switch {
	case yarnLine.File != "":
		v.Form = ed.YarnForm(yarnLine)
	case selected.file != "":
		v.Form = ed.FormAt(selected.file, selected.path)
	}
	if v.Form != nil && (isNew || v.wantsFocus) {
		at := slices.IndexFunc(v.Rows, func(row *editor.Row) bool { return row.Missing && !row.Extra })
		if at < 0 && v.guessed {
			at = slices.IndexFunc(v.Rows, func(row *editor.Row) bool { return row.Control == editor.TextControl && row.Text != "" && !row.Extra })
		}
		if at >= 0 {
			v.untouched = v.Rows[at].ID
			in.ui.Focus(v.untouched)
		}
	}
	v.wantsFocus, v.guessed = false, false
}

// openItem shows the form of an item of this one, from which Back returns.
func (in *Inspector) openItem(to selection, from []selection) {
	v := &in.editing.form
	if v.target == &v.header {
		v.target = &in.editing.selection
	}
	*v.target = to
	in.restoreSelection()
	v.update(in, to, flow.Pos{})
	v.openedFrom = from
}

// outermost returns the selection whose form led to this one, or else this one's.
func (v *formView) outermost() selection {
	if len(v.openedFrom) > 0 {
		return v.openedFrom[0]
	}
	return v.selected
}

// drawForm fills the pane that cutForm has given. The advice shows while nothing is selected.
func (in *Inspector) drawForm(pane ui.Rect, advice string) {
	if pane.W == 0 {
		return
	}
	u, v := &in.ui, &in.editing.form
	u.Clip(pane)
	defer u.Clip(in.screen)
	u.Rect(pane, ui.Panel)
	if v.Form == nil {
		pane = pane.Inset(margin, margin)
		u.Paragraph(&pane, advice, ui.Faint)
		return
	}
	in.formTitle(pane.Top(barHeight).Inset(4, 0))
	// The rows differ in height, so the list has them all as its one row.
	u.List(pane, &v.list, 1, max(v.height, 1), func(_ int, r ui.Rect) {
		rest := ui.Rect{X: r.X + margin, Y: r.Y, W: r.W - 1.5*margin, H: math.MaxInt32}
		in.formRows(&rest)
		v.height = rest.Y - r.Y + margin
	})
}

func (in *Inspector) formTitle(bar ui.Rect) {
	u, v := &in.ui, &in.editing.form
	title := v.Title
	if last := len(v.openedFrom) - 1; last >= 0 && u.ButtonRight(&bar, "Back", false) {
		in.openItem(v.openedFrom[last], v.openedFrom[:last])
	}
	bar.Left(4)
	u.Label(bar, title, ui.Blue)
}

func (in *Inspector) formRows(area *ui.Rect) {
	u, v := &in.ui, &in.editing.form
	form := v.Form // a button may replace it
	if form == nil {
		return
	}
	u.Paragraph(area, form.Doc, ui.Dim)
	u.Paragraph(area, form.Problem, ui.Red)
	area.Top(4)
	hidden := 0
	for _, row := range form.Rows {
		if !row.Extra || v.showAll {
			in.formRow(area, form, row)
		} else if row.Control != editor.HeadingControl {
			hidden++
		}
	}
	bar := area.Top(barHeight)
	switch {
	case v.showAll && u.ButtonLeft(&bar, "Fewer fields", false):
		v.showAll = false
	case hidden > 0 && u.ButtonLeft(&bar, u.Join("More fields (", u.Count(hidden), ")"), false):
		v.showAll = true
	}
}
