package core

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// hearer caches the one thread that hears a type of event at an entity.
type hearer struct {
	entity flow.EntityID // 0 if it is not known
	thread *Thread
	typ    int32 // the type, as an Item has it
	sole   bool  // nothing else listens there at all
}

func (e *Engine) forgetHearer(entity int32) {
	e.stirred = true
	if int(entity) < len(e.hearers) {
		e.hearers[entity].entity = 0
	}
}

// handOver is dispatch for the plain events at the head of the queue, for as long as one thread hears each and nothing
// else waits for it, as is usual. It reports whether there was such an event.
func (e *Engine) handOver() (handled bool) {
	// Events come in runs, so the last step is likely to be the next, and its hook need not wait for the thread's record.
	s := e.Program.Stopped
	for ; e.next < len(e.queue) && e.Freezes == 0 && e.Tracer == nil; handled = true {
		item := &e.queue[e.next]
		if item.Type == 0 {
			break
		}
		typ, target := e.Program.Events.List[item.Type-1], flow.EntityID(item.Ticket)
		if typ.Subscribed || typ.Observe != nil {
			break
		}
		var t *Thread
		if index := uint(target & MaxRecords); index < uint(len(e.hearers)) && e.hearers[index].entity == target && e.hearers[index].typ == item.Type {
			t = e.hearers[index].thread
		} else if t = e.findHearer(target, typ); t == nil {
			break
		}
		e.next++
		e.Cause = item.Cause
		if s.Index != t.Step {
			s = e.StepOf(t)
		}
		if leap := s.leapFor(item.Type); leap != nil && e.beginLeap(t) {
			e.leapAll(t, leap, item.Ref)
			continue
		}
		var event *Event
		if item.Ref < 0 {
			event = e.blankEvent(typ, target, 0)
		} else {
			event = e.Events.At(item.Ref)
		}
		e.rouse(t)
		if status := s.Hear(e, t, event); status != flow.Waiting || len(e.doomed) != 0 {
			e.proceed(t, status)
		} else {
			t.Flags &^= flagActive
		}
		e.Release(event)
	}
	e.Current = e.NoThread()
	return handled
}

// findHearer returns the one thread that hears an event at an entity, if that is the thread's own. Otherwise it returns nil.
func (e *Engine) findHearer(id flow.EntityID, typ *EventType) *Thread {
	if entity := e.Entity(id); entity == nil || entity.Flags&EntityUnstarted != 0 {
		return nil
	}
	listeners := 0
	for edge := e.Watches.First(Right, entityList(id)); edge != 0; edge = e.Watches.Next(Right, edge) {
		if listeners++; e.covers(e.Watches.At(edge).N, typ.Topic) {
			return nil
		}
	}
	var own *Edge
	for edge := e.Subscriptions.First(Left, Index(id)); edge != 0; edge = e.Subscriptions.Next(Left, edge) {
		ear := e.Subscriptions.At(edge)
		if listeners++; !e.covers(ear.Ends[Right], typ.Topic) {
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
	t := e.Threads.At(own.N)
	*dense.At(&e.hearers, Index(id)) = hearer{id, t, typ.Index + 1, listeners == 1}
	return t
}
