package inspector

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/index"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// searchShortcuts opens the search, or the uses of the names in what is selected.
func (in *Inspector) searchShortcuts() {
	u := &in.ui
	switch {
	case u.Shortcut(ui.Ctrl, ebiten.KeyF), u.Shortcut(ui.Ctrl, ebiten.KeyP):
		in.offerSearch()
	case in.scripts.picked != nil && u.Shortcut(ui.Ctrl, ebiten.KeyU):
		if choice := in.usesChoice(in.scripts.picked); choice.Disabled == "" {
			choice.Do()
		} else {
			in.notify("Nothing to find: "+choice.Disabled, ui.Amber)
		}
	}
}

// offerSearch opens a palette of all the project's names, the scripts first, and then of its steps.
func (in *Inspector) offerSearch() {
	names := namesIn(in.editing.Project.Index, func(*index.Use) bool { return true })
	var scripts, others []ui.Choice
	for _, name := range names {
		if choice := in.nameChoice(name, in.goToName); name.Kind == symbol.Script {
			scripts = append(scripts, choice)
		} else {
			others = append(others, choice)
		}
	}
	var addSteps func(place *core.Place)
	addSteps = func(place *core.Place) {
		if place.Spec != nil || place.Kind == "option" {
			others = append(others, ui.Choice{Label: place.Label(), Detail: "in " + place.Script.Name, Do: func() { in.goToPlace(place) }})
		}
		for _, child := range place.Children {
			addSteps(child)
		}
	}
	for _, script := range in.scripts.all {
		addSteps(script.Place)
	}
	in.ui.OpenPalette("Find a name, a step or a line", append(scripts, others...))
}

// namesIn returns the names of the uses that pass a test, each once.
func namesIn(ix *index.Index, wanted func(*index.Use) bool) (names []symbol.Name) {
	seen := map[symbol.Name]bool{}
	for i := range ix.Uses {
		if use := &ix.Uses[i]; !seen[use.Name] && wanted(use) {
			names, seen[use.Name] = append(names, use.Name), true
		}
	}
	return names
}

func (in *Inspector) nameChoice(name symbol.Name, chosen func(symbol.Name)) ui.Choice {
	detail := name.Kind.String()
	if name.Owner != "" {
		detail += " of " + name.Owner
	}
	return ui.Choice{Label: name.Text, Detail: detail, Do: func() { chosen(name) }}
}

// goToName opens a script, or else offers the uses of a name.
func (in *Inspector) goToName(name symbol.Name) {
	if name.Kind == symbol.Script && in.drawnProgram().Scripts.Find(name.Text) != nil {
		in.openScript(name.Text)
	} else {
		in.offerUses(name)
	}
}

// usesChoice is the item of a menu that leads from the names in a place to their uses.
func (in *Inspector) usesChoice(place *core.Place) ui.Choice {
	names := namesIn(in.editing.Project.Index, func(use *index.Use) bool { return use.Place == place })
	choice := ui.Choice{Label: "Find uses…", Shortcut: "Ctrl+U"}
	switch len(names) {
	case 0:
		choice.Disabled = "this has no name in it"
	case 1:
		choice.Do = func() { in.offerUses(names[0]) }
	default:
		choice.Do = func() {
			var choices []ui.Choice
			for _, name := range names {
				choices = append(choices, in.nameChoice(name, in.offerUses))
			}
			in.ui.OpenPalette("Find the uses of", choices)
		}
	}
	return choice
}

// offerUses opens a palette of where a name is used: first what sets, emits or starts it, and last its definition.
func (in *Inspector) offerUses(name symbol.Name) {
	ed := in.editing
	rank := map[symbol.Access]int{symbol.Hear: 1, symbol.Read: 1, symbol.Define: 2}
	uses := ed.Project.Index.Of(name)
	slices.SortStableFunc(uses, func(a, b *index.Use) int { return cmp.Compare(rank[a.Access], rank[b.Access]) })
	var choices []ui.Choice
	for _, use := range uses {
		choice := ui.Choice{Label: use.Access.String(), Shortcut: "in Go", Do: func() { in.goToUse(use) }}
		if use.InScenario {
			choice.Label += " in a scenario"
		} else if use.Script() != "" {
			choice.Label += " in " + use.Script()
		}
		if use.Pos.File != "" {
			choice.Shortcut = fmt.Sprintf("%s:%d", ed.ShortName(use.Pos.File), use.Pos.Line)
		}
		if file := ed.File(use.Pos.File); use.Pos.Line > 0 && file.Text != "" {
			choice.Detail = strings.TrimSpace(file.Slice(file.Line(use.Pos.Line)))
		}
		choices = append(choices, choice)
	}
	in.ui.OpenPalette(fmt.Sprintf("The uses of the %s %s", name.Kind, name.Text), choices)
}

// goToUse shows the part of a script that a use stands in, or else selects the declaration around it.
func (in *Inspector) goToUse(use *index.Use) {
	if use.Script() != "" && !use.InScenario {
		in.goToPlace(use.Place)
		return
	}
	if use.Span.End == use.Span.Start || use.InScenario || in.editing.draft.document(use.Pos.File) == nil {
		in.notify("The editor has no view of this. It stands in "+cmp.Or(use.Pos.String(), "Go"), ui.Amber)
		return
	}
	path, _ := in.editing.draft.document(use.Pos.File).PathAt(use.Pos)
	for path.Parent().Parent().String() != "" {
		path = path.Parent()
	}
	in.tab, in.editing.overview.open = tabScripts, false
	in.selectPath(use.Pos.File, path)
}

// goToPlace opens a place's script, in the view that shows the place, and selects it.
func (in *Inspector) goToPlace(place *core.Place) {
	in.openScript(place.Script.Name)
	if place.Script != in.drawnProgram().Scripts.Find(place.Script.Name) {
		return // the text has changed meanwhile
	}
	isStep := place.Spec != nil && place.Parent.Kind != "node" || place.Kind == "option"
	in.scripts.setOutline(isStep && place.Script.Kind != flow.KindTree)
	in.selectPlace(place)
}
