package plugin

import (
	"errors"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/backstage"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/systems"
)

var errBusy = errors.New("stagecraft: Update and Close cannot be called from a script's action, a query or a physics callback")

func (s *Stage) ready() error {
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
func (s *Stage) Update() error {
	if err := s.ready(); err != nil {
		return err
	}
	if s.occupied {
		return errBusy
	}
	defer s.vacate() // also if a posted function panics
	// These are called by name, since a call through an interface takes longer than an idle system.
	world, t := s.host.World(), &s.tick
	t.lifecycle.Update(world)
	t.volumes.Update(world)
	t.contacts.Update(world)
	t.interactions.Update(world)
	t.flow.Update(world)
	t.timers.Update(world)
	t.sequencer.Update(world)
	return nil
}

// tick holds the systems.
type tick struct {
	lifecycle    systems.Lifecycle
	volumes      systems.Volumes
	contacts     systems.Contacts
	interactions systems.Interactions
	flow         systems.Flow
	timers       systems.Timers
	sequencer    systems.Sequencer
}

// Systems returns the parts of Update, in order, for a game that schedules arche systems itself.
// They panic where Update and Close would return an error.
func (s *Stage) Systems() []systems.System {
	t := &s.tick
	return []systems.System{&t.lifecycle, &t.volumes, &t.contacts, &t.interactions, &t.flow, &t.timers, &t.sequencer}
}

func (s *Stage) connectSystems() {
	s.parts.BeforeTick, s.parts.AfterTick, s.parts.Close = s.beforeTick, s.afterTick, func() { must(s.Close()) }
	for _, system := range s.Systems() {
		backstage.Connect(system.(backstage.Room), &s.parts)
	}
}

func (s *Stage) beforeTick() {
	must(s.ready())
	s.runDeferred()
	s.occupy()
	s.runPosted()
	s.settleProperties()
}

func (s *Stage) afterTick() {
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
func (s *Stage) Close() error {
	if err := s.ready(); err != nil {
		return err
	}
	return s.engine.Command(core.Input{Op: core.OpShutDown})
}

// Tick returns the number of ticks so far.
func (s *Stage) Tick() int64 { return s.engine.Tick }

// TickRate returns the number of ticks in a second of script time.
func (s *Stage) TickRate() int { return s.engine.Program.Settings.TickRate }

// SetPaused pauses scripts, or lets them go on. While they are paused Update counts no tick,
// events and completions queue, and interactions are dropped.
func (s *Stage) SetPaused(paused bool) {
	_ = s.engine.Command(core.Input{Op: core.OpPause, Value: flow.Bool(paused)}) // it has no error
}

// Paused reports whether scripts are paused, by SetPaused or by the inspector.
func (s *Stage) Paused() bool { return s.engine.PausedOrHalted() }

// SetTimeScale makes waits and sequences run at a multiple of their speed, from 0 to 1000.
// The game scales its own physics.
func (s *Stage) SetTimeScale(scale float64) error {
	return s.engine.Command(core.Input{Op: core.OpScale, Value: flow.Float(scale)})
}

// TimeScale returns the speed of script time, which is 1 at first.
func (s *Stage) TimeScale() float64 { return float64(s.engine.TickLength) / core.SubTicks }
