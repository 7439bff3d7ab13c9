package core

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// SetTag gives a tag to an entity or the Game, or takes that very tag away.
func (w *writer) SetTag(entity *Entity, tag int32, held bool) {
	if w.HoldsTag(entity, tag) == held {
		return
	}
	if held {
		w.countTag(entity, tag, 1)
	} else {
		w.countTag(entity, tag, -1)
	}
	if entity.ID != 0 {
		w.dispatcher.Changed(TopicEntity, entity.ID)
		w.gateway.World.Refresh(entity.ID)
	}
}

// addTag gives a new entity a tag, without telling the world.
func (w *writer) addTag(entity *Entity, tag int32) {
	if !w.HoldsTag(entity, tag) {
		w.countTag(entity, tag, 1)
	}
}

// countTag adds a tag to an entity, or for a sign of -1 takes it away. It also counts it in each parent: A has A.B.
func (w *writer) countTag(entity *Entity, tag, sign int32) {
	for weight := sign; tag >= 0; weight, tag = 2*sign, w.Program.Tags.List[tag].Parent {
		edge := w.Tags.Find(Index(entity.ID), tag)
		if edge == 0 {
			w.Tags.Add(Index(entity.ID), tag, weight)
			w.tagChanged(entity, tag, 1)
			continue
		}
		w.Tags.At(edge).N += weight
		if w.Tags.At(edge).N == 0 {
			w.Tags.Remove(edge)
			w.tagChanged(entity, tag, -1)
		}
	}
}

// tagChanged counts an entity that has gained or lost a tag, and wakes the conditions that wait on the tag.
func (w *writer) tagChanged(entity *Entity, tag, by int32) {
	if entity.ID != 0 {
		*dense.At(&w.TagCounts, tag) += by
	}
	w.dispatcher.Changed(w.Program.Tags.List[tag].Topic, 0)
}

// dropTags takes all tags from an entity, in an order that does not depend on how it came by them.
func (w *writer) dropTags(entity *Entity) {
	base, tags := len(w.Scratch), w.Program.Tags.List
	for edge, tag := range w.Tags.From(Left, Index(entity.ID)) {
		w.Tags.Remove(edge)
		w.Push(flow.Int(int64(tag)))
	}
	slices.SortFunc(w.Scratch[base:], func(a, b flow.Value) int { return int(tags[a.Int()].Topic - tags[b.Int()].Topic) })
	for _, tag := range w.Scratch[base:] {
		w.tagChanged(entity, int32(tag.Int()), -1)
	}
	w.Scratch = w.Scratch[:base]
}
