package flow

// Convert returns a value as one of the type, and reports whether it can be one. An int serves as a float, numbers and
// durations stand for each other, and a text serves as an enum if it is a member. A list converts item by item.
func (t Type) Convert(v Value) (converted Value, ok bool) {
	if v.Type() == t {
		return v, true
	}
	return t.convertOther(v)
}

func (t Type) convertOther(v Value) (converted Value, ok bool) {
	from := v.Type()
	isNumber := from == TypeInt || from == TypeFloat || from == TypeDuration
	switch {
	case isNumber && t == TypeFloat:
		return Float(v.Float()), true
	case isNumber && t == TypeDuration:
		return Seconds(v.Float()), true
	case from == TypeText && t.IsEnum() && t.enum().isMember[v.text]:
		return v, true
	case from.IsList() && t.IsList():
		return t.convertList(v)
	}
	return Value{}, false
}

func (t Type) convertList(list Value) (converted Value, ok bool) {
	var changed []Value
	unchanged := list.Type() == t.Plain()
	for item := range list.Items() {
		item, ok = t.Item().Convert(item)
		if !ok {
			return Value{}, false
		}
		if !unchanged {
			changed = append(changed, item)
		}
	}
	if unchanged {
		return list, true
	}
	return List(t.Item(), changed...), true
}
