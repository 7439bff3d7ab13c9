package script

import (
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
)

// describe adds all the ways in which a form lets a value be written.
func (w *slotWalk) describe(of form, n *source.Node) {
	switch f := of.(type) {
	case pointerForm:
		w.describe(f.to, n)
	case listForm:
		w.describe(f.item, n)
	case namedForm:
		w.Assigns = f.spec.typ == reflect.TypeFor[flow.Assign]()
		if f.single != "" {
			w.describe(f.spec, n)
		}
	case *record:
		w.describeRecord(f, n)
	case stepForm:
		w.describeUnion(f.verbs, n)
	case nodeForm:
		if w.variantOf(f.step.verbs, n) == nil {
			w.describeUnion(f.kinds, n)
		}
		if w.variantOf(f.kinds, n) == nil {
			w.describeUnion(f.step.verbs, n)
		}
	case *union:
		w.describeUnion(f, n)
	default:
		w.Words, w.Holds = wordsAndHolds(of)
		if w.Holds == HoldsExpression && (slices.Contains(shownKeys, w.Key.Name) || slices.Contains(textKeys, w.Key.Name)) {
			w.Holds = HoldsText
		}
	}
}

// textKeys are the keys, besides shownKeys, whose value is a text and no expression.
var textKeys = []string{"log", "say", "fail", "clip"}

func (w *slotWalk) describeRecord(spec *record, n *source.Node) {
	w.inScenario = w.inScenario || spec.scenario
	for _, f := range spec.fields {
		w.Keys = append(w.Keys, spec.key(f))
	}
	switch {
	case spec.whole != nil:
		w.describe(spec.whole.form, n)
	case len(spec.short) > 0 && n.Kind != source.Mapping:
		keys, key := w.Keys, w.Key
		w.Key = spec.key(spec.short[0])
		w.describe(spec.short[0].form, n)
		w.Keys, w.Key, w.Noun = keys, key, ""
	}
}

// describeUnion adds the keys beside a mapping's verb or, if it has none yet, the verbs.
func (w *slotWalk) describeUnion(u *union, n *source.Node) {
	v := w.variantOf(u, n)
	if v == nil && slices.ContainsFunc(n.Children, func(entry source.Node) bool {
		return entry.Key != nil && entry.Kind != source.Scalar && u.ownerOf(entry.Key.Text) == nil
	}) {
		v = u.fallback
	}
	if v != nil {
		w.describeRecord(&v.outer, n)
	}
	for _, other := range u.variants {
		if other.replaces(v, w.inScenario) && (v == nil || v != u.fallback) {
			w.Keys = append(w.Keys, other.key())
		}
	}
	if v == nil {
		w.Noun = u.noun
	}
}

func wordsAndHolds(of form) ([]string, Holds) {
	switch f := of.(type) {
	case textForm:
		return nil, HoldsName
	case exprForm, conditionsForm:
		return nil, HoldsExpression
	case typeForm:
		return nil, HoldsType
	case valueForm:
		return nil, HoldsLiteral
	case wiresForm:
		return nil, HoldsWire
	case boolForm:
		return []string{"true", "false"}, HoldsOther
	case enumForm:
		return f.words(), HoldsOther
	case boundsForm:
		return []string{"map"}, HoldsOther
	case rememberForm:
		return append(rememberWords().words(), "true", "false"), HoldsOther
	}
	return nil, HoldsOther
}

func (v *variant) key() Key {
	return Key{Name: v.Name, Doc: v.Doc, Takes: takes(&v.inner), IsVerb: true}
}

func (spec *record) key(f *field) Key {
	return Key{Name: f.key, Doc: keyDoc(spec.typ, f.key), Takes: takes(f.form), Required: f.required}
}

// takes says in a few words what a form reads.
func takes(of form) string {
	switch f := of.(type) {
	case pointerForm:
		return takes(f.to)
	case listForm:
		if _, isStep := f.item.(stepForm); isStep || f.one {
			return takes(f.item)
		}
		return "a list, each " + takes(f.item)
	case namedForm:
		return "names, each with " + takes(f.spec)
	case *record:
		if f.whole != nil {
			return takes(f.whole.form)
		}
		return "{" + strings.Join(f.keys(nil), ", ") + "}"
	case stepForm:
		return "steps"
	case nodeForm:
		return "a node"
	case *union:
		return "a " + f.noun
	case conditionsForm:
		return "a condition, or a list of them"
	case numberForm:
		return "a number"
	case vecForm:
		return "[x, y]"
	case durationForm:
		return "a duration"
	case boundsForm:
		return "map, or two corners"
	}
	words, holds := wordsAndHolds(of)
	return [...]string{
		HoldsOther: strings.Join(words, " | "), HoldsName: "a name or a text", HoldsExpression: "a value or an expression",
		HoldsType: "a type", HoldsLiteral: "a value", HoldsWire: "a list of wires, such as from.pin -> to.pin",
	}[holds]
}
