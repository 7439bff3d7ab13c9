package stageparts

import (
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// Floats writes a float property in batches, which spares each value its conversion to and from a flow.Value.
type Floats[E comparable] struct {
	World host.Entities[E]
	// Write gives each entity its value. An entity that is not in the world is the zero E.
	Write func(entities []E, values []float64)
	// Keep is given each batch too, for the entities that are missing after a restore.
	Keep func(*sequence.Batch)

	entities [sequence.BatchSize]E
}

// Set implements sequence.Floats.
func (f *Floats[E]) Set(batch *sequence.Batch) {
	entities := f.entities[:batch.Count]
	f.World.FillEntities(entities, batch.Actors[:batch.Count])
	f.Write(entities, batch.Values[:batch.Count])
	f.Keep(batch)
}
