package stage

import (
	"errors"
	"io"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/replay"
)

var errRecording = errors.New("stagecraft: the stage is being recorded already")

// Recording is a recording that is under way.
type Recording struct {
	stage    *Base
	recorder *replay.Recorder // nil until it begins
	stopped  bool
}

// Record writes the project, the state, and from then on all that reaches the scripts from outside and the Hash of
// each tick. Replay, or `stagecraft replay`, runs that again without the game. Restores and reloads are recorded too.
// It writes about once a second, so a crash loses little. See BetweenTicks for when it begins.
func (s *Base) Record(w io.Writer) (*Recording, error) {
	if s.recording != nil {
		return nil, errRecording
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	r := &Recording{stage: s}
	s.recording = r
	err := s.atRest(func() error {
		if r.stopped {
			return nil
		}
		r.recorder = replay.NewRecorder(w, s.engine, &s.parts.Game)
		if s.resumeRecording(); r.recorder.Flush() != nil {
			return r.Stop()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Stop ends the recording at once, also in a deferred call during a panic. It returns the first error in writing.
func (r *Recording) Stop() error {
	if !r.stopped {
		r.stage.pauseRecording()
		r.stopped, r.stage.recording = true, nil
	}
	if r.recorder == nil {
		return nil
	}
	return r.recorder.Flush()
}

func (s *Base) recorder() *replay.Recorder {
	if s.recording == nil {
		return nil
	}
	return s.recording.recorder
}

// pauseRecording is for while the state is being replaced.
func (s *Base) pauseRecording() {
	if r := s.recorder(); r != nil {
		r.Detach()
	}
}

func (s *Base) resumeRecording() {
	if r := s.recorder(); r != nil {
		r.Attach(s.parts.Linked.Project)
	}
}

func (s *Base) recordTick() {
	if r := s.recorder(); r != nil && !s.Previewing() {
		r.EndTick(s.Hash())
	}
}

// ReplayOptions tell where a replay's output goes. Either may be nil.
type ReplayOptions struct {
	Log         func(tick int64, line string)
	Diagnostics func(flow.Diagnostic) // warnings and errors
}

// Replayed tells how far a replay came.
type Replayed struct {
	Ticks    int            // how many were played. They were the same as recorded, unless Differs is set
	Tick     int64          // the game's count of ticks at the end
	Hash     uint64         // of the state at the end
	Runs     []flow.RunInfo // what each script waited for at the end
	CutShort bool           // the file ends in the middle of a write, as after a crash
	// Differs is set if the recording was made under the rules of an earlier release, and the replay came to another
	// state. Such a recording is played to its end all the same.
	Differs *Divergence
}

// Divergence is the error of a replay that came to another state than the game did.
type Divergence = replay.Divergence

// Replay runs a recording again, without the game, and compares the state after each tick. The error is a
// *Divergence that names the first tick that differs, or tells what is wrong with the file.
func Replay(r io.Reader, options ReplayOptions) (Replayed, error) {
	p := replay.Player{Log: options.Log, Report: options.Diagnostics}
	err := p.Play(r)
	result := Replayed{Ticks: p.Ticks, CutShort: p.CutShort, Differs: p.Differs}
	if e := p.Engine; e != nil && e.Resting() {
		result.Tick, result.Hash, result.Runs = e.Tick, p.Hash(), Subject{stage: &Base{engine: e}}.Runs()
	}
	return result, err
}
