package core

import "github.com/stagecraft/stagecraft/flow"

// Home tells where a Variable's value is kept.
type Home uint8

// The homes of variables.
const (
	InGlobals Home = iota
	InRun          // Script.Locals
	InFrame        // Block.Frame
	InEntity       // Program.EntityVars
	InData         // Step.Data
)

// Variable is a typed slot. Its Name and Place identify it in saves.
type Variable struct {
	Name     string
	Place    *Place // set if it belongs to a part of a script rather than being declared by name
	Type     flow.Type
	Home     Home
	Slot     int32
	Topic    Topic      // set if a condition waits on it
	Initial  flow.Value // for an entity, its name
	Optional bool       // an input that a starter need not give
	Owned    bool       // an entity that the run has made, and that goes with it
	Time     bool       // an int that counts sub-ticks, which a change of the tick rate scales
	Pos      flow.Pos
	input    bool
}

// Layout is the variables of one block of slots. Those with a Place cannot be found by name.
type Layout struct{ Table[*Variable] }

// Add gives v the next slot, and returns it.
func (l *Layout) Add(v *Variable) *Variable {
	v.Slot = l.Len()
	if v.Place == nil {
		l.Table.Add(v.Name, v)
	} else {
		l.List = append(l.List, v)
	}
	return v
}

// Size returns the number of slots.
func (l *Layout) Size() int { return len(l.List) }

// Slot returns where a variable that is not an entity's is kept for a thread. Writing there wakes no condition.
func (e *Engine) Slot(t *Thread, v *Variable) *flow.Value {
	switch v.Home {
	case InGlobals:
		return &e.Globals[v.Slot]
	case InRun:
		return &e.Slots.Values[e.Runs.At(t.Run).Locals+v.Slot]
	case InFrame:
		return &e.Slots.Values[t.Frame+v.Slot]
	default:
		return &e.Data(t)[v.Slot]
	}
}

// Store sets a variable that is not an entity's, and wakes the conditions that wait on it.
func (e *Engine) Store(t *Thread, v *Variable, value flow.Value) {
	slot := e.Slot(t, v)
	if v.Topic != 0 && *slot != value {
		owner := flow.EntityID(0)
		if v.Home != InGlobals {
			owner = e.Runs.At(t.Run).Self
		}
		e.Changed(v.Topic, owner)
	}
	*slot = value
}

// Data returns the values that a thread keeps while it stands at its step, as laid out by Step.Data.
// They start unset. Only a step that can wait may use them.
func (e *Engine) Data(t *Thread) []flow.Value {
	size := e.StepOf(t).Data.Size()
	if t.Data == 0 {
		t.Data = e.Slots.Alloc(size)
	}
	return e.Slots.Block(t.Data, size)
}

// EntityVar returns an entity's variable, which is unset if the entity does not have it.
func (e *Engine) EntityVar(entity *Entity, v *Variable) flow.Value {
	if edge := e.Vars.Find(Index(entity.ID), v.Slot); edge != 0 {
		return e.Slots.Values[e.Vars.At(edge).N]
	}
	return flow.Value{}
}

// SetEntityVar sets an entity's variable, and wakes the conditions that wait on it.
func (e *Engine) SetEntityVar(entity *Entity, v *Variable, value flow.Value) {
	edge := e.Vars.Find(Index(entity.ID), v.Slot)
	if edge == 0 {
		edge = e.Vars.Add(Index(entity.ID), v.Slot, e.Slots.Alloc(1))
	}
	slot := &e.Slots.Values[e.Vars.At(edge).N]
	if v.Topic != 0 && *slot != value {
		e.Changed(v.Topic, entity.ID)
	}
	*slot = value
}

// Resolve turns a declared value into one of the type: a name becomes what it means in the level, or unset.
func (e *Engine) Resolve(level int32, typ flow.Type, declared flow.Value) flow.Value {
	if typ != flow.TypeEntity || declared.Type() != flow.TypeText {
		return declared
	}
	if id := e.NamedIn(level, declared.Text()); id != 0 {
		return flow.Ref(id)
	}
	return flow.Value{}
}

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

// Format returns a value as ${...} shows it.
func (e *Engine) Format(value flow.Value) string {
	if value.Type() == flow.TypeEntity {
		return e.Label(value.Entity())
	}
	return value.String()
}
