package director

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// manner is how a playhead travels.
type manner uint8

const (
	watching manner = iota
	skipping        // cosmetic keys are dropped
	seeking         // all keys are
)

// advance brings a player that is due up to the clock. What was asked of it since the last tick applies to this one.
func (p *player) advance() {
	e := p.d.e
	now := e.Now(p.root)
	elapsed := now - p.get(fieldClock)
	if p.stirred() {
		earlier := max(elapsed-e.TickLength, 0)
		_, gap := p.here()
		p.move(min(p.covered(earlier), gap))
		elapsed -= earlier
		if p.is(flagResting) {
			elapsed = 0
		}
		p.mark(flagResting, false)
		p.set(fieldPace, p.wantedPace())
	}
	distance := p.covered(elapsed)
	p.set(fieldClock, now)
	jumped := p.is(flagSeeking)
	if jumped {
		p.seek()
	}
	switch {
	case !p.alive():
	case p.is(flagSkipping):
		p.skip()
	case !jumped && p.get(fieldPace) != 0:
		p.travel(distance, watching)
	}
	if p.alive() {
		p.set(fieldPace, p.wantedPace())
	}
}

func (p *player) move(distance int64) {
	if distance > 0 {
		p.set(fieldTime, p.get(fieldTime)+distance*p.heading())
		p.set(fieldDone, 0)
	}
}

// travel goes on for a distance, or until the sequence ends, a key holds it, or a key changes how it plays.
func (p *player) travel(distance int64, how manner) {
	for {
		gap, free := p.meet(how)
		switch {
		case !free || p.is(flagSeeking):
			return
		case how == watching && (p.is(flagSkipping) || p.wantedPace() != p.get(fieldPace)):
			if p.wantedPace() == 0 || gap > 0 {
				return
			}
			p.set(fieldPace, p.wantedPace())
			distance = 0
		}
		switch {
		case p.misdirected() && how == watching:
			p.turn()
		case gap == 0:
			p.wrap(how)
		case distance == 0:
			return
		default:
			p.move(min(distance, gap))
			distance -= min(distance, gap)
		}
		if !p.alive() {
			return
		}
	}
}

// meet does what is left to do at the playhead. It returns the way to the next stop, and whether that is open.
func (p *player) meet(how manner) (gap int64, free bool) {
	if !p.repay(how) {
		return 0, false
	}
	moments, gap := p.here()
	first := int(p.get(fieldDone))
	posed := 0 < first && first <= len(moments) && moments[first-1].kind != settle
	for i := first; i < len(moments); i++ {
		if moments[i].kind == settle {
			posed = false
		} else if !posed && !moments[i].dropped(how) {
			if posed = true; how == skipping {
				p.glimpse(moments[i:])
			} else {
				p.poseAll()
			}
			if !p.drain() {
				return 0, false
			}
		}
		p.set(fieldDone, int64(i+1))
		if list := p.errata(); list != "" && list.hasFired(p.passed()-1) {
			continue
		}
		if p.perform(&moments[i], how); !p.drain() || p.is(flagHolding) {
			return 0, false
		}
	}
	p.set(fieldDone, allDone)
	return gap, true
}

// dropped tells whether a moment is a key that a manner of travel leaves out, so that no track need be written for it.
func (m *moment) dropped(how manner) bool {
	return m.cue != nil && (how == seeking || how == skipping && m.cue.cosmetic)
}

// drain lets other scripts handle what the sequence has done, and reports whether it survived that.
func (p *player) drain() bool {
	p.d.e.Drain()
	return p.alive()
}

// follow returns the root of the run at the end of a route, or nil if that does not play.
func (p *player) follow(r *route) *core.Thread {
	if r == nil {
		return p.root
	}
	if parent := p.follow(r.up); parent != nil {
		return r.part.below(p.d.e, parent)
	}
	return nil
}

func (p *player) perform(m *moment, how manner) {
	d, t := p.d, p.follow(m.route)
	d.moment = m
	switch {
	case t == nil:
		if m.kind == enter {
			p.enter(m)
		}
	case m.kind == settle:
		d.write(t, m.track, m.local, false)
	case m.kind == rewind:
		d.jump(t, m.local)
	case m.kind == exit:
		turning := m.time == p.edge() && cinematics.Loop(p.get(fieldLoop)) == cinematics.LoopPingPong
		if how != watching || !turning {
			d.e.Resume(t, d.hooks.finish)
		}
	case m.kind == enter || m.dropped(how):
	case m.cue.block != nil:
		d.e.Resume(t, d.hooks.key)
	default:
		if actor := m.cue.actor.of(d.e, t).Entity(); d.e.Alive(actor) {
			d.e.Raise(m.cue.place, d.e.Builtin(core.AnimationMarker), actor, 0, flow.Text(m.cue.marker))
		}
	}
}

func (p *player) enter(m *moment) {
	d := p.d
	if parent := p.follow(m.route.up); parent != nil {
		d.e.Resume(parent, d.hooks.link)
	}
	if !p.alive() {
		return
	}
	if t := p.follow(m.route); t != nil {
		d.e.Resume(t, d.hooks.openPart)
	}
}

// turn heads the other way from a point at which all is done. What ended here begins again, and the reverse.
func (p *player) turn() {
	p.mark(flagBackward, !p.is(flagBackward))
	p.set(fieldDone, allDone)
	p.setErrata("")
	p.cross(true)
}

// cross starts the sub-sequences that begin at the playhead and, if leaving, ends those that end there.
func (p *player) cross(leaving bool) {
	moments, _ := p.here()
	for i := range moments {
		if m := &moments[i]; p.alive() && (m.kind == enter || m.kind == exit && leaving) {
			p.perform(m, seeking)
		}
	}
}

// wrap is the end of a pass.
func (p *player) wrap(how manner) {
	switch loop := cinematics.Loop(p.get(fieldLoop)); {
	case loop == cinematics.LoopNone || how == skipping:
		p.d.e.Resume(p.root, p.d.hooks.finish)
	case loop == cinematics.LoopPingPong:
		p.mark(flagBounced, !p.is(flagBounced))
		p.turn()
	default:
		p.set(fieldTime, p.seq.length-p.edge())
		p.set(fieldDone, 0)
		p.setErrata("")
		p.set(fieldJumps, p.get(fieldJumps)+1)
		p.d.jump(p.root, p.get(fieldTime))
	}
}

// seek jumps to fieldSeek by way of every moment between, so that tracks and sub-sequences end up as if it had
// played there. It fires no key; those at the target fire when it plays on.
func (p *player) seek() {
	target, backward := p.get(fieldSeek), p.is(flagBackward)
	p.mark(flagSeeking, false)
	p.set(fieldJumps, p.get(fieldJumps)+1)
	if p.dropHold(); !p.alive() {
		return
	}
	for p.get(fieldTime) != target {
		gap, free := p.meet(seeking)
		if !free {
			return
		}
		if distance := (target - p.get(fieldTime)) * p.heading(); distance > 0 {
			p.move(min(distance, gap))
		} else if p.turn(); !p.alive() {
			return
		}
	}
	if p.poseAll(); !p.alive() {
		return
	}
	p.mark(flagBackward, backward)
	p.set(fieldDone, 0)
	if p.cross(false); p.alive() {
		p.d.land(p.root)
	}
}
