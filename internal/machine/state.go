package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// runInstant runs a block that cannot wait, if there is one. If that fails, the machine warns and goes on.
func runInstant(e *engine, t *thread, block *core.Block) {
	if block != nil && e.Exec(t, block) == flow.Failed {
		e.WarnUnhandledFailure(t)
	}
}

// runEnter is the state's part of being entered: its class's Enter, its enter steps, and its journal line.
func (s *state) runEnter(_ core.Call, e *engine) flow.Status {
	t := e.Current
	if s.class != nil {
		s.class.enter(e, t)
	}
	runInstant(e, t, s.enter)
	if s.journal != nil {
		s.journal.enter(e, t)
	}
	return flow.Done
}

// settle is the state's core.MachineState.Settle.
func (s *state) settle(e *engine, t *thread, depth int32) *core.Transition {
	// A state whose `when` holds already is only passed through, so nothing else is started.
	if s.when != nil && e.Fork(t, s.when.block) == flow.Done && !t.CancelPending() {
		if next := s.when.commitDue(e, t); next != nil {
			return next
		}
	}
	finished := s.startActivities(e, t)
	if e.KeptEvents.First(core.Left, t.ID) != 0 {
		x, ended := s.offerKept(e, t, depth)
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

// startActivities starts what goes on while the state is active, and reports whether the state is done already.
func (s *state) startActivities(e *engine, t *thread) (finished bool) {
	s.startTimer(e, t)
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

// succeeded reports whether a child has succeeded, and warns if it has failed, since nothing else will handle that.
func succeeded(e *engine, t *thread, status flow.Status) bool {
	if status == flow.Failed {
		e.WarnUnhandledFailure(t)
	}
	return status == flow.Done
}

// startSub starts the state's submachine, in the state that its history gives if there is one.
func (s *state) startSub(e *engine, t *thread) flow.Status {
	if t.CancelPending() {
		return flow.Waiting
	}
	if e.QuestRuns(s.sub.script) {
		return e.Fail(t, s.step.Place, core.QuestRunsReason)
	}
	root := s.starter.Prepare(e, e.Entity(e.RunOf(t).Self), t)
	if root == nil {
		e.ReportFault(t, s.step.Place)
		return flow.Failed
	}
	if left := s.restoreHistory(e, t, root); left != nil {
		return e.RunChild(root, left.resume.begin)
	}
	return e.RunChild(root, s.sub.start.begin)
}

// joined is called when one of the state's children ends. The state is done when its run has succeeded or, if it has
// none, its submachine or its class.
func (s *state) joined(e *engine, t *thread, child *core.Block, status flow.Status) flow.Status {
	if s.when != nil && child == s.when.block {
		depth := e.Cause.Depth
		return follow(e, t, s.when.commitDue(e, t), depth)
	}
	if child == e.Program.Stopped.Block || !succeeded(e, t, status) || s.run != nil && child != s.run {
		return flow.Waiting
	}
	return choose(e, t, s.done...).take(e, t, nil)
}

// timeUp is called when the state's `after` is due.
func (s *state) timeUp(e *engine, t *thread) flow.Status {
	if s.after == nil {
		return flow.Waiting // the timer is from before an edit
	}
	return choose(e, t, s.after).take(e, t, nil)
}

// runExit is the state's part of being left by a transition. What it has started is cancelled before its exit steps run.
func (s *state) runExit(e *engine, t *thread, cause flow.ExitCause) {
	if s.journal != nil {
		s.journal.leave(e, t)
	}
	if s.history != nil {
		s.saveHistory(e, t)
	}
	e.CancelChildren(t)
	runInstant(e, t, s.exit)
	if s.class != nil {
		s.class.exit(e, t, cause)
	}
}

// stop is called when the machine is stopped in this state. The state is exited as by a transition.
func (s *state) stop(e *engine, t *thread) {
	if s.journal != nil {
		s.journal.leave(e, t)
	}
	if s.exit != nil {
		e.KeepFailure(t, s.exit)
	}
	if run := e.RunOf(t); s.class != nil && e.Closed(e.Entity(run.Self), run.Level) {
		s.class.exit(e, t, flow.ExitRemoved)
	} else if s.class != nil {
		s.class.exit(e, t, flow.ExitStopped)
	}
	discardKept(e, t)
}
