package sequence

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
)

// mode is how a playhead moves along its schedule.
type mode uint8

const (
	playing mode = iota // everything happens, other than cosmetic keys during a skip
	jumping             // likewise, within a skip, but a track is written only for the keys that use it
	seeking             // tracks and sub-sequences follow, and no key fires
)

// advance brings a playback up to the clock.
func (p *playback) advance() {
	e := p.s.engine
	p.advanceBy(e.Now(p.root)-p.get(fieldClock), e.TickLength)
	if p.alive() && p.is(flagSkipping) {
		p.s.skips.add(p)
	}
}

// advanceBy plays for the time that has passed since the anchor. What was asked of the playback since the last tick
// applies only to this one, which has the given length.
func (p *playback) advanceBy(elapsed, tickLength int64) {
	if p.hasChange() {
		beforeThisTick := max(elapsed-tickLength, 0)
		_, gap := p.momentsHere()
		p.move(min(p.distanceIn(beforeThisTick), gap))
		elapsed -= beforeThisTick
		if p.is(flagTickUsed) {
			elapsed = 0
		}
		p.setFlag(flagTickUsed, false)
		p.set(fieldPace, p.wantedPace())
	}
	distance := p.distanceIn(elapsed)
	p.set(fieldClock, p.s.engine.Now(p.root))
	if p.is(flagSeeking) {
		p.seek()
	} else if p.get(fieldPace) != 0 {
		p.play(distance, playing)
	}
	if p.alive() {
		p.set(fieldPace, p.wantedPace())
	}
}

// move moves the playhead over a stretch that has no moment in it.
func (p *playback) move(distance int64) {
	if distance > 0 {
		p.set(fieldTime, p.get(fieldTime)+distance*p.direction())
		p.set(fieldDone, 0)
	}
}

// play goes on for a distance, or until the sequence ends, a key holds it, or a key changes how it plays.
func (p *playback) play(distance int64, how mode) {
	for p.alive() {
		gap, free := p.performHere(how)
		if !free || p.is(flagSeeking) {
			return
		}
		if pace := p.wantedPace(); pace != p.get(fieldPace) {
			// The new pace applies from the next tick. Only the end of a pass, if this is it, still happens in this one.
			if pace == 0 || gap > 0 {
				return
			}
			p.set(fieldPace, pace)
			distance = 0
		}
		switch {
		case p.mustTurn():
			p.turn()
		case gap == 0:
			p.endPass()
		case distance == 0:
			return
		default:
			stride := min(distance, gap)
			p.move(stride)
			distance -= stride
		}
	}
}

// performHere makes the moments at the playhead happen that have not yet. It returns the distance to the next ones,
// and whether the playhead is free to go there: it is not if a key holds it, or the sequence has ended.
func (p *playback) performHere(how mode) (gap int64, free bool) {
	if p.slot(fieldOwed).IsSet() && !p.performOwed(how) {
		return 0, false
	}
	here, gap := p.momentsHere()
	done := int(p.get(fieldDone))
	// Keys see the tracks as of their own time. Those are written once, before the first key, so that what a key sets
	// is still there for the next. A hold may have come between two keys.
	written := 0 < done && done <= len(here) && here[done-1].kind != trackEnds
	for i := done; i < len(here); i++ {
		m := &here[i]
		if m.kind == trackEnds {
			written = false
		} else if !written && !p.leavesOut(m, how) {
			written = true
			if how == jumping {
				p.writeTracksFor(here[i:])
			} else {
				p.writeTracks()
			}
			if !p.drain() {
				return 0, false
			}
		}
		p.set(fieldDone, int64(i+1))
		if p.firedEarlier() {
			continue
		}
		p.perform(m, how)
		if !p.drain() || p.is(flagHolding) {
			return 0, false
		}
	}
	p.set(fieldDone, allDone)
	return gap, true
}

// leavesOut reports whether a moment's key is not to fire, so that no track need be written for it either.
func (p *playback) leavesOut(m *moment, how mode) bool {
	return m.key != nil && (how == seeking || m.key.cosmetic && p.is(flagSkipping))
}

// drain lets other scripts handle what the sequence has just done, and reports whether it still plays after that.
func (p *playback) drain() bool {
	p.s.engine.Drain()
	return p.alive()
}

// perform makes one moment happen.
func (p *playback) perform(m *moment, how mode) {
	root := p.rootAt(m.path)
	if root == nil {
		if m.kind == subStarts {
			p.startSub(m)
		}
		return
	}
	switch m.kind {
	case trackEnds:
		p.s.write(root, m.track, m.localTime, false)
	case keyFires:
		if p.leavesOut(m, how) {
			return
		}
		if p.is(flagSkipping) && m.key.block != nil && !p.s.isNoticeable(m) {
			p.s.skips.unnoticed++
		}
		p.s.fire(root, m.key)
	case subRepeats:
		p.s.cutTo(root, m.localTime)
	case subEnds:
		// One that lasts until a ping-pong turns round plays on, backward.
		turning := m.time == p.endOfPass() && p.loop() == cinematics.LoopPingPong && !p.is(flagSkipping)
		if how == seeking || !turning {
			p.s.finish(root)
		}
	}
}

// turn reverses the direction, at a point where all moments have happened.
func (p *playback) turn() {
	p.setFlag(flagBackward, !p.is(flagBackward))
	p.set(fieldDone, allDone)
	p.clearCorrections()
	// A sub-sequence that has just ended here now starts here, and the other way round.
	p.performOnly(subStarts, subEnds)
}

// performOnly makes the moments of some kinds at the playhead happen, without counting them as done.
func (p *playback) performOnly(kinds ...momentKind) {
	here, _ := p.momentsHere()
	for i := range here {
		if p.alive() && slices.Contains(kinds, here[i].kind) {
			p.perform(&here[i], seeking)
		}
	}
}

// endPass ends the sequence, or starts its next pass. A skip ends a loop too.
func (p *playback) endPass() {
	switch {
	case p.s.engine.RunOf(p.root).ID == p.s.PausesAtEnd && !p.is(flagSkipping):
		p.setFlag(flagPaused, true)
	case p.loop() == cinematics.LoopNone || p.is(flagSkipping):
		p.s.finish(p.root)
	case p.loop() == cinematics.LoopPingPong:
		p.setFlag(flagBounced, !p.is(flagBounced))
		p.turn()
	default:
		p.set(fieldTime, p.seq.length-p.endOfPass())
		p.set(fieldDone, 0)
		p.clearCorrections()
		p.countJump()
		p.s.cutTo(p.root, p.get(fieldTime))
	}
}

// seek goes to fieldSeek by way of every moment between, so that tracks and sub-sequences end up as if it had played
// there. It fires no key. Those at the target fire when it plays on.
func (p *playback) seek() {
	target, backward := p.get(fieldSeek), p.is(flagBackward)
	p.setFlag(flagSeeking, false)
	p.countJump()
	p.cancelHold()
	for p.alive() && p.get(fieldTime) != target {
		gap, free := p.performHere(seeking)
		if !free {
			return
		}
		if distance := (target - p.get(fieldTime)) * p.direction(); distance > 0 {
			p.move(min(distance, gap))
		} else {
			p.turn()
		}
	}
	if p.alive() {
		p.writeTracks()
	}
	if p.alive() {
		p.setFlag(flagBackward, backward)
		p.set(fieldDone, 0)
		p.performOnly(subStarts)
	}
	if p.alive() {
		p.teleportActors()
	}
}
