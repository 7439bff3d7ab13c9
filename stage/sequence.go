package stage

import (
	"fmt"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sequence"
)

// sequencer returns nil until a project is loaded.
func (s *Base) sequencer() *sequence.Sequencer { return sequence.Of(s.engine) }

// Frame returns all that sequences and dialogue want shown and heard now. It allocates nothing, and the next call
// overwrites the result.
func (s *Base) Frame() *cinematics.Frame {
	seq := s.shownStage().sequencer()
	if seq == nil {
		return &cinematics.Frame{}
	}
	frame := seq.Frame()
	frame.CanSkip = frame.CanSkip && !s.Previewing()
	return s.parts.Framing.Apply(frame)
}

// InputLocked reports whether a cutscene, a line of dialogue or a lock_input has taken control from the player.
func (s *Base) InputLocked() bool { return s.engine.Locks > 0 || s.Previewing() }

// Frozen reports whether a cutscene with freeze holds all other scripts, so that the game can hold its own systems.
func (s *Base) Frozen() bool { return s.engine.Freezes > 0 }

// Skip skips the cutscene that plays, in the next tick, with the same effects as watching it. The skip waits for
// what it cannot hurry, and ends at a choice. It reports whether a skippable cutscene plays, and no choice is up in it.
func (s *Base) Skip() bool {
	seq := s.sequencer()
	return seq != nil && !s.Previewing() && seq.CanSkip(0) && s.passInput(core.Input{Op: sequence.OpSkip}) == nil
}

// Playback controls one run of a sequence. The controls take effect in the next tick, or later in this one,
// and do nothing once the sequence has ended.
type Playback struct {
	stage   *Base
	outcome *core.Outcome
}

// Play requests a sequence, as Launch does. The arguments give its inputs and rebind its roles.
// It starts at the end of the next tick or, if it is a cutscene and another plays, in its turn.
func (s Subject) Play(name string, with ...flow.Arg) (Playback, error) {
	if script := s.stage.engine.Program.Scripts.Find(name); script != nil && script.Kind != flow.KindSequence {
		return Playback{}, fmt.Errorf("stagecraft: %s is a %s, and not a sequence", name, script.Kind)
	}
	run, err := s.Launch(name, with...)
	if err != nil {
		return Playback{}, err
	}
	return Playback{s.stage, &run.outcome}, nil
}

// Playback finds a sequence that plays or is queued, whoever asked for it: on an entity or, for the game, anywhere.
func (s Subject) Playback(name string) (playback Playback, ok bool) {
	e, on := s.stage.engine, s.record()
	script := e.Program.Scripts.Find(name)
	if script == nil || script.Kind != flow.KindSequence || on == nil {
		return playback, false
	}
	run := s.stage.sequencer().Find(script, e.Entity(s.id))
	if run == nil {
		return playback, false
	}
	return Playback{s.stage, e.Outcome(run)}, true
}

// Status returns flow.Waiting until the sequence has ended, and then how. One that was dropped before it could
// start has failed, as has the zero Playback.
func (p Playback) Status() flow.Status {
	if p.outcome == nil {
		return flow.Failed
	}
	return p.outcome.Status
}

// Stop withdraws the request, or stops the sequence at once. It fires no more keys.
func (p Playback) Stop() {
	if p.Status() == flow.Waiting {
		p.stage.stopFollowed(p.outcome)
	}
}

func (p Playback) control(control sequence.Control, value flow.Value) error {
	send := func() error {
		if p.Status() != flow.Waiting {
			return nil
		}
		return p.stage.passInput(core.Input{Op: sequence.OpPlayback, Run: p.outcome.Run, Name: string(control), Value: value})
	}
	if p.Status() == flow.Waiting && p.outcome.Run == 0 {
		return p.stage.whenUnlocked(send) // as its launch was put off
	}
	return send()
}

// Pause stops the playhead. A cutscene keeps its input lock.
func (p Playback) Pause() { _ = p.control(sequence.Pause, flow.Bool(true)) } // it has no error

// Resume undoes Pause.
func (p Playback) Resume() { _ = p.control(sequence.Pause, flow.Bool(false)) } // it has no error

// Seek moves the playhead without firing the keys on the way, and cancels a hold. The time is rounded up to a tick.
func (p Playback) Seek(to time.Duration) { _ = p.control(sequence.Seek, flow.Seconds(to.Seconds())) } // it has no error

// Skip goes to the end, with the same effects as watching. It reports whether the sequence allows that now.
func (p Playback) Skip() bool {
	return p.Status() == flow.Waiting && (p.outcome.Run == 0 || p.stage.sequencer().CanSkip(p.outcome.Run)) &&
		p.control(sequence.Skip, flow.Value{}) == nil
}

// SetSpeed sets the speed, up to cinematics.MaxSpeed. A negative one plays in reverse: from the end, if the
// sequence has yet to start.
func (p Playback) SetSpeed(speed float64) error { return p.control(sequence.Speed, flow.Float(speed)) }

// SetLoop sets what happens at the end. Only an ambient sequence may loop.
func (p Playback) SetLoop(loop cinematics.Loop) error {
	return p.control(sequence.Loop, flow.Int(int64(loop)))
}

func (p Playback) playhead() (head sequence.Playhead) {
	if p.Status() == flow.Waiting {
		head, _ = p.stage.sequencer().Playhead(p.outcome.Run)
	}
	return head
}

// Time returns where the playhead is, or 0 once the sequence has ended.
func (p Playback) Time() time.Duration { return p.playhead().Time }

// Length returns the length of one pass, or 0 once the sequence has ended.
func (p Playback) Length() time.Duration { return p.playhead().Length }

// Marker returns the time of one of the sequence's markers, as for Seek. It reports false if there is none of that name,
// or the sequence has ended.
func (p Playback) Marker(name string) (at time.Duration, ok bool) {
	if p.Status() != flow.Waiting || p.outcome.Run == 0 {
		return 0, false
	}
	e := p.stage.engine
	for _, marker := range p.stage.sequencer().Markers(e.ScriptOf(e.Run(p.outcome.Run))) {
		if marker.Name == name {
			return marker.At, true
		}
	}
	return 0, false
}

// Queued reports whether the sequence has yet to start.
func (p Playback) Queued() bool { return p.playhead().Queued }
