package sequence

import (
	"time"

	"github.com/stagecraft/stagecraft/internal/core"
)

// This file shows a sequence to tools such as the inspector.

// row is a track as it was written.
type row struct {
	place *core.Place
	keys  []rowKey
}

type rowKey struct {
	place   *core.Place
	written string // its `at`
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
	Written string // its time as the script gives it, such as "reveal + 1s"
	At, End time.Duration
}

// Rows returns the tracks of a sequence, in the order written.
func (s *Sequencer) Rows(script *core.Script) []Row {
	var rows []Row
	for _, written := range s.sequences[script.Index].rows {
		row := Row{Place: written.place}
		for _, key := range written.keys {
			if steps := key.place.Steps; len(steps) > 0 && s.subSequences[steps[0].Index] != nil {
				key.end = round(s.subSequences[steps[0].Index].end)
			}
			row.Keys = append(row.Keys, RowKey{key.place, key.written, s.duration(key.start), s.duration(key.end)})
		}
		rows = append(rows, row)
	}
	return rows
}

// Playhead is how a run of a sequence stands. For a sub-sequence, all but the times are those of its top sequence.
type Playhead struct {
	Time, Length                   time.Duration
	Speed                          float64
	Queued, Paused, Held, Skipping bool
	Trigger                        string // the id of the one that asked for it
}

// Playhead returns how a run stands, unless it has ended or is no sequence's.
func (s *Sequencer) Playhead(id core.RunID) (head Playhead, ok bool) {
	p, ok := s.playbackOfRun(id)
	if !ok {
		return head, false
	}
	top := p.position()
	if p.is(flagSeeking) {
		top.time = p.get(fieldSeek)
	}
	own := s.positionOf(s.engine.Threads.At(s.engine.Run(id).Root), top, p.direction())
	return Playhead{
		Time: s.duration(own.time), Length: s.duration(own.seq.length),
		Speed: float64(p.get(fieldSpeed)) / normalSpeed, Trigger: p.slot(fieldTrigger).Text(),
		Queued: p.root.Step == p.seq.queued.Index, Paused: p.is(flagPaused), Held: p.is(flagHolding), Skipping: p.is(flagSkipping),
	}, true
}

// EventKey is an event key as the checker sees it.
type EventKey struct {
	Place    *core.Place
	Seconds  float64 // when it first runs
	Cosmetic bool
}

// EventKeys returns the event keys of a sequence and its sub-sequences, in the order in which they first run.
// It needs no engine.
func (s *Sequencer) EventKeys(p *core.Program, script *core.Script) []EventKey {
	var keys []EventKey
	listed := map[*timelineKey]bool{}
	for _, m := range s.sequences[script.Index].schedule(false) {
		if m.kind == keyFires && m.key.block != nil && !listed[m.key] {
			listed[m.key] = true
			keys = append(keys, EventKey{m.key.place, float64(m.time) / core.SubTicks / float64(p.Settings.TickRate), m.key.cosmetic})
		}
	}
	return keys
}
