package core

import "github.com/stagecraft/stagecraft/flow"

// Convert returns a value as one of the type. Ints widen to floats, and numbers and durations stand for each other.
func Convert(value flow.Value, to flow.Type) (converted flow.Value, ok bool) {
	from := value.Type()
	switch {
	case from == to:
		return value, true
	case from != flow.TypeInt && from != flow.TypeFloat && from != flow.TypeDuration:
		return flow.Value{}, false
	case to == flow.TypeFloat:
		return flow.Float(value.Float()), true
	case to == flow.TypeDuration:
		return flow.Seconds(value.Float()), true
	}
	return flow.Value{}, false
}

// Zero returns the zero value of a type.
func Zero(typ flow.Type) flow.Value {
	return [...]flow.Value{
		{}, flow.Bool(false), flow.Int(0), flow.Float(0), flow.Text(""), flow.Vector(flow.Vec{}), flow.Ref(0), flow.Seconds(0),
	}[typ]
}

// Finite reports whether a value holds no NaN and no infinity.
func Finite(value flow.Value) bool {
	switch value.Type() {
	case flow.TypeFloat, flow.TypeDuration, flow.TypeVec:
		v := value.Vec()
		return v.X*0 == 0 && v.Y*0 == 0
	default:
		return true
	}
}

// Checked converts a value from outside to the type of what it fills.
func Checked(value flow.Value, typ flow.Type, what string) (flow.Value, error) {
	converted, ok := Convert(value, typ)
	if !ok {
		return converted, problem(flow.CodeTypeMismatch, "%s takes %s, not %s", what, typ, value.Type())
	}
	if !Finite(converted) {
		return flow.Value{}, problem(flow.CodeBadValue, "%s cannot be %s", what, converted)
	}
	return converted, nil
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
