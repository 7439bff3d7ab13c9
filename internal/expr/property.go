package expr

import (
	"cmp"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/symbol"
)

// Property is a value that the game keeps for its entities, which scripts read and set like an entity's variable.
type Property struct {
	// Variable gives its name and type. It has no slot.
	core.Variable
	// Get returns the unset value for an entity that does not have the property. It is nil, and so is Set, where
	// the game is absent.
	Get func(flow.EntityID) flow.Value
	Set func(flow.EntityID, flow.Value)
	// StandIn, if set, is the entity variable that holds the value in place of the game. It starts at zero.
	StandIn *core.Variable
}

// entityMember finds what the name after an entity's dot means: a variable, or else one of the game's properties. It
// returns neither after reporting the name.
func (s *Scope) entityMember(name string, access symbol.Access, pos flow.Pos) (*core.Variable, *Property) {
	if v := s.Program.EntityVars.Find(name); v != nil {
		s.mentionVariable(name, v, access, pos)
		return v, nil
	}
	if p := s.Properties.Find(name); p != nil {
		s.mention(symbol.Name{Kind: symbol.Property, Text: name}, access, pos)
		return nil, p
	}
	s.Unknown(pos, "entity variable", name, s.Program.EntityVars.Names, s.Properties.Names)
	return nil, nil
}

// property compiles a read of a property. The game gives no notice of a change, so a wait on it checks in each tick.
func (s *Scope) property(owner Expr, p *Property, text string) Expr {
	s.Volatile()
	entity, missing := owner.Entity, text+" is not set"
	return FromValue(p.Type, func(e *engine) flow.Value {
		id := entity(e)
		if e.RequireEntity(id) == nil || e.Faulted() {
			return flow.Value{}
		}
		value := p.read(e, id)
		if !value.IsSet() {
			e.Missing(missing)
		}
		return checkedAnswer(e, value, p.Type, p.Name)
	})
}

// read asks the game through the gateway, so that a recording holds the answer.
func (p *Property) read(e *engine, id flow.EntityID) flow.Value {
	if p.StandIn != nil {
		return cmp.Or(e.EntityVar(e.Entity(id), p.StandIn), p.Type.Zero())
	}
	return e.AskGame(func() core.Answer {
		if p.Get == nil {
			return core.Answer{Value: p.Type.Zero()}
		}
		return core.Answer{Value: p.Get(id)}
	}).Value
}

func (p *Property) write(e *engine, id flow.EntityID, value flow.Value, place *core.Place) {
	if p.StandIn != nil {
		e.SetEntityVar(e.Entity(id), p.StandIn, value)
		return
	}
	e.CallGame(place, func() {
		if p.Set != nil {
			p.Set(id, value)
		}
	})
}
