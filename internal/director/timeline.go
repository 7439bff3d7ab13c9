package director

import (
	"time"

	"github.com/stagecraft/stagecraft/internal/core"
)

// row is a track as an inspector draws it.
type row struct {
	place *core.Place
	keys  []rowKey
}

type rowKey struct {
	place *core.Place
	span
}

// Row is a track of a sequence.
type Row struct {
	Place *core.Place // its Kind and Text say what it is
	Keys  []RowKey
}

// RowKey is a key of a Row. For one that is a point in time, End is At.
type RowKey struct {
	Place   *core.Place
	At, End time.Duration
}

// Rows returns the tracks of a sequence, in the order written.
func (d *Director) Rows(script *core.Script) []Row {
	var rows []Row
	for _, r := range d.sequences[script.Index].outline {
		row := Row{Place: r.place}
		for _, key := range r.keys {
			if steps := key.place.Steps; len(steps) > 0 && d.parts[steps[0].Index] != nil {
				key.end = round(d.parts[steps[0].Index].end)
			}
			row.Keys = append(row.Keys, RowKey{key.place, d.duration(key.at), d.duration(key.end)})
		}
		rows = append(rows, row)
	}
	return rows
}

// Playhead is how a run of a sequence stands. For a sub-sequence, all but the times are those of its top sequence.
type Playhead struct {
	Time, Length         time.Duration
	Speed                float64
	Queued, Paused, Held bool
	Trigger              string // the id of the one that asked for it
}

// Playhead returns how a run stands, unless it has ended or is no sequence's.
func (d *Director) Playhead(id core.RunID) (head Playhead, ok bool) {
	p, ok := d.find(id)
	if !ok {
		return head, false
	}
	head = Playhead{
		Speed: float64(p.get(fieldSpeed)) / core.SubTicks, Trigger: p.slot(fieldTrigger).Text(),
		Queued: p.root.Step == p.seq.queued.Index, Paused: p.is(flagPaused), Held: p.is(flagHolding),
	}
	top := p.spot()
	if p.is(flagSeeking) {
		top.time = p.get(fieldSeek)
	}
	d.spots = d.spread(d.spots[:0], top, float64(p.heading()))
	for _, s := range d.spots {
		if s.thread.Run == core.Index(id) {
			head.Time, head.Length = d.duration(s.time), d.duration(s.seq.length)
		}
	}
	return head, true
}
