package machine

import (
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// conditionWatch is a state's `when` transitions. A child of the root thread waits on all their conditions, and ends
// when one holds. The root cannot wait on them itself: a change would make it stop listening for events.
type conditionWatch struct {
	block       *core.Block
	conditions  []tree.Awaited
	transitions []*transition // one for each condition
	// due is the transition whose condition has held, from when the child ends until the root takes it.
	due *transition
}

// compileWhen compiles the state's `when` transitions, if it has any.
func (s *state) compileWhen(b *tree.Builder) {
	if len(s.spec.When) == 0 {
		return
	}
	// The block's steps are made here, and those of the transitions' `do` after them.
	place := b.Place.Add("conditions", "", s.spec.Source.At("when").Head())
	w := &conditionWatch{block: &core.Block{Place: place, Frame: &core.Layout{}}}
	step := b.Program.NewStep(w.block, place, "")
	step.Begin, step.Wake, step.Restore, step.Describe = w.check, w.check, w.restore, w.describe
	w.block.Entry, s.when = step, w
	s.step.Restore = s.restore
	for _, spec := range s.spec.When {
		x := s.transition(b, flow.ExitWhen, string(spec.If), flow.Transition{Do: spec.Do, To: spec.To, Source: spec.Source})
		if spec.If == "" {
			b.Errorf(flow.CodeMissingKey, x.place.Pos, "a transition under when needs `if`: its condition")
			continue
		}
		w.conditions = append(w.conditions, b.At(x.place).Await(spec.If, spec.Source.At("if")))
		w.transitions = append(w.transitions, x)
		step.Polls = step.Polls || w.conditions[len(w.conditions)-1].Plain.Volatile
	}
}

// check is the child's Begin and Wake. A condition that goes wrong is reported, and does not hold.
func (w *conditionWatch) check(e *engine, t *thread) flow.Status {
	e.Unlisten(t)
	for i, condition := range w.conditions {
		if condition.Check(e, t) == flow.Done {
			w.due = w.transitions[i]
			return flow.Done
		}
		e.ReportFault(t, w.transitions[i].place)
	}
	return flow.Waiting
}

// commitDue commits the transition whose condition has held. If the event limit cuts that, the state stays, and so
// its conditions are asked again in the next tick.
func (w *conditionWatch) commitDue(e *engine, root *thread) *core.Transition {
	next := w.due.commit(e, root, nil)
	if next == nil {
		w.beginSoon(e, root)
	}
	return next
}

func (w *conditionWatch) beginSoon(e *engine, root *thread) {
	e.BeginSoon(e.NewThread(root.Run, root, w.block))
}

func (w *conditionWatch) restore(e *engine, t *thread) {
	for _, condition := range w.conditions {
		condition.Restore(e, t)
	}
}

func (w *conditionWatch) describe(e *engine, t *thread) (text string) {
	e.Peek(t, func() {
		for i, condition := range w.conditions {
			text += ", or " + w.transitions[i].place.Label() + condition.Plain.Values(e)
		}
	})
	return strings.TrimPrefix(text, ", or ")
}

// restore is the Restore of a state with `when`. If an edit has given it that, the watch begins in the next tick.
func (s *state) restore(e *engine, root *thread) {
	s.machine.listen(e, root)
	for child := range e.Children(root) {
		if e.StepOf(child).Block == s.when.block {
			return
		}
	}
	s.when.beginSoon(e, root)
}
