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
	Name      string
	Place     *Place // set if it belongs to a part of a script rather than being declared by name
	Type      flow.Type
	Home      Home
	Slot      int32
	Topic     Topic      // set if a condition waits on it
	Initial   flow.Value // for an entity, its name
	Optional  bool       // an input that a starter need not give
	GivenByAs bool       // the name is the one that its step's `as` gives, which an edit may change
	Owned     bool       // an entity that the run has made, and that goes with it
	Time      bool       // an int that counts sub-ticks, which a change of the tick rate scales
	Pos       flow.Pos
	input     bool
}

// Layout is the variables of one block of slots. Those with a Place cannot be found by name.
type Layout struct{ Table[*Variable] }

// Add gives v the next slot, and returns it.
func (l *Layout) Add(v *Variable) *Variable {
	v.Slot = l.Len()
	if v.Place == nil {
		for len(l.Names) < len(l.List) {
			l.Names = append(l.Names, "\x00") // keeps the names in step with the slots, past those that have a Place
		}
		l.Table.Add(v.Name, v)
	} else {
		l.List = append(l.List, v)
	}
	return v
}

// Size returns the number of slots.
func (l *Layout) Size() int { return len(l.List) }

// Slot returns where a variable that is not an entity's is kept for a thread. Writing there wakes no condition.
func (st *store) Slot(t *Thread, v *Variable) *flow.Value {
	switch v.Home {
	case InGlobals:
		return &st.Globals[v.Slot]
	case InRun:
		return &st.Slots.Values[st.Runs.At(t.Run).Locals+v.Slot]
	case InFrame:
		return &st.Slots.Values[t.Frame+v.Slot]
	default:
		return &st.Data(t)[v.Slot]
	}
}

// Data returns the values that a thread keeps while it stands at its step, as laid out by Step.Data.
// They start unset. Only a step that can wait may use them.
func (st *store) Data(t *Thread) []flow.Value {
	size := st.StepOf(t).Data.Size()
	if t.Data == 0 {
		t.Data = st.Slots.Alloc(size)
	}
	return st.Slots.Block(t.Data, size)
}
