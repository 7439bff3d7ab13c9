package inspector

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/editor"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// stepSelection is the places of an outline that are selected together. One of them is picked, and shows in the form.
type stepSelection struct {
	selected []*core.Place
	anchor   *core.Place // where a range begins
	picture  *picture    // that they are places of

	// An edit replaces the places. These are the steps to select once the picture shows the project that it made.
	afterEdit []edit.Path
	edited    *edit.Project
}

// selectSteps takes a click that has picked a place: with Ctrl it adds or removes that, and with Shift it selects a range.
// It also marks what is selected.
func (in *Inspector) selectSteps(area ui.Rect) {
	u, v, s := &in.ui, &in.scripts, &in.editing.steps.stepSelection
	if s.picture != v.picture {
		in.reselectSteps()
	}
	switch {
	case !u.Clicked(area):
	case u.Shift && v.picked != nil:
		in.selectStepsUpToPick()
	case u.Ctrl || u.Shift:
		in.togglePickedStep()
	default:
		s.selected = nil
	}
	in.followStepPick()
	for _, place := range s.selected {
		if place != v.picked {
			u.Box(v.viewport.rect(ui.Rect(v.picture.Layout.Nodes[v.picture.nodeOf(place)])).Inset(-2, -2), 6, 0, ui.Blue, 1.6)
		}
	}
}

// reselectSteps finds the selection in a new picture.
func (in *Inspector) reselectSteps() {
	s, p := &in.editing.steps.stepSelection, in.scripts.picture
	wanted := map[string]bool{}
	for _, path := range s.afterEdit {
		wanted[path.String()] = s.edited == in.editing.Project
	}
	*s = stepSelection{picture: p, anchor: in.scripts.picked}
	for _, node := range p.Diagram.Nodes {
		if len(wanted) == 0 || node.Place.Spec == nil {
			continue
		}
		if path, found := in.pathOf(node.Place); found && wanted[path.String()] {
			s.selected = append(s.selected, node.Place)
		}
	}
}

// followStepPick selects the picked place alone, unless it is a part of the selection.
func (in *Inspector) followStepPick() {
	s, picked := &in.editing.steps.stepSelection, in.scripts.picked
	if slices.Contains(s.selected, picked) {
		return
	}
	s.selected, s.anchor = s.selected[:0], picked
	if picked != nil {
		s.selected = append(s.selected, picked)
	}
}

func (in *Inspector) togglePickedStep() {
	s, picked := &in.editing.steps.stepSelection, in.scripts.picked
	if picked != nil && !slices.Contains(s.selected, picked) {
		s.selected, s.anchor = append(s.selected, picked), picked
		return
	}
	s.selected, s.anchor = slices.DeleteFunc(s.selected, func(place *core.Place) bool { return place == picked }), nil
	if len(s.selected) > 0 {
		s.anchor = s.selected[len(s.selected)-1]
	}
	in.selectPlace(s.anchor)
}

// selectStepsUpToPick selects the rows from the anchor to the picked one.
func (in *Inspector) selectStepsUpToPick() {
	v, s := &in.scripts, &in.editing.steps.stepSelection
	if s.selected = nil; s.anchor == nil {
		return
	}
	from, to := v.picture.nodeOf(s.anchor), v.picture.nodeOf(v.picked)
	for _, node := range v.picture.Diagram.Nodes[min(from, to) : max(from, to)+1] {
		s.selected = append(s.selected, node.Place)
	}
}

// selectAfterEdit selects steps of the text that has just been changed, and picks the first.
func (in *Inspector) selectAfterEdit(file string, steps []edit.Path) {
	s := &in.editing.steps.stepSelection
	s.afterEdit, s.edited = steps, in.editing.Project
	in.selectPath(file, steps[0])
}

// selectInserted selects some steps that have just been put in a gap.
func (in *Inspector) selectInserted(file string, gap editor.Gap, count int) {
	steps := make([]edit.Path, count)
	for i := range steps {
		steps[i] = gap.List.Path.Item(gap.Index + i)
	}
	in.selectAfterEdit(file, steps)
}

// selected returns the steps that a command on this one is for, from the top down: all that are selected, if it is one
// of them. A step that another of them holds goes with that, and is left out.
func (t stepTarget) selected() (steps []stepTarget) {
	places := t.in.editing.steps.selected
	if len(places) < 2 || !slices.Contains(places, t.place) {
		return []stepTarget{t}
	}
	isSelected := map[*core.Place]bool{}
	for _, place := range places {
		isSelected[place] = place.Spec != nil
	}
	for _, node := range t.in.scripts.picture.Diagram.Nodes {
		above := node.Place.Parent
		for above != nil && !isSelected[above] {
			above = above.Parent
		}
		if step, inFile := t.in.targetOf(node.Place); inFile && above == nil && isSelected[node.Place] {
			steps = append(steps, step)
		}
	}
	return steps
}

func pathsOf(steps []stepTarget) []edit.Path {
	paths := make([]edit.Path, len(steps))
	for i, step := range steps {
		paths[i] = step.path
	}
	return paths
}

// areNeighbours reports whether steps follow each other in one list.
func areNeighbours(steps []stepTarget) bool {
	list, first := steps[0].path.InList()
	for i, step := range steps {
		if own, index := step.path.InList(); !own.Equal(list) || index != first+i {
			return false
		}
	}
	return true
}
