package sequence

import (
	"slices"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// request is the first step of a sequence that is no sub-sequence. It puts the run in the queue.
func (s *Sequencer) request(e *core.Engine, root *core.Thread) flow.Status {
	s.engine = e
	seq := s.sequenceOf(root)
	if outer := s.cutsceneAbove(root); outer != nil && !seq.ambient {
		return e.Faultf(flow.CodeCannotWait, "it would wait for ever for %s, which waits for it: launch it, or make it a sub-sequence",
			outer.script.Name)
	}
	if instigator := e.Slot(root, seq.instigator); instigator.Entity() == 0 {
		*instigator = flow.Ref(e.RunOf(root).Self)
	}
	s.list(e, root)
	return flow.Waiting
}

// cutsceneAbove returns the playing cutscene that waits for a thread, or nil.
func (s *Sequencer) cutsceneAbove(t *core.Thread) *sequence {
	for t.Parent != 0 {
		t = s.engine.Threads.At(t.Parent)
		if seq := s.sequenceOf(t); seq != nil && !seq.ambient && t.Step == seq.playing.Index {
			return seq
		}
	}
	return nil
}

// list makes a root thread listen to the topics that list the threads at its step.
func (s *Sequencer) list(e *core.Engine, root *core.Thread) {
	s.engine = e
	seq := s.sequenceOf(root)
	e.ListenAt(root, seq.roots, 0)
	if root.Step == seq.queued.Index {
		e.ListenAt(root, s.requested, 0)
		if s.cacheIsCurrent() {
			s.enqueue(root)
		}
		return
	}
	if !seq.ambient {
		e.ListenAt(root, s.playingCutscene, 0)
	}
	e.ListenAt(root, s.playing, 0)
}

// start takes a request whose roles are bound to its playing step. The root is the current thread.
func (s *Sequencer) start(e *core.Engine, root *core.Thread) flow.Status {
	seq := s.sequenceOf(root)
	e.Unlisten(root)
	e.MoveTo(root, seq.playing)
	e.Note(core.NoteStep, root, seq.playing.Place, nil)
	s.list(e, root)
	if !seq.ambient {
		e.Lock(root)
	}
	if seq.freeze {
		e.Freeze(root)
	}
	p := s.playbackOf(root)
	if p.get(fieldSpeed) < 0 {
		p.setFlag(flagBackward, true)
		p.set(fieldTime, seq.length)
	}
	p.set(fieldClock, e.Now(root))
	p.set(fieldBegan, e.Clocks[1])
	p.set(fieldPace, p.wantedPace())
	s.active.add(p, everyTick)
	if trigger := p.trigger(); trigger != nil {
		trigger.Started(e, p.origin())
	}
	e.Raise(seq.script.Place, e.Builtin(core.SequenceStarted), 0, 0, flow.Text(seq.script.Name))
	s.setUp(root, p.get(fieldTime))
	return flow.Waiting
}

// setUp is what a sequence and a sub-sequence both do when they start: it makes the spawned roles, evaluates the
// captures, and writes the tracks as of a time. The root is the current thread.
func (s *Sequencer) setUp(root *core.Thread, time int64) {
	seq := s.sequenceOf(root)
	seq.spawnRoles(s.engine, root)
	for i := range seq.captures {
		seq.captures[i].store(s.engine, root)
	}
	s.cutTo(root, time)
}

// finish ends a run that has reached its end.
func (s *Sequencer) finish(root *core.Thread) {
	s.engine.Resume(root, func(e *core.Engine, root *core.Thread) flow.Status {
		e.CancelChildren(root)
		s.tearDown(root, true)
		return flow.Done
	})
}

func (s *Sequencer) cancelled(e *core.Engine, root *core.Thread) {
	s.engine = e
	s.tearDown(root, false)
}

// tearDown gives back what a run has taken, however it ends. Its sub-sequences have ended by then.
func (s *Sequencer) tearDown(root *core.Thread, completed bool) {
	e, seq, top := s.engine, s.sequenceOf(root), s.topPlayback(root)
	s.beginBlendOut(root, &top)
	for _, track := range slices.Backward(seq.properties) {
		if track.restore {
			s.store(root, track, *e.Slot(root, track.before), true)
		}
	}
	seq.despawnRoles(e, root)
	if root != top.root {
		s.dropCursors(&top)
		return
	}
	s.releaseActors(root)
	s.deactivate(&top)
	e.Raise(seq.script.Place, e.Builtin(core.SequenceFinished), 0, 0, flow.Text(seq.script.Name), flow.Bool(completed))
}

// describe says what a root thread waits for, for debuggers.
func (s *Sequencer) describe(e *core.Engine, root *core.Thread) string {
	s.engine = e
	p := s.topPlayback(root)
	switch {
	case root.Step == p.seq.queued.Index:
		return "its turn to play"
	case p.is(flagHolding):
		return "a hold key"
	case p.is(flagPaused):
		return "the end of a pause"
	case p.loop() != cinematics.LoopNone:
		return "a stop, as it loops"
	default:
		return "its end"
	}
}
