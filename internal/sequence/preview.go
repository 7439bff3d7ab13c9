package sequence

import (
	"time"

	"github.com/stagecraft/stagecraft/internal/core"
)

// This file has what the editor's preview needs in order to play a sequence without a player.

// ReadingTime returns how long a text needs to be on screen.
func ReadingTime(text string) time.Duration {
	return time.Duration(readingSeconds(text) * float64(time.Second))
}

// Unstick lets a run go on that only the game or the player could move, for a preview, which has neither. It ends a
// pause, or one step of a hold that waits for an event or a condition. It returns the place of such a step, or nil.
func (s *Sequencer) Unstick(run core.RunID) (ended *core.Place) {
	p, ok := s.playbackOfRun(run)
	if !ok {
		return nil
	}
	if p.is(flagPaused) {
		p.setFlag(flagPaused, false)
		s.invalidate(&p)
	}
	hold := p.surveyHold()
	if hold.stuck == nil || hold.oldest != nil || hold.choice || hold.nextTimer != never {
		return nil
	}
	ended = s.engine.StepOf(hold.stuck).Place
	s.engine.Resume(hold.stuck, done)
	s.engine.Drain()
	return ended
}
