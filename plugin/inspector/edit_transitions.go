package inspector

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// destination is where a transition is to lead: a state, end or fail.
type destination struct {
	name  string
	isNew bool // the state has yet to be added
}

// offerTargets asks where a transition leads.
func (m machineTarget) offerTargets(chosen func(destination)) {
	var choices []ui.Choice
	for _, name := range m.script.States {
		choices = append(choices, ui.Choice{Label: name, Do: func() { chosen(destination{name: name}) }})
	}
	m.in.ui.OpenPalette("The transition leads to", append(choices, m.otherTargets(chosen)...))
}

// otherTargets are the choices for a target that is none of the states.
func (m machineTarget) otherTargets(chosen func(destination)) []ui.Choice {
	return []ui.Choice{
		{Label: "A new state…", Do: func() {
			m.in.ui.OpenPrompt(ui.Prompt{
				Title: "The new state's name", Placeholder: "Patrol", Action: "Next",
				Check: func(name string) error {
					_, err := m.prepare(func(text editor.Machine) error { return text.AddState(strings.TrimSpace(name)) })
					return err
				},
				Do: func(name string) { chosen(destination{strings.TrimSpace(name), true}) },
			})
		}},
		{Label: "end", Shortcut: "the machine succeeds", Do: func() { chosen(destination{name: "end"}) }},
		{Label: "fail", Shortcut: "the machine fails", Do: func() { chosen(destination{name: "fail"}) }},
	}
}

func (to destination) addIfNew(text editor.Machine) error {
	if !to.isNew {
		return nil
	}
	return text.AddState(to.name)
}

// retarget makes one of the targets of a transition, or of the start, another.
func (m machineTarget) retarget(place *core.Place, index int, to destination) {
	transition, found := m.transitionAt(place)
	if !found {
		return
	}
	selected, written := m.in.pathOf(place)
	if !written {
		selected = m.StatePath(to.name)
	}
	m.change("Lead to "+to.name, selected, func(text editor.Machine) error {
		return errors.Join(text.Retarget(transition, index, to.name), to.addIfNew(text))
	})
}

// offerCauses asks what sets off a new transition from a state, or for "" from every state, and adds it.
func (m machineTarget) offerCauses(from string, to destination) {
	in := m.in
	var added edit.Path
	prepare := func(cause editor.Cause, declare bool) (edit.Result, error) {
		return m.prepare(func(text editor.Machine) (err error) {
			if added, err = text.AddTransition(from, cause, to.name); err == nil && declare {
				err = text.Document.Declare("events", cause.Text, edit.Map())
			}
			return errors.Join(err, to.addIfNew(text))
		})
	}
	choice := func(label, detail string, cause editor.Cause) ui.Choice {
		return ui.Choice{Label: label, Detail: detail, Do: func() {
			if result, err := prepare(cause, false); in.applyEdit("Add a transition", result, err) {
				m.reveal(added)
			}
		}}
	}
	asking := func(label, detail, kind string, prompt ui.Prompt) ui.Choice {
		prompt.Action = "Add"
		return ui.Choice{Label: label, Detail: detail, Do: func() {
			in.askToEdit(prompt, "Add a transition", func(text string) (edit.Result, error) {
				return in.editing.UnlessMistaken(prepare(editor.Cause{Kind: kind, Text: text}, kind == "on"))
			}, func(string) { m.reveal(added) })
		}}
	}

	var choices []ui.Choice
	if from != "" {
		after := asking("after…", "When the state has been active for a time.", "after", ui.Prompt{Title: "Leave " + from + " after", Text: "2s"})
		if _, err := m.Document.Node(m.StatePath(from).Key("after")); err == nil {
			after.Disabled = "a state has only one timeout"
		}
		choices = append(choices, after,
			asking("when…", "As soon as a condition holds.", "when", ui.Prompt{Title: "Leave " + from + " when", Placeholder: "gold >= 10"}),
			choice("done", "When the state's run or submachine has succeeded.", editor.Cause{Kind: "done"}))
	}
	choices = append(choices, asking("A new event…", "Declares the event too.", "on", ui.Prompt{Title: "The new event's name", Placeholder: "Alarm"}))
	events := in.drawnProgram().Events.List
	for _, event := range slices.Concat(events[core.Builtins:], events[:core.Builtins]) {
		choices = append(choices, choice(event.Name, cmp.Or(core.BuiltinDocs[event.Name], eventDetail(event.Fields)), editor.Cause{Kind: "on", Text: event.Name}))
	}
	in.ui.OpenPalette("Go to "+to.name+" on", choices)
}

func eventDetail(fields []flow.Field) string {
	if len(fields) == 0 {
		return "An event."
	}
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return "An event, with " + strings.Join(names, ", ") + "."
}
