package script

import (
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// typeForm reads the name of a type. An enum may be declared in another file, so the compiler checks its name.
type typeForm struct{}

func (typeForm) read(r *reader, n *node, into reflect.Value) {
	if r.scalar(n, "a type such as int or list of text") {
		into.Set(reflect.ValueOf(flow.ParseType(n.text)))
	}
}

// schema offers the types that are known. Without a project, any name with a capital may be an enum's.
func (typeForm) schema(s *schemer) *Schema {
	var names []string
	for typ := flow.TypeBool; typ <= flow.TypeDuration; typ++ {
		names = append(names, typ.String())
	}
	if s.project != nil {
		for _, enum := range s.project.Enums {
			names = append(names, enum.Name)
		}
	}
	known := &Schema{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		known.Enum = append(known.Enum, name, "list of "+name)
	}
	if s.project == nil {
		known = anyOf(known, &Schema{Type: []string{"string"}, Pattern: "^(list of )?[^a-z]"})
	}
	return s.share("type", known)
}

// fieldSchema describes the value that a step gives for a field. For an enum it offers the members.
func (s *schemer) fieldSchema(typ flow.Type) *Schema {
	at := slices.IndexFunc(s.project.Enums, func(enum flow.Enum) bool { return typ.IsEnum() && enum.Name == typ.String() })
	if at < 0 {
		return exprForm{}.schema(s)
	}
	members := &Schema{}
	for _, member := range s.project.Enums[at].Members {
		members.Enum = append(members.Enum, member)
	}
	// YAML reads a member such as 1 or true as no string.
	return anyOf(members, &Schema{Type: []string{"string", "number", "boolean"}, Pattern: `\$\{`})
}

// declaredList reads a literal list whose items have the given type. One item may stand by itself.
func (r *reader) declaredList(n *node, itemType flow.Type) flow.Value {
	r.refuseLinesAsList(n)
	if itemType != flow.TypeVec {
		r.refuseMissingBrackets(n)
	}
	written := n.items()
	if itemType == flow.TypeVec && len(written) > 0 && !written[0].List {
		written = []node{*n}
	}
	items := make([]flow.Value, len(written))
	for i := range written {
		items[i] = r.declaredValue(&written[i], itemType)
	}
	if itemType == flow.TypeEntity { // they are given by name
		itemType = flow.TypeText
	}
	return flow.List(itemType, items...)
}

// untypedList reads a literal in brackets that has no declared type. Numbers are a vec, and otherwise the first item
// tells the type of the list.
func (r *reader) untypedList(n *node) flow.Value {
	if len(n.parts) == 0 {
		r.report(flow.CodeTypeMismatch, n.Pos, "an empty list needs a type, as in {type: list of text, value: []}")
		return flow.Value{}
	}
	if n.parts[0].List {
		return r.declaredList(n, flow.TypeVec)
	}
	isNumber := func(item node) bool {
		_, ok := parseNumber(item.text)
		return ok && item.plain
	}
	_, firstIsNumber := parseNumber(n.parts[0].text)
	if slices.ContainsFunc(n.parts, isNumber) || firstIsNumber && len(n.parts) == 2 {
		if len(n.parts) == 2 {
			return flow.Vector(vecForm{}.vec(r, n))
		}
		r.mismatch(n, "[x, y], with a point for decimals; a list of numbers needs a type, as in {type: list of int, value: [1, 2, 3]}")
		return flow.Value{}
	}
	first := r.literal(&n.parts[0]).Type()
	return r.declaredList(n, first)
}
