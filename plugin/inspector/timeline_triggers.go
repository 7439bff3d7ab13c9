package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/diagram"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// triggersButton offers the triggers of a sequence, and to give it another.
func (in *Inspector) triggersButton(bar *ui.Rect, name string) {
	u, count := &in.ui, 0
	for i := range in.editing.draft.Project.Triggers {
		if in.editing.draft.Project.Triggers[i].Sequence == name {
			count++
		}
	}
	label := "Add a trigger"
	if count > 0 {
		label = u.Join("Triggers (", u.Count(count), ")")
	}
	if button := bar.Right(u.ButtonWidth(label)); u.Button(button, label, false) {
		u.OpenMenuUnder(button, in.triggerMenu(name)...)
	}
}

func (in *Inspector) triggerMenu(name string) (choices []ui.Choice) {
	for _, trigger := range in.editing.draft.Project.Triggers {
		if trigger.Sequence == name {
			choices = append(choices, ui.Choice{Label: trigger.ID, Shortcut: diagram.Occasion(&trigger), Do: func() { in.showTrigger(trigger.ID) }})
		}
	}
	onEntity := func(entity *flow.Entity) {
		id, result, err := in.editing.AddTrigger(entity, name)
		in.addTrigger(id, result, err)
	}
	return append(choices,
		ui.Choice{Label: "When the player enters a volume…", Divided: len(choices) > 0, Do: func() { in.offerVolumes(onEntity) }},
		in.interactablesChoice(onEntity),
		ui.Choice{Label: "When an event comes…", Do: func() {
			in.askForName("event", in.editing.Project.Index.Names(symbol.Event, ""), func(event string) {
				id, result, err := in.editing.AddEventTrigger(event, name)
				in.addTrigger(id, result, err)
			})
		}},
		in.scriptMenu(name)[0], // which starts it with the game
	)
}

// entityNames returns the declared entities that pass a test.
func (in *Inspector) entityNames(test func(*flow.Entity) bool) (names []string) {
	for _, template := range in.drawnProgram().Templates {
		if template.Declared && template.Spec.Name != "" && test(&template.Spec) {
			names = append(names, template.Spec.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (in *Inspector) offerVolumes(chosen func(*flow.Entity)) {
	named := func(name string) { chosen(&flow.Entity{Name: name, Volume: &flow.Volume{}}) }
	names := in.entityNames(func(entity *flow.Entity) bool { return entity.Volume != nil })
	in.offerNames("The volume to enter", names, named, ui.Choice{Label: "A new volume…", Detail: "It starts in the middle of the picture.", Do: func() {
		size := 4 * in.world.gridCell()
		volume := editor.NewEntity{At: in.roundPoint(in.framedCentre()), Outline: flow.Shape{Box: flow.Vec{X: size, Y: size}}, Volume: true}
		in.askForLevel(volume, func(id flow.EntityID) {
			if id != 0 { // the game has not taken it, if the text has errors
				named(in.engine.Entity(id).Name)
			}
		})
	}})
}

func (in *Inspector) interactablesChoice(chosen func(*flow.Entity)) ui.Choice {
	names := in.entityNames(func(entity *flow.Entity) bool { return entity.Interactable != nil })
	choice := ui.Choice{Label: "When the player uses an entity…", Do: func() {
		in.offerNames("The entity to use", names, func(name string) { chosen(&flow.Entity{Name: name}) })
	}}
	if len(names) == 0 {
		choice.Disabled = "No entity is interactable. Click one in the picture, and give it that field."
	}
	return choice
}

func (in *Inspector) addTrigger(id string, result edit.Result, err error) {
	if in.applyNow("Add the trigger", result, err) {
		in.showTrigger(id)
	}
}

// showTrigger shows a trigger in the form.
func (in *Inspector) showTrigger(id string) {
	for _, declared := range in.editing.Declarations(editor.Triggers) {
		if declared.Name == id {
			in.selectPath(declared.File, declared.Path)
		}
	}
}
