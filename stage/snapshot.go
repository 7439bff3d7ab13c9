package stage

import (
	"errors"
	"time"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
	"github.com/stagecraft/stagecraft/internal/save"
)

var errEmptySnapshot = errors.New("stagecraft: the snapshot is empty")

// Snapshot is a copy of a stage's whole state in memory, for rewind and undo. The zero Snapshot is empty.
// Filling one again reuses its memory.
type Snapshot struct {
	program    *core.Program
	state      core.State
	world      host.State
	kept       keptData
	playTime   time.Duration
	calls      callValues
	properties []propertyValue
}

// Tick returns the tick after which the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.state.Tick }

// Snapshot copies all that Save writes. It is cheap enough for every tick. See BetweenTicks for when it happens.
func (s *Base) Snapshot(into *Snapshot) error {
	if s.busy() || s.parts.Linked == nil {
		return s.atRest(func() error { return s.snapshot(into) })
	}
	s.beginWork()
	defer s.endWork()
	return s.snapshot(into)
}

func (s *Base) snapshot(into *Snapshot) (err error) {
	into.program = nil
	into.kept, err = s.pack()
	if err != nil {
		return err
	}
	return s.copyState(into)
}

// copyState fills all of a snapshot but the game's own data.
func (s *Base) copyState(into *Snapshot) error {
	if err := s.describe(into); err != nil {
		return err
	}
	into.state.CopyFrom(&s.engine.State)
	return nil
}

// describe fills all of a snapshot but the engine's state and the game's own data.
func (s *Base) describe(into *Snapshot) (err error) {
	into.playTime = s.PlayTime()
	s.host.Capture(&into.world)
	if into.calls, err = s.typed.callValues(); err != nil {
		return err
	}
	into.program, into.properties = s.engine.Program, s.appendProperties(into.properties[:0])
	return nil
}

// image is given the state separately, so that the engine's own need not be copied first.
func (s *Snapshot) image(state *core.State, outlines *save.Outlines, tuning bool) *save.Image {
	image := save.Capture(save.Source{Program: s.program, State: state, World: &s.world, Outlines: outlines, Tuning: tuning})
	image.Kept, image.KeptVersions, image.PlayTime = s.kept.values, s.kept.versions, s.playTime
	image.Calls, image.Properties = s.calls.saved(), savedProperties(s.properties)
	return image
}

// Rewind puts the state of a snapshot back, as Restore does that of a save, and its pause too. The snapshot may be of
// another stage, or from before a reload; only then do the options matter.
func (s *Base) Rewind(to *Snapshot, options ...RestoreOption) error {
	if s.busy() || s.parts.Linked == nil {
		return s.atRest(func() error { return s.rewind(to, options) })
	}
	s.beginWork()
	defer s.endWork()
	return s.rewind(to, options)
}

func (s *Base) rewind(to *Snapshot, options []RestoreOption) error {
	if to.program == nil {
		return errEmptySnapshot
	}
	deliver, err := s.unpack(to.kept)
	if err != nil {
		return err
	}
	if to.program != s.engine.Program {
		image := to.image(&to.state, new(save.Outlines), false)
		save.Rename(image, s.parts.Linked, &s.outlines)
		s.migrateTo(image, s.parts.Linked, &s.engine.State, deliver, options)
		return nil
	}
	s.playTimeOffset = to.playTime - save.TimeOfTicks(to.state.Tick, s.TickRate())
	s.pauseRecording()
	s.host.Restore(&to.world, func() { s.engine.Replace(to.program, &to.state) })
	s.applyProperties(to.properties)
	deliver()
	s.host.FinishRestore(false)
	s.resumeCalls(to.calls)
	s.resumeRecording()
	return nil
}

// Hash returns a hash of the scripts' state, between ticks. It is the same on every machine and after a restore, so
// peers and tests can compare it. It covers nothing of the game's or of the physics, such as positions.
func (s *Base) Hash() uint64 { return s.hasher.Hash(s.engine) }
