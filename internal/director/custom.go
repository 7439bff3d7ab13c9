package director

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

type custom struct {
	span
	kind   *TrackKind
	place  *core.Place
	fields []operand
}

// liveCue is a key of a custom track as the game is told of it. It keeps its fields for the call that ends it.
type liveCue struct {
	cinematics.Cue
	key    *custom
	fields []flow.Value
	order  int
	rests  bool // its level of detail leaves this tick out
}

// cues appends to list each key of a custom track that is live now, reusing the room beyond its length.
func (d *Director) cues(list []liveCue) []liveCue {
	e := d.e
	for m := range d.shown() {
		for _, s := range d.spots {
			for _, i := range d.liveKeys(s.seq.customSpans, s.time) {
				key := &s.seq.customs[i]
				if key.kind.Show == nil {
					continue
				}
				list = slices.Grow(list, 1)[:len(list)+1]
				live, length := &list[len(list)-1], max(min(key.end, s.seq.length)-key.at, 1)
				*live = liveCue{key: key, fields: live.fields[:0], order: len(list), rests: (e.Tick+int64(m.root.ID))%int64(m.every) != 0}
				live.ID, live.Entity = m.cueID(s, i), e.RunOf(s.thread).Self
				live.Elapsed, live.Progress = d.duration(s.time-key.at), float64(s.time-key.at)/float64(length)
				for j := range key.fields {
					live.fields = append(live.fields, key.fields[j].of(e, s.thread))
				}
			}
		}
	}
	return list
}

// ShowCues calls the game's track kinds, between ticks: first for the keys that have ended, then for the live ones.
func (d *Director) ShowCues() {
	g := d.game
	if !d.customised && len(g.cues) == 0 {
		return
	}
	byID := func(a, b liveCue) int { return cmp.Compare(a.ID, b.ID) }
	byOrder := func(a, b liveCue) int { return cmp.Compare(a.order, b.order) }
	g.cues, g.lastCues = d.cues(g.lastCues[:0]), g.cues
	slices.SortFunc(g.lastCues, byID)
	for i := range g.lastCues {
		g.lastCues[i].First, g.lastCues[i].Last = false, true
	}
	for i := range g.cues {
		at, known := slices.BinarySearchFunc(g.lastCues, g.cues[i], byID)
		if g.cues[i].First = !known; known {
			g.lastCues[at].Last = false
		}
	}
	slices.SortFunc(g.lastCues, byOrder)
	for i := range g.lastCues {
		if ended := &g.lastCues[i]; ended.Last {
			ended.show(d.e)
		}
	}
	for i := range g.cues {
		if live := &g.cues[i]; live.First || !live.rests {
			live.show(d.e)
		}
	}
}

// show does not pass the gateway, since how often it is called depends on the level of detail.
func (c *liveCue) show(e *core.Engine) {
	defer func() {
		if cause := recover(); cause != nil {
			e.Reportf(flow.Error, flow.CodePanic, nil, c.key.place, "the game's code panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	c.key.kind.Show(c.Cue, c.fields)
}
