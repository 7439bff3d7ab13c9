package compile

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// exposeProperties lets expressions read, and steps set, the game's properties. Where the game is absent, a hidden
// variable of each entity stands in for a property that the project declares, so that scenarios can set it.
func (c *compiler) exposeProperties() {
	for _, p := range c.game.Sequencer.Properties.List {
		c.Properties.Add(p.Name, &expr.Property{Variable: propertyVariable(p.Property), Get: p.Get, Set: p.Set})
	}
	for _, spec := range c.Project.Properties {
		if c.game.Absent && c.Properties.Find(spec.Name) == nil {
			standIn := propertyVariable(spec)
			standIn.Name = "property:" + spec.Name
			c.Properties.Add(spec.Name, &expr.Property{Variable: propertyVariable(spec), StandIn: c.Linked.Program.EntityVars.Add(&standIn)})
		}
	}
}

// propertyVariable describes a property as expressions see it. A colour is the int 0xRRGGBBAA.
func propertyVariable(p cinematics.Property) core.Variable {
	typ := flow.TypeInt
	if p.Type != cinematics.PropertyColor {
		typ = flow.ParseType(p.Type.String())
	}
	return core.Variable{Name: p.Name, Type: typ, Home: core.InEntity, Pos: p.Source.Head()}
}
