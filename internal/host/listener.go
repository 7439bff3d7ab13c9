package host

import (
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"github.com/stagecraft/stagecraft/flow"
)

// listener tells the host when no Runner or part has come or gone behind its back, so that it need not look for them.
type listener struct {
	host      *Host
	wanted    ecs.Mask
	installed bool
	stirred   bool   // whether anything has happened to a Runner that removed does not tell
	changes   uint64 // grows with all that it hears, from 1
	removed   []flow.EntityID
}

// rareFilter is a filter that in many games matches nothing, tick after tick.
type rareFilter struct {
	ecs.CachedFilter
	emptyAt uint64 // the listener's changes when it last did so
}

func (h *Host) stillEmpty(f *rareFilter) bool {
	return h.listener.installed && f.emptyAt == h.listener.changes
}

func (h *Host) noteCount(f *rareFilter, count int) {
	if count == 0 {
		f.emptyAt = h.listener.changes
	}
}

// Listener returns a listener that the game must install. From then on the host relies on it.
func (h *Host) Listener() ecs.Listener {
	h.listener = listener{
		host: h, wanted: ecs.All(h.ids.runner, h.ids.body, h.ids.actor, h.ids.volume, h.ids.interactable),
		installed: true, stirred: true, changes: h.listener.changes + 1,
	}
	return &h.listener
}

func (l *listener) Subscriptions() event.Subscription { return event.Entities | event.Components }

func (l *listener) Components() *ecs.Mask { return &l.wanted }

func (l *listener) Notify(_ *ecs.World, change ecs.EntityEvent) {
	l.changes++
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
