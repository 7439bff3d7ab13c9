package sequence

import (
	"fmt"
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// The inputs that control sequences.
const (
	OpSkip     core.Op = "skip"     // skips the cutscene that plays
	OpPlayback core.Op = "playback" // Run; Name is a Control, and Value is what that takes
)

// Control is one thing that can be asked of a sequence. A control only leaves a note for the next time that the
// sequence advances, so it is safe to use while it does.
type Control string

// The controls, with the value that each takes.
const (
	Pause Control = "pause" // a bool
	Seek  Control = "seek"  // a duration
	Speed Control = "speed" // a float
	Loop  Control = "loop"  // an int, a cinematics.Loop
	Skip  Control = "skip"  // none
)

// Cutscene returns the run of the cutscene that plays, or nil.
func (s *Sequencer) Cutscene() *core.Run {
	if p, ok := s.cutscene(); ok {
		return s.engine.RunOf(p.root)
	}
	return nil
}

func (s *Sequencer) skipCommand(e *core.Engine, _ core.Input) error {
	s.engine = e
	if p, ok := s.cutscene(); ok {
		return p.control(Skip, flow.Value{})
	}
	return nil
}

func (s *Sequencer) playbackCommand(e *core.Engine, in core.Input) error {
	s.engine = e
	if p, ok := s.playbackOfRun(in.Run); ok {
		return p.control(Control(in.Name), in.Value)
	}
	return nil
}

// playbackOfRun returns the playback that moves a run, unless the run has ended or is no sequence's.
func (s *Sequencer) playbackOfRun(id core.RunID) (p playback, ok bool) {
	run := s.engine.Run(id)
	if run == nil || s.engine.ScriptOf(run).Kind != flow.KindSequence {
		return p, false
	}
	return s.topPlayback(s.engine.Threads.At(run.Root)), true
}

// controlProblem says why a control cannot be used on the sequence with that value, or returns "".
func (seq *sequence) controlProblem(control Control, value flow.Value) string {
	switch {
	case control == Speed && !(math.Abs(value.Float()) <= cinematics.MaxSpeed):
		return fmt.Sprintf("a speed is from -%d to %[1]d, not %s", cinematics.MaxSpeed, value)
	case control == Loop && uint64(value.Int()) > uint64(cinematics.LoopPingPong):
		return fmt.Sprintf("there is no loop mode %s", value)
	case control == Loop && value.Int() != 0 && !seq.ambient:
		return fmt.Sprintf("%s is a cutscene, and would never give control back if it looped; make it ambient", seq.script.Name)
	}
	return ""
}

func (p *playback) control(control Control, value flow.Value) error {
	if why := p.seq.controlProblem(control, value); why != "" {
		return flow.Diagnostics{{Severity: flow.Error, Code: flow.CodeBadValue, Message: why}}
	}
	switch control {
	case Pause:
		p.setFlag(flagPaused, value.Bool())
	case Seek:
		p.setFlag(flagSeeking, true)
		p.set(fieldSeek, min(p.seq.time(p.s.engine.Program, value.Float()), p.seq.length))
	case Speed:
		p.set(fieldSpeed, round(value.Float()*normalSpeed))
	case Loop:
		p.set(fieldLoop, value.Int())
	case Skip:
		p.setFlag(flagSkipping, p.seq.skippable)
	}
	p.s.invalidate(p)
	return nil
}

// CanSkip reports whether a run's sequence or, for 0, the cutscene that plays, can be skipped now.
func (s *Sequencer) CanSkip(run core.RunID) bool {
	p, ok := s.cutscene()
	if run != 0 {
		p, ok = s.playbackOfRun(run)
	}
	return ok && p.canSkip()
}

// Find returns the oldest run of a sequence on an entity, other than as a sub-sequence. For a nil entity it looks
// everywhere, and prefers a run that is on none.
func (s *Sequencer) Find(script *core.Script, on *core.Entity) (found *core.Run) {
	e, seq := s.engine, s.sequences[script.Index]
	if !e.Running(script) {
		return nil
	}
	consider := func(run *core.Run) {
		root := e.Threads.At(run.Root)
		if run.Script != script.Index || root.CancelPending() || root.Step == seq.nested.Index {
			return
		}
		if found == nil || run.Self == 0 && found.Self != 0 || (run.Self == 0) == (found.Self == 0) && run.ID < found.ID {
			found = run
		}
	}
	if on != nil {
		for run := range e.RunsOn(on) {
			consider(run)
		}
		return found
	}
	for root := range e.Listeners(seq.roots) {
		consider(e.RunOf(root))
	}
	if found == nil || found.Self != 0 {
		// A run that starts again after an edit has not begun its first step yet, so no topic lists it.
		for _, item := range e.Sliced {
			if t := e.ThreadWithTicket(item.Ref, item.Ticket); t != nil && e.RunOf(t).Self == 0 {
				consider(e.RunOf(t))
			}
		}
	}
	return found
}
