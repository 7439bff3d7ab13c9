package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// maxHistory is the most states with history that one machine can have, with those of the submachines that it resumes.
const maxHistory = 4096

// declareHistory gives a state the variables that outlast its submachine's run. Their names are paths of machines
// and states, so that no edit makes one mean another's.
func (s *state) declareHistory(b *tree.Builder) {
	m := s.machine
	if !s.spec.History {
		return
	}
	if len(m.history)+len(s.sub.history) >= maxHistory {
		b.Errorf(flow.CodeTooLarge, m.script.Place.Pos, "%s and its submachines have more than %d states with history", m.script.Name, maxHistory)
		return
	}
	add := func(name string) {
		v := &core.Variable{Name: name, Place: b.Place, Type: flow.TypeText, Home: core.InRun, Pos: b.Place.Pos}
		s.history = append(s.history, m.script.Locals.Add(v))
	}
	own := "history of " + s.sub.script.Name
	add(own)
	for _, inner := range s.sub.history {
		add(own + "/" + inner.Place.Name + "/" + inner.Name)
	}
	m.history = append(m.history, s.history...)
}

// saveHistory notes which state the submachine is in, as its parent state is left. One that is between states counts as
// in the one that it came from, and one that has ended will start afresh.
func (s *state) saveHistory(e *engine, t *thread) {
	root := s.subThread(e, t)
	for _, v := range s.history {
		*e.Slot(t, v) = flow.Value{}
	}
	if root == nil {
		return
	}
	step := e.StepOf(root)
	if active := s.sub.states.Find(step.State); active != nil {
		*e.Slot(t, s.history[0]) = flow.Text(step.State)
		if active.history != nil {
			active.saveHistory(e, root)
		}
	} else if step.Place.Parent.Kind == "state" {
		*e.Slot(t, s.history[0]) = flow.Text(step.Place.Parent.Name)
	}
	for i, inner := range s.sub.history {
		*e.Slot(t, s.history[1+i]) = *e.Slot(root, inner)
	}
}

// restoreHistory gives a new run of the submachine its own history, and returns the state that it was left in, or nil.
func (s *state) restoreHistory(e *engine, t, root *thread) *state {
	if s.history == nil {
		return nil
	}
	for i, inner := range s.sub.history {
		*e.Slot(root, inner) = *e.Slot(t, s.history[1+i])
	}
	return s.sub.states.Find(e.Slot(t, s.history[0]).Text())
}
