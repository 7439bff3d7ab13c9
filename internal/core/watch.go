package core

import (
	"cmp"
	"iter"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Topic is something that threads can wait for: an event type, a group of them, or a change of state. 0 is none.
type Topic int32

// The topics that every program has.
const (
	// TopicEntity is a change of an entity's life, tags or enabled, or of a name's bearer.
	TopicEntity Topic = iota + 1
	// TopicInside is a change of what an entity is inside, or of what is inside it.
	TopicInside
	// TopicNames is a change of the bearer of any name.
	TopicNames
	// TopicLock is a change of whether input is locked.
	TopicLock
	firstTagTopic
	firstFreeTopic = firstTagTopic + tagTopics
)

type topic struct {
	members []Topic // of a group
	groups  []Topic // that it is a member of
}

// NewTopic returns a topic of its own. For members, it stands for all of them, at the cost of one.
func (p *Program) NewTopic(members ...Topic) Topic {
	id := Topic(len(p.topics))
	p.topics = append(p.topics, topic{members: members})
	for _, member := range members {
		p.topics[member].groups = append(p.topics[member].groups, id)
	}
	return id
}

// Watches has a list for each topic, which a name has too, and one for each entity.
func topicList(t Topic) int32           { return int32(t)<<1 | 1 }
func entityList(id flow.EntityID) int32 { return Index(id) << 1 }

func (e *Engine) watch(t *Thread, list int32, topic Topic) {
	t.Flags |= flagHolding
	e.Watches.Add(t.ID, list, int32(topic))
}

// Listen makes a thread hear a topic's broadcasts, and its events at the thread's own entity.
func (e *Engine) Listen(t *Thread, topic Topic) {
	e.ListenAt(t, topic, 0)
	if self := e.RunOf(t).Self; self != 0 {
		e.ListenAt(t, topic, self)
	}
}

// ListenAt makes a thread hear a topic at an entity or, for 0, its broadcasts.
func (e *Engine) ListenAt(t *Thread, topic Topic, at flow.EntityID) {
	if at == 0 {
		e.watch(t, topicList(topic), topic)
	} else if e.Entity(at) != nil {
		e.watch(t, entityList(at), topic)
	}
}

// ListenAtName makes a thread hear a topic at whichever entity bears a name.
// For events, their types must be HeardAtName.
func (e *Engine) ListenAtName(t *Thread, topic Topic, name *Name) {
	e.watch(t, topicList(name.Topic), topic)
}

// Unlisten makes a thread hear nothing.
func (e *Engine) Unlisten(t *Thread) { e.Watches.Clear(Left, t.ID) }

type listener struct {
	thread *Thread
	ticket uint64
}

// covers reports whether a watch is for a topic, or for a group with it.
func (e *Engine) covers(watch *Edge, topic Topic) bool {
	return Topic(watch.N) == topic || slices.Contains(e.Program.topics[watch.N].members, topic)
}

// gather pushes the threads on a list that listen for a topic.
func (e *Engine) gather(list int32, topic Topic) {
	for edge := e.Watches.First(Right, list); edge != 0; edge = e.Watches.Next(Right, edge) {
		watch := e.Watches.At(edge)
		if e.covers(watch, topic) {
			t := e.Threads.At(watch.Ends[Left])
			e.listeners = append(e.listeners, listener{t, t.Ticket})
		}
	}
}

// order sorts the listeners from base on by when their scripts started, then by where they stand, and drops repeats.
func (e *Engine) order(base int) {
	if len(e.listeners)-base < 2 {
		return
	}
	found := e.listeners[base:]
	slices.SortFunc(found, func(a, b listener) int {
		if a.thread.Run != b.thread.Run {
			return cmp.Compare(e.RunOf(a.thread).ID, e.RunOf(b.thread).ID)
		}
		return cmp.Or(cmp.Compare(a.thread.Step, b.thread.Step), cmp.Compare(a.ticket, b.ticket))
	})
	e.listeners = e.listeners[:base+len(slices.Compact(found))]
}

// Changed queues a Wake for each thread that listens for a topic at an entity or, for 0, for its broadcasts.
// Those threads then hear nothing until they listen again.
func (e *Engine) Changed(topic Topic, at flow.EntityID) {
	list := topicList(topic)
	if at != 0 {
		list = entityList(at)
	}
	if e.Watches.First(Right, list) != 0 {
		e.wakeList(list, topic)
	}
}

func (e *Engine) wakeList(list int32, topic Topic) {
	base := len(e.listeners)
	e.gather(list, topic)
	e.order(base)
	for i, end := base, len(e.listeners); i < end; i++ {
		t := e.listeners[i].thread
		if e.Unlisten(t); e.Tracer == nil {
			e.WakeLater(t)
		} else {
			e.wakeTraced(t)
		}
	}
	e.listeners = e.listeners[:base]
}

// Roster calls visit with each thread that listens for a topic's broadcasts, in the order their scripts started.
// It passes over those that have moved by their turn.
func (e *Engine) Roster(topic Topic, visit func(t *Thread)) {
	base := len(e.listeners)
	e.gather(topicList(topic), topic)
	e.order(base)
	for i, end := base, len(e.listeners); i < end; i++ {
		if l := e.listeners[i]; l.thread.Ticket == l.ticket {
			visit(l.thread)
		}
	}
	e.listeners = e.listeners[:base]
}

// First returns the thread that has listened longest for a topic's broadcasts, or nil. A restore may reorder them.
func (e *Engine) First(topic Topic) *Thread {
	if edge := e.Watches.First(Right, topicList(topic)); edge != 0 {
		return e.Threads.At(e.Watches.At(edge).Ends[Left])
	}
	return nil
}

// Listeners yields the threads that listen for a topic's broadcasts, in no fixed order. The loop must change nothing.
func (e *Engine) Listeners(topic Topic) iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		for _, thread := range e.Watches.From(Right, topicList(topic)) {
			if !yield(e.Threads.At(thread)) {
				return
			}
		}
	}
}
