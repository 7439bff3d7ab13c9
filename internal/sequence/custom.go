package sequence

import (
	"cmp"
	"runtime/debug"
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// TrackKind is one of the game's kinds of track.
type TrackKind struct {
	cinematics.TrackKind
	// Show gets a live key's fields, in the order declared. It is nil for a kind that is only declared.
	Show func(cue cinematics.Cue, fields []flow.Value)
}

// customKey is a key of such a track.
type customKey struct {
	span
	kind   *TrackKind
	place  *core.Place
	fields []operand
}

// liveCue is a live customKey as the game is told of it. It keeps the values of the fields for the call that ends it,
// by when the run may be gone.
type liveCue struct {
	cinematics.Cue
	key    *customKey
	fields []flow.Value
	order  int  // its place among the live keys
	rests  bool // its level of detail leaves this tick out
}

// appendCues appends each custom key that is live now. It reuses the cues beyond the list's length, with their fields.
func (s *Sequencer) appendCues(list []liveCue) []liveCue {
	e := s.engine
	for active := range s.shown() {
		rests := (e.Tick+int64(active.root.ID))%int64(active.interval) != 0
		for _, at := range s.positions {
			for _, i := range s.liveAt(at.seq.customSpans, at.time) {
				key := &at.seq.customKeys[i]
				if key.kind.Show == nil {
					continue
				}
				list = slices.Grow(list, 1)[:len(list)+1]
				cue := &list[len(list)-1]
				elapsed, length := at.time-key.start, max(min(key.end, at.seq.length)-key.start, 1)
				*cue = liveCue{key: key, fields: cue.fields[:0], order: len(list), rests: rests}
				cue.ID, cue.Entity = active.cueID(at, i), e.RunOf(at.root).Self
				cue.Elapsed, cue.Progress = s.duration(elapsed), float64(elapsed)/float64(length)
				for j := range key.fields {
					cue.fields = append(cue.fields, key.fields[j].value(e, at.root))
				}
			}
		}
	}
	return list
}

// ShowCues calls the game's kinds of track, between ticks: first for the keys that have ended, then for the live ones.
// The Game knows which keys were live. In a preview that is not the sequencer's own.
func (s *Sequencer) ShowCues(g *Game) {
	if !s.hasCustomTracks && len(g.cues) == 0 {
		return
	}
	g.cues, g.lastCues = s.appendCues(g.lastCues[:0]), g.cues
	markFirstAndLast(g.cues, g.lastCues)
	for i := range g.lastCues {
		if cue := &g.lastCues[i]; cue.Last {
			cue.show(s.engine)
		}
	}
	for i := range g.cues {
		if cue := &g.cues[i]; cue.First || !cue.rests {
			cue.show(s.engine)
		}
	}
}

// markFirstAndLast sets First on the cues that were not live before, and Last on the earlier ones that no longer are.
func markFirstAndLast(now, before []liveCue) {
	byID := func(a, b liveCue) int { return cmp.Compare(a.ID, b.ID) }
	slices.SortFunc(before, byID)
	for i := range before {
		before[i].First, before[i].Last = false, true
	}
	for i := range now {
		at, wasLive := slices.BinarySearchFunc(before, now[i], byID)
		now[i].First = !wasLive
		if wasLive {
			before[at].Last = false
		}
	}
	slices.SortFunc(before, func(a, b liveCue) int { return cmp.Compare(a.order, b.order) })
}

// show calls the game without a recording seeing it, since how often that happens depends on the level of detail.
func (c *liveCue) show(e *core.Engine) {
	defer func() {
		if cause := recover(); cause != nil {
			e.Reportf(flow.Error, flow.CodePanic, nil, c.key.place, "the game's code panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	c.key.kind.Show(c.Cue, c.fields)
}
