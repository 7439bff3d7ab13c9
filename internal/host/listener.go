package host

import (
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"github.com/stagecraft/stagecraft/flow"
)

// listener tells the host when no Runner has come or gone behind its back, so that it need not scan them.
type listener struct {
	host      *Host
	runner    ecs.Mask
	installed bool
	stirred   bool // whether anything has happened to a Runner that removed does not tell
	removed   []flow.EntityID
}

// Listener returns a listener that the game must install. From then on the host relies on it.
func (h *Host) Listener() ecs.Listener {
	h.listener = listener{host: h, runner: ecs.All(h.ids.runner), installed: true, stirred: true}
	return &h.listener
}

func (l *listener) Subscriptions() event.Subscription { return event.Entities | event.Components }

func (l *listener) Components() *ecs.Mask { return &l.runner }

func (l *listener) Notify(_ *ecs.World, change ecs.EntityEvent) {
	h, entity := l.host, change.Entity
	if !change.Added.Get(h.ids.runner) && !change.Removed.Get(h.ids.runner) {
		return
	}
	id := h.ID(entity)
	switch {
	case change.Contains(event.EntityRemoved):
		// arche tells of a removal just before it. The stage's own entities have been forgotten by then.
		if id != 0 {
			h.actual(id)
			l.removed = append(l.removed, id)
		}
	case id == 0:
		l.stirred = true
	}
}
