package host

import (
	"cmp"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
)

// reconcile tells the engine of the entities that the game has removed, cloned, or given parts.
func (h *Host) reconcile() {
	if len(h.waiting) > 0 {
		h.finishWaiting()
	}
	for _, g := range h.returning {
		h.take(g)
	}
	h.returning = h.returning[:0]
	if h.suspect() {
		h.audit()
	}
	if h.listener.joinable || !h.listener.installed {
		h.takeStrangers()
	}
}

func (h *Host) takeStrangers() {
	h.strays = h.strays[:0]
	query := h.world.Query(&h.find.strangers)
	for query.Next() {
		h.strays = append(h.strays, query.Entity())
	}
	h.listener.joinable = len(h.strays) > 0
	for _, entity := range h.sortedStrays() {
		h.take(Guest{Entity: entity})
	}
}

// sortedStrays orders the strays as the game made them, as far as arche tells, and not by their components.
func (h *Host) sortedStrays() []ecs.Entity {
	slices.SortFunc(h.strays, func(a, b ecs.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	return h.strays
}

// take attaches an entity that the game did not ask to have attached.
func (h *Host) take(g Guest) {
	if !h.alive(g.Entity) || h.ID(g.Entity) != 0 {
		return
	}
	if _, err := h.Attach(g); err != nil {
		h.Engine.Reportf(flow.Error, flow.CodeBadValue, nil, nil, "an entity of the game's stays off the stage: %v", err)
	}
}

// suspect tells whether the world's Runners differ from those that were written.
// Unless the listener does so, it also notes where entities are, in case the game removes them.
func (h *Host) suspect() bool {
	if h.listener.installed {
		return h.heard()
	}
	h.unsensed.compare(h)
	for _, id := range h.unsensed.changed {
		h.actual(id)
	}
	for _, moved := range h.unsensed.moved {
		if known := h.place(moved.id); !known.unwritten {
			known.pose = moved.to
		}
	}
	if h.GetPosition != nil {
		for i := range h.records {
			if rec := &h.records[i]; rec.flags&flagOwnPlace != 0 {
				h.actual(rec.id)
			}
		}
	}
	return !h.callRoll()
}

// audit finds the entities that have lost their Runner, and those that have another's.
func (h *Host) audit() {
	h.strays = h.strays[:0]
	query := h.world.Query(&h.find.runners)
	for query.Next() {
		if runner, entity := (*components.Runner)(query.Get(h.ids.runner)), query.Entity(); h.wrote(runner, entity) {
			h.record(runner.ID).flags |= flagSeen
		} else {
			h.strays = append(h.strays, entity)
		}
	}
	for i := range h.records {
		rec := &h.records[i]
		if rec.flags&(flagMarked|flagSeen) == flagMarked {
			h.lose(rec)
		}
		rec.flags &^= flagSeen
	}
	for i := range h.records {
		if rec := &h.records[i]; rec.flags&flagMarked != 0 {
			h.listener.vouch(rec)
		}
	}
	for _, entity := range h.sortedStrays() {
		h.adoptCopy(entity)
	}
}

// adoptCopy makes a clone an entity of its own, of the original's prefab, with no name and no body.
func (h *Host) adoptCopy(entity ecs.Entity) {
	if !h.world.Alive(entity) || h.runner(entity) == nil {
		return
	}
	original := h.record(h.runner(entity).ID)
	prefab := ""
	if original != nil {
		prefab = PrefabOf(h.Engine.Program.Templates[original.template])
	}
	h.strip(entity)
	if prefab != "" {
		h.take(Guest{Entity: entity, Prefab: prefab})
	}
}

// lose tells the engine that an entity is no longer in the world. Its last pose stays known.
func (h *Host) lose(rec *record) {
	h.unbind(rec)
	if b := h.bodyOf(rec.id); b != nil {
		h.place(rec.id).pose = b.read()
		if !b.made {
			h.dropBody(rec.id)
		}
	}
	h.Engine.Remove(rec.id)
}
