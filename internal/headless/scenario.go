package headless

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxTicks is how long one scenario may run: a day at 60 ticks a second.
const maxTicks = 24 * 3600 * 60

// scenario plays one scenario, which is compiled as a tree that waits at each of its own verbs.
type scenario struct {
	*World
	name       string // of its script
	finished   bool
	expected   []flow.Code
	ticks      int64
	answeredAt int64 // the tick in which the script goes on from the last answer
}

// play returns the first thing that went wrong, and where.
func (s *scenario) play() (flow.Pos, error) {
	e := s.parts.Engine
	script := e.Program.Scripts.Find(s.name)
	pos := script.Place.Pos
	s.at = pos
	if err := s.watch(Moment{Kind: BeforeStep}); err != nil {
		return pos, err
	}
	root := e.NewRun(script, nil, 0, nil)
	root.Flags |= core.FlagExempt
	e.StartThread(root)
	for t := s.waiting(); t != nil; t = s.waiting() {
		place, value := s.parts.Engine.StepOf(t).Place, s.parts.Engine.Data(t)[0]
		s.at = place.Pos
		err := s.watch(Moment{Kind: BeforeStep})
		if err == nil {
			err = s.perform(place.Spec, value)
		}
		if err != nil {
			return place.Pos, err
		}
		// The step may have moved the game to another world.
		if e, t = s.parts.Engine, s.waiting(); t == nil {
			return place.Pos, errors.New("the scenario was cancelled")
		}
		e.NewCause()
		e.Resume(t, func(*core.Engine, *core.Thread) flow.Status { return flow.Done })
		e.NewCause()
	}
	for _, d := range *s.diagnostics {
		if d.Severity > flow.Info && !slices.Contains(s.expected, d.Code) {
			return cmp.Or(d.Pos, pos), fmt.Errorf("unexpected %s %s in tick %d: %s", d.Severity, d.Code, d.Tick, d.Message)
		}
	}
	if !s.finished {
		return cmp.Or(e.FailurePos(), pos), errors.New(e.Failure())
	}
	return flow.Pos{}, nil
}

// waiting returns the thread of the scenario that stands at one of its verbs, or nil once it has ended.
func (s *scenario) waiting() *core.Thread {
	e := s.parts.Engine
	run := e.FindRun(e.Program.Scripts.Find(s.name), nil, 0)
	if run == nil {
		return nil
	}
	t := e.Threads.At(run.Root)
	for t.Child != 0 {
		t = e.Threads.At(t.Child)
	}
	return t
}

func (s *scenario) perform(step flow.Step, value flow.Value) error {
	switch step := step.(type) {
	case compile.EndOfScenario:
		s.finished = true
	case flow.Tick:
		if s.ticks += min(value.Int(), maxTicks+1); value.Int() < 0 || s.ticks > maxTicks {
			return fmt.Errorf("a scenario runs from 0 to %d ticks", maxTicks)
		}
		return s.Tick(int(value.Int()))
	case flow.Expect:
		return s.expect(value.Text())
	case flow.ExpectLog:
		if lines := s.TakeLog(); !slices.Equal(lines, step.Lines) {
			return fmt.Errorf("the log is %q, not %q", lines, step.Lines)
		}
	case flow.ExpectLine:
		return s.expectLine(step)
	case flow.ExpectDiagnostic:
		s.expected = append(s.expected, step.Code)
		if !slices.ContainsFunc(*s.diagnostics, func(d flow.Diagnostic) bool { return d.Code == step.Code }) {
			return fmt.Errorf("no %s has been reported", step.Code)
		}
	case flow.Complete:
		return s.Complete(step.Action)
	case flow.Chance:
		if share := value.Float(); share < 0 || share >= 1 {
			return fmt.Errorf("chance takes a share from 0 up to but not including 1, not %v", share)
		}
		s.chances = append(s.chances, value.Float())
	case flow.Interact:
		s.parts.Host.Interact(value.Entity())
	case flow.Press:
		return errors.Join(s.Base.Press(step.Name), s.Base.Release(step.Name))
	case flow.Answer:
		return s.answer(step)
	case flow.Advance:
		if step.On {
			return s.advance()
		}
	case flow.Language:
		return s.Base.SetLanguage(step.Name)
	case flow.Skip:
		if step.On {
			s.Base.Skip()
		}
	case flow.Replay:
		s.Base.SetReplayPlayback(step.On)
	case flow.SaveAndRestore:
		if step.On {
			return s.SaveAndRestore()
		}
	case flow.Pause:
		s.Base.SetPaused(step.On)
	default:
		return fmt.Errorf("%T cannot be played", step)
	}
	return nil
}

// expect takes why a condition does not hold, or "".
func (s *scenario) expect(why string) error {
	switch {
	case why == "":
	case s.config.Unmet != nil:
		s.config.Unmet(s.at)
	default:
		return errors.New(why)
	}
	return nil
}
