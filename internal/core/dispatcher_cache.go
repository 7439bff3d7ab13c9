package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// cachedListener remembers the one thread that hears a type of event at an entity. An entry is dropped whenever a
// thread starts or stops listening at its entity.
type cachedListener struct {
	entity    flow.EntityID // 0 if the entry is empty
	thread    *Thread
	eventType int32 // as Item.Type has it
}

// cachedListenerAt returns the thread that is known to be the only listener for a type of event at an entity, or nil.
func (d *dispatcher) cachedListenerAt(entity flow.EntityID, eventType int32) *Thread {
	if index := uint(entity & MaxRecords); index < uint(len(d.cachedListeners)) {
		if cached := &d.cachedListeners[index]; cached.entity == entity && cached.eventType == eventType {
			return cached.thread
		}
	}
	return nil
}

// invalidateListener drops the cached listener of the entity with that index.
func (d *dispatcher) invalidateListener(entity int32) {
	if int(entity) < len(d.cachedListeners) {
		d.cachedListeners[entity].entity = 0
	}
}

// cacheListener finds and remembers the only listener for a type of event at an entity. It returns nil if there is none
// or several, if that one does not run on the entity, if the entity's scripts have yet to start, or if others may
// listen by its tags.
func (d *dispatcher) cacheListener(id flow.EntityID, typ *EventType) *Thread {
	if entity := d.Entity(id); entity == nil || entity.Flags&EntityUnstarted != 0 || typ.HeardAtTag {
		return nil
	}
	for edge := range d.Watches.From(Right, entityList(id)) {
		if d.topicCovers(d.Watches.At(edge).N, typ.Topic) {
			return nil
		}
	}
	var only *Thread
	for edge, topic := range d.Subscriptions.From(Left, Index(id)) {
		if !d.topicCovers(topic, typ.Topic) {
			continue
		}
		if only != nil {
			return nil
		}
		only = d.Threads.At(d.Subscriptions.At(edge).N)
	}
	if only != nil {
		*dense.At(&d.cachedListeners, Index(id)) = cachedListener{id, only, typ.Index + 1}
	}
	return only
}
