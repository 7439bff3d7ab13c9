package sequence

import (
	"time"

	"github.com/stagecraft/stagecraft/internal/core"
)

// This file shows a sequence to tools such as the inspector.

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
