package sequence

import (
	"cmp"
	"slices"
	"sort"

	"github.com/stagecraft/stagecraft/internal/core"
)

// owner is who keeps the value that a property track writes. Each owner has a table of cursors.
type owner uint8

const (
	ownedByScripts owner = iota // variables, positions and rotations, which recordings and hashes cover
	ownedByGame                 // the game's properties, which the level of detail may write less often
	owners
)

func (track *propertyTrack) owner() owner {
	if track.target == toGame {
		return ownedByGame
	}
	return ownedByScripts
}

// activeSet is a cache of the top sequences that play, in the order in which they started. One that ends keeps its
// place until the set is compacted.
type activeSet struct {
	sequences []activeSequence
	dueTimes  dueTimes // by sequence
	visible   []int32  // the sequences that have something to show
	ended     int      // how many of the sequences have ended

	cursors     [owners]cursorTable
	gameWriters int   // how many of the sequences play and have tracks of the game's properties
	batch       Batch // values on their way to the game

	// These tell when entities have been removed, so that the cursors must be checked for actors that have gone.
	removingSeen int    // the length of Engine.Removing at the last check
	removedSeen  uint64 // how many entities had been removed before the last tick

	detail levelOfDetail
}

// activeSequence is a top sequence that plays.
type activeSequence struct {
	playback
	cursors  [owners]cursorRange
	interval uint8 // its level of detail: the ticks between writes of the game's properties, or 0 for never
	ended    bool
}

// cursorRange is a sequence's part of a cursorTable. It has room for every track of every sub-sequence, and those that
// play now use the first so many cursors.
type cursorRange struct{ first, size, used int32 }

func (s *Sequencer) rebuildActive() {
	a := &s.active
	a.sequences, a.detail.rated = a.sequences[:0], 0
	s.engine.VisitListeners(s.playing, func(root *core.Thread) {
		a.sequences = append(a.sequences, activeSequence{playback: s.playbackOf(root), interval: everyTick})
	})
	slices.SortFunc(a.sequences, func(x, y activeSequence) int { return cmp.Compare(x.ticket, y.ticket) })
	a.compact()
}

// compact drops the sequences that have ended. The others get their cursors again in the next tick.
func (a *activeSet) compact() {
	old, rated := a.sequences, a.detail.rated
	a.sequences, a.visible, a.gameWriters, a.ended = old[:0], a.visible[:0], 0, 0
	a.dueTimes.clear()
	for o, table := range a.cursors {
		a.cursors[o] = cursorTable{table.cursors[:0], table.bindings[:0]}
	}
	for i, active := range old {
		if !active.ended {
			a.add(active.playback, active.interval)
		} else if i < rated {
			a.detail.rated--
		}
	}
}

// add adds the sequence that started last.
func (a *activeSet) add(p playback, interval uint8) {
	active := activeSequence{playback: p, interval: interval}
	for o, count := range p.seq.trackCount {
		table := &a.cursors[o]
		active.cursors[o] = cursorRange{first: int32(len(table.cursors)), size: int32(count)}
		for n := range count {
			table.cursors = append(table.cursors, unusedCursor(int32(count-n-1)))
			table.bindings = append(table.bindings, cursorBinding{})
		}
	}
	if p.seq.visible {
		a.visible = append(a.visible, int32(len(a.sequences)))
	}
	if p.seq.trackCount[ownedByGame] > 0 {
		a.gameWriters++
	}
	a.sequences = append(a.sequences, active)
	a.dueTimes.add()
}

// activeIndex returns the index of a playback in the active set, if it plays.
func (s *Sequencer) activeIndex(p *playback) (index int, ok bool) {
	s.refresh()
	list := s.active.sequences
	index = sort.Search(len(list), func(i int) bool { return list[i].ticket >= p.ticket })
	return index, index < len(list) && list[index].ticket == p.ticket && !list[index].ended
}

// invalidate makes the next tick look at a playback whose state was changed from outside.
func (s *Sequencer) invalidate(p *playback) {
	if i, ok := s.activeIndex(p); ok {
		s.active.dueTimes.set(i, dueNow)
	}
}

// dropCursors is invalidate for a playback that has lost a sub-sequence, to which its cursors may still point.
func (s *Sequencer) dropCursors(p *playback) {
	if i, ok := s.activeIndex(p); ok {
		s.active.dueTimes.set(i, dueNow)
		s.active.clearCursors(i)
	}
}

// deactivate notes that a playback has ended.
func (s *Sequencer) deactivate(p *playback) {
	i, ok := s.activeIndex(p)
	if !ok {
		return
	}
	a := &s.active
	a.clearCursors(i)
	a.dueTimes.set(i, never)
	a.sequences[i].ended = true
	a.ended++
	if p.seq.trackCount[ownedByGame] > 0 {
		a.gameWriters--
	}
}

// clearCursors makes all the cursors of a sequence unused.
func (a *activeSet) clearCursors(index int) {
	for o := range a.cursors {
		table, own := &a.cursors[o], &a.sequences[index].cursors[o]
		for n := range own.used {
			table.cursors[own.first+n] = unusedCursor(own.size - n - 1)
			table.bindings[own.first+n].actor = 0
		}
		own.used = 0
	}
}
