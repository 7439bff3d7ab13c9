package director

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// runKey runs the event key of the moment on the root of its sequence.
func (d *Director) runKey(e *core.Engine, t *core.Thread) flow.Status {
	key, own := d.moment.cue, d.player(t)
	if e.Tracer != nil {
		e.Cause.Trace = e.Tracer.Note(core.Note{Kind: core.NoteTimer, Thread: t, Place: key.place})
	}
	if key.cosmetic {
		// A skip drops the key, so the other keys must not notice the random numbers that it draws.
		run := e.RunOf(t)
		own.set(fieldRandom, int64(run.Random))
		run.Random ^= digest.ID(uint64(e.Tick), uint64(key.block.Entry.Index))
	}
	var status flow.Status
	if key.hold {
		status = e.Fork(t, key.block)
	} else {
		status = e.Exec(t, key.block)
	}
	if status == flow.Waiting {
		top := d.top(t)
		top.mark(flagHolding, true)
	} else {
		own.endKey(status)
	}
	return flow.Waiting
}

// endKey lets the sequence go on whatever became of its key: one broken step must not strand the player.
func (p *player) endKey(status flow.Status) {
	if status == flow.Failed {
		p.d.e.WarnUnhandledFailure(p.root)
	}
	if borrowed := p.slot(fieldRandom); isSet(*borrowed) {
		p.d.e.RunOf(p.root).Random, *borrowed = uint64(borrowed.Int()), flow.Value{}
	}
}

// joined hears that a hold key or a sub-sequence has ended.
func (d *Director) joined(e *core.Engine, t *core.Thread, child *core.Block, status flow.Status) flow.Status {
	own, top := d.player(t), d.top(t)
	if d.parts[child.Entry.Index] == nil {
		own.endKey(status)
	}
	if top.is(flagHolding) && d.holder(top.root) == nil {
		top.mark(flagHolding, false)
		top.mark(flagResting, e.Phase == core.OpTimers)
	}
	d.stir(&top)
	return flow.Waiting
}

// holder returns the thread of the hold key that runs in a sequence or its parts, or nil.
func (d *Director) holder(root *core.Thread) *core.Thread {
	for child := range d.e.Children(root) {
		part := d.parts[child.Step]
		if part == nil {
			return child
		}
		if below := part.under(d.e, child); below != nil {
			if t := d.holder(below); t != nil {
				return t
			}
		}
	}
	return nil
}

func (p *player) dropHold() {
	if hold := p.d.holder(p.root); hold != nil {
		own := p.d.player(p.d.e.Threads.At(hold.Parent))
		own.endKey(flow.Cancelled)
		p.d.e.Cancel(hold)
	}
	if p.alive() {
		p.mark(flagHolding, false)
	}
}
