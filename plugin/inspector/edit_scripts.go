package inspector

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// askToEdit opens a prompt whose text is turned into an edit. It refuses a text for which that fails. After the edit,
// the views show the new text at once, and it calls done unless that is nil.
func (in *Inspector) askToEdit(prompt ui.Prompt, label string, prepare func(text string) (edit.Result, error), done func(text string)) {
	prompt.Check = func(text string) error {
		_, err := prepare(strings.TrimSpace(text))
		return err
	}
	prompt.Do = func(text string) {
		text = strings.TrimSpace(text)
		result, err := prepare(text)
		if in.applyNow(label, result, err) && done != nil {
			done(text)
		}
	}
	in.ui.OpenPrompt(prompt)
}

// applyNow is applyEdit for a popup's callback. No view is drawing then, so the draft can follow at once.
func (in *Inspector) applyNow(label string, result edit.Result, err error) bool {
	applied := in.applyEdit(label, result, err)
	if in.editing.changed {
		in.reloadEdited()
	}
	return applied
}

// openScript shows a script, with nothing in it selected.
func (in *Inspector) openScript(name string) {
	in.follow(0)
	in.tab, in.editing.overview.open = tabScripts, false
	in.scripts.show(name, 0)
	in.selectPlace(nil)
}

// scriptListButtons is the bar above the list of scripts.
func (in *Inspector) scriptListButtons(bar ui.Rect) {
	u := &in.ui
	if u.ButtonLeft(&bar, "New", false) {
		in.offerScriptKinds()
	}
	if u.ButtonLeft(&bar, "Find", false) {
		in.offerSearch()
	}
	if overview := &in.editing.overview; u.ButtonLeft(&bar, "Overview", overview.open) {
		overview.open = !overview.open
	}
}

// scriptRowMenu lets a row of the list of scripts open its menu: by a right click, or by the button of the row that shows.
func (in *Inspector) scriptRowMenu(row *ui.Rect, name string) {
	u := &in.ui
	if u.Clicked(*row) {
		in.editing.overview.open = false
	}
	clicked := u.RightClicked(*row)
	if name == in.scripts.name {
		button := row.Right(24)
		clicked = u.Clicked(button) || clicked
		u.Centred(button, "•••", ui.Blue)
		u.Tooltip(button, "Rename, duplicate, delete or start this script")
	}
	if clicked {
		in.scripts.show(name, 0)
		u.OpenMenu(in.scriptMenu(name)...)
	}
}

// noScripts fills the page of a project that has none.
func (in *Inspector) noScripts(page ui.Rect) {
	if in.ui.EmptyView(page, "There are no scripts yet", "A script is a tree, a machine, a graph, a sequence or a Yarn node. "+
		"Create one, and then put it on an entity or start it with the game.", "Create a script") {
		in.offerScriptKinds()
	}
}

func (in *Inspector) offerScriptKinds() {
	var choices []ui.Choice
	for _, kind := range editor.ScriptKinds {
		choice := ui.Choice{Label: kind.Name, Detail: kind.Doc, Do: func() {
			in.ui.OpenPrompt(ui.Prompt{
				Title: "The new script's name", Placeholder: kind.Example, Action: "Next",
				Check: func(name string) error { return in.editing.CheckScriptName(kind, strings.TrimSpace(name)) },
				Do:    func(name string) { in.offerFiles(kind, strings.TrimSpace(name)) },
			})
		}}
		if !in.editing.IsFolder() && len(in.editing.FilesFor(kind)) == 0 {
			choice.Disabled = "it needs a " + kind.Extension() + " file, and this project is a single file"
		}
		choices = append(choices, choice)
	}
	in.ui.OpenPalette("Create a script", choices)
}

// offerFiles asks where a new script goes, and creates it. The likeliest file comes first.
func (in *Inspector) offerFiles(kind editor.ScriptKind, name string) {
	ed, label := in.editing, "Create "+name
	files := ed.FilesFor(kind)
	if at := slices.Index(files, ed.LikeliestFile(kind, in.scripts.name)); at > 0 {
		files[0], files[at] = files[at], files[0]
	}
	var choices []ui.Choice
	for _, file := range files {
		choices = append(choices, ui.Choice{Label: ed.ShortName(file), Do: func() {
			if result, err := ed.NewScript(kind, file, name); in.applyNow(label, result, err) {
				in.openScript(name)
			}
		}})
	}
	inNewFile := func() {
		prompt := ui.Prompt{Title: "The new file's name", Text: strings.ToLower(name) + kind.Extension(), Action: "Create"}
		in.askToEdit(prompt, label, func(file string) (edit.Result, error) {
			if !filepath.IsLocal(file) {
				return edit.Result{}, errors.New("type the name of a file within the project's folder")
			}
			if filepath.Ext(file) == "" {
				file += kind.Extension()
			}
			return ed.NewScript(kind, ed.FileCalled(file), name)
		}, func(string) { in.openScript(name) })
	}
	if ed.IsFolder() {
		choices = append(choices, ui.Choice{Label: "A new file…", Do: inNewFile})
	}
	if len(choices) == 1 {
		choices[0].Do()
	} else {
		in.ui.OpenPalette("The file for "+name, choices)
	}
}

func (in *Inspector) scriptMenu(name string) []ui.Choice {
	ed := in.editing
	start := ui.Choice{Label: "Start with the game", Do: func() {
		result, err := ed.StartWithGame(name)
		in.applyNow("Start "+name+" with the game", result, err)
	}}
	var detach []ui.Choice
	for _, attachment := range ed.Attachments(name) {
		choice := ui.Choice{Label: "Take off " + attachment.Owner, Do: func() {
			result, err := editor.Detach(attachment)
			in.applyNow("Stop starting "+name, result, err)
		}}
		if attachment.Owner == "" {
			start.Label, start.Do = "Do not start with the game", choice.Do
		} else {
			detach = append(detach, choice)
		}
	}
	changes := []ui.Choice{
		{Label: "Rename…", Divided: true, Do: func() {
			in.askToEdit(ui.Prompt{Title: "Rename " + name, Text: name, Action: "Rename"}, "Rename "+name,
				func(to string) (edit.Result, error) { return ed.Project.Rename(editor.ScriptName(name), to) }, in.openScript)
		}},
		{Label: "Duplicate…", Do: func() {
			in.askToEdit(ui.Prompt{Title: "The copy's name", Text: name + "2", Action: "Duplicate"}, "Duplicate "+name,
				func(to string) (edit.Result, error) { return ed.DuplicateScript(name, to) }, in.openScript)
		}},
		{Label: "Delete", Do: func() {
			in.ui.Confirm("Delete the script "+name+"? Undo brings it back.", "Delete", func() {
				if result, err := ed.DeleteScript(name); in.applyNow("Delete "+name, result, err) {
					in.selectPlace(nil)
				}
			})
		}},
	}
	if err := ed.Project.CanRename(editor.ScriptName(name)); err != nil {
		for i := range changes {
			changes[i].Disabled = err.Error()
		}
	}
	put := ui.Choice{Label: "Put on an entity…", Do: func() { in.offerOwners(name) }}
	uses := ui.Choice{Label: "Find uses…", Do: func() { in.offerUses(editor.ScriptName(name)) }}
	return slices.Concat([]ui.Choice{start, put}, detach, []ui.Choice{uses}, changes)
}

func (in *Inspector) offerOwners(name string) {
	ed, attachments := in.editing, in.editing.Attachments(name)
	var choices []ui.Choice
	for _, owner := range ed.Owners() {
		choice := ui.Choice{Label: owner.Text, Detail: owner.Kind.String(), Do: func() {
			result, err := ed.Attach(name, owner)
			in.applyNow("Put "+name+" on "+owner.Text, result, err)
		}}
		if slices.ContainsFunc(attachments, func(a editor.Attachment) bool { return a.Owner == owner.Text }) {
			choice.Disabled = "it has this script"
		}
		choices = append(choices, choice)
	}
	in.ui.OpenPalette("Put "+name+" on", append(choices, ui.Choice{
		Label: "A new entity…", Detail: "One from a map gets its scripts in the map's editor, or from its prefab.", Do: func() {
			in.askToEdit(ui.Prompt{Title: "The new entity's name", Placeholder: "guard", Action: "Create"}, "Put "+name+" on a new entity",
				func(entity string) (edit.Result, error) { return ed.AttachToNew(name, entity) }, nil)
		},
	}))
}
