package compile

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func (c *compiler) machines() []unit {
	units := make([]unit, len(c.Project.Machines))
	for i := range c.Project.Machines {
		spec := &c.Project.Machines[i]
		units[i] = unit{
			header: spec.Header, kind: flow.KindMachine,
			declare: func(b *tree.Builder) { c.Machines.Declare(b, spec) },
			compile: c.Machines.Compile,
		}
	}
	return units
}
