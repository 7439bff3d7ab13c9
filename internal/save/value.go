package save

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Value is a flow.Value as a file holds it. Without a Type it is unset.
type Value struct {
	Type   string    `cbor:",omitempty"`
	Int    int64     `cbor:",omitempty"` // also a bool, and an entity's serial number
	Floats []float64 `cbor:",omitempty"`
	Text   string    `cbor:",omitempty"`
	Items  []Value   `cbor:",omitempty"` // of a list; they leave their Type out
}

// Variable is a value with the identity of its variable or field.
type Variable struct {
	Value
	Name  string
	Place int `cbor:",omitempty"` // in the outline of its script
	Nth   int `cbor:",omitempty"` // how many variables have that name and place before it
	// Declared is set if it still has its first value, and is to follow an edit of that.
	Declared bool `cbor:",omitempty"`
	// Changed is set for a global or a variable of a run that no longer has its first value.
	Changed bool `cbor:",omitempty"`
}

// ValueOf returns a value as a file holds it.
func ValueOf(v flow.Value) Value {
	saved := Value{Type: v.Type().String()}
	if v.Type().IsList() {
		for item := range v.Items() {
			savedItem := ValueOf(item)
			savedItem.Type = ""
			saved.Items = append(saved.Items, savedItem)
		}
		return saved
	}
	switch v.Type() {
	case flow.TypeNone:
		saved.Type = ""
	case flow.TypeFloat, flow.TypeDuration:
		saved.Floats = []float64{v.Float()}
	case flow.TypeVec:
		saved.Floats = []float64{v.Vec().X, v.Vec().Y}
	case flow.TypeText:
		saved.Text = v.Text()
	case flow.TypeEntity:
		saved.Int = int64(core.Serial(v.Entity()))
	default:
		saved.Int = v.Int()
	}
	return saved
}

// IDs lists the ids of the entities that there are, oldest first.
type IDs []flow.EntityID

// Find returns the id for a serial number, or 0 if it has no entity.
func (ids IDs) Find(serial uint64) flow.EntityID {
	if at, found := ids.search(serial); found {
		return ids[at]
	}
	return 0
}

func (ids IDs) search(serial uint64) (at int, found bool) {
	// The oldest entities, which are a world's bulk, seldom have gaps between their numbers.
	if len(ids) > 0 {
		if guess := serial - core.Serial(ids[0]); guess < uint64(len(ids)) && core.Serial(ids[guess]) == serial {
			return int(guess), true
		}
	}
	at = sort.Search(len(ids), func(i int) bool { return core.Serial(ids[i]) >= serial })
	return at, at < len(ids) && core.Serial(ids[at]) == serial
}

// Add adds the id of a new entity.
func (ids *IDs) Add(id flow.EntityID) {
	if at, found := ids.search(core.Serial(id)); found {
		(*ids)[at] = id
	} else {
		*ids = slices.Insert(*ids, at, id)
	}
}

// Of is Find, but for an entity that has gone it gives an id that finds nothing, and equals only itself.
func (ids IDs) Of(serial uint64) flow.EntityID {
	return cmp.Or(ids.Find(serial), core.MakeHandle[flow.EntityID](serial, 0))
}

// Value undoes ValueOf.
func (ids IDs) Value(v Value) flow.Value {
	var floats [2]float64
	copy(floats[:], v.Floats)
	switch v.Type {
	case "bool":
		return flow.Bool(v.Int != 0)
	case "int":
		return flow.Int(v.Int)
	case "float":
		return flow.Float(floats[0])
	case "duration":
		return flow.Seconds(floats[0])
	case "vec":
		return flow.Vector(flow.Vec{X: floats[0], Y: floats[1]})
	case "text":
		return flow.Text(v.Text)
	case "entity":
		return flow.Ref(ids.Of(uint64(v.Int)))
	}
	if itemType, isList := strings.CutPrefix(v.Type, "list of "); isList {
		return ids.list(itemType, v.Items)
	}
	return flow.Value{}
}

// list returns a saved list, or the unset value if a damaged file gives it a type or a length that no list has.
func (ids IDs) list(itemType string, saved []Value) flow.Value {
	if strings.HasPrefix(itemType, "list") || len(saved) > flow.MaxListLen {
		return flow.Value{}
	}
	typ := ids.Value(Value{Type: itemType}).Type()
	if typ == flow.TypeNone {
		return flow.Value{}
	}
	items := make([]flow.Value, len(saved))
	for i, item := range saved {
		item.Type = itemType
		items[i] = ids.Value(item)
	}
	return flow.List(typ, items...)
}

// VariablesOf returns named values as a file holds them.
func VariablesOf(args []flow.Arg) (saved []Variable) {
	for _, arg := range args {
		saved = append(saved, Variable{Name: arg.Name, Value: ValueOf(arg.Value)})
	}
	return saved
}

// Args undoes VariablesOf.
func (ids IDs) Args(saved []Variable) (args []flow.Arg) {
	for _, v := range saved {
		args = append(args, flow.Arg{Name: v.Name, Value: ids.Value(v.Value)})
	}
	return args
}

// convert returns a value as one of a type that an edit may have changed, if that loses nothing.
func convert(value flow.Value, to flow.Type) (converted flow.Value, ok bool) {
	if value.Type() == flow.TypeNone {
		return value, true
	}
	if n := value.Float(); to == flow.TypeInt && value.Type() == flow.TypeFloat && n == math.Trunc(n) && math.Abs(n) < 1<<53 {
		return flow.Int(int64(n)), true
	}
	if to == flow.ListOf(flow.TypeInt) && value.Type() == flow.ListOf(flow.TypeFloat) {
		whole, lost := convertItems(value, to)
		return whole, lost.Len() == 0
	}
	converted, ok = to.Convert(value)
	return converted, ok && core.Finite(converted)
}

// convertItems splits a list into the items that a list of the type can hold, and the others.
func convertItems(list flow.Value, to flow.Type) (kept, lost flow.Value) {
	var keptItems, lostItems []flow.Value
	for item := range list.Items() {
		if converted, ok := convert(item, to.Item()); ok {
			keptItems = append(keptItems, converted)
		} else {
			lostItems = append(lostItems, item)
		}
	}
	return flow.List(to.Item(), keptItems...), flow.List(list.Type().Item(), lostItems...)
}

// salvage returns what a variable can keep of a value that does not convert, and says what is lost. A list keeps the
// items that are still members of its enum. Otherwise it keeps nothing.
func salvage(was flow.Value, v *core.Variable) (kept flow.Value, loss string) {
	switch {
	case was.Type() != v.Type.Plain() || !v.Type.Item().IsEnum():
		return kept, fmt.Sprintf("%s was %s and is %s now, so it is back at its first value", v.Name, was.Type(), v.Type)
	case v.Type.IsList():
		kept, lost := convertItems(was, v.Type)
		return kept, fmt.Sprintf("%s has lost %s: the enum %s has no such member now", v.Name, lost, v.Type.Item())
	}
	return kept, fmt.Sprintf("%s was %s, which is no member of %s now, so it is back at its first value", v.Name, was, v.Type)
}
