package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
)

// roll lists, in the order of a query, the entities whose Runners were found to be their own. One that is still in
// its row has been neither removed nor replaced by a copy, and that takes half the time to see that reading it does.
type roll struct {
	entities []entityKey
	turn     int // the first of those to read anyway
}

// entityKey is an entity as one word, which takes one comparison. Zero is none.
type entityKey uint64

func keyOf(entity ecs.Entity) entityKey {
	return entityKey(entity.ID()) | entityKey(entity.Generation())<<32
}

// rereads is how many Runners a roll call reads anyway, in turn, to catch a game that writes to them.
const rereads = 32

// callRoll tells whether all Runners are their entities' own, but for those of the unsensed.
func (h *Host) callRoll() (genuine bool) {
	query := h.world.Query(&h.find.others)
	entities := resize(&h.roll.entities, query.Count())
	if h.roll.turn += rereads; h.roll.turn >= len(entities) {
		h.roll.turn = 0
	}
	clear(entities[h.roll.turn:min(h.roll.turn+rereads, len(entities))])
	genuine = true
	for row := 0; ; row++ {
		if row += passListed(&query, entities[row:]); row == len(entities) {
			break
		}
		if entities[row] = keyOf(query.Entity()); !h.wrote((*components.Runner)(query.Get(h.ids.runner)), query.Entity()) {
			entities[row], genuine = 0, false
		}
	}
	query.Close()
	return genuine
}

// passListed moves a query to the next entity that is not the listed one, and returns how many it has passed.
func passListed(query *ecs.Query, entities []entityKey) int {
	for row := range entities {
		if query.Next(); keyOf(query.Entity()) != entities[row] {
			return row
		}
	}
	return len(entities)
}
