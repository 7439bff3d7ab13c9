package inspector

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// declarationsView lists one section of the project's files beside the form, in place of a tab's live view.
type declarationsView struct {
	sections [tabs]*editor.Section // what each tab shows; nil for its live view
	selected selection
	rows     []editor.Declaration
	list     ui.ListState
	// The rows were made of these.
	project *edit.Project
	section *editor.Section
	filter  string
}

// tabSections are the sections that each tab can edit.
var tabSections = [tabs][]*editor.Section{
	tabEvents: {editor.Events}, tabTriggers: {editor.Triggers}, tabVariables: {editor.Variables, editor.Entities, editor.Prefabs},
}

// editDeclarations takes the bar that switches between the live view and the declarations off a page. It reports
// whether it has also filled the page.
func (in *Inspector) editDeclarations(page *ui.Rect) bool {
	if in.editing == nil {
		return false
	}
	u, v := &in.ui, &in.editing.form.declarations
	bar := page.Top(barHeight + 1)
	u.Rect(bar, ui.Panel)
	u.Rect(bar.Bottom(1), ui.Rule)
	bar = bar.Inset(4, 0)
	section := &v.sections[in.tab]
	if u.ButtonLeft(&bar, "Live", *section == nil) {
		*section = nil
	}
	for _, each := range tabSections[in.tab] {
		if u.ButtonLeft(&bar, u.Join("Edit ", each.Key), *section == each) {
			*section = each
		}
	}
	if *section == nil {
		return false
	}
	v.update(in.editing, *section, in.entities.wanted)
	if u.ButtonRight(&bar, "Add", false) {
		in.offerStarts(*section)
	}
	pane := in.cutForm(page, &v.selected, flow.Pos{})
	in.declarationList(*page)
	in.drawForm(pane, "Click a row to change its fields here.")
	return true
}

func (v *declarationsView) update(ed *editing, section *editor.Section, filter string) {
	if v.project == ed.Project && v.section == section && v.filter == filter {
		return
	}
	if v.section != section {
		v.selected, v.list = selection{}, ui.ListState{}
	}
	v.project, v.section, v.filter = ed.Project, section, filter
	v.rows = slices.DeleteFunc(ed.Declarations(section), func(d editor.Declaration) bool { return !matches(d.Name, filter) })
}

func (in *Inspector) declarationList(area ui.Rect) {
	u, v := &in.ui, &in.editing.form.declarations
	switch {
	case len(v.rows) > 0:
	case v.filter != "":
		u.Centred(area, "None has the filter in its name.", ui.Dim)
	case u.EmptyView(area, u.Join("No YAML file declares ", v.section.Key), v.section.Doc, "Add one"):
		in.offerStarts(v.section)
	}
	u.List(area, &v.list, len(v.rows), formRowHeight, func(i int, r ui.Rect) {
		d := &v.rows[i]
		picked := d.File == v.selected.file && d.Path.Equal(in.editing.form.outermost().path)
		if u.Item(r, picked) {
			v.selected = selection{d.File, d.Path}
		}
		r = r.Inset(margin, 0)
		if picked && u.ButtonRight(&r, "Delete", false) {
			if result, err := in.editing.Undeclare(v.section, *d); in.applyEdit("Delete "+d.Name, result, err) {
				v.selected = selection{}
			}
		}
		ink := ui.Bright
		if d.HasError {
			ink = ui.Red
		}
		u.Label(r.Left(min(r.W*0.5, 150)), d.Name, ink)
		if v.section == editor.Triggers {
			u.Label(r.Left(76), u.Join("priority ", u.Count(d.Priority)), ui.Violet)
		}
		u.Label(r, d.Summary, ui.Dim)
	})
}

// offerStarts asks what kind of declaration to add, if there are several.
func (in *Inspector) offerStarts(section *editor.Section) {
	if len(section.Starts) == 1 {
		in.askToDeclare(section, section.Starts[0])
		return
	}
	var choices []ui.Choice
	for _, start := range section.Starts {
		choices = append(choices, ui.Choice{Label: start.Name, Do: func() { in.askToDeclare(section, start) }})
	}
	in.ui.OpenMenu(choices...)
}

func (in *Inspector) askToDeclare(section *editor.Section, start editor.Start) {
	ed, kind := in.editing, section.Kind.String()
	prepare := func(name string) (edit.Result, error) { return ed.Declare(section, strings.TrimSpace(name), start) }
	in.askToEdit(ui.Prompt{Title: "The new " + kind + "'s name", Action: "Create"}, "Add the "+kind, prepare, func(name string) {
		v := &ed.form.declarations
		v.update(ed, section, v.filter)
		if at := slices.IndexFunc(v.rows, func(d editor.Declaration) bool { return d.Name == name }); at >= 0 {
			v.selected, v.list.Scroll = selection{v.rows[at].File, v.rows[at].Path}, float64(at)*formRowHeight
		}
	})
}
