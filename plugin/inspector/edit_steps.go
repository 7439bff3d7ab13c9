package inspector

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

var errNoSteps = errors.New("select a step, or something that holds steps, in a YAML file")

// stepTarget is a place of an outline, with where it stands in the text. It lasts until the text changes.
type stepTarget struct {
	in    *Inspector
	place *core.Place
	path  edit.Path
}

// targetOf returns a place as something to edit, unless it comes from Go or from Yarn.
func (in *Inspector) targetOf(place *core.Place) (stepTarget, bool) {
	if place == nil {
		return stepTarget{}, false
	}
	path, found := in.pathOf(place)
	return stepTarget{in, place, path}, found
}

func (t stepTarget) file() string             { return t.place.Pos.File }
func (t stepTarget) document() *edit.Document { return t.in.editing.draft.document(t.file()) }
func (t stepTarget) lists() []editor.StepList { return editor.ListsIn(t.document(), t.place, t.path) }

// next returns where a new step goes: after a step, or at the end of something else that holds steps.
func (t stepTarget) next() (editor.Gap, bool) {
	if t.place.Spec != nil {
		return editor.Beside(t.path, 1), true
	}
	if lists := t.lists(); len(lists) > 0 {
		return lists[0].End(t.document()), true
	}
	return editor.Gap{}, false
}

// editSteps takes the gestures on an outline that has been drawn in an area.
func (in *Inspector) editSteps(area ui.Rect) {
	u, v := &in.ui, &in.scripts
	root := v.picture.Script.Place
	if len(root.Children) == 0 && root.Script.Kind == flow.KindTree &&
		u.EmptyView(area.Inset(0, 40), "This tree has no steps yet", "A tree runs its steps from the top down.", "Add the first step") {
		in.addStepAt(root)
	}
	in.selectSteps(area)
	if u.RightClicked(area) {
		place, _ := in.rowUnderCursor(area)
		in.selectPlace(cmp.Or(place, root))
		in.followStepPick()
		if target, ok := in.targetOf(v.picked); ok {
			u.OpenMenu(target.menu()...)
		}
	}
	in.dragSteps(area)
	in.stepShortcuts()
}

// stepButtons adds the outline's buttons to the header.
func (in *Inspector) stepButtons(bar *ui.Rect) {
	u, v := &in.ui, &in.scripts
	target, ok := in.targetOf(cmp.Or(v.picked, v.picture.Script.Place))
	if !ok {
		return
	}
	if u.ButtonRight(bar, "Add a step", false) {
		in.addStepAt(target.place)
	}
	if target.place.Spec != nil && u.ButtonRight(bar, "More…", false) {
		u.OpenMenu(target.menu()...)
	}
}

func (in *Inspector) addStepAt(place *core.Place) {
	if target, ok := in.targetOf(place); ok {
		if gap, ok := target.next(); ok {
			in.offerSteps(target.file(), gap)
			return
		}
	}
	in.succeeded(errNoSteps)
}

// gameActions returns the actions that the game has registered, and those that the text declares.
func (in *Inspector) gameActions() (actions []flow.Action) {
	for _, action := range slices.Concat(in.parts.Game.Actions.List, in.editing.draft.Program.Actions.List) {
		if !slices.ContainsFunc(actions, func(known flow.Action) bool { return known.Name == action.Name }) {
			actions = append(actions, action.Action)
		}
	}
	return actions
}

// offerSteps opens the palette of steps, and puts the one that is chosen in a gap.
func (in *Inspector) offerSteps(file string, gap editor.Gap) {
	var choices []ui.Choice
	for _, step := range editor.NewSteps(in.gameActions()) {
		choices = append(choices, ui.Choice{Label: step.Name, Detail: step.Doc, Do: func() {
			in.insertStep("Add "+step.Name, file, gap, step.Value)
			in.editing.form.wantsFocus, in.editing.form.guessed = in.editing.changed, in.editing.changed
		}})
	}
	in.ui.OpenPalette("Add a step", choices)
}

func (in *Inspector) insertStep(label, file string, gap editor.Gap, step edit.Value) {
	if in.change(label, file, func(d *edit.Document) error { return gap.Insert(d, step) }) {
		in.selectPath(file, gap.Path())
	}
}

func (t stepTarget) menu() (choices []ui.Choice) {
	isStep := t.place.Spec != nil
	if isStep {
		choices = append(choices, ui.Choice{Label: "Add a step after this", Shortcut: "A", Do: func() { t.in.addStepAt(t.place) }},
			ui.Choice{Label: "Add a step before this", Do: func() { t.in.offerSteps(t.file(), editor.Beside(t.path, 0)) }})
	}
	lists := t.lists()
	for _, list := range lists {
		label := "Add a step inside"
		if list.Key != "" {
			label = "Add a step to " + list.Key
		}
		choices = append(choices, ui.Choice{Label: label, Do: func() { t.in.offerSteps(t.file(), list.End(t.document())) }})
	}
	paste := ui.Choice{Label: "Paste", Shortcut: "Ctrl+V", Do: t.paste}
	if !isStep {
		if len(lists) == 0 {
			paste.Disabled = "this holds no steps"
		}
		return append(choices, paste)
	}
	unwrap, switchLabel := ui.Choice{Label: "Unwrap", Do: t.unwrap}, "Switch off"
	if len(lists) == 0 {
		unwrap.Disabled = "this holds no steps"
	}
	if t.place.Spec.Common().Disabled {
		switchLabel = "Switch on"
	}
	wrap, gate := ui.Choice{Label: "Wrap in…", Divided: true, Do: t.offerWrappers}, ui.Choice{Label: "Add a gate…", Do: t.askForGate}
	if selected := t.selected(); len(selected) > 1 {
		unwrap.Disabled, gate.Disabled = "several steps are selected", "several steps are selected"
		if !areNeighbours(selected) {
			wrap.Disabled = "the selected steps do not follow each other"
		}
	}
	return append(choices, wrap, unwrap, gate, ui.Choice{Label: switchLabel, Shortcut: "Ctrl+/", Do: t.toggle},
		t.in.usesChoice(t.place),
		ui.Choice{Label: "Cut", Shortcut: "Ctrl+X", Divided: true, Do: t.cut}, ui.Choice{Label: "Copy", Shortcut: "Ctrl+C", Do: func() { t.copy() }},
		paste, ui.Choice{Label: "Duplicate", Shortcut: "Ctrl+D", Do: t.duplicate}, ui.Choice{Label: "Delete", Shortcut: "Del", Do: t.delete})
}

func (in *Inspector) stepShortcuts() {
	u, v := &in.ui, &in.scripts
	if len(u.Keys) == 0 {
		return
	}
	t, found := in.targetOf(cmp.Or(v.picked, v.picture.Script.Place))
	switch {
	case v.picked == nil && in.beside: // the keys are the player's
	case u.Shortcut(ui.Plain, ebiten.KeyArrowUp):
		in.selectRow(-1)
		in.editing.steps.selected = nil
	case u.Shortcut(ui.Plain, ebiten.KeyArrowDown):
		in.selectRow(1)
		in.editing.steps.selected = nil
	case u.Shortcut(ui.Shift, ebiten.KeyArrowUp):
		in.selectRow(-1)
		in.selectStepsUpToPick()
	case u.Shortcut(ui.Shift, ebiten.KeyArrowDown):
		in.selectRow(1)
		in.selectStepsUpToPick()
	case !found:
	case u.Shortcut(ui.Plain, ebiten.KeyA):
		in.addStepAt(t.place)
	case u.Shortcut(ui.Ctrl, ebiten.KeyV):
		t.paste()
	case t.place.Spec == nil:
	case u.Shortcut(ui.Plain, ebiten.KeyDelete), u.Shortcut(ui.Plain, ebiten.KeyBackspace):
		t.delete()
	case u.Shortcut(ui.Ctrl, ebiten.KeyC):
		t.copy()
	case u.Shortcut(ui.Ctrl, ebiten.KeyX):
		t.cut()
	case u.Shortcut(ui.Ctrl, ebiten.KeyD):
		t.duplicate()
	case u.Shortcut(ui.Ctrl, ebiten.KeySlash):
		t.toggle()
	}
}

// selectRow selects the row above or below the selected one.
func (in *Inspector) selectRow(by int) {
	v := &in.scripts
	rows := v.picture.Diagram.Nodes
	in.selectPlace(rows[min(max(v.picture.nodeOf(v.picked)+by, 0), len(rows)-1)].Place)
	v.viewport.manual, v.viewport.pointedAt = false, false
}

func (t stepTarget) askForGate() {
	prepare := func(condition string) (edit.Result, error) {
		return t.in.editing.Prepare(t.file(), func(d *edit.Document) error {
			if len(t.place.Spec.Common().When) > 0 {
				return d.Insert(t.path.Key("when").End(), edit.Expr(condition))
			}
			return d.Set(t.path.Key("when"), edit.Expr(condition))
		})
	}
	t.in.ui.OpenPrompt(ui.Prompt{
		Title: "The step fails unless", Placeholder: "gold >= 10", Action: "Add the gate",
		Check: func(condition string) error {
			_, err := t.in.editing.UnlessMistaken(prepare(condition))
			return err
		},
		Do: func(condition string) {
			result, err := prepare(condition)
			t.in.applyEdit("Add a gate", result, err)
		},
	})
}

func (t stepTarget) unwrap() {
	t.in.change("Unwrap", t.file(), func(d *edit.Document) error { return editor.Unwrap(d, t.place, t.path) })
}
