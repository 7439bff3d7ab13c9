package save

import (
	"iter"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
	"github.com/stagecraft/stagecraft/internal/outline"
)

// Outlines remembers the outlines of a program's scripts, so that each is worked out only for the first save that needs
// it. The zero value is ready.
type Outlines struct {
	program *core.Program
	scripts map[*core.Script]*scriptIndex
	effects map[digest.Sum][]*core.Place // the steps of all the scripts, by what they mean; nil until that is needed
}

// of returns the index of one of a program's scripts. It forgets those of any other program.
func (o *Outlines) of(p *core.Program, script *core.Script) *scriptIndex {
	o.use(p)
	if o.scripts[script] == nil {
		o.scripts[script] = newScriptIndex(script)
	}
	return o.scripts[script]
}

func (o *Outlines) use(p *core.Program) {
	if o.program != p {
		*o = Outlines{program: p, scripts: map[*core.Script]*scriptIndex{}}
	}
}

// withEffect returns the steps of a program that have a meaning.
func (o *Outlines) withEffect(p *core.Program, meaning digest.Sum) []*core.Place {
	o.use(p)
	if o.effects != nil {
		return o.effects[meaning]
	}
	o.effects = map[digest.Sum][]*core.Place{}
	for _, script := range p.Scripts.List {
		if script.Body == nil {
			continue
		}
		index := o.of(p, script)
		for _, place := range index.places {
			if effect := index.effectOf(place); effect != 0 {
				o.effects[effect] = append(o.effects[effect], place)
			}
		}
	}
	return o.effects[meaning]
}

// twinsIn returns Script.Twins.
func (o *Outlines) twinsIn(p *core.Program, script *core.Script) map[int]int {
	index := o.of(p, script)
	if index.twins == nil {
		index.twins = map[int]int{}
		for node, place := range index.places {
			if count := len(o.withEffect(p, index.effectOf(place))); count > 1 {
				index.twins[node+1] = count - 1
			}
		}
	}
	return index.twins
}

// scriptIndex translates between a compiled script's places, steps and variables, and how a save refers to them.
type scriptIndex struct {
	outline     outline.Outline
	fingerprint digest.Sum          // of the outline
	places      []*core.Place       // by node of the outline; nil where the outline adds one
	refs        map[*core.Place]int // its node, counted from 1
	wires       []Wire
	layouts     map[*core.Layout]*layoutIndex

	// These are worked out when they are needed.
	parents   *outline.Tree
	reachable []*core.Script
	twins     map[int]int
	rounds    rounds
}

// variableKey tells a variable from the others of its layout.
type variableKey struct {
	name       string
	place, nth int
}

type layoutIndex struct {
	keys  []variableKey // by position in the layout
	slots map[variableKey]int
}

// newScriptIndex takes nil for the variables that belong to no script.
func newScriptIndex(script *core.Script) *scriptIndex {
	index := &scriptIndex{refs: map[*core.Place]int{}, layouts: map[*core.Layout]*layoutIndex{}, rounds: rounds{}}
	if script != nil {
		index.outline, index.places = outline.Of(script)
		index.fingerprint = index.outline.Fingerprint()
	}
	for i, place := range index.places {
		if place != nil {
			index.refs[place] = i + 1
		}
	}
	if script != nil {
		index.wires = wiresOf(script, index.refs)
	}
	return index
}

func (index *scriptIndex) nodeOf(place *core.Place) int { return index.refs[place] - 1 }

func (index *scriptIndex) tree() *outline.Tree {
	if index.parents == nil {
		index.parents = outline.NewTree(index.outline)
	}
	return index.parents
}

// effectOf returns what a place means, or 0 if it is nil or no step that could do harm by running twice.
func (index *scriptIndex) effectOf(place *core.Place) digest.Sum {
	if place == nil {
		return 0
	}
	return index.effectAt(index.nodeOf(place))
}

// effectAt is effectOf for a node of the outline.
func (index *scriptIndex) effectAt(node int) digest.Sum {
	if place := index.places[node]; place == nil || place.Spec == nil {
		return 0
	}
	return index.outline[node].Effect()
}

// callees yields the trees that the script calls and that come back to it, with references to the places that call them.
func (index *scriptIndex) callees(p *core.Program) iter.Seq2[int, *core.Script] {
	return func(yield func(int, *core.Script) bool) {
		for node, place := range index.places {
			script := calledTree(p, place)
			if script != nil && place.Kind != "jump" && !yield(node+1, script) {
				return
			}
		}
	}
}

func (index *scriptIndex) layout(layout *core.Layout) *layoutIndex {
	known := index.layouts[layout]
	if known != nil {
		return known
	}
	known = &layoutIndex{slots: make(map[variableKey]int, layout.Size())}
	counts := map[variableKey]int{}
	for slot, v := range layout.List {
		first := variableKey{name: v.Name, place: index.refs[v.Place]}
		key := variableKey{first.name, first.place, counts[first]}
		counts[first]++
		known.keys, known.slots[key] = append(known.keys, key), slot
	}
	index.layouts[layout] = known
	return known
}

func (index *scriptIndex) refTo(step *core.Step) StepRef {
	ref := StepRef{Place: index.refs[step.Place], Part: step.Part}
	for _, other := range step.Place.Steps {
		if other == step {
			break
		}
		if other.Part == step.Part {
			ref.Nth++
		}
	}
	return ref
}

// stepAt returns the step of a node that has the Part and Nth of a reference, or nil.
func (index *scriptIndex) stepAt(node int, ref StepRef) *core.Step {
	if node == outline.None || index.places[node] == nil {
		return nil
	}
	nth := 0
	for _, step := range index.places[node].Steps {
		if step.Part != ref.Part {
			continue
		}
		if nth == ref.Nth {
			return step
		}
		nth++
	}
	return nil
}
