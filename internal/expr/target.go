package expr

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Target is a variable that a script writes: a name, or an entity and a name.
type Target struct {
	Variable *core.Variable
	Owner    func(*engine) flow.EntityID // set for an entity's variable
}

// Target compiles what a set or a track writes. Its Variable is nil if an error was reported.
func (s *Scope) Target(text string, pos flow.Pos) Target {
	text = strings.TrimSpace(text)
	dot := strings.LastIndexByte(text, '.')
	if dot < 0 {
		v := s.variable(text)
		if v == nil && s.Program.EntityVars.Find(text) != nil {
			s.Errorf(flow.CodeUnknownName, pos, "%s is an entity's variable; did you mean \"self.%s\"?", text, text)
		} else if v == nil {
			s.Unknown(pos, "variable", text, s.Place.Script.Locals.Names, s.Program.Globals.Names)
		}
		return Target{Variable: v}
	}
	owner := s.Field(flow.Expr(text[:dot]), flow.TypeEntity, &flow.Source{Pos: pos})
	if !owner.OK() {
		return Target{}
	}
	return Target{Find(s, &s.Program.EntityVars.Table, "entity variable", text[dot+1:], pos), owner.Entity}
}

// Entity returns the entity whose variable the target is, or 0 for another variable. One that has gone is a fault.
func (t Target) Entity(e *engine) flow.EntityID {
	if t.Owner == nil {
		return 0
	}
	id := t.Owner(e)
	e.RequireEntity(id)
	return id
}

// Load returns the target's value, which may be unset. The owner is what Entity gave.
func (t Target) Load(e *engine, owner flow.EntityID) flow.Value {
	if t.Owner == nil {
		return *e.Slot(e.Current, t.Variable)
	}
	return e.EntityVar(e.Entity(owner), t.Variable)
}

// Store sets the target. The owner is what Entity gave.
func (t Target) Store(e *engine, owner flow.EntityID, value flow.Value) {
	if t.Owner == nil {
		e.Store(e.Current, t.Variable, value)
	} else {
		e.SetEntityVar(e.Entity(owner), t.Variable, value)
	}
}
