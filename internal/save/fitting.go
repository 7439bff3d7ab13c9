package save

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// fitting ties a saved script to the program's of that name.
type fitting struct {
	*chart
	saved  *Script
	script *core.Script // nil if there is none, or it is of another kind
	match  *outline.Matching
}

func newFitting(saved *Script, p *core.Program) *fitting {
	f := &fitting{saved: saved, script: p.Scripts.Find(saved.Name)}
	if f.script == nil || f.script.Body == nil || f.script.Place.Kind != saved.Outline[0].Kind {
		f.script = nil
		return f
	}
	f.chart = newChart(f.script)
	f.match = outline.Match(saved.Outline, f.outline)
	return f
}

// find returns the step that a spot has become, or nil.
func (f *fitting) find(spot Spot) *core.Step { return f.step(f.match.Forward[spot.Place-1], spot) }

// variable returns the one of a layout that a saved one has become, or nil.
func (f *fitting) variable(layout *core.Layout, saved Variable, others []Variable) *core.Variable {
	if slot, found := f.slot(layout, saved); found {
		return layout.List[slot]
	}
	if layout.Size() == 0 || layout.List[0].Home != core.InFrame {
		return nil
	}
	// A name that `as` gave stays, though the step that gives it is edited.
	named := func(v *core.Variable) bool { return v.Name == saved.Name }
	first := slices.IndexFunc(layout.List, named)
	if first < 0 || slices.ContainsFunc(layout.List[first+1:], named) ||
		slices.ContainsFunc(others, func(other Variable) bool { return other.Name == saved.Name && other.Place != saved.Place }) {
		return nil
	}
	return layout.List[first]
}

func (f *fitting) slot(layout *core.Layout, saved Variable) (slot int, found bool) {
	id := identity{name: saved.Name, nth: saved.Nth}
	if saved.Place != 0 {
		if f.match == nil || !refers(saved.Place, f.match.Forward) || f.match.Forward[saved.Place-1] < 0 {
			return 0, false
		}
		id.place = f.match.Forward[saved.Place-1] + 1
	}
	slot, found = f.identify(layout).slots[id]
	return slot, found
}

// counted reports whether each loop that counts its rounds around a step was around the saved spot too.
// An id can take a step into one that has never begun.
func (f *fitting) counted(spot Spot, step *core.Step) bool {
	for place := step.Place.Parent; place != nil; place = place.Parent {
		switch place.Spec.(type) {
		case flow.Repeat, flow.Each:
			if old := f.match.Backward[f.nodes[place]-1]; old < 0 || !f.saved.Outline.Holds(old, spot.Place-1) {
				return false
			}
		}
	}
	return true
}

// forker returns the place whose thread forks a block.
func forker(block *core.Block) *core.Place {
	place := block.Place
	for place != nil && !slices.ContainsFunc(place.Steps, func(s *core.Step) bool { return s.Block != block }) {
		place = place.Parent
	}
	return place
}

// calls reports whether a thread at a step can wait for a run of a script.
func calls(step *core.Step, script *core.Script) bool {
	switch step.Place.Spec.(type) {
	case flow.Run, flow.Play:
		return step.Part == ""
	}
	return step.Callee == script || step.Place.Detours
}

func within(place, outer *core.Place) bool {
	for place != nil && place != outer {
		place = place.Parent
	}
	return place != nil
}
