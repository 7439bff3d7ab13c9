package script

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/suggest"
)

// A record is the form of a struct: a mapping with a key for each field.
type record struct {
	typ          reflect.Type
	title        string
	fields       []*field
	short        []*field // what a value that is no mapping fills
	whole, rest  *field   // the fields with those options, if any
	declared     *field   // the type of the spec's flow.Value, if it can be given one
	name, source []int    // the indices of the Go fields that take the spec's key and its *flow.Source
	scenario     bool     // the verbs of scenarios may stand inside it
}

func (spec *record) add(f *field) {
	switch {
	case f.options.has("whole"):
		spec.whole = f
	case f.options.has("rest"):
		spec.rest = f
	default:
		spec.fields = append(spec.fields, f)
	}
	if f.options.has("short") {
		spec.short = append(spec.short, f)
	}
	if f.typ == reflect.TypeFor[flow.Type]() {
		spec.declared = f
	}
}

func (spec *record) find(key string) *field {
	for _, f := range spec.fields {
		if f.key == key {
			return f
		}
	}
	return nil
}

// keys returns the keys of the fields that keep accepts, or of all if it is nil.
func (spec *record) keys(keep func(*field) bool) []string {
	var keys []string
	for _, f := range spec.fields {
		if keep == nil || keep(f) {
			keys = append(keys, f.key)
		}
	}
	return keys
}

func (spec *record) read(r *reader, n *node, into reflect.Value) {
	spec.locate(n, into)
	if spec.scenario {
		r.inScenario = true
		defer func() { r.inScenario = false }()
	}
	switch {
	case spec.whole != nil:
		if spec.whole.required || !n.isEmpty() {
			spec.fill(r, spec.whole, spec.readBesideWhole(r, n, into), into)
		}
	case n.isMapping() || n.isNull() && len(spec.short) == 0:
		spec.readEntries(r, n, into, nil, nil)
	case n.isNull() && !spec.short[0].required && !spec.short[0].either && spec.declared == nil:
	case len(spec.short) > 0:
		for _, f := range spec.short {
			spec.fill(r, f, n, into)
		}
	case len(spec.fields) > 0:
		r.mismatch(n, "a mapping with keys such as "+strings.Join(spec.keys(nil)[:min(len(spec.fields), 8)], ", "))
	case n.text != "true":
		r.mismatch(n, "{}")
	}
}

// locate gives a spec the source of the node that it is read from.
func (spec *record) locate(n *node, into reflect.Value) {
	if spec.source != nil {
		into.FieldByIndex(spec.source).Set(reflect.ValueOf(n.Source))
	}
}

// readBesideWhole reads the spec's other fields out of its whole value, such as a node's `was`, and returns what is left.
func (spec *record) readBesideWhole(r *reader, n *node, into reflect.Value) *node {
	if len(spec.fields) == 0 || !n.isMapping() {
		return n
	}
	rest := *n
	rest.parts = nil
	for i := range n.parts {
		if f := spec.find(n.parts[i].Key); f != nil {
			spec.fill(r, f, &n.parts[i], into)
		} else {
			rest.parts = append(rest.parts, n.parts[i])
		}
	}
	return &rest
}

// readEntries reads all the entries of n but the verb's, if it has one. It has unknown keys explained by misplaced.
func (spec *record) readEntries(r *reader, n *node, into reflect.Value, verb *node, misplaced func(*node) bool) {
	var value, rival *node
	clean := !n.refused
	for i := range n.parts {
		entry := &n.parts[i]
		f := spec.find(entry.Key)
		switch {
		case entry == verb:
		case f == nil && spec.rest != nil:
			spec.rest.form.(namedForm).add(r, entry.Key, entry, into.FieldByIndex(spec.rest.index))
		case f == nil:
			clean = false
			if misplaced == nil || !misplaced(entry) {
				r.unknownKey(entry, slices.Values(spec.keys(nil)))
			}
		case entry.isNull() && !entry.isBlank() && !f.required:
		case f.rival && rival != nil:
			r.report(flow.CodeUnknownKey, entry.KeyPos, "%s cannot stand with %s: give one of them", entry.place(), rival.place())
		case f.form == valueForm{}:
			value = entry // it is read once its type is known
		default:
			if f.rival {
				rival = entry
			}
			spec.fill(r, f, entry, into)
		}
	}
	if value != nil {
		spec.fill(r, spec.find(value.Key), value, into)
	}
	if clean { // else a key is likely missing only because it is mistyped
		spec.requireKeys(r, n, verb)
	}
}

// requireKeys reports the keys that a spec needs and n lacks.
func (spec *record) requireKeys(r *reader, n, verb *node) {
	owner := n
	if verb != nil {
		owner = verb
	}
	wanted, given := false, false
	for _, f := range spec.fields {
		if f.required && n.entry(f.key) == nil {
			r.report(flow.CodeMissingKey, owner.KeyPos, "%s needs %q", owner.place(), f.key)
		}
		if f.either {
			wanted, given = true, given || n.entry(f.key) != nil
		}
	}
	if wanted && !given {
		keys := spec.keys(func(f *field) bool { return f.either })
		r.report(flow.CodeMissingKey, owner.KeyPos, `%s needs "%s"`, owner.place(), strings.Join(keys, `" or "`))
	}
}

// fill reads n into one field of a spec.
func (spec *record) fill(r *reader, f *field, n *node, into reflect.Value) {
	before, target := len(r.found), into.FieldByIndex(f.index)
	r.checkText(f, n)
	switch {
	case f.bare && n.plain && n.text == "true":
	case f.form == valueForm{} && spec.declared != nil:
		typ := flow.Type(into.FieldByIndex(spec.declared.index).Uint())
		target.Set(reflect.ValueOf(r.declaredValue(n, typ)))
	default:
		f.form.read(r, n, target)
	}
	// A variable takes its type from its value, and a wrong guess would be an error wherever it is used.
	if (f.form == valueForm{}) && (len(r.found) > before || r.isGuessed(n)) {
		target.SetZero()
	}
}

// unknownKey reports an entry that has no meaning here, with a guess at what was meant.
func (r *reader) unknownKey(entry *node, known iter.Seq[string]) {
	hint := suggest.Hint(entry.Key, known)
	if hint == "" && entry.isBlank() && strings.Contains(entry.Key, ":") {
		hint = "; a space must follow the colon"
	}
	if strings.HasPrefix(entry.Key, "//") {
		hint = "; a comment starts with #"
	}
	if keys := slices.Collect(known); hint == "" && len(keys) > 0 && len(keys) <= 20 {
		hint = "; the keys here are " + strings.Join(keys, ", ")
	}
	r.report(flow.CodeUnknownKey, entry.KeyPos, "unknown key %s%s", entry.place(), hint)
}
