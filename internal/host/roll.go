package host

import (
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// roll lists, in the order of a query, the entities whose Runners were found to be their own. One that is still in
// its row has been neither removed nor replaced by a copy, and that takes half the time to see that reading it does.
type roll struct {
	entities []ecs.Entity
	complete uint64 // the roster's version when they were last just those that it has marked
	turn     int    // the first of those to read anyway
}

// entityKey is an entity as one word, which takes one comparison. Zero is none.
type entityKey uint64

func keyOf(entity ecs.Entity) entityKey {
	return entityKey(entity.ID()) | entityKey(entity.Generation())<<32
}

// rereads is how many Runners a roll call reads anyway, in turn, to catch a game that writes to them.
const rereads = 32

// callRoll tells whether the world's Runners are just those that were written.
func (h *Host) callRoll() (genuine bool) {
	query := h.world.Query(&h.find.runners)
	entities := resize(&h.roll.entities, query.Count())
	if h.roll.turn += rereads; h.roll.turn >= len(entities) {
		h.roll.turn = 0
	}
	due := entities[h.roll.turn:min(h.roll.turn+rereads, len(entities))]
	genuine = len(entities) == h.marked
	if genuine && h.roll.complete == h.version && h.noneStripped() && h.allThere(entities, due) {
		query.Close()
		return true
	}
	clear(due)
	for row := 0; ; row++ {
		if row += passListed(&query, entities[row:]); row == len(entities) {
			break
		}
		if entities[row] = query.Entity(); !h.wrote((*components.Runner)(query.Get(h.ids.runner)), query.Entity()) {
			entities[row], genuine = ecs.Entity{}, false
		}
	}
	query.Close()
	if h.roll.complete = 0; genuine {
		h.roll.complete = h.version
	}
	return genuine
}

// passListed moves a query to the next entity that is not the listed one, and returns how many it has passed.
func passListed(query *ecs.Query, entities []ecs.Entity) int {
	for row := range entities {
		if query.Next(); keyOf(query.Entity()) != keyOf(entities[row]) {
			return row
		}
	}
	return len(entities)
}

// noneStripped tells whether no living entity has lost its Runner, where so few have none that it pays to look.
// It then remains to see that all are alive, which is twice as quick as a query.
func (h *Host) noneStripped() bool {
	query := h.world.Query(&h.find.outsiders)
	none := query.Count() <= h.marked/4
	for none && query.Next() {
		rec := &h.records[dense.Get(h.byEntity, query.Entity().ID())]
		none = rec.entity != query.Entity() || rec.flags&flagMarked == 0
	}
	if !none {
		query.Close()
	}
	return none
}

// allThere tells whether all entities are alive, and some of them have their own Runners.
func (h *Host) allThere(entities, some []ecs.Entity) (there bool) {
	defer func() { _ = recover() }() // as in alive
	for _, entity := range some {
		if !h.wrote(h.runner(entity), entity) {
			return false
		}
	}
	return allAlive(h.world, entities)
}

// allAlive goes four at a time, so that the world's table is looked up once for them.
func allAlive(world *ecs.World, entities []ecs.Entity) bool {
	for ; len(entities) > 4; entities = entities[4:] {
		if !world.Alive(entities[0]) || !world.Alive(entities[1]) || !world.Alive(entities[2]) || !world.Alive(entities[3]) {
			return false
		}
	}
	return !slices.ContainsFunc(entities, func(entity ecs.Entity) bool { return !world.Alive(entity) })
}
