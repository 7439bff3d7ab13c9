package host

import (
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// listener tells the host what has come or gone behind its back, so that it need not look.
// It hears of all entities, since any may move the components of others.
type listener struct {
	host      *Host
	wanted    ecs.Mask // the stage's components but the Runner
	installed bool
	stirred   bool // whether anything has happened to a Runner that removed does not tell
	joinable  bool // whether an entity that is not on the stage may have a part
	removed   []flow.EntityID

	vouchers []voucher // by an entity's arche id
	witness  witness
}

// voucher is for an entity that had its Runner when the listener last heard of its number.
type voucher struct {
	entity ecs.Entity
	id     flow.EntityID
}

// vouched returns the id on an entity's voucher, or 0 if it has none that holds.
func (l *listener) vouched(entity ecs.Entity) flow.EntityID {
	if number := uint(entity.ID()); number < uint(len(l.vouchers)) && l.vouchers[number].entity == entity && l.witness.stands() {
		return l.vouchers[number].id
	}
	return 0
}

func (l *listener) vouch(rec *record) {
	if l.installed {
		*dense.At(&l.vouchers, rec.entity.ID()) = voucher{rec.entity, rec.id}
	}
}

// revoke drops the voucher for an entity's number.
func (l *listener) revoke(entity ecs.Entity) {
	if number := entity.ID(); uint(number) < uint(len(l.vouchers)) && l.vouchers[number].id != 0 {
		l.vouchers[number] = voucher{}
	}
}

// Listener returns a listener that the game must install. From then on the host relies on it.
func (h *Host) Listener() ecs.Listener {
	h.listener = listener{
		host: h, wanted: ecs.All(h.ids.transform, h.ids.body, h.ids.actor, h.ids.volume, h.ids.interactable),
		installed: true, stirred: true, joinable: true,
	}
	return &h.listener
}

func (l *listener) Subscriptions() event.Subscription { return event.All }

func (l *listener) Components() *ecs.Mask { return nil }

func (l *listener) Notify(_ *ecs.World, change ecs.EntityEvent) {
	h, entity := l.host, change.Entity
	l.revoke(entity)
	touched := change.Added.Or(&change.Removed)
	if h.alive(entity) { // another listener may have removed it
		has := h.world.Mask(entity)
		touched = touched.Or(&has)
	}
	if touched.Get(h.ids.runner) {
		l.witness.follow(h, &change)
	}
	if touched.ContainsAny(&l.wanted) {
		for _, m := range h.allMirrors() {
			m.shuffled = m.shuffled || touched.ContainsAny(&m.some)
		}
		h.transformsKnown = h.transformsKnown && !touched.Get(h.ids.body)
		l.joinable = l.joinable || touched.ContainsAny(&h.spatial.columns)
	}
	switch rec := h.record(h.ID(entity)); {
	case rec == nil:
		// The stage's own entities have been forgotten by the time that it removes them.
		if !change.Contains(event.EntityRemoved) && (change.Added.Get(h.ids.runner) || change.Removed.Get(h.ids.runner)) {
			l.stirred = true
		}
	case rec.flags&flagMarked == 0:
	case change.Contains(event.EntityRemoved):
		// arche tells of a removal just before it.
		l.removed = append(l.removed, rec.id)
		h.actual(rec.id)
	default:
		l.vouch(rec)
	}
}

// heard passes on the removals that the listener has heard of, and tells whether more may have happened to Runners.
func (h *Host) heard() (suspect bool) {
	l := &h.listener
	for _, id := range l.removed {
		if rec := h.record(id); rec != nil && rec.flags&flagLost == 0 {
			h.lose(rec)
		}
	}
	suspect, l.stirred, l.removed = l.stirred, false, l.removed[:0]
	if l.witness.stands() && !suspect {
		return false
	}
	if h.marked == 0 {
		return suspect
	}
	// The audit that follows a wrong count revokes the vouchers that a Reset has voided.
	return l.witness.choose(h) != h.marked || suspect
}
