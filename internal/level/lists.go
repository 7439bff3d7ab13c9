package level

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// itemsOf returns the name under which the items of a list are typed, as if they were values of one variable.
func itemsOf(list string) string { return list + itemsSuffix }

const itemsSuffix = "[]"

// isPlainList reports whether a property is a list that a script can hold, which is one without classes or lists in it.
func isPlainList(p *flow.Property) bool {
	return p.List && !slices.ContainsFunc(p.Items, func(item flow.Property) bool { return item.Type == flow.TypeNone })
}

// listVariable returns the variable that a list property gives its entity, without the items that are null. It reports
// false if the name is taken: a script declares it as no list, or another object gives it a single value.
func (im *importer) listVariable(c *candidate, name string, p *flow.Property) (flow.Variable, bool) {
	typ := im.declared[name]
	if typ == flow.TypeNone && im.inferred[name] == flow.TypeNone {
		itemType, known := im.inferred[itemsOf(name)]
		if !known { // it is empty on every object
			itemType = flow.TypeText
		}
		typ = flow.ListOf(itemType)
	}
	if !typ.IsList() {
		return flow.Variable{}, false
	}
	if len(p.Items) > flow.MaxListLen {
		im.report(flow.Warning, flow.CodeTooLarge, p.Pos, "the list variable %q stays unset, since it may have at most %d items", name, flow.MaxListLen)
		return flow.Variable{Name: name, Type: typ, Source: sourceOf(name, p)}, true
	}
	var items []flow.Value
	for i := range p.Items {
		if item := im.variable(c, itemsOf(name), &p.Items[i]).Value; item.IsSet() {
			items = append(items, item)
		}
	}
	writtenAs := typ.Item()
	if writtenAs == flow.TypeEntity {
		writtenAs = flow.TypeText
	}
	return flow.Variable{Name: name, Type: typ, Value: flow.List(writtenAs, items...), Source: sourceOf(name, p)}, true
}

// spelledItems returns the items of a property that scripts declare as a list, but that is a single value in the map.
// Tiled has lists only since 1.12, so a text spells one, with commas, semicolons or line breaks between its items.
// A vec has a comma of its own.
func spelledItems(p *flow.Property, typ flow.Type) (items flow.Properties) {
	if p.Type != flow.TypeText {
		return flow.Properties{*p}
	}
	separates := func(r rune) bool { return r == ';' || r == '\n' || r == ',' && typ != flow.TypeVec }
	for text := range strings.FieldsFuncSeq(p.Value.Text(), separates) {
		text = strings.TrimSpace(text)
		if text != "" {
			items = append(items, flow.Property{Type: flow.TypeText, Value: flow.Text(text), Name: p.Name, Pos: p.Pos})
		}
	}
	return items
}
