package preview

import (
	"slices"
	"time"

	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/stage"
)

const (
	// checkpointBytes is about the most that the checkpoints take together.
	checkpointBytes = 64 << 20
	mostCheckpoints = 256
	firstSpacing    = 16 // ticks between two
	// workInSeek bounds one call of Seek, in bytes of state times ticks, so that a large game's window stays alive.
	workInSeek = 1 << 31
)

// history is what is known of the ticks that have been played. Tick 0 is the one that shows time 0.
type history struct {
	tick  int
	times []time.Duration // by tick: the furthest time that the sequence had reached
	asked [][]string      // the options of each choice that has been answered
	whole bool            // the last of the times is its end
	// ending counts the ticks that the copy has played beyond the last, as the camera returns to the game.
	ending int

	checkpoints []checkpoint // one for every so many ticks
	spacing     int
}

type checkpoint struct {
	snapshot *stage.Snapshot
	audience audience
}

// playTick plays one tick of the copy. It has no physics, so what was touching stays so.
func (p *Preview) playTick() {
	t := p.copied.Tick
	t.Begin()
	t.Volumes()
	t.Flow()
	t.Timers()
	t.End()
}

// advance plays the tick after the one that shows.
func (p *Preview) advance() {
	p.react()
	p.playTick()
	p.tick++
	p.note()
}

// note takes note of the tick that has just been played.
func (p *Preview) note() {
	head, playing := sequence.Of(p.copied.Engine).Playhead(p.run)
	var reached time.Duration
	if p.tick > 0 {
		reached = p.times[p.tick-1]
	}
	if head.Time > reached {
		p.movedAt, p.stuckFrom = p.tick, p.tick
	}
	if p.tick < len(p.times) {
		return // it has been played before
	}
	p.times = append(p.times, max(head.Time, reached))
	p.whole = !playing || head.Time == head.Length && head.Paused && !head.Held
	if p.tick-p.movedAt > p.ticksIn(longestStandstill) {
		p.whole, p.problem = true, "the sequence gets no further in the preview"
	}
	if p.tick%p.spacing == 0 {
		p.addCheckpoint()
	}
}

// addCheckpoint keeps the tick that shows. When there are too many, it drops every second one.
func (p *Preview) addCheckpoint() {
	kept := checkpoint{new(stage.Snapshot), p.audience}
	_ = p.stage.Snapshot(kept.snapshot) // only the game's own data can fail, and the copy has none
	p.checkpoints = append(p.checkpoints, kept)
	if n := len(p.checkpoints); n > mostCheckpoints || n > 2 && n*p.copied.Engine.Bytes() > checkpointBytes {
		for i := 0; i < n; i += 2 {
			p.checkpoints[i/2] = p.checkpoints[i]
		}
		p.checkpoints, p.spacing = slices.Delete(p.checkpoints, (n+1)/2, n), 2*p.spacing
	}
}

// goTo shows a tick that has been played before.
func (p *Preview) goTo(tick int) {
	if nearest := tick / p.spacing; tick < p.tick || nearest*p.spacing > p.tick || p.ending > 0 {
		kept := p.checkpoints[nearest]
		_ = p.stage.Rewind(kept.snapshot) // likewise
		p.tick, p.audience, p.ending = nearest*p.spacing, kept.audience, 0
	}
	for p.tick < tick {
		p.advance()
	}
}

// AtEnd reports whether the last tick shows.
func (p *Preview) AtEnd() bool { return p.whole && p.tick == len(p.times)-1 }

// Seek shows the first tick that reaches a time, or else the last. In a large game it may get only part of the way.
// It then reports false, and is to be called again.
func (p *Preview) Seek(to time.Duration) (arrived bool) {
	to -= time.Microsecond // times are rounded, both as written and as played
	p.move(func() {
		first, _ := slices.BinarySearch(p.times, to)
		p.goTo(min(first, len(p.times)-1))
		for left := max(workInSeek/p.copied.Engine.Bytes(), 60); left > 0 && p.Time() < to && !p.AtEnd(); left-- {
			p.advance()
		}
	})
	return p.Time() >= to || p.AtEnd()
}

// Step goes on by some ticks or, for a negative number, back. Unlike Seek it also passes through a hold.
func (p *Preview) Step(ticks int) {
	p.move(func() {
		target := max(p.tick+ticks, 0)
		p.goTo(min(target, len(p.times)-1))
		for p.tick < target && !p.AtEnd() {
			p.advance()
		}
	})
}

// PlayEnding plays one tick beyond the last, where the sequence has ended and its camera and letterbox blend out. It
// reports whether more of that is to come. The next Seek or Step starts from the last tick again.
func (p *Preview) PlayEnding() (more bool) {
	const longest = 30 * time.Second
	p.move(func() {
		sequencer := sequence.Of(p.copied.Engine)
		sequencer.PausesAtEnd = 0
		sequencer.Unstick(p.run)
		p.playTick()
		sequencer.PausesAtEnd = p.run
		p.ending++
	})
	frame := p.stage.Frame()
	return frame.Letterbox > 0 && frame.Cutscene == "" && p.ending < p.ticksIn(longest)
}
