package stage

import (
	"errors"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// interlude holds the work that needs the state at rest: saves, restores and reloads.
type interlude struct {
	occupied bool // by Update, or by such work, whose hooks may ask for more
	deferred []func() error
}

// BetweenTicks runs f now or, inside Update, when that ends. Inside a query, a physics callback, or a hook
// or an action outside Update, it runs f before the next tick. Saves, restores and reloads wait like this by themselves,
// and then report their errors as diagnostics; from f they act at once and return them.
func (s *Base) BetweenTicks(f func()) {
	if s.busy() {
		s.deferred = append(s.deferred, func() error { f(); return nil })
	} else {
		f()
	}
}

func (s *Base) busy() bool { return s.occupied || s.engaged() }

// engaged reports whether the game is calling from inside the engine, a query or the physics.
func (s *Base) engaged() bool {
	return s.engine.InGameCode() || s.engine.Ticking || !s.engine.Resting() || s.host.Locked()
}

// atRest runs work that reads or replaces the whole state, as soon as it can.
func (s *Base) atRest(work func() error) error {
	if s.parts.Linked == nil {
		return errNotLoaded
	}
	if s.busy() {
		s.deferred = append(s.deferred, func() error { return s.atRest(work) })
		return nil
	}
	s.occupy()
	defer s.vacate()
	return work()
}

// occupy first makes the calls that a lock put off, which no state would hold otherwise.
func (s *Base) occupy() {
	s.occupied = true
	s.catchUp()
}

func (s *Base) vacate() { s.occupied = false }

// runDeferred does what has waited for the state to be at rest. What that asks for in turn waits for the next time.
func (s *Base) runDeferred() {
	if len(s.deferred) > 0 {
		s.runDue()
	}
}

func (s *Base) runDue() {
	if s.busy() {
		return
	}
	due := s.deferred
	s.deferred = nil
	for _, work := range due {
		s.reportError(work())
	}
}

// reportError tells of an error that no caller is left to take.
func (s *Base) reportError(err error) {
	if err == nil {
		return
	}
	problems := flow.Diagnostics{{Severity: flow.Error, Code: flow.CodeSaveFailed, Message: core.AsDiagnostic(err).Message}}
	errors.As(err, &problems)
	s.report(problems)
}

func (s *Base) report(problems flow.Diagnostics) {
	for _, d := range problems {
		if d.Tick = s.engine.Tick; d.Severity > flow.Info || s.engine.Verbose {
			s.engine.Report(d)
		}
	}
}
