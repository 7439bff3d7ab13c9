package sequence

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// A skip has the same effects as watching because it does the same thing: after the tick in which it is asked for, it
// plays the remaining ticks at once, as extra ticks (see core.FastForward). Each extra tick starts and removes entities
// and levels, lets the hold key's time pass, advances the playhead and starts what was requested. Stretches in which no
// other script could notice anything are jumped over.

const (
	// skipBudget bounds the work of all skips in one tick of the game, counted in extra ticks and wake-ups of threads.
	// What is left goes on in the next tick.
	skipBudget = 250_000
	// slicedCost is what a thread counts for that ran into the limit on steps.
	slicedCost = 10_000
	// maxHoldTicks is how many extra ticks one hold gets. One that takes more, such as a loop around a wait, probably
	// waits for something outside the sequence, and is waited for.
	maxHoldTicks = 20_000
	// maxSettleTicks is how long a line or an action stays, at most, while other things still happen. A player takes
	// many ticks over a line, so what the steps before it have set in motion is over by then.
	maxSettleTicks = 8
)

// skipState is what the skips of one tick share. Nothing in it outlasts the tick.
type skipState struct {
	pending []playback
	budget  int
	ticks   core.FastForward
	// unnoticed counts the keys of the last extra tick that no other script could notice.
	unnoticed int
}

func (k *skipState) add(p *playback) { k.pending = append(k.pending, *p) }

// runSkips carries out the skips that were asked for. One may lead to another.
func (s *Sequencer) runSkips() {
	k := &s.skips
	k.budget = skipBudget
	k.ticks.Start(s.engine)
	defer func() {
		k.ticks.Stop()
		k.pending = k.pending[:0]
	}()
	for i := 0; i < len(k.pending); i++ {
		if p := k.pending[i]; p.alive() && !s.engine.Frozen(p.root) {
			p.skip()
		}
	}
}

// canSkip reports whether a skip would be accepted. None is while the player has a choice to make.
func (p *playback) canSkip() bool {
	return p.seq.skippable && !p.surveyHold().choice
}

// skip plays extra ticks until the sequence ends, a choice comes up, or it has to wait for the game's next tick.
func (p *playback) skip() {
	s, backward := p.s, p.is(flagBackward)
	played, quiet := false, false
	holdTicks, settleTicks := 0, 0
	// A key that seeks or reverses may make a loop that waits for the game, so it lets one of the game's ticks pass.
	for p.alive() && s.skips.budget > 0 && !p.is(flagSeeking|flagEndlessHold) && p.is(flagBackward) == backward {
		hold := p.surveyHold()
		if hold.choice || !hold.canHurry() {
			break
		}
		if quiet {
			p.jump(hold)
		}
		if !p.alive() {
			return
		}
		finish := hold.oldest != nil && (quiet || settleTicks == maxSettleTicks)
		settleTicks++
		if finish || hold.oldest == nil {
			settleTicks = 0
		}
		passed := p.momentsPassed()
		quiet, played = p.extraTick(finish), true
		holdTicks++
		if !p.alive() || !p.is(flagHolding) || p.momentsPassed() != passed {
			holdTicks = 0
		} else if holdTicks == maxHoldTicks {
			p.setFlag(flagEndlessHold, true)
		}
	}
	if p.alive() {
		p.pauseSkip(played)
	}
}

// pauseSkip leaves a sequence that is still playing ready for the game's next tick.
func (p *playback) pauseSkip(played bool) {
	hold := p.surveyHold()
	if hold.choice {
		p.setFlag(flagSkipping, false)
	} else if hold.sequence != nil {
		inner := p.s.playbackOf(hold.sequence)
		_ = inner.control(Skip, flow.Value{}) // a skip has no error
	}
	p.s.invalidate(p)
	if played {
		p.countJump()
		p.teleportActors()
	}
}

// extraTick plays one tick, and with finish set ends the hold's oldest line or action in it. It reports whether the tick
// was quiet: nothing has happened in it, and nothing will before the next moment comes or a timer of the hold is due.
func (p *playback) extraTick(finish bool) (quiet bool) {
	s, e, ticks := p.s, p.s.engine, &p.s.skips.ticks
	wakeUpsBefore := e.Moment
	s.skips.unnoticed = 0

	ticks.BeginTick()
	if finish && p.alive() {
		p.surveyHold().finishOldest(e)
	}
	var hold *core.Thread
	if p.alive() && p.is(flagHolding) {
		hold = s.holdThread(p.root)
	}
	ticks.FireTimers(hold)
	if p.alive() {
		p.advanceBy(e.Now(p.root)-p.get(fieldClock)+core.SubTicks, core.SubTicks)
	}
	if p.alive() {
		p.writeMovingTracks()
	}
	e.NewCause()
	e.Drain()
	s.startRequested()

	wakeUps := int(e.Moment - wakeUpsBefore)
	s.skips.budget -= 1 + wakeUps + slicedCost*len(e.Sliced)
	harmless := ticks.VainPolls()
	if harmless == 0 {
		harmless = s.skips.unnoticed // a condition that is polled could notice any key
	}
	if !p.alive() || wakeUps > harmless || ticks.HasWork() || p.is(flagTickUsed) {
		return false
	}
	tracksMove := p.get(fieldPace) != 0 && p.seq.animates()
	return !tracksMove || ticks.VainPolls() == 0 && !p.seq.isWatched()
}

// jump passes over the ticks after a quiet one, up to the one before the next in which something happens.
func (p *playback) jump(hold holdSurvey) {
	if hold.thread != nil {
		if ticks := (hold.nextTimer - 1) / core.SubTicks; ticks > 0 && hold.oldest == nil {
			p.s.skips.ticks.Hasten(hold.thread, ticks*core.SubTicks)
		}
		return
	}
	pace := p.get(fieldPace)
	if pace != 0 && pace == p.wantedPace() && !p.mustTurn() {
		if ticks := (p.distanceToNoticeable() - 1) / pace; ticks > 0 {
			p.play(ticks*pace, jumping)
		}
	}
}
