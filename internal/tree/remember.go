package tree

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Remember returns a variable of the builder's place that all runs share and that outlasts them, such as whether a
// line has been said. It starts unset, which reads as 0 or false. After an edit it stays with its place.
func (b *Builder) Remember(name string, typ flow.Type) *core.Variable {
	v := b.Program.Globals.Add(&core.Variable{Name: name, Place: b.Place, Type: typ, Home: core.InGlobals, Pos: b.Place.Pos})
	remembered := &b.Place.Script.Remembered
	remembered.List = append(remembered.List, v)
	return v
}
