package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// repair checks the root thread of a restored run against the program as it is now, and brings its playhead within
// range. It reports whether the run can go on. The engine is the one in which the save is being built, and not the
// game's, so this must leave the sequencer as it is.
func (s *Sequencer) repair(e *core.Engine, root *core.Thread) bool {
	seq := s.sequences[e.RunOf(root).Script]
	belowLink := root.Parent != 0 && s.subSequences[e.Threads.At(root.Parent).Step] != nil
	switch {
	case (root.Step == seq.nested.Index) != belowLink:
		return false
	case root.Step == seq.queued.Index && root.Child != 0:
		return false
	case root.Step == seq.playing.Index:
		s.repairPlaying(e, root, seq)
	}
	fields := e.Slots.Block(e.RunOf(root).Locals+seq.firstField, int(fieldCount))
	clamp := func(f field, low, high int64) {
		if n := fields[f].Int(); n < low || n > high {
			fields[f] = flow.Int(min(max(n, low), high))
		}
	}
	const fastest = cinematics.MaxSpeed * normalSpeed
	now := e.Now(root)
	clamp(fieldTime, 0, seq.length)
	clamp(fieldSeek, 0, seq.length)
	clamp(fieldDone, 0, allDone)
	clamp(fieldSpeed, -fastest, fastest)
	clamp(fieldPace, 0, fastest)
	clamp(fieldClock, 0, now)
	if pace := fields[fieldPace].Int(); pace != 0 {
		// The anchor is never older than one pass and the longest tick.
		onePass := mulDiv(seq.length, core.SubTicks, pace, pace)
		clamp(fieldClock, now-onePass-core.MaxScale*core.SubTicks, now)
	}
	if seq.controlProblem(Loop, fields[fieldLoop]) != "" {
		fields[fieldLoop] = flow.Int(int64(seq.loop))
	}
	return true
}

// repairPlaying follows an edit that has made a cutscene ambient or the reverse, or has taken away the key that held it.
func (s *Sequencer) repairPlaying(e *core.Engine, root *core.Thread, seq *sequence) {
	if seq.ambient {
		e.Unlock(root)
	} else {
		e.Lock(root)
	}
	saved := &Sequencer{engine: e, sequences: s.sequences, subSequences: s.subSequences}
	if p := saved.playbackOf(root); p.is(flagHolding) && saved.holdThread(root) == nil {
		p.setFlag(flagHolding|flagEndlessHold, false)
	}
}

// captureAdded evaluates a capture that an edit has added to a run which had started already.
func (seq *sequence) captureAdded(e *core.Engine, root *core.Thread, added *core.Variable) {
	for i := range seq.captures {
		if seq.captures[i].into == added && root.Step != seq.queued.Index {
			seq.captures[i].store(e, root)
		}
	}
}
