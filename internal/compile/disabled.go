package compile

import (
	"reflect"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// CompileDisabled compiles a step that is switched off, only so that Game.OnMention is told of the names in it. It
// returns the place below which the step stands, and drops its errors. The program must not be run afterwards.
func (l *Linked) CompileDisabled(step flow.Step, owner *core.Script) *core.Place {
	enabled := reflect.New(reflect.TypeOf(step)).Elem()
	enabled.Set(reflect.ValueOf(step))
	enabled.FieldByName("Disabled").SetBool(false)

	root := &core.Place{Script: owner, Kind: owner.Place.Kind, Pos: owner.Place.Pos}
	b := l.builder(owner).At(root)
	b.Hear(nil)
	b.Waiting(flow.Steps{enabled.Interface().(flow.Step)})
	l.env.Diagnostics = nil
	return root
}
