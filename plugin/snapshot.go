package plugin

import (
	"errors"

	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/host"
)

var errEmptySnapshot = errors.New("stagecraft: the snapshot is empty")

// Snapshot is a copy of a stage's whole state in memory, for rewind and rollback. The zero Snapshot is empty.
// Filling one again reuses its memory.
type Snapshot struct {
	program *core.Program
	state   core.State
	world   host.State
}

// Tick returns the tick after which the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.state.Tick }

// Snapshot copies the state. It is cheap enough for every tick. See BetweenTicks for when it happens.
func (s *Stage) Snapshot(into *Snapshot) error {
	if s.busy() || s.parts.Linked == nil {
		return s.atRest(func() error { return s.snapshot(into) })
	}
	s.occupy()
	defer s.vacate()
	return s.snapshot(into)
}

func (s *Stage) snapshot(into *Snapshot) error {
	s.host.Capture(&into.world)
	into.program = s.engine.Program
	into.state.CopyFrom(&s.engine.State)
	return nil
}

// Rewind puts the state of a snapshot back, as Restore does that of a save.
func (s *Stage) Rewind(to *Snapshot) error {
	if s.busy() || s.parts.Linked == nil {
		return s.atRest(func() error { return s.rewind(to) })
	}
	s.occupy()
	defer s.vacate()
	return s.rewind(to)
}

func (s *Stage) rewind(to *Snapshot) error {
	if to.program != s.engine.Program {
		return errEmptySnapshot
	}
	s.host.Restore(&to.world, func() { s.engine.Replace(to.program, &to.state) })
	clear(s.instances)
	s.engine.ResumeCalls()
	return nil
}

// Hash returns a hash of the scripts' state, between ticks. It is the same on every machine and after a restore, so
// peers and tests can compare it. It covers nothing of the game's or of the physics, such as positions.
func (s *Stage) Hash() uint64 { return s.hasher.Hash(s.engine) }
