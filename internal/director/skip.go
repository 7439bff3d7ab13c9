package director

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// skip travels to the end, or to a hold that it cannot pass.
func (p *player) skip() {
	p.set(fieldJumps, p.get(fieldJumps)+1)
	// A hold that loops around a wait may never end.
	patience := p.seq.script.Limits.MaxLoopIterations
	for p.alive() && !p.is(flagSeeking) {
		if !p.is(flagHolding) {
			if p.misdirected() {
				if _, free := p.meet(skipping); free {
					p.turn()
				}
			} else {
				p.travel(never, skipping)
			}
			patience = p.seq.script.Limits.MaxLoopIterations
			continue
		}
		w := p.waits()
		if patience--; patience < 0 || !w.passable() {
			// A thread that is about to go on has yet to come to its wait, so the skip goes on in the next tick.
			p.mark(flagSkipping, w.moving && patience >= 0)
			p.d.land(p.root)
			return
		}
		w.pass(p.d)
		p.d.e.Drain()
	}
}

// skippable reports whether a skip would move it on.
func (p *player) skippable() bool {
	if !p.seq.skippable || !p.is(flagHolding) {
		return p.seq.skippable
	}
	w := p.waits()
	return w.passable() || w.moving
}

// waits is what the threads of a hold wait for.
type waits struct {
	hold    *core.Thread
	say     *core.Thread // the oldest
	timer   *core.Thread // the wait or timeout that is due first
	blocked bool         // one waits for something else
	moving  bool         // one is about to go on: it was sliced, answered or completed
}

func (p *player) waits() waits {
	w := waits{hold: p.d.holder(p.root)}
	if w.hold != nil {
		w.survey(p.d.e, w.hold)
	}
	return w
}

func (w *waits) survey(e *core.Engine, t *core.Thread) {
	for child := range e.Children(t) {
		w.survey(e, child)
	}
	if t.Due != 0 && (w.timer == nil || t.Due < w.timer.Due || t.Due == w.timer.Due && t.Ticket < w.timer.Ticket) {
		w.timer = t
	}
	if t.Flags&(core.FlagIdle|core.FlagWoken) != 0 || e.StepOf(t).Call != nil && t.Flags&core.FlagCalling == 0 {
		w.moving = true
		return
	}
	switch e.StepOf(t).Place.Spec.(type) {
	case flow.Say, *flow.Say:
		if w.say == nil || t.Ticket < w.say.Ticket {
			w.say = t
		}
	case flow.Wait, *flow.Wait:
	default:
		w.blocked = w.blocked || t.Child == 0
	}
}

func (w *waits) passable() bool { return w.say != nil || w.timer != nil && !w.blocked && !w.moving }

// pass dismisses a line, or else lets time run for the hold alone until its next timer, so that races and
// timeouts come out as they would have.
func (w *waits) pass(d *Director) {
	e, t := d.e, w.say
	if t == nil {
		t = w.timer
		hasten(e, w.hold, t, t.Due-e.Now(t))
		t.Due = 0
	}
	if wake := e.StepOf(t).Wake; wake != nil {
		e.Resume(t, wake)
	} else {
		e.Resume(t, func(*core.Engine, *core.Thread) flow.Status { return flow.Done })
	}
}

func hasten(e *core.Engine, t, except *core.Thread, by int64) {
	if t.Due != 0 && t != except && by > 0 {
		e.SetTimer(t, max(t.Due-by, 1), t.Ticket)
	}
	for child := range e.Children(t) {
		hasten(e, child, except, by)
	}
}
