package director

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// mend is Step.Mend for the root of a sequence. It must not touch the director's engine, which is the game's.
func (d *Director) mend(e *core.Engine, t *core.Thread) bool {
	seq := d.sequences[e.RunOf(t).Script]
	nested := t.Step == seq.nested.Index
	if nested != (t.Parent != 0 && d.parts[e.Threads.At(t.Parent).Step] != nil) || t.Step == seq.queued.Index && t.Child != 0 {
		return false
	}
	// An edit that makes a cutscene ambient, or the reverse, changes what it holds.
	if t.Step == seq.playing.Index && (t.Flags&core.FlagLocking == 0) != seq.ambient {
		return false
	}
	fields := e.Slots.Block(e.RunOf(t).Locals+seq.head, len(fieldNames()))
	clamp := func(f field, low, high int64) {
		if n := fields[f].Int(); n < low || n > high {
			fields[f] = flow.Int(min(max(n, low), high))
		}
	}
	const fastest = cinematics.MaxSpeed * core.SubTicks
	clamp(fieldTime, 0, seq.length)
	clamp(fieldSeek, 0, seq.length)
	clamp(fieldDone, 0, allDone)
	clamp(fieldSpeed, -fastest, fastest)
	clamp(fieldPace, 0, fastest)
	clamp(fieldClock, 0, e.Now(t))
	if pace := fields[fieldPace].Int(); pace != 0 {
		// The playhead is never more than a pass and a tick from where it was noted.
		clamp(fieldClock, e.Now(t)-scale(seq.length, core.SubTicks, pace, pace)-core.MaxScale*core.SubTicks, e.Now(t))
	}
	if seq.objection(Loop, fields[fieldLoop]) != "" {
		fields[fieldLoop] = flow.Int(int64(seq.loop))
	}
	return true
}

// amend reads what the start of a sequence would have, had an edit been there then.
func (s *sequence) amend(e *core.Engine, t *core.Thread, added *core.Variable) {
	for i := range s.captures {
		if s.captures[i].into == added && t.Step != s.queued.Index {
			value := s.captures[i].value(e, t)
			*e.Slot(t, added) = value
		}
	}
}
