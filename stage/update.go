package stage

import (
	"errors"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

var errBusy = errors.New("stagecraft: Update and Close cannot be called from a script's action, a query or a physics callback")

func (s *Base) ready() error {
	switch {
	case s.parts.Linked == nil:
		return errNotLoaded
	case s.engaged():
		return errBusy
	}
	return nil
}

// Update runs one tick. Call it after stepping the space. It returns an error only if it is called when it
// cannot run; what goes wrong in scripts is reported as diagnostics.
func (s *Base) Update() error {
	if err := s.ready(); err != nil {
		return err
	}
	if s.occupied {
		return errBusy
	}
	defer s.vacate() // also if a posted function panics
	t := tick{s}
	t.Begin()
	t.Volumes()
	t.Contacts()
	t.Interactions()
	t.Flow()
	t.Timers()
	t.End()
	return nil
}

// tick has the parts of Update, which arche's systems call one by one.
type tick struct{ *Base }

func (s tick) Begin() {
	must(s.ready())
	s.runDeferred()
	s.occupy()
	s.runPosted()
	s.settleProperties()
	s.releasePostponed()
	s.engine.BeginTick()
	s.host.Follow()
	s.engine.Lifecycle()
}

func (s tick) Volumes() {
	if s.engine.Ticking {
		s.host.SenseVolumes()
	}
}

func (s tick) Contacts() {
	if s.engine.Ticking {
		s.host.SenseContacts()
	}
}

func (s tick) Interactions() { s.host.SenseInteractions() }

func (s tick) Flow() {
	if runners := s.host.TreeRunners; runners != nil && s.engine.Ticking {
		runners.Start()
	}
	s.engine.Flow()
}

func (s tick) Timers() { s.engine.FireTimers() }

func (s tick) End() {
	s.engine.EndTick()
	if runners := s.host.TreeRunners; runners != nil {
		runners.Report()
	}
	s.present()
	s.recordTick()
	s.vacate()
	s.runDeferred()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Close ends the game: every level raises Level.Shutdown, every script is cancelled, and the entities that the
// stage made are removed.
func (s *Base) Close() error {
	if err := s.ready(); err != nil {
		return err
	}
	return s.engine.Command(core.Input{Op: core.OpShutDown})
}

// Tick returns the number of ticks so far.
func (s *Base) Tick() int64 { return s.engine.Tick }

// TickRate returns the number of ticks in a second of script time.
func (s *Base) TickRate() int { return s.engine.Program.Settings.TickRate }

// SetPaused pauses scripts, or lets them go on. While they are paused Update counts no tick,
// events and completions queue, and interactions are dropped.
func (s *Base) SetPaused(paused bool) {
	_ = s.engine.Command(core.Input{Op: core.OpPause, Value: flow.Bool(paused)}) // it has no error
}

// Paused reports whether scripts are paused, by SetPaused or by the inspector.
func (s *Base) Paused() bool { return s.engine.PausedOrHalted() }

// SetTimeScale makes waits and sequences run at a multiple of their speed, from 0 to 1000.
// The game scales its own physics.
func (s *Base) SetTimeScale(scale float64) error {
	return s.engine.Command(core.Input{Op: core.OpScale, Value: flow.Float(scale)})
}

// TimeScale returns the speed of script time, which is 1 at first.
func (s *Base) TimeScale() float64 { return float64(s.engine.TickLength) / core.SubTicks }
