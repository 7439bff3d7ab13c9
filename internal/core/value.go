package core

import "github.com/stagecraft/stagecraft/flow"

// Convert returns a value as one of the type, by the rules of flow.Type.Convert.
func Convert(value flow.Value, to flow.Type) (converted flow.Value, ok bool) {
	return to.Convert(value)
}

// Zero returns the zero value of a type.
func Zero(typ flow.Type) flow.Value { return typ.Zero() }

// Finite reports whether a value holds no NaN and no infinity.
func Finite(value flow.Value) bool {
	switch typ := value.Type(); typ.Item() {
	case flow.TypeFloat, flow.TypeDuration, flow.TypeVec:
		if typ.IsList() {
			return allFinite(value)
		}
		v := value.Vec()
		return v.X*0 == 0 && v.Y*0 == 0
	default:
		return true
	}
}

func allFinite(list flow.Value) bool {
	for i := range list.Len() {
		if !Finite(list.Index(i)) {
			return false
		}
	}
	return true
}

// Checked converts a value from outside to the type of what it fills.
func Checked(value flow.Value, typ flow.Type, what string) (flow.Value, error) {
	converted, ok := typ.Convert(value)
	switch {
	case !ok && value.Type() == typ.Plain():
		return flow.Value{}, problem(flow.CodeUnknownName, "%s takes %s, which has no member %q", what, typ, firstNonMember(value, typ))
	case !ok:
		return flow.Value{}, problem(flow.CodeTypeMismatch, "%s takes %s, not %s", what, typ, value.Type())
	case !Finite(converted):
		return flow.Value{}, problem(flow.CodeBadValue, "%s cannot be %s", what, converted)
	case converted.Len() > flow.MaxListLen:
		return flow.Value{}, problem(flow.CodeBadValue, "%s has %d items, and a list may have %d", what, converted.Len(), flow.MaxListLen)
	}
	return converted, nil
}

// firstNonMember returns the text that keeps a text from being an enum, or a list of texts from being a list of one.
func firstNonMember(value flow.Value, typ flow.Type) string {
	for item := range value.Items() {
		if _, ok := typ.Item().Convert(item); !ok {
			return item.Text()
		}
	}
	return value.Text()
}

// MapItems returns the list of what change gives for each item of a list.
func MapItems(list flow.Value, to flow.Type, change func(item flow.Value) flow.Value) flow.Value {
	items := make([]flow.Value, list.Len())
	for i := range items {
		items[i] = change(list.Index(i))
	}
	return flow.List(to, items...)
}

// Argument returns the value of that name, or the unset one.
func Argument(args []flow.Arg, name string) flow.Value {
	for i := range args {
		if args[i].Name == name {
			return args[i].Value
		}
	}
	return flow.Value{}
}
