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
	byHandle map[E]flow.EntityID
}

type handleEntry[E comparable] struct {
	id     flow.EntityID
	entity E
}

// Set makes an id stand for an entity, in place of any older id that the same handle had.
func (t *Handles[E]) Set(id flow.EntityID, entity E) {
	*dense.At(&t.entries, core.Index(id)) = handleEntry[E]{id, entity}
	if t.Number != nil {
		*dense.At(&t.byNumber, int32(t.Number(entity))) = id
		return
	}
	if t.byHandle == nil {
		t.byHandle = map[E]flow.EntityID{}
	}
	t.byHandle[entity] = id
}

// Delete forgets an id.
func (t *Handles[E]) Delete(id flow.EntityID) {
	entity, ok := t.Get(id)
	if !ok {
		return
	}
	t.entries[core.Index(id)] = handleEntry[E]{}
	if t.Number == nil && t.byHandle[entity] == id {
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

// Find returns the last id that a handle was given, or 0.
func (t *Handles[E]) Find(entity E) flow.EntityID {
	if t.Number == nil {
		return t.byHandle[entity]
	}
	return t.FindNumbered(entity, t.Number(entity))
}

// FindNumbered is Find for a caller that knows the entity's Number.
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
