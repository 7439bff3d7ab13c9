package level

import (
	"slices"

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
