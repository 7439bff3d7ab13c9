package inspector

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// worldChoices offers to add something at the cursor, and to change the entity there. A new entity is passed to added.
func (in *Inspector) worldChoices(grip entityGrip, added func(flow.EntityID)) []ui.Choice {
	// New outlines are of a size that suits the game's own camera, whatever its units are.
	const radiiToAScreen = 40
	_, seen := in.seenByGame()
	radius := math.Exp2(math.Round(math.Log2(seen.Y * in.editing.world.framing.zoomFactor() / radiiToAScreen)))
	at := in.snapPoint(in.cursorInWorld())
	add := func(entity editor.NewEntity) {
		entity.At = at
		in.askForLevel(entity, added)
	}
	choices := []ui.Choice{
		{Label: "Add an actor here", Do: func() { add(editor.NewEntity{Outline: flow.Shape{Circle: radius}}) }},
		{Label: "Add a volume here", Do: func() {
			add(editor.NewEntity{Outline: flow.Shape{Box: flow.Vec{X: 8 * radius, Y: 8 * radius}}, Volume: true})
		}},
		{Label: "Add a named point here", Do: func() { add(editor.NewEntity{}) }},
		in.prefabChoice("Add a prefab here…", func(prefab string) { add(editor.NewEntity{Prefab: prefab}) }),
	}
	if grip.entity == 0 {
		grip.entity = in.pick(in.ui.Cursor)
	}
	if origin := in.originOf(grip.entity); origin.entity != 0 {
		own := in.entityChoices(origin, grip)
		own[0].Divided = true
		choices = append(choices, own...)
	}
	return choices
}

func (in *Inspector) prefabChoice(label string, do func(prefab string)) ui.Choice {
	var prefabs []ui.Choice
	for _, name := range in.drawnProgram().Prefabs.Names {
		prefabs = append(prefabs, ui.Choice{Label: name, Do: func() { do(name) }})
	}
	if len(prefabs) == 0 {
		return ui.Choice{Label: label, Disabled: "The project has no prefabs."}
	}
	return ui.Choice{Label: label, Do: func() { in.ui.OpenPalette("Which prefab?", prefabs) }}
}

func (in *Inspector) entityChoices(origin entityOrigin, grip entityGrip) (choices []ui.Choice) {
	live := origin.engine.TemplateOf(origin.engine.Entity(origin.entity))
	if spec := &live.Spec; live.Declared && spec.Name != "" && (spec.Volume != nil || spec.Interactable != nil) {
		choices = append(choices, in.triggerChoice(spec))
	}
	remove := ui.Choice{Label: "Delete " + in.label(origin.entity), Disabled: origin.sentence}
	if origin.template == nil {
		return append(choices, remove)
	}
	if origin.template.Spec.Interactable == nil && origin.template.Spec.Volume == nil {
		choices = append(choices, ui.Choice{Label: "Let the player use it…", Do: func() {
			prepare := func(prompt string) (edit.Result, error) { return in.editing.MakeInteractable(origin.template, prompt) }
			in.askToEdit(ui.Prompt{Title: "What the player is offered", Text: "Use", Action: "Add"}, "Make it interactable", prepare, nil)
		}})
	}
	p := in.placementOf(origin)
	reshape := func(outline flow.Shape) func() {
		return func() {
			in.place("Reshape ", origin, editor.Placement{Pose: in.placementOf(origin).Pose, Outline: outline})
		}
	}
	switch points := editor.Points(p.Outline); {
	case grip.part == gripPoint:
		choice := ui.Choice{Label: "Delete this corner", Do: reshape(editor.WithPoints(p.Outline, slices.Delete(slices.Clone(points), grip.point, grip.point+1)))}
		if len(p.Outline.Polygon) == 3 || len(p.Outline.Segment) == 2 {
			choice.Disabled = "The outline cannot have fewer."
		}
		choices = append(choices, choice)
	case p.Outline.Box != flow.Vec{}:
		var polygon flow.Shape
		for _, corner := range boxSides[:4] {
			polygon.Polygon = append(polygon.Polygon, onBox(p.Outline.Box, corner))
		}
		choices = append(choices, ui.Choice{Label: "Make it a polygon", Do: reshape(polygon)})
	}
	remove.Disabled, remove.Do = "", func() { in.deleteEntity(origin.template) }
	return append(choices, remove)
}

// triggerChoice offers to play a sequence when the player enters a volume or uses an interactable.
func (in *Inspector) triggerChoice(entity *flow.Entity) ui.Choice {
	choice := ui.Choice{Label: "When the player uses it, play…"}
	if entity.Volume != nil {
		choice.Label = "When the player enters it, play…"
	}
	var sequences []ui.Choice
	for _, spec := range in.editing.draft.Project.Sequences {
		sequences = append(sequences, ui.Choice{Label: spec.Name, Do: func() {
			if id, result, err := in.editing.AddTrigger(entity, spec.Name); in.applyEdit("Add the trigger", result, err) {
				in.notify("Added the trigger "+id+". Its fields are under Triggers.", ui.Green)
			}
		}})
	}
	choice.Do = func() { in.ui.OpenPalette("Which sequence?", sequences) }
	if len(sequences) == 0 {
		choice.Disabled = "The project has no sequences. Make one under Scripts."
	}
	return choice
}

// askForLevel asks which level a new entity belongs to, if one that a script file declares is loaded.
func (in *Inspector) askForLevel(entity editor.NewEntity, added func(flow.EntityID)) {
	var choices []ui.Choice
	for _, level := range in.editing.draft.Project.Levels {
		if live := in.program.Levels.Find(level.Name); live != nil && in.shownParts().Engine.Levels[live.Index].Loaded && level.Source != nil {
			choices = append(choices, ui.Choice{Label: "In the level " + level.Name, Do: func() {
				entity.Level = &level
				in.askToAddEntity(entity, added)
			}})
		}
	}
	if len(choices) == 0 {
		in.askToAddEntity(entity, added)
		return
	}
	in.ui.OpenMenu(append(choices, ui.Choice{Label: "In the whole game", Do: func() { in.askToAddEntity(entity, added) }})...)
}

func (in *Inspector) askToAddEntity(entity editor.NewEntity, added func(flow.EntityID)) {
	kind := "entity"
	if entity.Volume {
		kind = "volume"
	}
	prepare := func(name string) (edit.Result, error) { return in.editing.AddEntity(name, entity) }
	in.askToEdit(ui.Prompt{Title: "The new " + kind + "'s name", Action: "Create"}, "Add the "+kind, prepare, func(name string) {
		in.renewPreview() // the old one lacks the entity
		added(in.engine.Named(name))
	})
}
