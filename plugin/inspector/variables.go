package inspector

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// variablesView lists variables and tags, and changes them through the gateway, so that recordings hold the edits.
type variablesView struct {
	rows  []variableRow
	list  liveList
	typed string // in the field that has the keyboard
}

// variableRow is a title, a variable, a property or a tag. A row with none of them is the field that adds a tag.
type variableRow struct {
	title, tag string
	variable   *core.Variable
	property   *sequence.Property
	remembered bool    // the variable is one that dialogue keeps for itself
	op         core.Op // that changes it
	entity     flow.EntityID
	run        core.RunID
}

func (s *variableRow) change() core.Input { return core.Input{Op: s.op, Entity: s.entity, Run: s.run} }

// valueOf returns a variable's value, which is unset if its owner has gone since the list was made.
func (in *Inspector) valueOf(s *variableRow) (value flow.Value) {
	e := in.engine
	if entity := e.Entity(s.entity); entity != nil {
		return e.EntityVar(entity, s.variable)
	}
	if run := e.Run(s.run); run != nil {
		return *e.Slot(e.Threads.At(run.Root), s.variable)
	}
	if s.variable.Home == core.InGlobals {
		return e.Globals[s.variable.Slot]
	}
	return value
}

func (v *variablesView) addVariable(s variableRow) {
	// Variables that belong to a place, or have a colon in their name, are the engine's own.
	if s.variable.Place == nil && !strings.Contains(s.variable.Name, ":") {
		v.rows = append(v.rows, s)
	}
}

func (in *Inspector) listTags(title string, entity *core.Entity) {
	v := &in.variables
	v.rows = append(v.rows, variableRow{title: title})
	for tag := range in.tags(entity) {
		v.rows = append(v.rows, variableRow{tag: tag, op: core.OpTag, entity: entity.ID})
	}
	v.rows = append(v.rows, variableRow{op: core.OpTag, entity: entity.ID})
}

// listLocals adds the variables of an entity's runs or, for nil, of the levels'.
func (in *Inspector) listLocals(entity *core.Entity) {
	v := &in.variables
	for run := range in.engine.RunsOn(entity) {
		script, first := in.engine.ScriptOf(run), len(v.rows)
		v.rows = append(v.rows, variableRow{})
		for _, local := range script.Locals.List {
			v.addVariable(variableRow{variable: local, op: core.OpSetLocal, run: run.ID})
		}
		if len(v.rows) == first+1 {
			v.rows = v.rows[:first]
		} else {
			v.rows[first].title = in.ui.Join(script.Kind.String(), " ", script.Name)
		}
	}
}

func (in *Inspector) listVariables() {
	e, v := in.engine, &in.variables
	v.rows = v.rows[:0]
	entity := e.Entity(in.followed)
	if entity != nil {
		in.listTags(in.label(entity.ID), entity)
		for _, slot := range e.Vars.From(core.Left, core.Index(entity.ID)) {
			v.addVariable(variableRow{variable: e.Program.EntityVars.List[slot], op: core.OpSet, entity: entity.ID})
		}
		in.listProperties(entity)
		in.listLocals(entity)
	}
	in.listTags("The game", e.Game())
	for _, global := range e.Program.Globals.List {
		if global.Place == nil && (entity != nil || matches(global.Name, in.entities.wanted)) {
			v.addVariable(variableRow{variable: global, op: core.OpSet})
		}
	}
	if entity == nil {
		in.listLocals(nil)
		in.listRemembered()
	}
}

func (in *Inspector) variablesTab(page ui.Rect) {
	if in.editDeclarations(&page) {
		return
	}
	u, v := &in.ui, &in.variables
	if in.needsRows(&v.list, in.listKey(), max(len(v.rows), in.program.Globals.Size())) {
		in.listVariables()
	}
	rows := v.rows
	u.List(page, &v.list.ListState, len(rows), ui.Row+4, func(i int, r ui.Rect) {
		s := &rows[i]
		if s.title != "" {
			in.heading(&r, s.title, "")
			return
		}
		r = r.Inset(margin, 0)
		if s.remembered {
			in.showRemembered(s.variable, r)
			return
		}
		name, kind := r.Left(min(260, r.W*0.36)), r.Left(min(110, r.W*0.2))
		r = r.Left(380)
		if s.property != nil {
			u.Label(name, s.property.Name, ui.Bright)
			u.Label(kind, u.Join(s.property.Type.String(), " property"), ui.Faint)
			in.editProperty(s, r)
			return
		}
		if s.variable != nil {
			u.Label(name, s.variable.Name, ui.Bright)
			u.Label(kind, s.variable.Type.String(), ui.Faint)
			in.editVariable(s, r)
			return
		}
		u.Label(name, s.tag, ui.Green)
		u.Label(kind, "tag", ui.Faint)
		in.editTag(s, r)
	})
}

// editField shows a text in a field, and returns what the user has put in its place.
func (in *Inspector) editField(s *variableRow, r ui.Rect, name, shown, hint string) (string, bool) {
	u, v := &in.ui, &in.variables
	id, text := u.Join(string(s.op), " ", u.Whole(int64(s.entity)), " ", u.Whole(int64(s.run)), " ", name), &shown
	if u.Focused(id) {
		text = &v.typed
	}
	entered := in.ui.Field(r, id, text, hint)
	if in.ui.Focused(id) {
		in.variables.typed = *text
	}
	return *text, entered && in.editable()
}

func (in *Inspector) editVariable(s *variableRow, r ui.Rect) {
	change, value := s.change(), in.valueOf(s)
	edited, changed := in.editValue(s, r, s.variable.Name, s.variable.Type, value, in.format(value))
	if changed {
		change.Name, change.Value = s.variable.Name, edited
		in.apply(change)
	}
}

// editValue shows a value as a button if it is a bool, and otherwise as a field with a text. If the user has changed
// it, it returns the new value, which is unset for an empty field.
func (in *Inspector) editValue(s *variableRow, r ui.Rect, name string, typ flow.Type, value flow.Value, shown string) (flow.Value, bool) {
	if typ == flow.TypeBool {
		clicked := in.ui.Button(r.Left(70).Inset(0, 1), value.String(), value.Bool())
		return flow.Bool(!value.Bool()), clicked && in.editable()
	}
	hint := ""
	if !value.IsSet() {
		shown, hint = "", "unset"
	}
	text, entered := in.editField(s, r, name, shown, hint)
	switch {
	case !entered || text == shown:
		return value, false
	case typ == flow.TypeText:
		return flow.Text(text), true
	case strings.TrimSpace(text) == "":
		return flow.Value{}, true
	}
	edited, err := in.parts.Linked.Evaluate(in.engine, flow.Expr(text), typ)
	return edited, in.succeeded(err)
}

// editTag shows the button that removes a tag, or the field that adds one.
func (in *Inspector) editTag(s *variableRow, r ui.Rect) {
	change, wanted := s.change(), false
	change.Name, change.Value = s.tag, flow.Bool(s.tag == "")
	if s.tag != "" {
		wanted = in.ui.Button(r.Left(70).Inset(0, 1), "Untag", false) && in.editable()
	} else {
		change.Name, wanted = in.editField(s, r, "", "", "Add a tag")
	}
	change.Name = strings.TrimSpace(change.Name)
	if wanted && change.Name != "" {
		in.apply(change)
	}
}

// apply makes a change that the user has asked for.
func (in *Inspector) apply(change core.Input) {
	in.edits++
	in.succeeded(in.engine.Command(change))
}
