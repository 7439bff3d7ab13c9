package stage

import (
	"errors"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// betweenTicks holds the work that needs the state at rest: saves, restores and reloads.
type betweenTicks struct {
	working  bool // a tick is under way, or such work, whose hooks may ask for more
	deferred []func() error
	closing  *closing // set during Close

	updating  bool // from the start of Update to its end
	heldPanic any  // see holdPanic
}

// closing is what a save holds that is asked for while the game shuts down, which leaves nothing worth saving.
type closing struct {
	before Snapshot
	err    error
}

// BetweenTicks runs f now or, inside a tick or Close, when that ends. Inside a query, a physics callback, or a hook or an
// action outside Update, it runs f at the next Update or Close. Saves, restores and reloads wait like this by themselves,
// and then report their errors as diagnostics. From f, and from a function given to Post, they act at once and return
// their errors.
func (s *Base) BetweenTicks(f func()) {
	if s.busy() {
		s.deferred = append(s.deferred, func() error { f(); return nil })
	} else {
		s.withoutPreview(f)
	}
}

func (s *Base) busy() bool { return s.working || s.inCallback() || s.calledByPreview() }

// inCallback reports whether the game is calling from inside the engine, a query or the physics.
func (s *Base) inCallback() bool {
	return s.engine.InGameCode() || s.engine.Ticking || !s.engine.Resting() || s.host.Locked()
}

// atRest runs work that reads or replaces the whole state, as soon as it can.
func (s *Base) atRest(work func() error) error {
	if s.parts.Linked == nil {
		return errNotLoaded
	}
	if s.calledByPreview() {
		return errCalledByPreview
	}
	if s.busy() {
		s.deferred = append(s.deferred, func() error { return s.atRest(work) })
		return nil
	}
	s.beginWork()
	defer s.endWork()
	return work()
}

// beginWork first takes a preview out of the world, and makes the calls that a lock put off, which no state would
// hold otherwise.
func (s *Base) beginWork() {
	s.withdrawPreview()
	s.working = true
	s.finishLockedCalls()
}

func (s *Base) endWork() {
	s.working = false
	s.resumePreview()
}

// runDeferred does what has waited for the state to be at rest. What that asks for in turn waits for the next time.
func (s *Base) runDeferred() {
	if len(s.deferred) == 0 || s.busy() {
		return
	}
	due := s.deferred
	s.deferred = nil
	for _, work := range due {
		s.phase(func() { s.withoutPreview(func() { s.reportError(work()) }) })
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
		d.Tick = s.engine.Tick
		if d.Severity > flow.Info || s.engine.Verbose {
			s.engine.Report(d)
		}
	}
}
