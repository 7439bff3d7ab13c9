package script

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/wording"
)

// Shape is what the format allows in one place of a file, whether or not anything is written there. A tool that shows
// values as a form asks it for their Layout.
type Shape struct {
	form form
	key  Key // the nearest above it
}

// LayoutKind tells what a value consists of.
type LayoutKind uint8

// The kinds of layout.
const (
	Unknown LayoutKind = iota // the format has no such value
	Single                    // a text, a number, an expression or a word
	Switch                    // true or false
	Record                    // fields
	Items                     // a list
	Named                     // a mapping whose keys are the author's
	Drawn                     // steps, states, nodes, wires or tracks, which a picture shows
)

// Layout describes one value.
type Layout struct {
	Kind LayoutKind
	// Words and Holds are those of a Slot, for a Single.
	Words []string
	Holds Holds
	// Default is the word that holds if a Single or a Switch is left out, if there is one.
	Default string

	// Item is the shape of each of the Items, or of each value that is Named.
	Item Shape
	// SingleName is the name that a value stands for if it is written in the place of a Named.
	SingleName string

	// Spec is the Go type of a Record, and Members are its fields.
	Spec    reflect.Type
	Members []Member
	// Verb is the key that picks a step, a node or a track, with its documentation.
	Verb Key
	// NamedBy tells what the key of a Record is, such as "name" or "event". It is "" if the record has none of its own.
	NamedBy string
}

// Member is one field of a Record.
type Member struct {
	Key
	Type  reflect.Type
	Shape Shape
	// Within is the verb whose value holds the field, or "" if the field stands in the spec's own mapping.
	Within string
	// Whole is set if the field is all of that value, and has no key of its own.
	Whole bool
	// Short lists the keys that a value stands for if it is written in the place of that mapping.
	Short []string
	// Either is set if it is one of several, of which at least one must be given.
	Either bool
	// Rest is set if it takes all the keys that no other member does.
	Rest bool
	// IsPolicy is set for the parts of a flow.Policy.
	IsPolicy bool
}

// ShapeAt returns the shape of the last value of a path, as source.Path gives it.
func ShapeAt(path []*source.Node) Shape {
	w := slotWalk{form: plans().project}
	for i := 1; i < len(path) && w.form != nil; i++ {
		w.enter(path[i-1], path[i])
	}
	return Shape{w.form, w.Key}
}

// One returns the shape of a value that stands in the place of a list, and otherwise the shape itself.
func (s Shape) One(n *source.Node) Shape {
	if list, isList := s.form.(listForm); isList && n != nil && n.Kind != source.List {
		s.form = list.item
	}
	return s
}

// Layout describes a value of this shape. The node is nil if it is not written.
func (s Shape) Layout(n *source.Node) Layout {
	if n == nil {
		n = &source.Node{}
	}
	switch f := s.form.(type) {
	case nil:
		return Layout{}
	case pointerForm:
		layout := Shape{f.to, s.key}.Layout(n)
		layout.Default = "" // to leave it out is unlike giving any value
		return layout
	case wiresForm:
		return Layout{Kind: Drawn}
	case conditionsForm:
		return Layout{Kind: Items, Item: Shape{exprForm{}, s.key}}
	case listForm:
		switch f.item.(type) {
		case stepForm, *union:
			return Layout{Kind: Drawn}
		}
		return Layout{Kind: Items, Item: Shape{f.item, s.key}}
	case namedForm:
		switch {
		case f.spec.typ == reflect.TypeFor[flow.State](), f.spec.typ == reflect.TypeFor[flow.Node]():
			return Layout{Kind: Drawn}
		case f.many:
			return Layout{Kind: Named, Item: Shape{listForm{item: f.spec}, s.key}}
		}
		return Layout{Kind: Named, Item: Shape{f.spec, s.key}, SingleName: f.single}
	case *record:
		return f.layout(n, s.key)
	case stepForm:
		return f.verbs.layout(n)
	case nodeForm:
		if new(slotWalk).variantOf(f.kinds, n) != nil {
			return f.kinds.layout(n)
		}
		return f.step.verbs.layout(n)
	case *union:
		return f.layout(n)
	case boolForm:
		return Layout{Kind: Switch, Default: flow.Bool(f.not).String()}
	}
	w := slotWalk{Slot: Slot{Key: s.key}}
	w.describe(s.form, n)
	single := Layout{Kind: Single, Words: w.Words, Holds: w.Holds}
	if words, isEnum := s.form.(enumForm); isEnum {
		single.Default = words[0]
	}
	return single
}

func (spec *record) layout(n *source.Node, above Key) Layout {
	l := Layout{Kind: Record, Spec: spec.typ, Members: spec.members("", above)}
	if spec.name != nil {
		l.NamedBy = wording.SnakeCase(spec.typ.FieldByIndex(spec.name).Name)
	}
	if spec.whole == nil {
		return l
	}
	// A graph's node, or a handler with a single step, has the fields of what it holds.
	if held := l.Members[0].Shape.One(n).Layout(n); held.Verb.IsVerb {
		l.Spec, l.Verb, l.Members = held.Spec, held.Verb, append(held.Members, l.Members[1:]...)
	}
	return l
}

func (u *union) layout(n *source.Node) Layout {
	if n.Kind != source.Mapping {
		return Layout{Kind: Drawn}
	}
	v := new(slotWalk).variantOf(u, n)
	if v == nil {
		v = (&slotWalk{inScenario: true}).variantOf(u, n)
	}
	var verb Key
	if v != nil {
		verb = v.key()
	} else {
		at := slices.IndexFunc(n.Children, func(entry source.Node) bool {
			return u.fallback != nil && entry.Key != nil && u.fallback.outer.find(entry.Key.Text) == nil
		})
		if at < 0 {
			return Layout{}
		}
		v = u.fallback
		verb = v.key()
		verb.Name = n.Children[at].Key.Text
	}
	return Layout{Kind: Record, Spec: v.Spec, Verb: verb, Members: v.members(verb)}
}

// MembersOf returns the fields of a step, a node, a track or a declaration, given the Go type of its spec. Those within
// an action's own value are left out, since only the game knows them.
func MembersOf(spec reflect.Type) []Member {
	for _, u := range plans().unions {
		if at := slices.IndexFunc(u.variants, func(v *variant) bool { return v.Spec == spec }); at >= 0 {
			return u.variants[at].members(u.variants[at].key())
		}
		if u.fallback != nil && u.fallback.Spec == spec {
			return u.fallback.outer.members("", Key{})
		}
	}
	if declaration, isRecord := plans().forms[spec].(*record); isRecord {
		return declaration.members("", Key{})
	}
	return nil
}

func (v *variant) members(verb Key) []Member {
	return append(v.inner.members(verb.Name, verb), v.outer.members("", verb)...)
}

// members returns the record's fields, the whole one first. They stand within a verb's value, unless that is "".
func (spec *record) members(within string, above Key) (members []Member) {
	short := spec.keys(func(f *field) bool { return slices.Contains(spec.short, f) })
	for _, f := range slices.Concat([]*field{spec.whole}, spec.fields, []*field{spec.rest}) {
		if f == nil {
			continue
		}
		m := Member{Key: spec.key(f), Type: f.typ, Within: within, Whole: f == spec.whole, Short: short, Either: f.either, Rest: f == spec.rest}
		m.IsPolicy = len(f.index) > 1 && spec.typ.Field(f.index[0]).Type == reflect.TypeFor[flow.Policy]()
		m.Shape = Shape{f.form, m.Key}
		if m.Whole {
			m.Shape.key, m.Doc = above, above.Doc
		}
		members = append(members, m)
	}
	return members
}

// SwitchWord returns "true" or "false" for any of their spellings, and "" for another text.
func SwitchWord(text string) string {
	on, isSwitch := parseSwitch(text)
	if !isSwitch {
		return ""
	}
	return flow.Bool(on).String()
}
