package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/director"
)

// floats writes a float property in batches. It remembers each actor's entity, to spare the lookup.
type floats[C any, F float32 | float64] struct {
	stage     *Stage
	component ecs.ID
	field     func(*C) *F
	entities  []ecs.Entity // by index
}

// Bind implements director.Floats.
func (f *floats[C, F]) Bind(id flow.EntityID) {
	*dense.At(&f.entities, core.Index(id)), _ = f.stage.host.Entity(id)
}

// Set implements director.Floats. Finding all the components before writing any lets the processor overlap the lookups.
func (f *floats[C, F]) Set(batch *director.Batch) {
	var found [director.BatchSize]*C
	if !f.locate(found[:], batch.Actors[:batch.Count]) {
		f.dropMissing(&found, batch)
	}
	write(found[:batch.Count], &batch.Values, f.field)
}

// write is a call of its own, so that it has few registers to save around each of field.
//
//go:noinline
func write[C any, F float32 | float64](found []*C, values *[director.BatchSize]float64, field func(*C) *F) {
	for i := range values[:len(found)] {
		if to := field(found[i]); to != nil {
			*to = F(values[i])
		}
	}
}

func (f *floats[C, F]) locate(found []*C, actors []uint32) (all bool) {
	world, entities, component := f.stage.host.World(), f.entities, f.component
	found, all = found[:len(actors)], true
	for i, actor := range actors {
		if entity := entities[actor]; world.Alive(entity) {
			if c := (*C)(world.GetUnchecked(entity, component)); c != nil {
				found[i] = c
				continue
			}
		}
		all = false
	}
	return all
}

func (f *floats[C, F]) dropMissing(found *[director.BatchSize]*C, batch *director.Batch) {
	actors, kept := batch.Actors[:batch.Count], 0
	for i := range actors {
		if found[i] == nil {
			// After a restore, the game may attach its entity later.
			f.Bind(f.stage.engine.Entities.At(int32(actors[i])).ID)
			continue
		}
		found[kept], batch.Values[kept] = found[i], batch.Values[i]
		kept++
	}
	batch.Count = kept
}
