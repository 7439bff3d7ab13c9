package save

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// scriptMatch ties a saved script to the program's of that name.
type scriptMatch struct {
	*scriptIndex
	*outline.Matching
	saved  *Script
	script *core.Script // nil if there is none; then the two above are nil too

	surroundings map[int]surroundings // of the graph's old nodes, as far as they were needed
	savedRounds  rounds               // likewise, of the machine's old states
}

func matchScript(saved *Script, p *core.Program, outlines *Outlines, format1 bool) *scriptMatch {
	script := p.Scripts.Find(saved.Name)
	if script == nil || script.Body == nil {
		return &scriptMatch{saved: saved}
	}
	index := outlines.of(p, script)
	matching := outline.Match(saved.Outline, index.outline, format1)
	return &scriptMatch{index, matching, saved, script, map[int]surroundings{}, rounds{}}
}

// changedKind reports whether, say, a tree has become a machine of the same name.
func (in *scriptMatch) changedKind() bool { return in.Forward[0] == outline.None }

// step returns the step that a saved one has become, or nil.
func (in *scriptMatch) step(ref StepRef) *core.Step { return in.stepAt(in.Forward[ref.Place-1], ref) }

// place returns the place that an old node has become, or nil.
func (in *scriptMatch) place(old int) *core.Place {
	if old == outline.None || in.Forward[old] == outline.None {
		return nil
	}
	return in.places[in.Forward[old]]
}

// variable returns the one of a layout that a saved one has become, or nil. Others are the saved one's neighbours.
func (in *scriptMatch) variable(layout *core.Layout, saved Variable, others []Variable) *core.Variable {
	if slot, found := in.slot(layout, saved); found {
		return layout.List[slot]
	}
	if layout.Size() == 0 || layout.List[0].Home != core.InFrame {
		return nil
	}
	// A name that `as` gave stays, though the step that gives it is replaced.
	named := func(v *core.Variable) bool { return v.Name == saved.Name }
	first := slices.IndexFunc(layout.List, named)
	if first < 0 || slices.ContainsFunc(layout.List[first+1:], named) ||
		slices.ContainsFunc(others, func(other Variable) bool { return other.Name == saved.Name && other.Place != saved.Place }) {
		return nil
	}
	return layout.List[first]
}

// renamedResult finds a variable that a step or a node still gives, but under another name: what `as` calls hit is now
// blow, or the event's field in hit.damage has been renamed. It returns nil if there is none.
func (in *scriptMatch) renamedResult(layout *core.Layout, saved Variable, others []Variable, later laterRenames) *core.Variable {
	if in.Matching == nil || !refers(saved.Place, in.Forward) || !in.keepsValues(saved.Place-1) {
		return nil
	}
	place, as := in.place(saved.Place-1), ""
	if place.Spec != nil {
		as = place.Spec.Common().As
	}
	oldResult, oldField, _ := strings.Cut(saved.Name, ".")
	for _, v := range layout.List {
		isTaken := func(other Variable) bool { return other.Place == saved.Place && other.Name == v.Name }
		if v.Place != place || v.Type.Plain().String() != saved.Type || slices.ContainsFunc(others, isTaken) {
			continue
		}
		result, field, _ := strings.Cut(v.Name, ".")
		if later.isSameField(saved.Name, v.Name) || (result == as || result == oldResult) && later.isSameField(oldField, field) {
			return v
		}
	}
	return nil
}

func (in *scriptMatch) slot(layout *core.Layout, saved Variable) (slot int, found bool) {
	key := variableKey{name: saved.Name, nth: saved.Nth}
	if saved.Place != 0 {
		if in.Matching == nil || !refers(saved.Place, in.Forward) || !in.keepsValues(saved.Place-1) {
			return 0, false
		}
		key.place = in.Forward[saved.Place-1] + 1
	}
	slot, found = in.layout(layout).slots[key]
	return slot, found
}

// keepsValues reports whether the values of an old place still mean the same. Those that a track or a key read when
// its sequence began do not if it says something else now, other than another time.
func (in *scriptMatch) keepsValues(old int) bool {
	place := in.place(old)
	if place == nil || in.Same || in.script.Kind != flow.KindSequence || place.Spec != nil || place.Parent == nil {
		return place != nil
	}
	gist := in.Old.Outline[old].Gist
	sameKey := !in.Reworded(old) || gist != 0 && gist == in.New.Outline[in.Forward[old]].Gist
	track := in.Old.Parent(old)
	return sameKey && in.place(track) != nil && (place.Kind != outline.Key || !in.Reworded(track))
}

// forkingStep returns the step at which a thread stands while a block runs below it, or nil.
func forkingStep(block *core.Block) *core.Step {
	for place := block.Place; place != nil; place = place.Parent {
		for _, step := range place.Steps {
			if step.Block != block && step.Part != core.PartGate {
				return step
			}
		}
	}
	return nil
}

// mayCall reports whether a thread at a step can wait for a run of a script.
func mayCall(step *core.Step, script *core.Script) bool {
	switch step.Place.Spec.(type) {
	case flow.Run, flow.Play:
		return script != nil && step.Part == ""
	}
	return script != nil && (step.Callee == script || step.Place.Detours)
}

// canWake reports whether a step can take a wake-up. Without a hook it ends, which suits only a verb.
func canWake(step *core.Step) bool { return step.Wake != nil || step.Place.Spec != nil }
