// Package platformer puts level.yaml into a game that keeps positions in a component of its own.
package platformer

import (
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// Position is where the game draws an entity.
type Position struct{ X, Y float64 }

// Options returns options with which a stage reads and writes the Position components of a world.
func Options(world *ecs.World) plugin.Options {
	positions := generic.NewMap1[Position](world)
	return plugin.Options{
		Dress: func(made plugin.Made) {
			at := Position(made.Position())
			positions.Assign(made.Entity, &at)
		},
		Position: plugin.Position{
			Get: func(entity ecs.Entity) (flow.Vec, bool) {
				if at := positions.Get(entity); at != nil {
					return flow.Vec(*at), true
				}
				return flow.Vec{}, false
			},
			Set: func(entity ecs.Entity, to flow.Vec) { *positions.Get(entity) = Position(to) },
		},
	}
}
