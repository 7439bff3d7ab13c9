package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/stage"
)

// Property lets tracks animate a field of one of the game's components, as role.name. Call it before Load, while the
// world is not locked. Field returns the field's address. It may call the stage, but must not itself add or remove
// entities or components, and what it asks the stage to make may have to wait, as inside a query.
// [stage.Property] tells which types V can be.
func Property[C, V any](s *Stage, name string, field func(component *C) *V) {
	world := s.world
	component := ecs.ComponentID[C](world)
	address := func(entity ecs.Entity) *V {
		if c := (*C)(world.GetUnchecked(entity, component)); c != nil {
			return field(c)
		}
		return nil
	}
	get := func(entity ecs.Entity) (value V, ok bool) {
		if from := address(entity); from != nil {
			return *from, true
		}
		return value, false
	}
	stage.Property(s.typed, name, get, func(entity ecs.Entity, value V) {
		if to := address(entity); to != nil {
			*to = value
		}
	})

	switch field := any(field).(type) {
	case func(*C) *float64:
		writeInBatches(s, name, field)
	case func(*C) *float32:
		writeInBatches(s, name, field)
	}
}

// writeInBatches spares a float property two calls for each value that it writes.
func writeInBatches[C any, F float32 | float64](s *Stage, name string, field func(*C) *F) {
	world, component := s.world, ecs.ComponentID[C](s.world)
	filter := ecs.All(component)
	floats := stageparts.Of(s).Game.Sequencer.Properties.Find(name).Floats.(*stageparts.Floats[ecs.Entity])
	floats.Write = func(entities []ecs.Entity, values []float64) {
		// All the components are found first, so that the processor can fetch many at once. An open query keeps
		// them where they are meanwhile, whatever field asks of the stage.
		lock := world.Query(&filter)
		defer lock.Close()
		var found [sequence.BatchSize]*C
		components := found[:len(entities)]
		for i, entity := range entities {
			if !entity.IsZero() {
				components[i] = (*C)(world.GetUnchecked(entity, component))
			}
		}
		writeFields(components, field, values)
	}
}

func writeFields[C any, F float32 | float64](components []*C, field func(*C) *F, values []float64) {
	for i, value := range values[:len(components)] {
		if c := components[i]; c != nil {
			if to := field(c); to != nil {
				*to = F(value)
			}
		}
	}
}
