package script

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/verbs"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// A form is one way in which a script spells a Go type.
type form interface {
	read(r *reader, n *node, into reflect.Value)
	schema(s *schemer) *Schema
}

// A field is one field of a spec. Its key is its name in snake case, unless its tag, `script:"key,option,..."`,
// gives another, or "-" to keep scripts from it. The options are:
//
//	key        it holds the name under which the spec stands; a slice of such specs is written as a mapping
//	whole      it is the spec's whole value or, for a verb, the verb's; a verb's other fields then stand beside it
//	short      a value that is no mapping fills it
//	beside     it stands beside the verb, not inside the verb's mapping
//	rest       it takes all the keys that no other field does
//	inline     its fields count as the spec's own, like those of an embedded struct
//	required   it must be given
//	either     at least one of the fields so marked must be given
//	rival      at most one of them may be
//	positive   a number above zero
//	not        a bool that a script writes the other way round
//	outer      its form is given the whole spec, because the key sets several fields
//	words=a|b  a bool that a script writes as a for false and b for true
//	bare       `true` stands for no value
//	one        a slice to which each document adds one element
//	list       a slice that is written as a list, although its elements have a key field
//	many       a mapping in which a list gives several elements of one name
//	or=name    a mapping for which a single value stands as that name's
//	without=k  the key k has no meaning here
type field struct {
	key     string
	index   []int
	typ     reflect.Type
	form    form
	options options

	required, either, rival, bare bool
}

// options are the words after the key in a field's tag.
type options []string

func (o options) has(name string) bool { return slices.Contains(o, name) }

func (o options) value(name string) string {
	for _, option := range o {
		if value, ok := strings.CutPrefix(option, name+"="); ok {
			return value
		}
	}
	return ""
}

// A planner derives forms from types.
type planner struct {
	forms   map[reflect.Type]form
	project *record
	unions  []*union // of steps, nodes and tracks
}

// plans returns the forms of the whole format, which never change once made.
var plans = sync.OnceValue(func() *planner {
	step, node, track := &union{}, &union{}, &union{}
	p := &planner{forms: map[reflect.Type]form{
		reflect.TypeFor[flow.Step]():        stepForm{step},
		reflect.TypeFor[flow.NodeKind]():    nodeForm{node, stepForm{step}},
		reflect.TypeFor[cinematics.Track](): track,
		reflect.TypeFor[flow.Expr]():        exprForm{},
		reflect.TypeFor[[]flow.Expr]():      conditionsForm{},
		reflect.TypeFor[flow.Type]():        typeForm{},
		reflect.TypeFor[flow.Value]():       valueForm{},
		reflect.TypeFor[[]flow.Wire]():      wiresForm{},
		reflect.TypeFor[flow.Bounds]():      boundsForm{},
		reflect.TypeFor[flow.Remember]():    rememberForm{},
		reflect.TypeFor[time.Duration]():    durationForm{},
	}}
	for typ, words := range enums() {
		p.forms[typ] = words
	}
	p.unions = []*union{step, node, track}
	p.union(step, "step", verbs.Steps())
	p.union(node, "node", verbs.Nodes())
	p.union(track, "track", verbs.Tracks())
	p.project = p.record(reflect.TypeFor[Project](), "")
	return p
})

func (p *planner) form(t reflect.Type, o options) form {
	if known, ok := p.forms[t]; ok && len(o.value("without")) == 0 {
		return known
	}
	if t == reflect.TypeFor[flow.Vec]() {
		return vecForm{numberForm{positive: o.has("positive")}}
	}
	switch t.Kind() {
	case reflect.String:
		return textForm{}
	case reflect.Bool:
		if words := o.value("words"); words != "" {
			return enumForm(strings.Split(words, "|"))
		}
		return boolForm{not: o.has("not")}
	case reflect.Int, reflect.Float64:
		return numberForm{whole: t.Kind() == reflect.Int, positive: o.has("positive")}
	case reflect.Pointer:
		return pointerForm{p.form(t.Elem(), o)}
	case reflect.Slice:
		item := p.form(t.Elem(), options{"without=" + o.value("without")})
		if spec, ok := item.(*record); ok && spec.name != nil && !o.has("list") {
			return namedForm{spec: spec, many: o.has("many"), single: o.value("or")}
		}
		return listForm{item: item, one: o.has("one")}
	case reflect.Struct:
		return p.record(t, o.value("without"))
	}
	panic("script: no form for " + t.String())
}

func (p *planner) record(t reflect.Type, without string) *record {
	spec := &record{typ: t, title: t.Name(), scenario: t == reflect.TypeFor[flow.Scenario]()}
	if without == "" {
		p.forms[t] = spec
	} else {
		spec.title += "Without" + without
	}
	p.addFields(spec, t, nil)
	spec.fields = slices.DeleteFunc(spec.fields, func(f *field) bool { return f.key == without })
	return spec
}

// addFields adds the fields of a struct, which stands at the given path within the spec's.
func (p *planner) addFields(spec *record, t reflect.Type, path []int) {
	for i := range t.NumField() {
		member, index := t.Field(i), append(slices.Clone(path), i)
		tag := strings.Split(member.Tag.Get("script"), ",")
		key, o := tag[0], options(tag[1:])
		switch {
		case key == "-" || !member.IsExported():
		case member.Type == reflect.TypeFor[*flow.Source]():
			spec.source = index
		case member.Anonymous || o.has("inline"):
			p.addFields(spec, member.Type, index)
		case o.has("key"):
			spec.name = index
		default:
			if key == "" {
				key = wording.SnakeCase(member.Name)
			}
			if o.has("outer") {
				index = path
			}
			spec.add(&field{key: key, index: index, typ: member.Type, form: p.form(member.Type, o), options: o,
				required: o.has("required"), either: o.has("either"), rival: o.has("rival"), bare: o.has("bare")})
		}
	}
}

func (p *planner) union(u *union, noun string, table []*verbs.Entry) {
	u.noun, u.byKey = noun, map[string]*variant{}
	for _, entry := range table {
		if entry.Unwritten {
			continue
		}
		v := p.variant(entry)
		if entry.NamedByGame {
			u.fallback = v
			continue
		}
		u.variants = append(u.variants, v)
		u.byKey[entry.Name] = v
	}
}

// variant splits a spec's fields into those inside its key's value and those beside the key.
func (p *planner) variant(entry *verbs.Entry) *variant {
	all := p.record(entry.Spec, "")
	v := &variant{Entry: entry, inner: record{typ: all.typ, whole: all.whole, short: all.short, name: all.name}}
	v.outer = record{typ: all.typ, source: all.source}
	for _, f := range all.fields {
		if all.whole != nil || f.options.has("beside") {
			v.outer.fields = append(v.outer.fields, f)
		} else {
			v.inner.fields = append(v.inner.fields, f)
		}
	}
	return v
}
