package plugin

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/director"
)

// floats writes a float property in batches. It remembers where each actor's component is, to spare the lookup.
type floats[C any, F float32 | float64] struct {
	stage     *Stage
	component ecs.ID
	field     func(*C) *F
	entities  []ecs.Entity  // by index
	sightings []sighting[C] // likewise
	layout    uint64        // the last that was seen
	since     int64         // the tick in which that was new
}

// sighting is where a component was in one layout of the world.
type sighting[C any] struct {
	component *C
	layout    uint64
}

// Bind implements director.Floats.
func (f *floats[C, F]) Bind(id flow.EntityID) {
	entity, _ := f.stage.host.Entity(id)
	if index := core.Index(id); entity != dense.Get(f.entities, index) || int(index) >= len(f.entities) {
		*dense.At(&f.entities, index), *dense.At(&f.sightings, index) = entity, sighting[C]{}
	}
}

// Set implements director.Floats. Finding all the components before writing any lets the processor overlap the lookups.
func (f *floats[C, F]) Set(batch *director.Batch) {
	var found [director.BatchSize]*C
	layout, tick := f.stage.host.Layout(), f.stage.engine.Tick
	if layout != f.layout {
		f.layout, f.since = layout, tick
	}
	if known := f.recall(&found, batch.Actors[:batch.Count], layout); known < batch.Count {
		// Where components move in every tick, remembering them would only cost time.
		if all := f.locate(found[known:], batch.Actors[known:batch.Count]); !all || tick != f.since {
			f.remember(&found, batch, known)
		}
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

// recall finds the leading components that have not moved, and returns their number.
func (f *floats[C, F]) recall(found *[director.BatchSize]*C, actors []uint32, layout uint64) int {
	sightings := f.sightings
	for i := range found[:len(actors)] {
		last := &sightings[actors[i]]
		if last.layout != layout {
			return i
		}
		found[i] = last.component
	}
	return len(actors)
}

func (f *floats[C, F]) idAt(actor uint32) flow.EntityID {
	return f.stage.engine.Entities.At(int32(actor)).ID
}

func (f *floats[C, F]) locate(found []*C, actors []uint32) (all bool) {
	// A Reset within the tick takes them all, and may give their numbers to others.
	if _, there := f.stage.host.Entity(f.idAt(actors[0])); !there {
		for _, actor := range actors {
			f.Bind(f.idAt(actor))
		}
	}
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

// remember notes the components that were looked up, and drops the actors that have none from the batch.
func (f *floats[C, F]) remember(found *[director.BatchSize]*C, batch *director.Batch, from int) {
	actors, kept := batch.Actors[:batch.Count], from
	for i := from; i < len(actors); i++ {
		if found[i] == nil {
			// After a restore, the game may attach its entity later.
			f.Bind(f.idAt(actors[i]))
			continue
		}
		f.sightings[actors[i]] = sighting[C]{found[i], f.layout}
		found[kept], batch.Values[kept] = found[i], batch.Values[i]
		kept++
	}
	batch.Count = kept
}
