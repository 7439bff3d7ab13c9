package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// perform runs a block that cannot wait, if there is one. Its failure changes nothing for the machine.
func perform(e *engine, t *thread, block *core.Block) {
	if block != nil && e.Exec(t, block) == flow.Failed {
		e.WarnUnhandledFailure(t)
	}
}

// open enters the state. It returns the transition by which the machine leaves it at once, committed, or nil.
// Depth is that of the machine's wake-up.
func (s *state) open(e *engine, t *thread, depth int32) *transition {
	e.MoveTo(t, s.step)
	e.Note(core.NoteState, t, s.step.Place, nil)
	if s.class != nil {
		s.class.enter(e, t)
	}
	perform(e, t, s.enter)
	return s.settle(e, t, depth)
}

// settle is the part of open that follows the state's enter.
func (s *state) settle(e *engine, t *thread, depth int32) *transition {
	finished := s.bare || s.launch(e, t)
	if e.KeptEvents.First(core.Left, t.ID) != 0 {
		x, ended := s.reoffer(e, t, depth)
		if x != nil {
			return x
		}
		finished = finished || ended && s.run == nil
	}
	if !finished || s.done == nil || t.CancelPending() {
		return nil
	}
	if x := choose(e, t, s.done...); x != nil && x.commit(e, t, nil) {
		return x
	}
	return nil
}

// launch starts what goes on while the state is active, and reports whether the state is done already.
func (s *state) launch(e *engine, t *thread) (finished bool) {
	if s.after != nil && !t.CancelPending() {
		if seconds := s.time(e); !e.ReportFault(t, s.after.place) {
			e.Sleep(t, e.Program.Ticks(seconds))
		}
	}
	finished = s.sub == nil && s.class == nil
	if s.run != nil {
		finished = succeeded(e, t, e.Fork(t, s.run))
	}
	if s.sub != nil && succeeded(e, t, s.startSub(e, t)) && s.run == nil {
		finished = true
	}
	if s.class != nil && s.class.updates != nil {
		e.Fork(t, s.class.updates)
	}
	return finished
}

// succeeded takes the status of a child.
func succeeded(e *engine, t *thread, status flow.Status) bool {
	if status == flow.Failed {
		e.WarnUnhandledFailure(t)
	}
	return status == flow.Done
}

func (s *state) startSub(e *engine, t *thread) flow.Status {
	if t.CancelPending() {
		return flow.Waiting
	}
	root := s.starter.Prepare(e, e.Entity(e.RunOf(t).Self), t)
	if root == nil {
		e.ReportFault(t, s.step.Place)
		return flow.Failed
	}
	if left := s.recall(e, t, root); left != nil {
		return e.RunChild(root, left.resume.begin)
	}
	return e.RunChild(root, s.sub.start.begin)
}

// joined takes the end of a child. A state that has a run is done when that is.
func (s *state) joined(e *engine, t *thread, child *core.Block, status flow.Status) flow.Status {
	if child == e.Program.Stopped.Block || !succeeded(e, t, status) || s.run != nil && child != s.run {
		return flow.Waiting
	}
	return choose(e, t, s.done...).take(e, t, nil)
}

func (s *state) timeUp(e *engine, t *thread) flow.Status {
	if s.after == nil {
		return flow.Waiting // the timer is from before an edit
	}
	return choose(e, t, s.after).take(e, t, nil)
}

// leave exits the state for a transition.
func (s *state) leave(e *engine, t *thread, cause flow.ExitCause) {
	if s.history != nil {
		s.remember(e, t)
	}
	if t.Child != 0 {
		e.CancelChildren(t)
	}
	perform(e, t, s.exit)
	if s.class != nil {
		s.class.exit(e, t, cause)
	}
}

// stop exits the state of a machine that is stopped.
func (s *state) stop(e *engine, t *thread) {
	if s.exit != nil {
		e.KeepFailure(t, s.exit)
	}
	if run := e.RunOf(t); s.class != nil && e.Closed(e.Entity(run.Self), run.Level) {
		s.class.exit(e, t, flow.ExitRemoved)
	} else if s.class != nil {
		s.class.exit(e, t, flow.ExitStopped)
	}
	abandonMail(e, t)
}
