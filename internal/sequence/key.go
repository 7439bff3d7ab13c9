package sequence

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// fire runs an event key, or raises an animation marker's event, for the run with that root.
func (s *Sequencer) fire(root *core.Thread, key *timelineKey) {
	e := s.engine
	if key.block != nil {
		e.Resume(root, func(*core.Engine, *core.Thread) flow.Status {
			s.runSteps(root, key)
			return flow.Waiting
		})
		return
	}
	if actor := key.actor.value(e, root).Entity(); e.Alive(actor) {
		e.Raise(key.place, e.Builtin(core.AnimationMarker), actor, 0, flow.Text(key.animationMarker))
	}
}

// runSteps runs the steps of an event key. The root is the current thread.
func (s *Sequencer) runSteps(root *core.Thread, key *timelineKey) {
	e, own := s.engine, s.playbackOf(root)
	if e.Tracer != nil {
		e.Cause.Trace = e.Tracer.Note(core.Note{Kind: core.NoteTimer, Thread: root, Place: key.place})
	}
	if key.cosmetic {
		// A skip drops the key, so it draws its random numbers from a stream that the other keys do not use.
		run := e.RunOf(root)
		own.set(fieldRandom, int64(run.Random))
		run.Random ^= digest.ID(uint64(e.Tick), uint64(key.block.Entry.Index))
	}
	var status flow.Status
	if key.hold {
		status = e.Fork(root, key.block)
	} else {
		status = e.Exec(root, key.block)
	}
	if status == flow.Waiting {
		top := s.topPlayback(root)
		top.setFlag(flagHolding, true)
	} else {
		own.keyEnded(status)
	}
}

// keyEnded lets the sequence go on whatever became of its key: one broken step must not strand the player.
func (p *playback) keyEnded(status flow.Status) {
	e := p.s.engine
	if status == flow.Failed {
		e.WarnUnhandledFailure(p.root)
	}
	if saved := p.slot(fieldRandom); saved.IsSet() {
		e.RunOf(p.root).Random = uint64(saved.Int())
		*saved = flow.Value{}
	}
}

// childEnded is told when a hold key or a sub-sequence below a root has ended.
func (s *Sequencer) childEnded(e *core.Engine, root *core.Thread, child *core.Block, status flow.Status) flow.Status {
	s.engine = e
	own, top := s.playbackOf(root), s.topPlayback(root)
	if s.subSequences[child.Entry.Index] == nil {
		own.keyEnded(status)
	}
	if top.is(flagHolding) && s.holdThread(top.root) == nil {
		top.setFlag(flagHolding|flagEndlessHold, false)
		top.setFlag(flagTickUsed, e.Phase == core.OpTimers)
	}
	s.invalidate(&top)
	return flow.Waiting
}

// holdThread returns the thread of the hold key that runs in a sequence or in one of its sub-sequences, or nil.
func (s *Sequencer) holdThread(root *core.Thread) *core.Thread {
	for child := range s.engine.Children(root) {
		sub := s.subSequences[child.Step]
		if sub == nil {
			return child
		}
		if below := sub.rootBelow(s.engine, child); below != nil {
			if hold := s.holdThread(below); hold != nil {
				return hold
			}
		}
	}
	return nil
}

// cancelHold cancels the hold key that runs, if one does.
func (p *playback) cancelHold() {
	s, e := p.s, p.s.engine
	if hold := s.holdThread(p.root); hold != nil {
		own := s.playbackOf(e.Threads.At(hold.Parent))
		own.keyEnded(flow.Cancelled)
		e.Cancel(hold)
	}
	if p.alive() {
		p.setFlag(flagHolding|flagEndlessHold, false)
	}
}
