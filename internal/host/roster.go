package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// roster has a record of each of the engine's entities.
type roster struct {
	records []record // by the index of the id
	// identities has the names and keys of the game's own entities, where they have any.
	identities map[flow.EntityID]Identity
	byKey      map[string]flow.EntityID
	lost       []flow.EntityID // removed by the game, which the engine has yet to be told

	version  uint64 // changes whenever a record does, so that a snapshot can pass over an unchanged roster
	equipped int    // how many records are equipped and not lost
	others   int    // how many are not
	missing  int    // how many are of the game's entities, and have none bound
	bindings uint32 // how many times one of the game's entities has been bound
}

type record struct {
	id       flow.EntityID
	template int32
	binding  uint32 // tells one of the game's entities from another that has had the same id before a rewind
	flags    flags
}

type flags uint8

const (
	flagExternal   flags = 1 << iota // the game made it
	flagBound                        // the world has been given an entity for it
	flagEquipped                     // that entity has all that the stage gives it
	flagUnfinished                   // it is in Host.unfinished
	flagLost                         // the game has removed it, or has yet to attach it after a restore
	flagNeverMade                    // it has a handle only for its last events, and Dress has not seen it
)

func (r *record) is(flag flags) bool { return r.flags&flag != 0 }

// Identity is what tells one of the game's entities from the others, in another process too.
type Identity struct{ Name, Key string }

// find returns the record of an entity, or nil. The pointer does not outlast a call of the game's code.
func (r *roster) find(id flow.EntityID) *record {
	if index := core.Index(id); id != 0 && int(index) < len(r.records) && r.records[index].id == id {
		return &r.records[index]
	}
	return nil
}

func (r *roster) add(id flow.EntityID, template int32, initial flags) *record {
	rec := dense.At(&r.records, core.Index(id))
	*rec = record{id: id, template: template}
	r.setFlags(rec, initial)
	return rec
}

func (r *roster) remove(rec *record) {
	r.setIdentity(rec.id, Identity{})
	r.setFlags(rec, 0)
	*rec = record{}
}

// setFlags is the one way to change the flags that the counts and the version depend on.
func (r *roster) setFlags(rec *record, to flags) {
	r.count(rec.flags, -1)
	r.count(to, 1)
	rec.flags = to
	r.version++
}

func (r *roster) count(f flags, by int) {
	if f&(flagEquipped|flagLost) == flagEquipped {
		r.equipped += by
	} else if f != 0 {
		r.others += by
	}
	if f.missing() {
		r.missing += by
	}
}

func (f flags) missing() bool { return f&(flagExternal|flagBound) == flagExternal }

func (r *roster) setIdentity(id flow.EntityID, identity Identity) {
	if old, had := r.identities[id]; had {
		delete(r.identities, id)
		if r.byKey[old.Key] == id {
			delete(r.byKey, old.Key)
		}
	}
	if identity == (Identity{}) {
		return
	}
	if r.identities == nil {
		r.identities, r.byKey = map[flow.EntityID]Identity{}, map[string]flow.EntityID{}
	}
	r.identities[id] = identity
	if identity.Key != "" {
		r.byKey[identity.Key] = id
	}
}

// Present reports whether an entity is in the world right now.
func (h *Host) Present(id flow.EntityID) bool { return !h.IsLost(id) && h.world.Alive(id) }

// IsLost reports whether the game is known to have removed an entity, or has yet to attach it after a restore.
func (h *Host) IsLost(id flow.EntityID) bool {
	rec := h.roster.find(id)
	return rec == nil || rec.is(flagLost)
}

// IsEquipped reports whether the world has created or equipped an entity.
func (h *Host) IsEquipped(id flow.EntityID) bool {
	rec := h.roster.find(id)
	return rec != nil && rec.is(flagEquipped)
}

// Equipped returns how many entities the world has created or equipped, but for those that are lost.
func (h *Host) Equipped() int { return h.roster.equipped }

// AllEquipped reports whether Equipped counts every entity that has a handle.
func (h *Host) AllEquipped() bool { return h.roster.others == 0 }

// Prefab returns the name of the prefab that an entity is made from, or "".
func (h *Host) Prefab(id flow.EntityID) string {
	if rec := h.roster.find(id); rec != nil {
		return prefabOf(h.Engine.Program.Templates[rec.template])
	}
	return ""
}

func prefabOf(t *core.Template) string {
	if t.Declared {
		return t.Spec.Prefab
	}
	return t.Spec.Name
}
