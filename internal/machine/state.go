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

// runEnter is the state's part of being entered: first its class's Enter, then its enter steps.
func (s *state) runEnter(_ core.Call, e *engine) flow.Status {
	t := e.Current
	if s.class != nil {
		s.class.enter(e, t)
	}
	perform(e, t, s.enter)
	return flow.Done
}

// settle is the state's core.MachineState.Settle.
func (s *state) settle(e *engine, t *thread, depth int32) *core.Transition {
	finished := s.launch(e, t)
	if e.KeptEvents.First(core.Left, t.ID) != 0 {
		x, ended := s.reoffer(e, t, depth)
		if x != nil {
			return &x.Transition
		}
		finished = finished || ended && s.run == nil
	}
	if !finished || t.CancelPending() {
		return nil
	}
	return choose(e, t, s.done...).commit(e, t, nil)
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

// runExit is the state's part of being left by a transition. What it has started is cancelled before its exit steps run.
func (s *state) runExit(e *engine, t *thread, cause flow.ExitCause) {
	if s.history != nil {
		s.remember(e, t)
	}
	e.CancelChildren(t)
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
