package stage

import (
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// watchList has the volumes and actors, whose positions are compared in each tick with those that they last had.
// Its three lists run in parallel.
type watchList[E comparable] struct {
	ids       []flow.EntityID
	entities  []E
	positions []flow.Vec

	rows  []int32 // by the index of the id: 1 + the position in the lists
	moved []int
}

func (w *watchList[E]) add(id flow.EntityID, entity E) {
	if dense.Get(w.rows, core.Index(id)) == 0 {
		// No position equals NaN, so the first comparison reads the entity's.
		w.ids, w.entities, w.positions = append(w.ids, id), append(w.entities, entity), append(w.positions, flow.Vec{X: math.NaN()})
		*dense.At(&w.rows, core.Index(id)) = int32(len(w.ids))
	}
}

func (w *watchList[E]) remove(id flow.EntityID) {
	row := dense.Get(w.rows, core.Index(id))
	if row == 0 {
		return
	}
	last := len(w.ids) - 1
	w.ids[row-1], w.entities[row-1], w.positions[row-1] = w.ids[last], w.entities[last], w.positions[last]
	w.rows[core.Index(w.ids[last])] = row
	w.rows[core.Index(id)] = 0
	w.ids, w.entities, w.positions = w.ids[:last], slices.Delete(w.entities, last, last+1), w.positions[:last]
}

// note takes the position that the host now knows an entity to have.
func (w *watchList[E]) note(id flow.EntityID, at flow.Vec) {
	if row := dense.Get(w.rows, core.Index(id)); row != 0 {
		w.positions[row-1] = at
	}
}

// findMoved returns the rows of the entities that the game has moved. They must all be alive.
func (w *watchList[E]) findMoved(world *World[E]) []int {
	if world.AppendMoved != nil {
		w.moved = world.AppendMoved(w.moved[:0], w.entities, w.positions)
		return w.moved
	}
	w.moved = w.moved[:0]
	for i, entity := range w.entities {
		if at, ok := world.Position(entity); ok && at != w.positions[i] {
			w.moved = append(w.moved, i)
		}
	}
	return w.moved
}
