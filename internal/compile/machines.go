package compile

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/machine"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// declareClasses takes the game's state classes and, where the game may be absent, those that are only declared.
func (c *compiler) declareClasses() {
	set, first := &c.Machines, map[string]flow.Pos{}
	set.AnyClass = c.game.Absent
	for _, class := range c.game.Classes.List {
		set.Classes.Add(class.Name, class)
	}
	for _, spec := range c.Project.Classes {
		if earlier, seen := first[spec.Name]; seen {
			c.duplicate("a class", spec.Name, spec.Source.Head(), earlier)
		} else if set.Classes.Find(spec.Name) == nil && c.game.Absent {
			set.Classes.Add(spec.Name, &machine.Class{StateClass: spec, Code: machine.Absent{}})
		}
		first[spec.Name] = spec.Source.Head()
	}
}

func (c *compiler) machines() []unit {
	c.declareClasses()
	units := make([]unit, len(c.Project.Machines))
	for i := range c.Project.Machines {
		spec := &c.Project.Machines[i]
		units[i] = unit{
			header: spec.Header, kind: flow.KindMachine,
			declare: func(b *tree.Builder) { c.Machines.Declare(b, spec) },
			compile: func(b *tree.Builder) {
				c.Machines.Dialogue = c.Dialogue
				c.Machines.Compile(b)
			},
		}
	}
	return units
}
