package inspector

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// machineTarget is a machine that is drawn, as something to edit. It lasts until the text changes.
type machineTarget struct {
	editor.Machine // with the draft's document, which is only read
	in             *Inspector
	script         *core.Script
}

// shownMachine returns the machine whose states show, unless it is written in Go.
func (in *Inspector) shownMachine() (m machineTarget, editable bool) {
	p := in.scripts.picture
	if in.editing == nil || p == nil || p.outline || p.Script.Kind != flow.KindMachine {
		return m, false
	}
	root, editable := in.targetOf(p.Script.Place)
	return machineTarget{editor.Machine{Document: root.document(), Path: root.path, Spec: in.scripts.drafter.Machine(p.Script)}, in, p.Script}, editable
}

// findTransitions corrects the paths of a machine's transitions. The position of one does not tell it from the list
// around it, or from its own first key.
func (d *draft) findTransitions(script *core.Script, spec *flow.Machine, byPath map[string]*core.Place) {
	forget := func(place *core.Place) {
		if key := d.paths[place].String(); byPath[key] == place {
			delete(byPath, key)
		}
		delete(d.paths, place)
	}
	transitions := diagram.Transitions(script, spec)
	for _, transition := range transitions {
		forget(transition.Place)
	}
	for _, state := range script.Place.Children {
		for _, part := range state.Children {
			if part.Kind == "conditions" {
				forget(part) // the compiler's own, at the position of `when`
			}
		}
	}
	document := d.document(script.Place.Pos.File)
	for _, transition := range transitions {
		if document == nil || transition.Source == nil {
			continue
		}
		if path, found := document.PathOf(transition.Source); found {
			d.paths[transition.Place], byPath[path.String()] = path, transition.Place
		}
	}
}

func (m machineTarget) file() string { return m.script.Place.Pos.File }

func (m machineTarget) transitions() []diagram.Transition {
	return diagram.Transitions(m.script, m.Spec)
}

// transitionAt returns the transition that a place is, if it is one.
func (m machineTarget) transitionAt(place *core.Place) (diagram.Transition, bool) {
	for _, transition := range m.transitions() {
		if transition.Place == place {
			return transition, true
		}
	}
	return diagram.Transition{}, false
}

// prepare returns what an operation on the machine would do.
func (m machineTarget) prepare(operation func(editor.Machine) error) (edit.Result, error) {
	if m.in.editing.File(m.file()).Text != m.Document.Edit().File.Text {
		return edit.Result{}, editor.ErrChangedOutside // while a popup was open
	}
	return m.in.editing.Prepare(m.file(), func(d *edit.Document) error {
		return operation(editor.Machine{Document: d, Path: m.Path, Spec: m.Spec})
	})
}

// change makes an operation on the machine, and then selects what stands at a path.
func (m machineTarget) change(label string, selected edit.Path, operation func(editor.Machine) error) {
	if result, err := m.prepare(operation); m.in.applyEdit(label, result, err) {
		m.reveal(selected)
	}
}

// reveal selects what stands at a path, and brings it into view once the picture has been laid out anew.
func (m machineTarget) reveal(path edit.Path) {
	m.in.selectPath(m.file(), path)
	m.in.scripts.viewport.manual, m.in.scripts.viewport.pointedAt = false, false
}

// editMachine takes the gestures on a machine's states, which have been drawn in an area.
func (in *Inspector) editMachine(area ui.Rect) {
	m, editable := in.shownMachine()
	if !editable {
		return
	}
	u, v := &in.ui, &in.scripts
	m.markMistakes()
	under := in.machinePartUnderCursor(area)
	in.editing.machine.pointed = under.place
	switch {
	case u.RightClicked(area):
		in.selectPlace(under.place)
		u.OpenMenu(m.menu(under)...)
	case u.DoubleClicked(area) && under.place != nil:
		m.open(under.place)
	case u.DoubleClicked(area) && under.node < 0:
		m.askForState()
	case u.Clicked(area) && under.edge >= 0:
		in.selectPlace(under.place)
		v.viewport.manual = true
	case v.picked != nil && (u.Shortcut(ui.Plain, ebiten.KeyDelete) || u.Shortcut(ui.Plain, ebiten.KeyBackspace)):
		m.delete(v.picked)
	}
	if v.picture != nil && !v.picture.outline {
		m.dragTransitions(area, under)
	}
}

// markMistakes outlines each state with an error in one of its steps, which have no boxes of their own here.
func (m machineTarget) markMistakes() {
	v := &m.in.scripts
	for place := range m.in.editing.draft.errors {
		if place.Script == m.script && place.Spec != nil {
			m.in.ui.Box(v.viewport.rect(ui.Rect(v.picture.Layout.Nodes[v.picture.nodeOf(place)])), 7*v.viewport.zoom, 0, ui.Red, 1.6)
		}
	}
}

// machineButtons adds a machine's buttons to the header.
func (in *Inspector) machineButtons(bar *ui.Rect) {
	if m, editable := in.shownMachine(); editable && in.ui.ButtonRight(bar, "Add a state", false) {
		m.askForState()
	}
}

func (m machineTarget) menu(part machinePart) []ui.Choice {
	in, place := m.in, part.place
	if part.edge >= 0 {
		choices := []ui.Choice{{Label: "Lead to another state…", Do: func() {
			m.offerTargets(func(to destination) { m.retarget(place, part.target, to) })
		}}}
		if place.Kind == "start" {
			return choices
		}
		return append(choices, ui.Choice{Label: "Add a step on the way", Do: func() { m.addStepTo(place) }},
			in.usesChoice(place), ui.Choice{Label: "Delete", Shortcut: "Del", Divided: true, Do: func() { m.delete(place) }})
	}
	if place == nil || place.Kind != "state" {
		return []ui.Choice{
			{Label: "Add a state…", Do: m.askForState},
			{Label: "Add a transition from any state…", Do: func() { m.offerTargets(func(to destination) { m.offerCauses("", to) }) }},
			{Label: "Select the machine", Do: func() { in.selectPlace(m.script.Place) }},
		}
	}
	name := place.Name
	choices := []ui.Choice{{Label: "Add a transition…", Do: func() { m.offerTargets(func(to destination) { m.offerCauses(name, to) }) }}}
	for _, list := range editor.ListsIn(m.Document, place, m.StatePath(name)) {
		choices = append(choices, ui.Choice{Label: "Add a step to " + list.Key, Do: func() { in.offerSteps(m.file(), list.End(m.Document)) }})
	}
	choices = append(choices, ui.Choice{Label: "Show its steps", Divided: true, Do: func() { in.scripts.setOutline(true) }})
	if sub := m.submachine(place); sub != "" {
		choices = append(choices, ui.Choice{Label: "Open " + sub, Do: func() { m.open(place) }})
	}
	return append(choices, in.usesChoice(place),
		ui.Choice{Label: "Make it the start", Divided: true, Do: func() {
			m.change("Start in "+name, m.StatePath(name), func(text editor.Machine) error { return text.SetStart(name) })
		}},
		ui.Choice{Label: "Rename…", Do: func() {
			in.askToEdit(ui.Prompt{Title: "Rename " + name, Text: name, Action: "Rename"}, "Rename "+name,
				func(to string) (edit.Result, error) { return in.editing.Project.Rename(m.StateName(name), to) },
				func(to string) { m.reveal(m.StatePath(to)) })
		}},
		ui.Choice{Label: "Delete", Shortcut: "Del", Do: func() { m.delete(place) }})
}

// submachine returns the name of the machine that a state runs, or "".
func (m machineTarget) submachine(place *core.Place) string {
	at := slices.IndexFunc(m.Spec.States, func(state flow.State) bool { return state.Name == place.Name })
	if place.Kind != "state" || at < 0 || m.in.drawnProgram().Scripts.Find(m.Spec.States[at].Machine) == nil {
		return ""
	}
	return m.Spec.States[at].Machine
}

// open shows a state's submachine, or else the steps of a state or a transition.
func (m machineTarget) open(place *core.Place) {
	if sub := m.submachine(place); sub != "" {
		m.in.openScript(sub)
	} else {
		m.in.scripts.setOutline(true)
	}
}

func (m machineTarget) askForState() {
	m.in.askToEdit(ui.Prompt{Title: "The new state's name", Placeholder: "Patrol", Action: "Add"}, "Add a state",
		func(name string) (edit.Result, error) {
			return m.prepare(func(text editor.Machine) error { return text.AddState(name) })
		}, func(name string) { m.reveal(m.StatePath(name)) })
}

func (m machineTarget) addStepTo(transition *core.Place) {
	if path, found := m.in.pathOf(transition); found {
		m.in.offerSteps(m.file(), m.StepsOf(path).End(m.Document))
	}
}

// delete deletes a state, a transition, or a step that has just been added to either.
func (m machineTarget) delete(place *core.Place) {
	if transition, found := m.transitionAt(place); found {
		m.change("Delete the transition", m.Path, func(text editor.Machine) error { return text.DeleteTransition(transition) })
	} else if place.Kind == "state" {
		m.change("Delete "+place.Name, m.Path, func(text editor.Machine) error { return text.DeleteState(place.Name, m.transitions()) })
	} else if step, found := m.in.targetOf(place); found && place.Spec != nil {
		step.delete()
	}
}
