package script

import (
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Slot tells an editor what may be written as one value of a script file. It comes from the plan that files are read by.
type Slot struct {
	// Key is the nearest key above the value that is part of the format, and no name of the author's.
	Key Key
	// IsKey is set if that is the value's own key.
	IsKey bool
	// Keys are those that the value may have, if it is written as a mapping.
	Keys []Key
	// Words are all that a single value may be, if they can be listed.
	Words []string
	// Holds tells what a single value is read as.
	Holds Holds
	// Noun is "step", "node" or "track" where the game may add verbs to the Keys, and the value has no verb yet.
	Noun string
	// Verb is the entry of the nearest step, node or track that the value is part of, or nil.
	Verb *verbs.Entry
	// Assigns is set if the value's keys are names, each of which is given a value.
	Assigns bool
}

// Key is a key of the format.
type Key struct {
	Name, Doc string
	// Takes says what its value is, such as "steps" or "true or false".
	Takes            string
	IsVerb, Required bool
}

// Holds is a way to read a single value.
type Holds uint8

// The ways to read a single value.
const (
	HoldsOther Holds = iota
	HoldsName        // or a literal text
	HoldsText        // which may have ${...} in it
	HoldsExpression
	HoldsType
	HoldsLiteral
	HoldsWire
)

// SlotAt describes the last value of a path, as source.Path gives it. It is the zero Slot below a key that is unknown.
func SlotAt(path []*source.Node) Slot {
	w := slotWalk{form: plans().project}
	for i := 1; i < len(path) && w.form != nil; i++ {
		w.enter(path[i-1], path[i])
	}
	if w.form == nil || len(path) == 0 {
		return Slot{}
	}
	w.describe(w.form, path[len(path)-1])
	return w.Slot
}

// A slotWalk follows the forms down a path.
type slotWalk struct {
	Slot
	form       form // nil once the path has left the format
	inScenario bool
}

// enter moves from a list or a mapping to one of its values.
func (w *slotWalk) enter(parent, child *source.Node) {
	w.IsKey = false
	for done := false; !done && w.form != nil; {
		w.form, done = w.step(parent, child)
	}
}

// step returns the child's form, or else another form for the parent, which is then not done.
func (w *slotWalk) step(parent, child *source.Node) (next form, done bool) {
	isItem := child.Key == nil
	switch f := w.form.(type) {
	case pointerForm:
		return f.to, false
	case listForm:
		return f.item, isItem && !f.one
	case namedForm:
		if f.many {
			return listForm{item: f.spec}, true
		}
		return f.spec, !isItem
	case *record:
		return w.stepInRecord(f, child)
	case stepForm:
		if isItem {
			return f, true
		}
		return w.stepInUnion(f.verbs, parent, child), true
	case nodeForm:
		if w.variantOf(f.kinds, parent) != nil {
			return w.stepInUnion(f.kinds, parent, child), true
		}
		return f.step, false
	case *union:
		return w.stepInUnion(f, parent, child), true
	}
	if isItem { // as in a list of conditions, or a vec
		return w.form, true
	}
	return nil, true
}

func (w *slotWalk) stepInRecord(spec *record, child *source.Node) (next form, done bool) {
	w.inScenario = w.inScenario || spec.scenario
	switch {
	case child.Key != nil && spec.find(child.Key.Text) != nil:
		return w.take(spec, spec.find(child.Key.Text)), true
	case spec.whole != nil:
		return spec.whole.form, false
	case child.Key == nil && len(spec.short) > 0:
		return w.take(spec, spec.short[0]), false
	case child.Key != nil && spec.rest != nil:
		return spec.rest.form, false
	}
	return nil, true
}

func (w *slotWalk) stepInUnion(u *union, parent, child *source.Node) form {
	if child.Key == nil {
		return nil
	}
	v := w.variantOf(u, parent)
	if v == nil {
		v = u.fallback
	}
	w.Verb = v.Entry
	if f := v.outer.find(child.Key.Text); f != nil && f.key != v.Name {
		return w.take(&v.outer, f)
	}
	if v != u.fallback && child.Key.Text != v.Name {
		return nil
	}
	w.Key, w.IsKey = v.key(), v != u.fallback
	return &v.inner
}

// variantOf returns the variant of a mapping's verb as the reader picks it, or nil if that is none of the union's own.
func (w *slotWalk) variantOf(u *union, n *source.Node) (picked *variant) {
	for _, entry := range n.Children {
		if entry.Key == nil {
			continue
		}
		v := u.byKey[entry.Key.Text]
		if v != nil && (!v.SharesName || entry.Kind != source.Mapping) && v.replaces(picked, w.inScenario) {
			picked = v
		}
	}
	return picked
}

func (w *slotWalk) take(spec *record, f *field) form {
	w.Key, w.IsKey = spec.key(f), true
	return f.form
}
