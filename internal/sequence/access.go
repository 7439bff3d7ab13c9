package sequence

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/symbol"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// keyAccess is what the steps of an event key use. With it a skip tells which keys it can jump across (skip_jump.go).
type keyAccess struct {
	// contained is set if the steps do nothing but read and set the variables, log, and emit the events.
	contained bool
	variables []*core.Variable
	events    []*core.EventType
}

// instantKey compiles the steps of a key that cannot wait, and gathers what they use: the names in their expressions
// from the expression compiler, and what the steps themselves do from the table of verbs.
func (c *compiler) instantKey(steps flow.Steps) (*core.Block, keyAccess) {
	access := keyAccess{contained: true}
	outer := c.OnMention
	c.OnMention = func(m expr.Mention) {
		access.addName(c.Program, c.seq.script, m)
		if outer != nil {
			outer(m)
		}
	}
	block := c.Instant("a key without hold: true", steps)
	c.OnMention = outer
	for place := range c.Place.All {
		if place.Spec != nil {
			access.addStep(c.Program, place.Spec)
		}
	}
	return block, access
}

func (a *keyAccess) addName(p *core.Program, script *core.Script, m expr.Mention) {
	var v *core.Variable
	switch name := m.Name; {
	case name.Kind == symbol.Variable && name.Owner == "":
		v = p.Globals.Find(name.Text)
	case name.Kind == symbol.Variable:
		v = script.Locals.Find(name.Text)
	case name.Kind == symbol.EntityVariable:
		v = p.EntityVars.Find(name.Text)
	case name.Kind != symbol.Entity && name.Kind != symbol.EnumMember && name.Kind != symbol.EventField && name.Kind != symbol.Marker:
		a.contained = false // a function, a chooser or one of the game's properties may read anything
	}
	if v == nil {
		return
	}
	a.variables = append(a.variables, v)
	if v.Type == flow.TypeEntity && m.Access != symbol.Read {
		a.contained = false // giving a role to another actor ends the tracks of the old one
	}
}

func (a *keyAccess) addStep(p *core.Program, step flow.Step) {
	if emit, ok := step.(flow.Emit); ok {
		if event := p.Events.Find(string(emit.Event)); event != nil {
			a.events = append(a.events, event)
			return
		}
	}
	verb := verbs.For(step)
	if verb.Reads != 0 || verb.Changes&^(verbs.Variables|verbs.Screen) != 0 {
		a.contained = false
	}
}
