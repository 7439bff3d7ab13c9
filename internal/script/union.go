package script

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// A union is the form of an interface: a mapping in which one key, the verb, picks the type.
type union struct {
	noun     string
	variants []*variant
	byKey    map[string]*variant
	fallback *variant // for the verbs that a game adds
}

// A variant is one verb of a union, with its fields split into those inside the verb's value and those beside the verb.
type variant struct {
	*verbs.Entry
	inner, outer record
}

func (u *union) read(r *reader, n *node, into reflect.Value) {
	if !n.isMapping() || len(n.parts) == 0 {
		r.mismatch(n, "a "+u.noun+", which is a mapping such as {"+u.variants[0].Name+": ...}")
		return
	}
	v, verb := u.pick(r, n)
	if v == nil {
		v, verb = u.fallback, u.gameVerb(r, n)
	}
	if verb != nil {
		into.Set(u.readAs(r, v, n, verb))
	}
}

// pick finds the verb of n. A key such as do is the verb only if it belongs to no other.
func (u *union) pick(r *reader, n *node) (picked *variant, verb *node) {
	for i := range n.parts {
		v := u.byKey[n.parts[i].Key]
		if v != nil && v.SharesName && u.fits(&n.parts[i]) {
			continue // it is the game's action of that name
		}
		if v != nil && v.replaces(picked, r.inScenario) {
			picked, verb = v, &n.parts[i]
		}
	}
	return picked, verb
}

// replaces reports whether v is the verb of a mapping that also has the key of another variant, which may be nil.
func (v *variant) replaces(other *variant, inScenario bool) bool {
	return (inScenario || !v.ScenarioOnly) && (other == nil || v.outer.find(other.Name) != nil)
}

// readAs reads n as the spec of a variant, whose verb is the given entry.
func (u *union) readAs(r *reader, v *variant, n, verb *node) reflect.Value {
	spec := reflect.New(v.inner.typ).Elem()
	if v.inner.name != nil {
		spec.FieldByIndex(v.inner.name).SetString(verb.Key)
	}
	v.outer.locate(n, spec)
	v.inner.read(r, verb, spec)
	v.outer.readEntries(r, n, spec, verb, func(entry *node) bool {
		switch other := u.byKey[entry.Key]; {
		case v.inner.find(entry.Key) != nil || v == u.fallback:
			r.report(flow.CodeUnknownKey, entry.KeyPos, "%s cannot stand beside %s; if it is one of its fields, put it inside",
				entry.place(), verb.place())
		case other != nil && entry.Key != "do":
			r.report(flow.CodeUnknownKey, entry.KeyPos, "a %s has one verb, and this has %s and %s; start another with a dash",
				u.noun, verb.place(), entry.place())
		default:
			r.unknownKey(entry, slices.Values(slices.Concat(v.outer.keys(nil), u.mistakenFor(v))))
		}
		return true
	})
	return spec
}

// mistakenFor returns the verbs beside which v's own key may stand.
func (u *union) mistakenFor(v *variant) (keys []string) {
	for _, other := range u.variants {
		if other.outer.find(v.Name) != nil {
			keys = append(keys, other.Name)
		}
	}
	return keys
}

// gameVerb returns the entry of n that can be a verb of the game's, or reports why there is none.
func (u *union) gameVerb(r *reader, n *node) *node {
	var verb, stray *node
	for i := range n.parts {
		switch entry := &n.parts[i]; {
		case entry.Key == "weight" && verb == nil && u.fits(entry): // fields are no weight, so it is the game's action of that name
			verb = entry
		case u.fallback.outer.find(entry.Key) != nil:
		case u.ownerOf(entry.Key) != nil:
			stray = entry
		case verb == nil:
			verb = entry
		}
	}
	switch {
	case verb == nil && stray != nil:
		r.report(flow.CodeUnknownKey, stray.KeyPos, "%s belongs beside %q, in the same %s and without a dash of its own",
			stray.place(), u.ownerOf(stray.Key).Name, u.noun)
	case verb == nil:
		r.report(flow.CodeMissingKey, n.Pos, "this %s has no verb", u.noun)
	case stray == nil && u.fits(verb):
		return verb
	case u.byKey[verb.Key] != nil:
		r.report(flow.CodeUnknownKey, verb.KeyPos, "%s is a step of scenarios only", verb.place())
	default:
		hint := suggest.Hint(verb.Key, slices.Values(u.keys(r.inScenario)))
		if hint == "" && u.noun == "step" {
			hint = "; if it is an action of the game's, give it a mapping of its fields"
		}
		r.report(flow.CodeUnknownKey, verb.KeyPos, "unknown %s %s%s", u.noun, verb.place(), hint)
	}
	return nil
}

// fits tells whether the entry has the shape of a game's verb: fields for an action, keys for a track.
func (u *union) fits(entry *node) bool {
	whole := u.fallback.inner.whole
	_, takesList := whole.form.(listForm)
	return entry.isNull() || entry.isMapping() || entry.List && takesList || whole.bare && entry.text == "true"
}

// ownerOf returns a verb beside which a key may stand, as `then` does beside `if`, or nil.
func (u *union) ownerOf(key string) *variant {
	for _, v := range u.variants {
		if v.outer.find(key) != nil {
			return v
		}
	}
	return nil
}

func (u *union) keys(inScenario bool) (keys []string) {
	for _, v := range u.variants {
		if inScenario || !v.ScenarioOnly {
			keys = append(keys, v.Name)
		}
	}
	return keys
}

// stepForm reads a step. A list is a sequence, and an empty one stands in for a step that cannot be read.
type stepForm struct{ verbs *union }

func (f stepForm) read(r *reader, n *node, into reflect.Value) {
	if !n.List {
		f.verbs.read(r, n, into)
		if !into.IsNil() {
			return
		}
	}
	sequence := &flow.Sequence{Meta: flow.Meta{Source: n.Source}}
	if n.List {
		listForm{item: f}.read(r, n, reflect.ValueOf(&sequence.Steps).Elem())
	}
	into.Set(reflect.ValueOf(*sequence))
}

// nodeForm reads a node of a graph: one of the kinds, or else any step.
type nodeForm struct {
	kinds *union
	step  stepForm
}

func (f nodeForm) read(r *reader, n *node, into reflect.Value) {
	if v, verb := f.kinds.pick(r, n); v != nil {
		into.Set(f.kinds.readAs(r, v, n, verb))
		return
	}
	var kind flow.StepNode
	if verb, _ := f.step.verbs.pick(r, n); verb == nil && n.isMapping() && len(n.parts) > 0 && !f.step.verbs.fits(&n.parts[0]) &&
		suggest.Hint(n.parts[0].Key, slices.Values(f.kinds.keys(false))) != "" && f.step.verbs.ownerOf(n.parts[0].Key) == nil {
		r.unknownKey(&n.parts[0], slices.Values(f.kinds.keys(false)))
		kind.Step = flow.Sequence{Meta: flow.Meta{Source: n.Source}}
	} else {
		f.step.read(r, n, reflect.ValueOf(&kind.Step).Elem())
	}
	into.Set(reflect.ValueOf(kind))
}
