package core

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// listener is a thread that is about to get an event or a wake-up, with the ticket that it had when it was collected.
type listener struct {
	thread *Thread
	ticket uint64
	run    RunID
}

// listenerOf returns a thread as it stands now.
func (st *store) listenerOf(thread int32) listener {
	t := st.Threads.At(thread)
	return listener{t, t.Ticket, st.RunOf(t).ID}
}

// pushListener pushes a thread onto the stack of listeners.
func (d *dispatcher) pushListener(thread int32) {
	d.listeners = append(d.listeners, d.listenerOf(thread))
}

// unmoved reports whether the thread has neither moved on nor ended since it was collected.
func (l listener) unmoved() bool { return l.thread.Ticket == l.ticket }

// topicCovers reports whether a thread that listens for one topic hears another: if it is the same, or a group that has
// it.
func (d *dispatcher) topicCovers(listened int32, topic Topic) bool {
	return Topic(listened) == topic || d.Program.topics[listened].has(topic)
}

// collectWatchers pushes the threads on one list of Watches that listen for a topic.
func (d *dispatcher) collectWatchers(list int32, topic Topic) {
	for edge := d.Watches.First(Right, list); edge != 0; edge = d.Watches.Next(Right, edge) {
		if watch := d.Watches.At(edge); d.topicCovers(watch.N, topic) {
			d.pushListener(watch.Ends[Left])
		}
	}
}

// collectAtEntity pushes the threads that hear a topic at an entity: its own scripts, and others that listen there.
func (d *dispatcher) collectAtEntity(target *Entity, topic Topic) {
	for edge := d.Subscriptions.First(Left, Index(target.ID)); edge != 0; edge = d.Subscriptions.Next(Left, edge) {
		if subscription := d.Subscriptions.At(edge); d.topicCovers(subscription.Ends[Right], topic) {
			d.pushListener(subscription.N)
		}
	}
	d.collectWatchers(entityList(target.ID), topic)
}

// collectAtTags pushes the threads that hear a topic at any of an entity's tags.
func (d *dispatcher) collectAtTags(target *Entity, topic Topic) {
	for _, tag := range d.Tags.From(Left, Index(target.ID)) {
		if events := d.Program.Tags.List[tag].events; events != 0 {
			d.collectWatchers(topicList(events), topic)
		}
	}
}

// collectBroadcast pushes the threads that listen for the broadcasts of this very topic. Its groups are collected
// apart.
func (d *dispatcher) collectBroadcast(topic Topic) {
	st, listeners, edges := d.store, d.listeners, d.Subscriptions.edges // there may be very many
	for edge := d.Subscriptions.First(Right, int32(topic)); edge != 0; {
		subscription := &edges[edge]
		listeners, edge = append(listeners, st.listenerOf(subscription.N)), subscription.next[Right]
	}
	d.listeners = listeners
	d.collectWatchers(topicList(topic), topic)
}

// sortListeners puts the listeners from base on into the order of delivery, and drops repeats. They are usually in
// order already.
func (d *dispatcher) sortListeners(base int) {
	found := d.listeners[base:]
	for i := 1; i < len(found); i++ {
		if found[i-1].run >= found[i].run {
			slices.SortFunc(found, listener.compare)
			d.listeners = d.listeners[:base+len(slices.Compact(found))]
			return
		}
	}
}

// compare orders listeners by when their runs started, and within a run by the order of their steps.
func (l listener) compare(other listener) int {
	if l.run != other.run {
		return cmp.Compare(l.run, other.run)
	}
	return cmp.Or(cmp.Compare(l.thread.Step, other.thread.Step), cmp.Compare(l.ticket, other.ticket))
}

// collectListeners pushes all the threads that listen for an event, in the order of delivery.
func (d *dispatcher) collectListeners(topic Topic, event *Event, target *Entity) {
	base := len(d.listeners)
	if event.Target == 0 {
		d.collectBroadcast(topic)
		for _, group := range d.Program.topics[topic].groups {
			d.collectBroadcast(group)
		}
	} else if target != nil {
		d.collectAtEntity(target, topic)
		if d.TypeOf(event).HeardAtTag {
			d.collectAtTags(target, topic)
		}
	}
	if event.Name != 0 {
		name, from := d.Program.Names.List[event.Name-1], len(d.listeners)
		d.collectWatchers(topicList(name.Topic), topic)
		if name.byLevel != nil {
			d.filterBySharedName(from, name, event.Target)
		}
	}
	d.sortListeners(base)
}

// filterBySharedName is for a name that several levels declare. Of the listeners from base on, it drops those in whose
// level the name means another entity than the target.
func (d *dispatcher) filterBySharedName(base int, name *Name, target flow.EntityID) {
	kept := slices.DeleteFunc(d.listeners[base:], func(l listener) bool {
		return d.NamedIn(d.Runs.At(Index(l.run)).Level, name.Text) != target
	})
	d.listeners = d.listeners[:base+len(kept)]
}

// inScope reports whether a listener may hear an event, given a freeze, the event's level and its policy's scope. First
// is false when an event that a freeze held back is delivered again, to those who missed it.
func (d *dispatcher) inScope(event *Event, t *Thread, first bool) bool {
	if d.Frozen(t) && (first || !d.concernsRemoval(event)) || !first && t.Flags&FlagExempt != 0 {
		return false
	}
	run := d.RunOf(t)
	if event.Level != 0 && run.Level != event.Level-1 && (run.Level != 0 || Builtin(event.Type) == LevelUpdate) {
		return false
	}
	if event.Within == 0 {
		return true
	}
	if d.ScriptOf(run).Kind != flow.KindMachine || run.Root != t.ID {
		return false
	}
	for t.Parent != 0 {
		t = d.Threads.At(t.Parent)
		if t.Ticket == event.Within {
			return true
		}
	}
	return false
}
