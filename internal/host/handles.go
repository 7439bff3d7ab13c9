package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Handles is the table between ids and the game's own handles, which every World has. The zero Handles is empty.
type Handles[E comparable] struct {
	// Number, if set, gives a small number that no two living entities share, which is quicker to look up than a handle.
	Number func(E) int

	entries  []handleEntry[E] // by the index of the id
	byNumber []flow.EntityID
	byHandle map[E]flow.EntityID // without Number, of all; with it, of removed entities whose number another has taken
}

type handleEntry[E comparable] struct {
	id     flow.EntityID
	entity E
}

// Set makes an id stand for an entity, in place of any older id that the same handle had.
func (t *Handles[E]) Set(id flow.EntityID, entity E) {
	*dense.At(&t.entries, core.Index(id)) = handleEntry[E]{id, entity}
	if t.Number == nil {
		t.setByHandle(id, entity)
		return
	}
	slot := dense.At(&t.byNumber, int32(t.Number(entity)))
	if older, ok := t.Get(*slot); ok && older != entity {
		t.setByHandle(*slot, older)
	}
	*slot = id
}

func (t *Handles[E]) setByHandle(id flow.EntityID, entity E) {
	if t.byHandle == nil {
		t.byHandle = map[E]flow.EntityID{}
	}
	t.byHandle[entity] = id
}

// Remember returns a function that gives an id its handle again after a rewind, for an entity that the game has removed.
func (t *Handles[E]) Remember(id flow.EntityID) (giveBack func()) {
	entity, _ := t.Get(id)
	return func() {
		*dense.At(&t.entries, core.Index(id)) = handleEntry[E]{id, entity}
		if t.Find(entity) == 0 {
			t.setByHandle(id, entity)
		}
	}
}

// Delete forgets an id.
func (t *Handles[E]) Delete(id flow.EntityID) {
	entity, ok := t.Get(id)
	if !ok {
		return
	}
	t.entries[core.Index(id)] = handleEntry[E]{}
	if len(t.byHandle) > 0 && t.byHandle[entity] == id {
		delete(t.byHandle, entity)
	}
}

// Get returns the handle that an id was given, whether or not that entity is still in the world.
func (t *Handles[E]) Get(id flow.EntityID) (entity E, ok bool) {
	if index := uint(core.Index(id)); index < uint(len(t.entries)) && t.entries[index].id == id && id != 0 {
		return t.entries[index].entity, true
	}
	return entity, false
}

// At returns the id that has an index, and its handle. They are zero if there is none.
func (t *Handles[E]) At(index int32) (flow.EntityID, E) {
	entry := dense.Get(t.entries, index)
	return entry.id, entry.entity
}

// Fill gives the handles that many indices have, as At does.
func (t *Handles[E]) Fill(into []E, indices []uint32) {
	entries, into := t.entries, into[:len(indices)]
	for i, index := range indices {
		into[i] = dense.Get(entries, index).entity
	}
}

// Find returns the last id that a handle was given, or 0.
func (t *Handles[E]) Find(entity E) flow.EntityID {
	if t.Number != nil {
		if id := t.FindNumbered(entity, t.Number(entity)); id != 0 {
			return id
		}
	}
	return t.byHandle[entity]
}

// FindNumbered is Find for a living entity, by a caller that knows its Number.
func (t *Handles[E]) FindNumbered(entity E, number int) flow.EntityID {
	if uint(number) < uint(len(t.byNumber)) {
		if entry := &t.entries[core.Index(t.byNumber[number])]; entry.entity == entity {
			return entry.id
		}
	}
	return 0
}

// All yields every id with its handle.
func (t *Handles[E]) All(yield func(flow.EntityID, E) bool) {
	for i := 0; i < len(t.entries); i++ {
		if entry := t.entries[i]; entry.id != 0 && !yield(entry.id, entry.entity) {
			return
		}
	}
}
