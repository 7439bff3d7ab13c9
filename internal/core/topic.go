package core

import "slices"

// Topic is something that threads can wait for: a type of event, a group of types, or a change of state. 0 means none.
type Topic int32

// The topics that every program has.
const (
	// TopicEntity is a change of an entity's life, tags or enabled, or of the entity that a name finds.
	TopicEntity Topic = iota + 1
	// TopicInside is a change of what an entity is inside, or of what is inside it.
	TopicInside
	// TopicNames is a change of the entity that any name finds.
	TopicNames
	// TopicLock is a change of whether input is locked.
	TopicLock
	firstTagTopic
	firstFreeTopic = firstTagTopic + tagTopics
)

// topic is what the Program knows of a Topic.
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

// has reports whether a group has a member.
func (t *topic) has(member Topic) bool {
	_, found := slices.BinarySearch(t.members, member)
	return found
}
