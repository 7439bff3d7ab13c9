package core

import (
	"iter"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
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
	members []Topic // of a group, sorted
	groups  []Topic // that it is a member of
}

// AnyOf returns a topic that stands for the members, or 0 if there are none.
func (p *Program) AnyOf(members []Topic) Topic {
	switch len(members) {
	case 0:
		return 0
	case 1:
		return members[0]
	}
	return p.NewTopic(members...)
}

// NewTopic returns a topic of its own. For members, it stands for all of them, at the cost of one.
func (p *Program) NewTopic(members ...Topic) Topic {
	id := Topic(len(p.topics))
	p.topics = append(p.topics, topic{members: slices.Sorted(slices.Values(members))})
	for _, member := range members {
		p.topics[member].groups = append(p.topics[member].groups, id)
	}
	return id
}

// Watches has a list for each topic, which a name has too, and one for each entity.
func topicList(t Topic) int32           { return int32(t)<<1 | 1 }
func entityList(id flow.EntityID) int32 { return Index(id) << 1 }

func (e *Engine) watch(t *Thread, list int32, topic Topic) {
	t.Flags |= flagWatching
	if list&1 == 0 {
		e.forgetHearer(list >> 1)
	}
	e.Watches.Add(t.ID, list, int32(topic))
}

// Listen makes a thread hear a topic's broadcasts, and its events at the thread's own entity.
func (e *Engine) Listen(t *Thread, topic Topic) {
	self := e.RunOf(t).Self
	if t.Flags&flagListening == 0 {
		t.Flags |= flagListening
		e.forgetHearer(Index(self))
		*dense.At(&e.earOf, t.ID) = e.Subscriptions.Add(Index(self), int32(topic), t.ID)
		return
	}
	// A thread has one ear, which is all that most need.
	if e.ListenAt(t, topic, 0); self != 0 {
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
func (e *Engine) Unlisten(t *Thread) {
	if t.Flags&flagListening != 0 {
		e.dropEar(t)
	}
	if t.Flags&flagWatching != 0 {
		e.Watches.Clear(Left, t.ID)
	}
	t.Flags &^= flagListening | flagWatching
}

func (e *Engine) dropEar(t *Thread) {
	edge := e.earOf[t.ID]
	e.forgetHearer(e.Subscriptions.At(edge).Ends[Left])
	e.Subscriptions.Remove(edge)
}

// orphan takes from a thread what counts on its run's entity, which is about to be none.
func (e *Engine) orphan(t *Thread) {
	if t.Event < 0 {
		t.Event = e.record(t.Event, e.RunOf(t).Self).ID
	}
	if t.Flags&flagListening != 0 {
		topic := e.Subscriptions.At(e.earOf[t.ID]).Ends[Right]
		e.dropEar(t)
		e.earOf[t.ID] = e.Subscriptions.Add(0, topic, t.ID)
	}
}

// Changed queues a Wake for each thread that has used ListenAt for a topic, at an entity or for 0 its broadcasts.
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
		t := e.Threads.At(e.listeners[i].thread)
		if e.Unlisten(t); e.Tracer == nil {
			e.WakeLater(t)
		} else {
			e.wakeTraced(t)
		}
	}
	e.listeners = e.listeners[:base]
}

// VisitListeners calls visit with each thread that has used ListenAt for a topic's broadcasts, in the order their scripts
// started. It passes over those that have moved by their turn. First and Listeners see the same threads.
func (e *Engine) VisitListeners(topic Topic, visit func(t *Thread)) {
	base := len(e.listeners)
	e.gather(topicList(topic), topic)
	e.order(base)
	for i, end := base, len(e.listeners); i < end; i++ {
		if t := e.stillThere(e.listeners[i]); t != nil {
			visit(t)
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
