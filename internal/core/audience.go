package core

import (
	"cmp"
	"slices"
)

// listener is a thread, where it stood when it was gathered.
type listener struct {
	ticket uint64
	run    RunID
	thread int32
	step   int32
}

func (e *Engine) pushListener(thread int32) {
	t := e.Threads.At(thread)
	e.listeners = append(e.listeners, listener{t.Ticket, e.RunOf(t).ID, thread, t.Step})
}

// stillThere returns a listener's thread, or nil if that has moved.
func (e *Engine) stillThere(l listener) *Thread {
	if t := e.Threads.At(l.thread); t.Ticket == l.ticket {
		return t
	}
	return nil
}

// covers reports whether what a thread listens for is a topic, or a group with it.
func (e *Engine) covers(listened int32, topic Topic) bool {
	return Topic(listened) == topic || e.Program.topics[listened].has(topic)
}

func (t *topic) has(member Topic) bool {
	_, found := slices.BinarySearch(t.members, member)
	return found
}

// gather pushes the threads on a list of Watches that listen for a topic.
func (e *Engine) gather(list int32, topic Topic) {
	for edge := e.Watches.First(Right, list); edge != 0; edge = e.Watches.Next(Right, edge) {
		if watch := e.Watches.At(edge); e.covers(watch.N, topic) {
			e.pushListener(watch.Ends[Left])
		}
	}
}

// gatherAt pushes the threads that hear a topic at an entity.
func (e *Engine) gatherAt(target *Entity, topic Topic) {
	for edge := e.Subscriptions.First(Left, Index(target.ID)); edge != 0; edge = e.Subscriptions.Next(Left, edge) {
		if ear := e.Subscriptions.At(edge); e.covers(ear.Ends[Right], topic) {
			e.pushListener(ear.N)
		}
	}
	e.gather(entityList(target.ID), topic)
}

// gatherAnywhere pushes the threads that hear the broadcasts of a topic, and not just of a group with it.
func (e *Engine) gatherAnywhere(topic Topic) {
	for edge := e.Subscriptions.First(Right, int32(topic)); edge != 0; edge = e.Subscriptions.Next(Right, edge) {
		e.pushListener(e.Subscriptions.At(edge).N)
	}
	e.gather(topicList(topic), topic)
}

// order sorts the listeners from base on by when their scripts started, then by where they stand, and drops repeats.
func (e *Engine) order(base int) {
	found := e.listeners[base:]
	for i := 1; i < len(found); i++ {
		if found[i-1].run >= found[i].run {
			slices.SortFunc(found, listener.compare)
			e.listeners = e.listeners[:base+len(slices.Compact(found))]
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
