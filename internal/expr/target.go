package expr

import (
	"strings"
	"unicode/utf8"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Target is a variable that a script writes: a name, or an entity and a name.
type Target struct {
	Variable *core.Variable
	Owner    func(*engine) flow.EntityID // set for an entity's variable, and for a property
	Property *Property                   // set if the game keeps the value

	place *core.Place
}

// Target compiles what a set or a track writes. Its Variable is nil if an error was reported.
func (s *Scope) Target(text string, pos flow.Pos) Target {
	text = strings.TrimSpace(text)
	dot := strings.LastIndexByte(text, '.')
	if dot < 0 {
		v := s.variable(text)
		if v == nil && s.Program.EntityVars.Find(text) != nil {
			s.Errorf(flow.CodeUnknownName, pos, "%s is an entity's variable; did you mean \"self.%s\"?", text, text)
		} else if v == nil && s.formulas.Find(text) != nil {
			s.Errorf(flow.CodeTypeMismatch, pos, "%s is a smart variable of Yarn's, and cannot be set", text)
		} else if v == nil {
			s.Unknown(pos, "variable", text, s.Place.Script.Locals.Names, s.Program.Globals.Names)
		} else {
			s.mentionVariable(text, v, symbol.Set, pos)
		}
		return Target{Variable: v}
	}
	owner := s.Field(flow.Expr(text[:dot]), flow.TypeEntity, &flow.Source{Pos: pos})
	if !owner.OK() {
		return Target{}
	}
	if pos.Line != 0 {
		pos.Column += utf8.RuneCountInString(text[:dot+1])
	}
	v, game := s.entityMember(text[dot+1:], symbol.Set, pos)
	if game != nil {
		v = &game.Variable
	}
	return Target{Variable: v, Owner: owner.Entity, Property: game, place: s.Place}
}

// Entity returns the entity whose variable the target is, or 0 for another variable. One that has gone is a fault.
func (t *Target) Entity(e *engine) flow.EntityID {
	if t.Owner == nil {
		return 0
	}
	id := t.Owner(e)
	e.RequireEntity(id)
	if t.Property != nil && !e.Faulted() && !t.Property.read(e, id).IsSet() {
		e.Faultf(flow.CodeBadValue, "%s does not have the property %s", e.Label(id), t.Property.Name)
	}
	return id
}

// Load returns the target's value, which may be unset. The owner is what Entity gave.
func (t *Target) Load(e *engine, owner flow.EntityID) flow.Value {
	if t.Owner == nil {
		return *e.Slot(e.Current, t.Variable)
	}
	if t.Property != nil {
		return t.Property.read(e, owner)
	}
	return e.EntityVar(e.Entity(owner), t.Variable)
}

// Store sets the target. The owner is what Entity gave.
func (t *Target) Store(e *engine, owner flow.EntityID, value flow.Value) {
	switch {
	case t.Owner == nil:
		e.Store(e.Current, t.Variable, value)
	case e.Entity(owner) == nil: // the game has removed it, while an earlier property of the same step was set
	case t.Property != nil:
		t.Property.write(e, owner, value, t.place)
	default:
		e.SetEntityVar(e.Entity(owner), t.Variable, value)
	}
}
