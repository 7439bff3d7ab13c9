package save

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/host"
)

// renumber returns a world's state with other ids, and without what belongs to the entities that get 0.
func renumber(world host.State, to func(flow.EntityID) flow.EntityID) host.State {
	return world.Renumbered(to)
}
