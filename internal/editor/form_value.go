package editor

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
)

// A value is one part of a spec, which the file need not have yet.
type value struct {
	shape script.Shape
	node  *source.Node // nil if it is not written
	// at is where it is written. That differs from long if it is within a short form, as the text of `say: Hello` is.
	at edit.Path
	// long is where it stands once the expansions have written out the short forms around it.
	long       edit.Path
	expansions []expansion

	required bool
	whole    bool            // it has no key of its own to delete
	shared   bool            // its short form also gives another field
	isText   bool            // it is a literal that must stay a text
	makes    bool            // giving it makes the record around it, without which its default does not hold
	skipped  []script.Member // whose keys are none of its entries
	remove   func(*edit.Document) error
	order    *order // nil unless it is one of several items or entries that can change places

	inherits bool // a merge key gives it a value, which holds unless it has its own
	merged   bool // its node is written where a merge key leads to
}

// An expansion turns a short form into a mapping that has it under some keys.
type expansion struct {
	at   edit.Path
	keys []string
}

func (v value) layout() script.Layout {
	layout := v.shape.Layout(edit.Merged(v.node))
	if v.makes {
		layout.Default = ""
	}
	return layout
}

// given reports whether anything is written.
func (v value) given() bool {
	switch n := v.node; {
	case n == nil:
		return false
	case n.Kind == source.Scalar:
		return n.Style != source.Plain || !slices.Contains([]string{"", "~", "null"}, n.Text)
	default:
		return n.Kind == source.Alias || len(n.Children) > 0
	}
}

func (v value) start() int {
	if v.node == nil {
		return -1
	}
	return v.node.Start
}

// entry returns the value under a key of a mapping.
func (v value) entry(key string) value {
	entry := value{long: v.long.Key(key), at: v.at.Key(key), expansions: v.expansions}
	if v.node == nil || v.node.Kind != source.Mapping {
		return entry
	}
	hasKey := func(child source.Node) bool { return child.Key.Text == key }
	entries := edit.Merged(v.node).Children
	if at := slices.IndexFunc(entries, hasKey); at >= 0 {
		entry.node, entry.inherits = &entries[at], edit.Inherits(v.node, key)
		entry.merged = v.merged || !slices.ContainsFunc(v.node.Children, hasKey)
	}
	return entry
}

// inShortForm returns the value under a key of a mapping for which v stands, as it does for each of some keys.
func (v value) inShortForm(key string, keys []string) value {
	entry := v.entry(key)
	entry.expansions = append(slices.Clip(v.expansions), expansion{v.long, keys})
	if slices.Contains(keys, key) {
		entry.node, entry.at, entry.shared = v.node, v.at, len(keys) > 1
		entry.inherits, entry.merged = v.inherits, v.merged
	}
	return entry
}

// member returns one field of a record.
func (v value) member(m script.Member) value {
	if m.Within != "" {
		v = v.entry(m.Within)
	}
	switch {
	case m.Whole || m.Rest:
		v.whole = true
	case v.given() && v.node.Kind != source.Mapping && len(m.Short) > 0:
		v = v.inShortForm(m.Name, m.Short)
	default:
		v = v.entry(m.Name)
	}
	v.shape = m.Shape
	return v
}

func (v value) isFirstEither(layout script.Layout, m script.Member) bool {
	return m.Either && layout.Members[slices.IndexFunc(layout.Members, func(m script.Member) bool { return m.Either })].Name == m.Name
}

// items returns the items of a list, or the entries of a mapping.
func (v value) items(layout script.Layout) (items []value) {
	switch {
	case !v.given():
	case layout.Kind == script.Items && v.node.Kind != source.List:
		only := v
		only.remove = v.clear
		items = append(items, only)
	case layout.Kind == script.Named && v.node.Kind != source.Mapping:
		if layout.SingleName != "" {
			items = append(items, v.inShortForm(layout.SingleName, []string{layout.SingleName}))
		}
	default:
		read := edit.Merged(v.node)
		for i := range read.Children {
			child := &read.Children[i]
			item := value{node: child, at: v.at.Item(i), long: v.long.Item(i), expansions: v.expansions, merged: v.merged}
			if child.Key != nil {
				item = v.entry(child.Key.Text)
			}
			item.remove = func(d *edit.Document) error { return d.Delete(item.at) }
			if len(v.node.Children) == 1 {
				item.remove = v.clear
			}
			if len(read.Children) > 1 && read == v.node && !v.merged {
				item.order = &order{item: item.at, key: child.Key, index: i}
			}
			if child.Key == nil || !slices.ContainsFunc(v.skipped, func(m script.Member) bool { return m.Name == child.Key.Text }) {
				items = append(items, item)
			}
		}
	}
	for i := range items {
		items[i].shape = layout.Item
		if items[i].merged {
			items[i].remove = nil
		}
	}
	return items
}

// mainMember returns the field that tells most about a record: that of its short form, or else the first required one.
func mainMember(layout script.Layout) (script.Member, bool) {
	at := slices.IndexFunc(layout.Members, func(m script.Member) bool { return m.Whole || slices.Contains(m.Short, m.Name) })
	if at < 0 {
		at = slices.IndexFunc(layout.Members, func(m script.Member) bool { return m.Required })
	}
	if at < 0 {
		return script.Member{}, false
	}
	return layout.Members[at], true
}

// main returns the single value that tells most about a value, if there is one.
func (v value) main() (value, bool) {
	switch layout := v.layout(); layout.Kind {
	case script.Single, script.Switch:
		return v, true
	case script.Record:
		if m, found := mainMember(layout); found && !layout.Verb.IsVerb {
			member := v.member(m)
			member.isText = isTextDeclaration(v, layout, member)
			return member.main()
		}
	case script.Items:
		if !v.given() {
			v.shape = layout.Item
			return v.main()
		}
		if items := v.items(layout); len(items) == 1 {
			return items[0].main()
		}
	}
	return v, false
}

// isTextDeclaration reports whether a field of a declaration is a literal text, by the declared type or else by its looks.
func isTextDeclaration(of value, layout script.Layout, field value) bool {
	if typ := declaredType(of, layout); typ != "" {
		return typ == "text"
	}
	return field.given() && field.node.Kind == source.Scalar && (field.node.Style != source.Plain || script.ReadsAsText(field.node.Text))
}

// declaredType returns the type that a declaration gives, as it is written, or "".
func declaredType(of value, layout script.Layout) string {
	for _, m := range layout.Members {
		if typ := of.member(m); typ.given() && typ.layout().Holds == script.HoldsType {
			return typ.node.Text
		}
	}
	return ""
}

func (v value) expand(d *edit.Document) error {
	for _, e := range v.expansions {
		if err := d.Lengthen(e.at, e.keys); err != nil {
			return err
		}
	}
	return nil
}

// set writes a single value. A short form stays one if it can.
func (v value) set(d *edit.Document, to edit.Value) error {
	if v.node != nil && !v.shared {
		return d.Set(v.at, to)
	}
	if err := v.expand(d); err != nil {
		return err
	}
	return d.Set(v.long, to)
}

// clear leaves the value out, or empty if it has no key of its own.
func (v value) clear(d *edit.Document) error {
	if v.node == nil {
		return nil
	}
	if err := v.expand(d); err != nil {
		return err
	}
	if v.whole {
		return d.Set(v.long, edit.Map())
	}
	return d.Delete(v.long)
}
