package host

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// roster tells which entity of the world each of the engine's is.
type roster struct {
	records      []record
	byEntity     []int32 // by an entity's arche id: the index of its record
	badges       map[flow.EntityID]Badge
	version      uint64   // changes whenever a record does
	guestVersion uint64   // changes whenever that of one of the game's entities does
	stamps       []uint64 // by index: the clock when its record, tags or enabled last changed
	clock        uint64
	marked       int // records whose entities have a Runner

	roll      roll
	listener  listener
	vacancies vacancies
	returning []Guest // the game's entities that a restore has left out
	strays    []ecs.Entity
}

type record struct {
	id       flow.EntityID
	entity   ecs.Entity
	template int32
	flags    flags
}

type flags uint8

const (
	flagGuest    flags = 1 << iota // the game made it
	flagWaiting                    // it is in Host.waiting
	flagMarked                     // its entity has been given a Runner
	flagLost                       // the game has removed it, or has yet to attach it after a restore
	flagOwnPlace                   // the game keeps its position
	flagSeen                       // set and cleared within one pass
)

// record returns the record of an entity, or nil. The pointer does not outlast a call of the game's code.
func (r *roster) record(id flow.EntityID) *record {
	if index := core.Index(id); id != 0 && int(index) < len(r.records) && r.records[index].id == id {
		return &r.records[index]
	}
	return nil
}

// stamp notes that an entity is no longer as earlier captures have it.
func (r *roster) stamp(index int32) {
	r.clock++
	*dense.At(&r.stamps, index) = r.clock
}

// amend notes a change of a record.
func (h *Host) amend(rec *record) {
	if h.version++; rec.flags&flagGuest != 0 {
		h.guestVersion++
	}
	h.stamp(core.Index(rec.id))
	h.spatial.doubt(core.Index(rec.id))
}

func (h *Host) enrol(id flow.EntityID, template int32, flags flags) *record {
	rec := dense.At(&h.records, core.Index(id))
	*rec = record{id: id, template: template, flags: flags}
	h.amend(rec)
	return rec
}

func (h *Host) bind(rec *record, entity ecs.Entity) {
	rec.entity = entity
	rec.flags &^= flagLost
	h.listener.revoke(entity)
	*dense.At(&h.byEntity, entity.ID()) = core.Index(rec.id)
	h.amend(rec)
}

// mark writes the Runner that a record's entity has just been given.
func (h *Host) mark(rec *record) {
	runner := h.runner(rec.entity)
	runner.ID, runner.Self = rec.id, rec.entity
	rec.flags |= flagMarked
	h.marked++
	h.listener.vouch(rec)
	h.amend(rec)
}

// wrote tells whether a Runner is the one that an entity was given.
func (r *roster) wrote(runner *components.Runner, entity ecs.Entity) bool {
	rec := r.record(runner.ID)
	return rec != nil && rec.entity == entity && rec.flags&flagMarked != 0
}

// unbind lets go of a record's entity, and leaves the entity as it is.
func (h *Host) unbind(rec *record) {
	index := core.Index(rec.id)
	if rec.flags&flagMarked != 0 {
		h.marked--
		h.listener.revoke(rec.entity)
		for _, m := range h.allMirrors() {
			if m.has(index) {
				m.doubt(index)
			}
		}
	}
	rec.flags = rec.flags&^flagMarked | flagLost
	if b := h.bodyOf(rec.id); b != nil {
		b.actor, b.transform = 0, nil
	}
	h.amend(rec)
}

// alive is the world's Alive, which panics for an entity from before a Reset.
func (h *Host) alive(entity ecs.Entity) (alive bool) {
	defer func() { _ = recover() }()
	if entity.IsZero() || !h.world.Alive(entity) {
		return false
	}
	h.runner(entity) // panics where an old entity's generation matches a vacant one's
	return true
}

// present tells whether a record's entity is in the world right now. After a Reset, another may have its number.
func (h *Host) present(rec *record) bool {
	if rec.flags&(flagLost|flagMarked) != flagMarked {
		return rec.flags&flagLost == 0 && h.alive(rec.entity)
	}
	return h.listener.vouched(rec.entity) == rec.id || h.stillMarked(rec)
}

// stillMarked tells whether the world has a record's entity, with its Runner.
func (h *Host) stillMarked(rec *record) (marked bool) {
	answered := false
	defer func() {
		if !answered {
			_ = recover()
		}
	}()
	if h.world.Alive(rec.entity) {
		runner := h.runner(rec.entity)
		marked = runner != nil && runner.ID == rec.id
	}
	answered = true
	return marked
}

// Entity returns the world's entity for one of the engine's, if it is there.
func (h *Host) Entity(id flow.EntityID) (ecs.Entity, bool) {
	if rec := h.record(id); rec != nil && h.present(rec) {
		return rec.entity, true
	}
	return ecs.Entity{}, false
}

// ID returns the engine's entity for one of the world's, or 0.
func (h *Host) ID(entity ecs.Entity) flow.EntityID {
	if id := h.listener.vouched(entity); id != 0 {
		return id
	}
	if index := dense.Get(h.byEntity, entity.ID()); index != 0 {
		switch rec := &h.records[index]; {
		case rec.entity != entity:
		case rec.flags&flagMarked != 0 && h.stillMarked(rec), rec.flags&flagMarked == 0 && h.present(rec):
			return rec.id
		}
	}
	return 0
}

// Present tells whether an entity is in the world.
func (h *Host) Present(id flow.EntityID) bool {
	_, ok := h.Entity(id)
	return ok
}

// MakesBodies tells whether there is a space.
func (h *Host) MakesBodies() bool { return h.space != nil }
