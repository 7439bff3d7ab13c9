package inspector

import (
	"fmt"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// variablesView lists variables and tags, and changes them through the gateway, so that recordings hold the edits.
type variablesView struct {
	rows  []setting
	typed string // in the field that has the keyboard
}

// setting is a row: a title, a variable, a tag, or with none of them the field that adds a tag.
type setting struct {
	title, tag string
	variable   *core.Variable
	value      flow.Value
	owner      core.Input // the entity or the run
}

func (in *Inspector) listSettings() []setting {
	e, rows := in.e, in.variables.rows[:0]
	add := func(v *core.Variable, value flow.Value, owner core.Input) {
		// The rest are the engine's own.
		if v.Place == nil && !strings.Contains(v.Name, ":") {
			rows = append(rows, setting{variable: v, value: value, owner: owner})
		}
	}
	tags := func(entity *core.Entity) {
		for _, tag := range append(in.tags(entity), "") {
			rows = append(rows, setting{tag: tag, owner: core.Input{Op: core.OpTag, Entity: entity.ID}})
		}
	}
	locals := func(run *core.Run) {
		script, first := e.ScriptOf(run), len(rows)
		rows = append(rows, setting{title: script.Kind.String() + " " + script.Name})
		for _, v := range script.Locals.List {
			add(v, *e.Slot(e.Threads.At(run.Root), v), core.Input{Op: core.OpSetLocal, Run: run.ID})
		}
		if len(rows) == first+1 {
			rows = rows[:first]
		}
	}
	entity := e.Entity(in.followed)
	if entity != nil {
		rows = append(rows, setting{title: e.Label(entity.ID)})
		tags(entity)
		for _, slot := range e.Vars.From(core.Left, core.Index(entity.ID)) {
			v := e.Program.EntityVars.List[slot]
			add(v, e.EntityVar(entity, v), core.Input{Op: core.OpSet, Entity: entity.ID})
		}
		for run := range e.RunsOn(entity) {
			locals(run)
		}
	}
	rows = append(rows, setting{title: "The game"})
	tags(e.Game())
	for _, v := range e.Program.Globals.List {
		if entity != nil || matches(v.Name, in.entities.made.filter) {
			add(v, e.Globals[v.Slot], core.Input{Op: core.OpSet})
		}
	}
	if entity == nil {
		for run := range e.RunsOn(nil) {
			locals(run)
		}
	}
	in.variables.rows = rows
	return rows
}

func (in *Inspector) variablesTab(page ui.Rect) {
	u, rows := &in.ui, in.listSettings()
	u.List(page, &in.scrolls[tabVariables], len(rows), ui.Row+4, func(i int, r ui.Rect) {
		s := &rows[i]
		if s.title != "" {
			in.heading(&r, s.title, "")
			return
		}
		r = r.Inset(margin, 0)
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

// entered shows a text in a field, and returns what the user has put in its place.
func (in *Inspector) entered(s *setting, r ui.Rect, name, shown, hint string) (string, bool) {
	id, text := fmt.Sprint(s.owner.Op, s.owner.Entity, s.owner.Run, name), &shown
	if in.ui.Focused(id) {
		text = &in.variables.typed
	}
	entered := in.ui.Field(r, id, text, hint)
	if in.ui.Focused(id) {
		in.variables.typed = *text
	}
	return *text, entered && in.editable()
}

func (in *Inspector) editVariable(s *setting, r ui.Rect) {
	change := s.owner
	change.Name = s.variable.Name
	if s.variable.Type == flow.TypeBool {
		if in.ui.Button(r.Left(70).Inset(0, 1), s.value.String(), s.value.Bool()) && in.editable() {
			change.Value = flow.Bool(!s.value.Bool())
			in.check(in.e.Command(change))
		}
		return
	}
	shown, hint := in.log.Format(s.value), ""
	if s.value.Type() == flow.TypeNone {
		shown, hint = "", "unset"
	}
	text, ok := in.entered(s, r, change.Name, shown, hint)
	if !ok || text == shown {
		return
	}
	var err error
	if s.variable.Type == flow.TypeText {
		change.Value = flow.Text(text)
	} else if strings.TrimSpace(text) != "" {
		change.Value, err = in.parts.Linked.Evaluate(in.e, flow.Expr(text), s.variable.Type)
	}
	if in.check(err) {
		in.check(in.e.Command(change))
	}
}

func (in *Inspector) editTag(s *setting, r ui.Rect) {
	change, ok := s.owner, false
	if change.Name, change.Value = s.tag, flow.Bool(s.tag == ""); s.tag != "" {
		ok = in.ui.Button(r.Left(70).Inset(0, 1), "Untag", false) && in.editable()
	} else {
		change.Name, ok = in.entered(s, r, "", "", "Add a tag")
	}
	if change.Name = strings.TrimSpace(change.Name); ok && change.Name != "" {
		in.check(in.e.Command(change))
	}
}
