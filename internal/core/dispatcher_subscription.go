package core

import (
	"iter"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Watches has one list for each topic, and one for each entity. A name has a topic, and so a list. topicList and
// entityList return their numbers, which are odd and even.
func topicList(t Topic) int32 { return int32(t)<<1 | 1 }

// entityList returns the number of an entity's list in Watches.
func entityList(id flow.EntityID) int32 { return Index(id) << 1 }

// watch puts a thread on a list of Watches, for a topic.
func (d *dispatcher) watch(t *Thread, list int32, topic Topic) {
	t.Flags |= flagWatching
	if list&1 == 0 {
		d.invalidateListener(list >> 1)
	}
	d.Watches.Add(t.ID, list, int32(topic))
}

// Listen makes a thread hear a topic's broadcasts, and its events at the thread's own entity.
func (d *dispatcher) Listen(t *Thread, topic Topic) {
	self := d.RunOf(t).Self
	if t.Flags&flagListening == 0 {
		t.Flags |= flagListening
		d.invalidateListener(Index(self))
		*dense.At(&d.subscriptionOf, t.ID) = d.Subscriptions.Add(Index(self), int32(topic), t.ID)
		return
	}
	// A thread has one subscription, which is all that most need. Further topics go on the lists of Watches.
	d.ListenAt(t, topic, 0)
	if self != 0 {
		d.ListenAt(t, topic, self)
	}
}

// ListenAt makes a thread hear a topic at an entity or, for 0, its broadcasts.
func (d *dispatcher) ListenAt(t *Thread, topic Topic, at flow.EntityID) {
	if at == 0 {
		d.watch(t, topicList(topic), topic)
	} else if d.Entity(at) != nil {
		d.watch(t, entityList(at), topic)
	}
}

// ListenAtName makes a thread hear a topic at whichever entity has a name. For an event, its type must be HeardAtName.
func (d *dispatcher) ListenAtName(t *Thread, topic Topic, name *Name) {
	d.watch(t, topicList(name.Topic), topic)
}

// ListenAtTag makes a thread hear a topic at every entity that has a tag, or one below it, when the event is delivered.
// The event's type must be HeardAtTag.
func (d *dispatcher) ListenAtTag(t *Thread, topic Topic, text string) {
	index := d.Program.Tag(text)
	tag := &d.Program.Tags.List[index]
	if tag.events == 0 {
		tag.events = d.Program.NewTopic()
	}
	d.watch(t, topicList(tag.events), topic)
}

// Unlisten makes a thread hear nothing.
func (d *dispatcher) Unlisten(t *Thread) {
	if t.Flags&flagListening != 0 {
		d.unsubscribe(t)
	}
	if t.Flags&flagWatching != 0 {
		d.Watches.Clear(Left, t.ID)
	}
	t.Flags &^= flagListening | flagWatching
}

// unsubscribe removes a thread's edge of Subscriptions.
func (d *dispatcher) unsubscribe(t *Thread) {
	edge := d.subscriptionOf[t.ID]
	d.invalidateListener(d.Subscriptions.At(edge).Ends[Left])
	d.Subscriptions.Remove(edge)
}

// detachFromEntity prepares a thread for its run passing from an entity to the level. It gives a bare event a record,
// since that would lose its target, and makes the thread hear only broadcasts.
func (d *dispatcher) detachFromEntity(t *Thread) {
	if t.Event < 0 {
		t.Event = d.eventRecord(t.Event, d.RunOf(t).Self).ID
	}
	if t.Flags&flagListening != 0 {
		topic := d.Subscriptions.At(d.subscriptionOf[t.ID]).Ends[Right]
		d.unsubscribe(t)
		d.subscriptionOf[t.ID] = d.Subscriptions.Add(0, topic, t.ID)
	}
}

// Changed tells that what a topic stands for has changed, at an entity or for 0 globally. It queues a Wake for each
// thread that has used ListenAt for that. Those threads then hear nothing until they listen again.
func (d *dispatcher) Changed(topic Topic, at flow.EntityID) {
	list := topicList(topic)
	if at != 0 {
		list = entityList(at)
	}
	if d.Watches.First(Right, list) != 0 {
		d.wakeList(list, topic)
	}
}

// wakeList queues a Wake for each thread on a list of Watches that listens for a topic, and makes it stop listening.
func (d *dispatcher) wakeList(list int32, topic Topic) {
	base := len(d.listeners)
	d.collectWatchers(list, topic)
	d.sortListeners(base)
	for i, end := base, len(d.listeners); i < end; i++ {
		t := d.listeners[i].thread
		d.Unlisten(t)
		if d.gateway.Tracer == nil {
			d.WakeLater(t)
		} else {
			d.wakeTraced(t)
		}
	}
	d.listeners = d.listeners[:base]
}

// VisitListeners calls visit with each thread that has used ListenAt for a topic's broadcasts, in the order their scripts
// started. It passes over those that have moved by their turn. First and Listeners see the same threads.
func (d *dispatcher) VisitListeners(topic Topic, visit func(t *Thread)) {
	base := len(d.listeners)
	d.collectWatchers(topicList(topic), topic)
	d.sortListeners(base)
	for i, end := base, len(d.listeners); i < end; i++ {
		if l := d.listeners[i]; l.unmoved() {
			visit(l.thread)
		}
	}
	d.listeners = d.listeners[:base]
}

// First returns the thread that has listened longest for a topic's broadcasts, or nil. A restore may reorder them.
func (d *dispatcher) First(topic Topic) *Thread {
	if edge := d.Watches.First(Right, topicList(topic)); edge != 0 {
		return d.Threads.At(d.Watches.At(edge).Ends[Left])
	}
	return nil
}

// Listeners yields the threads that listen for a topic's broadcasts, in no fixed order. The loop must change nothing.
func (d *dispatcher) Listeners(topic Topic) iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		for _, thread := range d.Watches.From(Right, topicList(topic)) {
			if !yield(d.Threads.At(thread)) {
				return
			}
		}
	}
}
