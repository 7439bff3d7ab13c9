package save

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// warn adds a warning. Ten thousand guards that lose the same step are one thing to tell.
func (m *Migration) warn(warning flow.Diagnostic) {
	general := warning
	general.Entity = ""
	if !m.warned[general] {
		m.warned[general], m.Warnings = true, append(m.Warnings, warning)
	}
}

func (m *migrator) warnOfRun(t *savedThread, format string, args ...any) {
	in := m.scriptOf(t)
	warning := flow.Diagnostic{
		Severity: flow.Warning, Code: flow.CodePlaceGone, Script: in.saved.Name, Message: fmt.Sprintf(format, args...),
		Entity: m.entityLabel(m.IDs.Find(m.image.Runs[t.Run-1].Self)),
	}
	if in.script != nil {
		warning.Pos = in.script.Place.Pos
	}
	m.warn(warning)
}

// warnOfStep tells that a thread's step or state is gone, and what happens instead.
func (m *migrator) warnOfStep(t *savedThread, outcome string) {
	if m.stopping[m.runs[t.Run]] {
		return
	}
	saved := m.scriptOf(t).saved
	m.warnOfRun(t, "%s was at %q, which is no longer there; %s", saved.Name, saved.Labels[t.Place], outcome)
}

func (m *migrator) entityLabel(id flow.EntityID) string {
	if id == 0 {
		return ""
	}
	return m.Label(id)
}

func (m *migrator) warnOfValue(format string, args ...any) {
	m.warn(flow.Diagnostic{Severity: flow.Warning, Code: flow.CodeValueDropped, Message: fmt.Sprintf(format, args...)})
}

// isProgress reports whether play had changed a variable. A save of format 1 does not tell, so there any value other
// than zero counts.
func (m *migrator) isProgress(v Variable) bool {
	if m.image.Format >= 2 {
		return v.Changed
	}
	value := m.IDs.Value(v.Value)
	return value.IsSet() && value != core.Zero(value.Type())
}

// lostVariable warns of a global or a script's variable that has nowhere to go.
func (m *migrator) lostVariable(in *scriptMatch, layout *core.Layout, v Variable) {
	if !m.isProgress(v) {
		return
	}
	value := m.IDs.Value(v.Value)
	prefix, name, isOwn := strings.Cut(v.Name, ":")
	switch {
	case in.script == nil && !isOwn:
		m.warnOfValue("the variable %s was %s, and is no longer there", v.Name, value)
	case in.script == nil && prefix == "spent":
		m.warnOfValue("the trigger %s was spent, and is no longer there or is no longer consumed", name)
	case in.script == nil:
	case layout == &in.script.Remembered && refers(v.Place, in.saved.Outline):
		m.warnOfValue("%s remembered a %s that is no longer there", in.saved.Name, in.Old.Kind(v.Place-1))
	case layout != &in.script.Locals:
	case v.Place == 0:
		m.warnOfValue("the variable %s of %s was %s, and is no longer there", v.Name, in.saved.Name, value)
	case in.script.Kind == flow.KindGraph && refers(v.Place, in.saved.Outline) && in.place(v.Place-1) == nil:
		m.warnOfValue("the node %s of %s is no longer there; its %s was %s", in.saved.Outline[v.Place-1].Name, in.saved.Name, v.Name, value)
	}
}

// lostEntity warns of an entity whose declaration is gone, if play had made it or changed its variables.
func (m *migrator) lostEntity(saved *Entity) {
	key := m.image.Templates[saved.Template-1].Key
	if prefab, isSpawned := strings.CutPrefix(key, prefabPrefix); isSpawned && m.Program.Keyed(key) == nil {
		m.warnOfValue("the prefab %s is no longer there, so what was spawned from it is removed", prefab)
	} else if at := slices.IndexFunc(saved.Variables, func(v Variable) bool { return !v.Declared }); at >= 0 {
		m.lostEntityValue(key, saved.Variables[at])
	}
}

func (m *migrator) lostEntityValue(key string, v Variable) {
	m.warnOfValue("the entity %s is no longer there; its %s was %s", key, v.Name, m.IDs.Value(v.Value))
}

// lostEntityVariable warns of a name that no entity has any longer.
func (m *migrator) lostEntityVariable(v Variable) {
	if !v.Declared {
		m.warnOfValue("the entity variable %s had been changed, and is no longer there", v.Name)
	}
}

// lostMemory warns of what a level remembered of an entity that is gone. That it was removed is no loss.
func (m *migrator) lostMemory(saved Memory) {
	switch {
	case saved.Variable.Name != "":
		m.lostEntityValue(saved.Template, saved.Variable)
	case !saved.Removed:
		m.warnOfValue("the entity %s, which its level remembered, is no longer there", saved.Template)
	}
}
