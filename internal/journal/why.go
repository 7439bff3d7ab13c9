package journal

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// Causes returns the chain of entries that led to one, the first cause first, as far back as the journal reaches
// and at most so many.
func (j *Journal) Causes(of *Entry, most int) []*Entry {
	var chain []*Entry
	for entry := j.At(of.Cause); entry != nil && len(chain) < most; entry = j.At(entry.Cause) {
		chain = append(chain, entry)
	}
	slices.Reverse(chain)
	return chain
}

// Effects returns the entries that one led to directly, at most so many. For an event, they tell who heard,
// deferred or discarded it, and what each trigger made of it.
func (j *Journal) Effects(of *Entry, most int) []*Entry {
	var effects []*Entry
	left := most
	if of.Kind == core.NoteRaise {
		left = min(most, int(of.heard+of.deferred+of.discarded+of.refused))
	}
	for entry := range j.After(of.ID) {
		if len(effects) >= left {
			break
		}
		if entry.Cause == of.ID && (of.Kind != core.NoteRaise || entry.respondsToEvent()) {
			effects = append(effects, entry)
		}
	}
	return effects
}

func (entry *Entry) respondsToEvent() bool {
	return entry.Kind == core.NoteHear || entry.Kind == core.NoteDefer || entry.Kind == core.NoteDiscard || entry.Kind == core.NoteTrigger
}
