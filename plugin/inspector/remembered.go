package inspector

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// listRemembered adds what dialogue has remembered so far: visits to nodes, what has been said or picked once, and how
// often the members of groups have been picked.
func (in *Inspector) listRemembered() {
	v := &in.variables
	titled := false
	for _, global := range in.engine.Program.Globals.List {
		isOfDialogue := global.Place != nil && (global.Name == "visits" || global.Name == "seen" || global.Name == "picked")
		if !isOfDialogue || !in.engine.Globals[global.Slot].IsSet() || !matches(global.Place.Script.Name, in.entities.wanted) {
			continue
		}
		if !titled {
			v.rows, titled = append(v.rows, variableRow{title: "Dialogue so far"}), true
		}
		v.rows = append(v.rows, variableRow{variable: global, remembered: true})
	}
}

func (in *Inspector) showRemembered(variable *core.Variable, row ui.Rect) {
	u, place := &in.ui, variable.Place
	name, what := place.Script.Name, variable.Name
	if variable.Type == flow.TypeInt {
		what = u.Join(what, " ", u.Whole(in.engine.Globals[variable.Slot].Int()))
	}
	if variable != place.Script.Visits {
		name = u.Join(name, ", line ", u.Whole(int64(place.Pos.Line)))
		what = u.Join(what, ": ", place.Label())
	}
	u.Label(row.Left(min(260, row.W*0.36)), name, ui.Bright)
	u.Label(row, what, ui.Faint)
}
