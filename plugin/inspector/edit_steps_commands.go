package inspector

import (
	"reflect"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// These commands act on all the steps that are selected.

func (t stepTarget) delete() {
	if t.in.change("Delete", t.file(), func(d *edit.Document) error { return editor.DeleteSteps(d, pathsOf(t.selected())) }) {
		t.in.selectPlace(nil)
	}
}

func (t stepTarget) copy() bool {
	steps, err := editor.CopySteps(t.document(), pathsOf(t.selected()))
	if err == nil {
		t.in.ui.Clipboard.Write(edit.List(steps...).YAML())
	}
	return t.in.succeeded(err)
}

func (t stepTarget) cut() {
	if t.copy() {
		t.delete()
	}
}

func (t stepTarget) paste() {
	gap, ok := t.next()
	if !ok {
		t.in.succeeded(errNoSteps)
		return
	}
	if steps, err := editor.ParseSteps(t.in.ui.Clipboard.Read()); t.in.succeeded(err) {
		t.insertCopies("Paste", gap, steps)
	}
}

func (t stepTarget) duplicate() {
	originals := pathsOf(t.selected())
	if steps, err := editor.CopySteps(t.document(), originals); t.in.succeeded(err) {
		t.insertCopies("Duplicate", editor.Beside(originals[len(originals)-1], 1), steps)
	}
}

func (t stepTarget) insertCopies(label string, gap editor.Gap, steps []edit.Value) {
	var err error
	for i := 0; err == nil && i < len(steps); i++ {
		steps[i], err = editor.WithoutTakenIDs(t.in.editing.draft.Project, steps[i])
	}
	if t.in.succeeded(err) && t.in.change(label, t.file(), func(d *edit.Document) error { return gap.Insert(d, steps...) }) {
		t.in.selectInserted(t.file(), gap, len(steps))
	}
}

// toggle switches the steps on if this one is off, and otherwise off.
func (t stepTarget) toggle() {
	steps := t.selected()
	var operations []func(*edit.Document) error
	for _, step := range steps {
		spec := reflect.TypeOf(step.place.Spec)
		operations = append(operations, func(d *edit.Document) error {
			if t.place.Spec.Common().Disabled {
				return d.DeleteField(step.path, spec, "enabled")
			}
			return d.SetField(step.path, spec, "enabled", edit.Bool(false))
		})
	}
	if t.in.change("Switch on or off", t.file(), editor.InOrder(operations...)) {
		t.in.selectAfterEdit(t.file(), pathsOf(steps))
	}
}

func (t stepTarget) offerWrappers() {
	steps := pathsOf(t.selected())
	var choices []ui.Choice
	for _, wrapper := range editor.NewSteps(nil) {
		wrap := func(d *edit.Document) error { return d.Wrap(steps[0], len(steps), wrapper.Value, wrapper.Holds) }
		if wrapper.Holds != "" {
			choices = append(choices, ui.Choice{Label: wrapper.Name, Detail: wrapper.Doc, Do: func() {
				if t.in.change("Wrap in "+wrapper.Name, t.file(), wrap) {
					t.in.selectPath(t.file(), steps[0])
				}
			}})
		}
	}
	t.in.ui.OpenPalette("Wrap in", choices)
}
