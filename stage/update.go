package stage

import (
	"errors"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

var (
	errBusy            = errors.New("stagecraft: Update and Close cannot be called from a script's action, a query or a physics callback")
	errClosingPanicked = errors.New("stagecraft: nothing can be saved, since the game's code panicked as Close began")
)

func (s *Base) ready() error {
	switch {
	case s.parts.Linked == nil:
		return errNotLoaded
	case s.busy() || s.updating:
		return errBusy
	}
	return nil
}

// Update runs one tick. Call it after stepping the space. It returns an error only if it is called when it
// cannot run; what goes wrong in scripts is reported as diagnostics. If one of the game's callbacks other than an
// action panics, Update completes the tick and then panics with that.
func (s *Base) Update() error {
	if err := s.ready(); err != nil {
		return err
	}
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
	s.updating = true
	s.finishWaitingWork()
	s.working = true
	s.phase(s.settleProperties)
	if s.Previewing() {
		s.engine.Halted = true // whatever a second inspector has made of that
		s.phase(s.followPreview)
		return
	}
	s.phase(s.releasePostponed)
	s.engine.BeginTick()
	s.phase(s.host.Follow)
	s.phase(s.engine.Lifecycle)
}

// finishWaitingWork does what was posted or put off since the last tick, while the state is at rest.
func (s *Base) finishWaitingWork() {
	s.phase(s.finishLockedCalls)
	s.runDeferred()
	s.runPosted()
}

func (s tick) Volumes() {
	if s.engine.Ticking {
		s.phase(s.host.SenseVolumes)
	}
}

func (s tick) Contacts() {
	if s.engine.Ticking {
		s.phase(s.host.SenseContacts)
	}
}

func (s tick) Interactions() { s.phase(s.host.SenseInteractions) }

func (s tick) Flow() {
	if runners := s.host.TreeRunners; runners != nil && s.engine.Ticking {
		s.phase(runners.Start)
	}
	s.phase(s.engine.Flow)
}

func (s tick) Timers() { s.phase(s.engine.FireTimers) }

func (s tick) End() {
	s.phase(s.engine.EndTick)
	s.engine.Ticking, s.engine.Phase = false, "" // a panic may have kept it from that
	if runners := s.host.TreeRunners; runners != nil {
		s.phase(runners.Report)
	}
	s.phase(s.present)
	s.recordTick()
	s.endUpdate()
}

func (s *Base) endUpdate() {
	s.endWork()
	s.runDeferred()
	s.updating, s.closing = false, nil
	s.raiseHeldPanic()
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// Close ends the game: every level raises Level.Shutdown, every script is cancelled, and the entities that the
// stage made are removed. A save that is asked for meanwhile holds the game as it was just before, and is written
// before Close returns.
func (s *Base) Close() (err error) {
	if err := s.ready(); err != nil {
		return err
	}
	if s.preview != nil {
		s.preview.Close()
	}
	s.updating = true
	s.finishWaitingWork()
	s.runDeferred()
	s.working, s.closing = true, &closing{err: errClosingPanicked}
	s.phase(func() { s.closing.err = s.copyState(&s.closing.before) })
	s.phase(func() { err = s.engine.Command(core.Input{Op: core.OpShutDown}) })
	s.engine.Ticking = false // a panic may have kept it from that
	s.endUpdate()
	return err
}

// Tick returns the number of ticks so far.
func (s *Base) Tick() int64 { return s.engine.Tick }

// TickRate returns the number of ticks in a second of script time.
func (s *Base) TickRate() int { return s.engine.Program.Settings.TickRate }

// SetPaused pauses scripts, or lets them go on. While they are paused Update counts no tick,
// events and completions queue, and interactions are dropped.
func (s *Base) SetPaused(paused bool) {
	_ = s.passInput(core.Input{Op: core.OpPause, Value: flow.Bool(paused)}) // its only error is that a preview may not
}

// Paused reports whether scripts are paused, by SetPaused or by the inspector.
func (s *Base) Paused() bool { return s.engine.PausedOrHalted() }

// SetTimeScale makes waits and sequences run at a multiple of their speed, from 0 to 1000.
// The game scales its own physics.
func (s *Base) SetTimeScale(scale float64) error {
	return s.passInput(core.Input{Op: core.OpScale, Value: flow.Float(scale)})
}

// TimeScale returns the speed of script time, which is 1 at first.
func (s *Base) TimeScale() float64 { return float64(s.engine.TickLength) / core.SubTicks }
