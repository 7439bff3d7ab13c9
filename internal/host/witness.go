package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
)

// witness is one entity's Runner in arche's memory. A Reset tells no listener, but it wipes that memory.
// So while the witness stands, the listener has missed nothing. Once it has fallen, the next tick chooses another.
type witness struct {
	id     flow.EntityID
	runner *components.Runner // nil for none
}

func (w *witness) stands() bool { return w.runner != nil && w.runner.ID == w.id }

// follow finds the Runner again after a change that may have moved it. If the change gave it back, it had been gone.
func (w *witness) follow(h *Host, change *ecs.EntityEvent) {
	rec := h.record(w.id)
	if rec == nil || !h.stillMarked(rec) || change.Entity == rec.entity && change.Added.Get(h.ids.runner) {
		*w = witness{}
		return
	}
	w.runner = h.runner(rec.entity)
}

// choose takes the world's first Runner, and returns how many there are.
func (w *witness) choose(h *Host) (count int) {
	*w = witness{}
	query := h.world.Query(&h.find.runners)
	if count = query.Count(); query.Next() {
		if runner := h.runner(query.Entity()); h.wrote(runner, query.Entity()) {
			*w = witness{runner.ID, runner}
		}
		query.Close()
	}
	return count
}
