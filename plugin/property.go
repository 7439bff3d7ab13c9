package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/stage"
)

// Property lets tracks animate a field of one of the game's components, as role.name. Call it before Load, while the
// world is not locked. Field returns the field's address. It may call the stage, but must not itself add or remove
// entities or components. [stage.Property] tells which types V can be.
func Property[C, V any](s *Stage, name string, field func(component *C) *V) {
	world := s.world
	component := ecs.ComponentID[C](world)
	get := func(entity ecs.Entity) (value V, ok bool) {
		if c := (*C)(world.GetUnchecked(entity, component)); c != nil {
			if from := field(c); from != nil {
				return *from, true
			}
		}
		return value, false
	}
	stage.Property(s.typed, name, get, func(entity ecs.Entity, value V) {
		if c := (*C)(world.GetUnchecked(entity, component)); c != nil {
			if to := field(c); to != nil {
				*to = value
			}
		}
	})
}
