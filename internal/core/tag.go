package core

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Tags share this many topics, picked by their text so that every process picks alike.
const tagTopics = 256

// Tag is a tag that the program knows.
type Tag struct {
	Parent int32 // A for A.B; -1 at the top
	Topic  Topic // a change of who has it
}

// Tag returns the index of a tag, which it adds if it is new.
func (p *Program) Tag(text string) int32 {
	if index, ok := p.Tags.Index(text); ok {
		return index
	}
	tag := Tag{Parent: -1, Topic: TagTopic(text)}
	if dot := strings.LastIndexByte(text, '.'); dot > 0 {
		tag.Parent = p.Tag(text[:dot])
	}
	return p.Tags.Add(text, tag)
}

// TagTopic returns the topic of a tag, known to the program or not.
func TagTopic(text string) Topic {
	return firstTagTopic + Topic(crc32.ChecksumIEEE([]byte(text))%tagTopics)
}

// Game returns the record that holds the game-wide tags.
func (e *Engine) Game() *Entity { return e.Entities.At(0) }

// HasTag reports whether an entity, or the Game, holds a tag or one below it.
func (e *Engine) HasTag(entity *Entity, tag int32) bool {
	return e.Tags.Find(Index(entity.ID), tag) != 0
}

// HoldsTag reports whether an entity holds this very tag.
func (e *Engine) HoldsTag(entity *Entity, tag int32) bool {
	edge := e.Tags.Find(Index(entity.ID), tag)
	return edge != 0 && e.Tags.At(edge).N&1 != 0
}

// CountTagged returns the number of entities that have a tag.
func (e *Engine) CountTagged(tag int32) int { return int(dense.Get(e.TagCounts, tag)) }

// SetTag gives a tag to an entity or the Game, or takes that very tag away.
func (e *Engine) SetTag(entity *Entity, tag int32, held bool) {
	if e.HoldsTag(entity, tag) == held {
		return
	}
	if held {
		e.countTag(entity, tag, 1)
	} else {
		e.countTag(entity, tag, -1)
	}
	if entity.ID != 0 {
		e.Changed(TopicEntity, entity.ID)
		e.World.Refresh(entity.ID)
	}
}

func (e *Engine) holdTag(entity *Entity, tag int32) {
	if !e.HoldsTag(entity, tag) {
		e.countTag(entity, tag, 1)
	}
}

func (e *Engine) countTag(entity *Entity, tag, sign int32) {
	for weight := sign; tag >= 0; weight, tag = 2*sign, e.Program.Tags.List[tag].Parent {
		edge := e.Tags.Find(Index(entity.ID), tag)
		if edge == 0 {
			e.Tags.Add(Index(entity.ID), tag, weight)
			e.tagChanged(entity, tag, 1)
		} else if e.Tags.At(edge).N += weight; e.Tags.At(edge).N == 0 {
			e.Tags.Remove(edge)
			e.tagChanged(entity, tag, -1)
		}
	}
}

func (e *Engine) tagChanged(entity *Entity, tag, by int32) {
	if entity.ID != 0 {
		*dense.At(&e.TagCounts, tag) += by
	}
	e.Changed(e.Program.Tags.List[tag].Topic, 0)
}

// dropTags takes all tags from an entity, in an order that does not depend on how it came by them.
func (e *Engine) dropTags(entity *Entity) {
	base, tags := len(e.Scratch), e.Program.Tags.List
	for edge, tag := range e.Tags.From(Left, Index(entity.ID)) {
		e.Tags.Remove(edge)
		e.Push(flow.Int(int64(tag)))
	}
	slices.SortFunc(e.Scratch[base:], func(a, b flow.Value) int { return int(tags[a.Int()].Topic - tags[b.Int()].Topic) })
	for _, tag := range e.Scratch[base:] {
		e.tagChanged(entity, int32(tag.Int()), -1)
	}
	e.Scratch = e.Scratch[:base]
}
