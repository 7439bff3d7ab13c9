package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// This file describes a playhead to the search for soft-locks, with no clock in it and no count of loops.

// Outlook is what is still to come in a run of a sequence. Times are in sub-ticks.
type Outlook struct {
	// Mode is a hash of its speed, its direction, its trigger, and whether it loops, pauses or holds.
	Mode digest.Sum
	// Endless is set if it loops, and nothing in it counts. The times are then 0.
	Endless bool
	// Time is where the playhead is.
	Time int64
	// Left is the time until the next thing that counts, or 0 while it stands still. Span is the time from the last one to that.
	Left, Span int64
	Cutscene   bool
}

// Outlook describes the run that a thread is the root of, unless that is no sequence or is a part of another. The
// function tells whether a key or a track counts, and whether it does so in every tick.
func (s *Sequencer) Outlook(root *core.Thread, counts func(*core.Place) (once, always bool)) (o Outlook, ok bool) {
	if seq := s.sequenceOf(root); seq == nil || root.Step == seq.nested.Index {
		return o, false
	}
	p := s.playbackOf(root)
	o.Mode = o.Mode.Int(p.get(fieldFlags)).Int(p.get(fieldSpeed)).Int(p.get(fieldLoop)).Text(p.slot(fieldTrigger).Text())
	o.Cutscene = !p.seq.ambient
	if root.Step == p.seq.queued.Index {
		return o, true
	}
	o.Time = p.position().time
	passed, found, animated := p.momentsPassed(), false, false
	last, next := p.seq.length-p.endOfPass(), p.endOfPass()
	for i, m := range p.schedule() {
		once, always := counts(m.place())
		switch {
		case !once:
			continue
		case i < passed:
			last = m.time
		case abs(m.time-o.Time) < abs(next-o.Time):
			next = m.time
		}
		found, animated = true, animated || always && i >= passed
	}
	if !found && p.loop() != cinematics.LoopNone {
		return Outlook{Mode: digest.Sum(p.get(fieldLoop)), Endless: true}, true
	}
	if pace := p.get(fieldPace); pace != 0 {
		o.Left = max(mulDiv(abs(next-o.Time), core.SubTicks, pace, pace-1), 1)
		o.Span = mulDiv(abs(next-last), core.SubTicks, pace, 0)
	}
	if animated && o.Left > core.SubTicks {
		o.Left, o.Span = core.SubTicks, core.SubTicks
	}
	return o, true
}

func (m *moment) place() *core.Place {
	if m.track != nil {
		return m.track.place
	}
	return m.key.place
}

// HasPendingChange reports whether the next tick will start, stop or move a playhead, even if no time passes in it.
func (s *Sequencer) HasPendingChange() bool {
	s.refresh()
	for i := range s.active.sequences {
		a := &s.active.sequences[i]
		if a.ended || s.engine.Frozen(a.root) {
			continue
		}
		skipWaits := a.is(flagSkipping) && a.is(flagHolding) && a.get(fieldPace) == 0
		if a.hasChange() && !skipWaits {
			return true
		}
	}
	return false
}
