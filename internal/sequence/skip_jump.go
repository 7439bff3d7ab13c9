package sequence

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/core"
)

// A key sees every track as of its own time, so all tracks are written before each key. In a skip that would cost
// keys × tracks within one frame. So a skip jumps across the keys that only work with variables on which nobody waits,
// and writes for each of them just the tracks of the variables that it uses.

// skipIndex is what a skip needs to know of a sequence's tracks. It is made at the first skip, because only the whole
// program tells which variables are waited on.
type skipIndex struct {
	// tracks has the sequence's own tracks by variable, and an empty entry for each variable of a sub-sequence's tracks.
	tracks  map[*core.Variable][]*propertyTrack
	watched bool // whether a condition may wait on one of those variables
}

func (seq *sequence) indexForSkips() *skipIndex {
	index := &seq.skipIndex
	if index.tracks != nil {
		return index
	}
	index.tracks = map[*core.Variable][]*propertyTrack{}
	for _, track := range seq.properties {
		if v := track.variable; v != nil {
			index.tracks[v] = append(index.tracks[v], track)
			index.watched = index.watched || v.Topic != 0
		}
	}
	children := map[*sequence]bool{}
	for _, key := range seq.keys {
		if key.sub == nil || children[key.sub.child] {
			continue
		}
		children[key.sub.child] = true
		below := key.sub.child.indexForSkips()
		index.watched = index.watched || below.watched
		for v := range below.tracks {
			if _, listed := index.tracks[v]; !listed {
				index.tracks[v] = nil
			}
		}
	}
	return index
}

// isWatched reports whether a condition may wait on a variable that the sequence animates.
func (seq *sequence) isWatched() bool { return seq.indexForSkips().watched }

// distanceToNoticeable returns the distance to the next moment that another script could notice, or else to the end.
func (p *playback) distanceToNoticeable() int64 {
	time := p.get(fieldTime)
	polled := p.s.skips.ticks.VainPolls() > 0 // a condition that is polled may read anything
	for _, m := range p.schedule()[p.momentsPassed():] {
		if !p.leavesOut(&m, jumping) && (polled || p.s.isNoticeable(&m)) {
			return abs(m.time - time)
		}
	}
	return abs(p.endOfPass() - time)
}

// isNoticeable reports whether a moment could wake another script or call the game. The end of a track cannot, since a
// skip does not jump while anyone waits on a track.
func (s *Sequencer) isNoticeable(m *moment) bool {
	e := s.engine
	switch {
	case m.kind != keyFires:
		return m.kind != trackEnds
	case m.key.block == nil:
		return e.HasListeners(e.Builtin(core.AnimationMarker))
	}
	access := &m.key.access
	return !access.contained ||
		slices.ContainsFunc(access.variables, func(v *core.Variable) bool { return v.Topic != 0 }) ||
		slices.ContainsFunc(access.events, func(event *core.EventType) bool { return e.Program.HearsAll || e.HasListeners(event) })
}

// writeTracksFor is writeTracks within a jump. It writes the tracks that the keys of some moments use.
func (p *playback) writeTracksFor(moments []moment) {
	s, animated := p.s, p.seq.indexForSkips().tracks
	s.writtenPositions = s.writtenPositions[:0]
	for _, m := range moments {
		if m.key == nil {
			continue
		}
		for _, v := range m.key.access.variables {
			if _, ok := animated[v]; !ok {
				continue
			}
			if len(s.writtenPositions) == 0 {
				s.writtenPositions = s.appendPositions(s.writtenPositions, p.anchor(), -p.direction())
			}
			for _, at := range s.writtenPositions {
				s.writeAt(at, at.seq.indexForSkips().tracks[v])
			}
		}
	}
}
