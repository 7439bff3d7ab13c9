package core

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// listener is a thread, where it stood when it was gathered.
type listener struct {
	ticket uint64
	run    RunID
	thread int32
	step   int32
}

func (d *dispatcher) pushListener(thread int32) {
	t := d.Threads.At(thread)
	d.listeners = append(d.listeners, listener{t.Ticket, d.RunOf(t).ID, thread, t.Step})
}

// threadIfUnmoved returns a listener's thread, or nil if that has moved.
func (d *dispatcher) threadIfUnmoved(l listener) *Thread {
	if t := d.Threads.At(l.thread); t.Ticket == l.ticket {
		return t
	}
	return nil
}

// topicCovers reports whether what a thread listens for is a topic, or a group with it.
func (d *dispatcher) topicCovers(listened int32, topic Topic) bool {
	return Topic(listened) == topic || d.Program.topics[listened].has(topic)
}

// collectWatchers pushes the threads on a list of Watches that listen for a topic.
func (d *dispatcher) collectWatchers(list int32, topic Topic) {
	for edge := d.Watches.First(Right, list); edge != 0; edge = d.Watches.Next(Right, edge) {
		if watch := d.Watches.At(edge); d.topicCovers(watch.N, topic) {
			d.pushListener(watch.Ends[Left])
		}
	}
}

// collectAtEntity pushes the threads that hear a topic at an entity.
func (d *dispatcher) collectAtEntity(target *Entity, topic Topic) {
	for edge := d.Subscriptions.First(Left, Index(target.ID)); edge != 0; edge = d.Subscriptions.Next(Left, edge) {
		if ear := d.Subscriptions.At(edge); d.topicCovers(ear.Ends[Right], topic) {
			d.pushListener(ear.N)
		}
	}
	d.collectWatchers(entityList(target.ID), topic)
}

// collectBroadcast pushes the threads that hear the broadcasts of a topic, and not just of a group with it.
func (d *dispatcher) collectBroadcast(topic Topic) {
	for edge := d.Subscriptions.First(Right, int32(topic)); edge != 0; edge = d.Subscriptions.Next(Right, edge) {
		d.pushListener(d.Subscriptions.At(edge).N)
	}
	d.collectWatchers(topicList(topic), topic)
}

// sortListeners sorts the listeners from base on by when their scripts started, then by where they stand, and drops repeats.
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

func (a listener) compare(b listener) int {
	if a.run != b.run {
		return cmp.Compare(a.run, b.run)
	}
	return cmp.Or(cmp.Compare(a.step, b.step), cmp.Compare(a.ticket, b.ticket))
}

func (d *dispatcher) collectListeners(topic Topic, event *Event, target *Entity) {
	base := len(d.listeners)
	if event.Target == 0 {
		d.collectBroadcast(topic)
		for _, group := range d.Program.topics[topic].groups {
			d.collectBroadcast(group)
		}
	} else if target != nil {
		d.collectAtEntity(target, topic)
	}
	if event.Name != 0 {
		name, from := d.Program.Names.List[event.Name-1], len(d.listeners)
		if d.collectWatchers(topicList(name.Topic), topic); name.byLevel != nil {
			d.filterBySharedName(from, name, event.Target)
		}
	}
	d.sortListeners(base)
}

// filterBySharedName drops, of the listeners at a shared name from base on, those to whom it means another entity.
func (d *dispatcher) filterBySharedName(base int, name *Name, target flow.EntityID) {
	kept := slices.DeleteFunc(d.listeners[base:], func(l listener) bool {
		return d.NamedIn(d.Runs.At(Index(l.run)).Level, name.Text) != target
	})
	d.listeners = d.listeners[:base+len(kept)]
}

// inScope applies what narrows an event's audience: a freeze, its scope and its level.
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
		if t = d.Threads.At(t.Parent); t.Ticket == event.Within {
			return true
		}
	}
	return false
}
