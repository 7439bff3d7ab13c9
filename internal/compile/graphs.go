package compile

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/graph"
	"github.com/stagecraft/stagecraft/internal/tree"
)

func (c *compiler) graphs() []unit {
	set, units := graph.NewSet(), make([]unit, len(c.Project.Graphs))
	for i := range units {
		spec := &c.Project.Graphs[i]
		units[i] = unit{
			header:  spec.Header,
			kind:    flow.KindGraph,
			declare: func(b *tree.Builder) { set.Declare(b, spec) },
			compile: func(b *tree.Builder) { set.Compile(b.Place.Script) },
		}
	}
	return units
}
