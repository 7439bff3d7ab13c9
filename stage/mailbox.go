package stage

import (
	"sync"
	"sync/atomic"

	"github.com/stagecraft/stagecraft/internal/core"
)

// mailbox holds calls that had to wait for the next Update.
type mailbox struct {
	mutex   sync.Mutex
	posted  []func()
	pending atomic.Bool
	later   []func() // made while the world was locked
}

// Post runs f at the start of the next Update, or of Close. It is the one call that is safe from any goroutine.
func (s *Base) Post(f func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.posted = append(s.posted, f)
	s.pending.Store(true)
}

func (s *Base) runPosted() {
	if !s.pending.Load() {
		return
	}
	s.mutex.Lock()
	posted := s.posted
	s.posted = nil
	s.pending.Store(false)
	s.mutex.Unlock()
	s.withoutPreview(func() {
		for _, f := range posted {
			s.phase(f)
		}
	})
}

// whenUnlocked runs f now or, if the world or the space is locked, at the start of the next Update.
func (s *Base) whenUnlocked(f func() error) (err error) {
	if !s.host.Locked() {
		s.withoutPreview(func() { err = f() })
		return err
	}
	s.later = append(s.later, func() {
		if err := f(); err != nil {
			d := core.AsDiagnostic(err)
			d.Tick = s.engine.Tick
			s.engine.Report(d)
		}
	})
	return nil
}

// finishLockedCalls makes the calls that a lock put off.
func (s *Base) finishLockedCalls() {
	// Each is taken off the list first, so that one which panics is not made again.
	for len(s.later) > 0 {
		call := s.later[0]
		s.later = s.later[1:]
		s.withoutPreview(call)
	}
}
