package inspector

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// variablesView lists variables and tags, and changes them through the gateway, so that recordings hold the edits.
type variablesView struct {
	rows  []variableRow
	made  listKey
	typed string // in the field that has the keyboard
}

// variableRow is a row: a title, a variable, a tag, or with none of them the field that adds a tag.
type variableRow struct {
	title, tag string
	variable   *core.Variable
	remembered bool // the variable is one that dialogue keeps for itself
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
	// The rest are the engine's own.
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
	u, v := &in.ui, &in.variables
	if in.outdated(&v.made, max(len(v.rows), in.program.Globals.Size())) {
		in.listVariables()
	}
	rows := v.rows
	u.List(page, &in.scrolls[tabVariables], len(rows), ui.Row+4, func(i int, r ui.Rect) {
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
		name, kind := r.Left(min(260, r.W*0.36)), r.Left(64)
		if r = r.Left(380); s.variable != nil {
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
	change.Name = s.variable.Name
	if s.variable.Type == flow.TypeBool {
		if in.ui.Button(r.Left(70).Inset(0, 1), value.String(), value.Bool()) && in.editable() {
			change.Value = flow.Bool(!value.Bool())
			in.succeeded(in.engine.Command(change))
		}
		return
	}
	shown, hint := in.format(value), ""
	if value.Type() == flow.TypeNone {
		shown, hint = "", "unset"
	}
	text, ok := in.editField(s, r, change.Name, shown, hint)
	if !ok || text == shown {
		return
	}
	var err error
	if s.variable.Type == flow.TypeText {
		change.Value = flow.Text(text)
	} else if strings.TrimSpace(text) != "" {
		change.Value, err = in.parts.Linked.Evaluate(in.engine, flow.Expr(text), s.variable.Type)
	}
	if in.succeeded(err) {
		in.succeeded(in.engine.Command(change))
	}
}

func (in *Inspector) editTag(s *variableRow, r ui.Rect) {
	change, ok := s.change(), false
	if change.Name, change.Value = s.tag, flow.Bool(s.tag == ""); s.tag != "" {
		ok = in.ui.Button(r.Left(70).Inset(0, 1), "Untag", false) && in.editable()
	} else {
		change.Name, ok = in.editField(s, r, "", "", "Add a tag")
	}
	if change.Name = strings.TrimSpace(change.Name); ok && change.Name != "" {
		in.succeeded(in.engine.Command(change))
	}
}
