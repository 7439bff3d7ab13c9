package stage

import (
	"cmp"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Run is the game's handle of a script that it launched. It follows the run across restores that hold it.
type Run struct {
	stage   *Base
	outcome core.Outcome
}

// Launch starts a script of any kind at once: on an entity, or in the main level. Inside a query or a physics
// callback it starts at the next Update. It is an error if the script already runs there, or lacks an input.
func (s Subject) Launch(script string, inputs ...flow.Arg) (*Run, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	run, e := &Run{stage: s.stage, outcome: core.Outcome{Status: flow.Waiting}}, s.stage.engine
	if !s.stage.host.Locked() {
		var err error
		s.stage.withoutPreview(func() { err = e.Launch(script, s.id, inputs, &run.outcome) })
		if err != nil {
			return nil, err
		}
		return run, nil
	}
	if _, err := core.Lookup(&e.Program.Scripts, "script", script); err != nil {
		return nil, err
	}
	kept := slices.Clone(inputs)
	return run, s.stage.whenUnlocked(func() error {
		if run.outcome.Status != flow.Waiting {
			return nil
		}
		run.outcome.Status = flow.Failed
		return e.Launch(script, s.id, kept, &run.outcome)
	})
}

// Status returns flow.Waiting until the run has ended, and then how.
func (r *Run) Status() flow.Status { return r.outcome.Status }

func (r *Run) record() *core.Run {
	if r.outcome.Status != flow.Waiting {
		return nil
	}
	return r.stage.engine.Run(r.outcome.Run)
}

// Stop cancels the run. If one of its steps is executing, that happens when the step returns.
func (r *Run) Stop() { r.stage.stopFollowed(&r.outcome) }

func (s *Base) stopFollowed(outcome *core.Outcome) {
	if outcome.Status == flow.Waiting && outcome.Run == 0 {
		outcome.Status = flow.Cancelled
	} else if outcome.Status == flow.Waiting {
		s.stop(outcome.Run)
	}
}

// Waits tells what the run waits for, and since when.
func (r *Run) Waits() []flow.Waited {
	if run := r.record(); run != nil {
		return r.stage.engine.Describe(run).Waits
	}
	return nil
}

func (s *Base) stop(id core.RunID) {
	if s.calledByPreview() {
		return
	}
	_ = s.whenUnlocked(func() error { return s.engine.Command(core.Input{Op: core.OpStop, Run: id}) }) // it has no error
}

// find returns the oldest run of a script on the subject.
func (s Subject) find(script string) *core.Run {
	e, entity := s.stage.engine, s.record()
	if known := e.Program.Scripts.Find(script); known != nil && entity != nil {
		return e.FindRun(known, entity, core.AnyLevel)
	}
	return nil
}

// Stop cancels a script on the subject, if it runs there.
func (s Subject) Stop(script string) {
	if run := s.find(script); run != nil {
		s.stage.stop(run.ID)
	}
}

// Running reports whether a script runs on an entity or, for the game, anywhere.
func (s Subject) Running(script string) bool {
	s = s.shown()
	if e := s.stage.engine; s.id == 0 && !s.absent {
		known := e.Program.Scripts.Find(script)
		return known != nil && e.Running(known)
	}
	return s.find(script) != nil
}

// Runs tells what each run of an entity waits for or, for the game, every run. They are in the order they started.
func (s Subject) Runs() []flow.RunInfo {
	e, entity := s.stage.engine, s.record()
	var runs []*core.Run
	if entity == e.Game() {
		runs = slices.DeleteFunc(slices.Collect(e.Runs.All()), func(run *core.Run) bool { return run.ID == 0 })
	} else if entity != nil {
		runs = slices.Collect(e.RunsOn(entity))
	}
	slices.SortFunc(runs, func(a, b *core.Run) int { return cmp.Compare(a.ID, b.ID) })
	infos := make([]flow.RunInfo, len(runs))
	for i, run := range runs {
		infos[i] = e.Describe(run)
	}
	return infos
}
