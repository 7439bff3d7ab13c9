package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// hearer caches the one thread that hears a type of event at an entity.
type cachedListener struct {
	entity flow.EntityID // 0 if it is not known
	thread *Thread
	typ    int32 // the type, as an Item has it
	sole   bool  // nothing else listens there at all
}

func (d *dispatcher) invalidateListener(entity int32) {
	d.stirred = true
	if int(entity) < len(d.cachedListeners) {
		d.cachedListeners[entity].entity = 0
	}
}

// cacheListener returns the one thread that hears an event at an entity, if that is the thread's own. Otherwise it returns nil.
func (d *dispatcher) cacheListener(id flow.EntityID, typ *EventType) *Thread {
	if entity := d.Entity(id); entity == nil || entity.Flags&EntityUnstarted != 0 {
		return nil
	}
	listeners := 0
	for edge := d.Watches.First(Right, entityList(id)); edge != 0; edge = d.Watches.Next(Right, edge) {
		if listeners++; d.topicCovers(d.Watches.At(edge).N, typ.Topic) {
			return nil
		}
	}
	var own *Edge
	for edge := d.Subscriptions.First(Left, Index(id)); edge != 0; edge = d.Subscriptions.Next(Left, edge) {
		ear := d.Subscriptions.At(edge)
		if listeners++; !d.topicCovers(ear.Ends[Right], typ.Topic) {
			continue
		}
		if own != nil {
			return nil
		}
		own = ear
	}
	if own == nil {
		return nil
	}
	t := d.Threads.At(own.N)
	*dense.At(&d.cachedListeners, Index(id)) = cachedListener{id, t, typ.Index + 1, listeners == 1}
	return t
}

// nextHearer returns the thread that is known to be all that hears the head of the queue, if that is this bare event.
func (d *dispatcher) nextHearer(event int32) *Thread {
	if uint(d.next) >= uint(len(d.queue)) || event >= 0 {
		return nil
	}
	item := &d.queue[d.next]
	index := uint(item.Ticket & MaxRecords)
	if item.Ref != event || index >= uint(len(d.cachedListeners)) {
		return nil
	}
	h := &d.cachedListeners[index]
	if uint64(h.entity) == item.Ticket && (h.sole || h.typ == item.Type) {
		return h.thread
	}
	return nil
}
