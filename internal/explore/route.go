package explore

import (
	"fmt"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore/play"
	"github.com/stagecraft/stagecraft/internal/steptext"
	"github.com/stagecraft/stagecraft/stage"
)

// attempt says what a replay must show.
type attempt struct {
	// goals are the marks that must be as the graph has them.
	goals play.Marks
	// shows tells when a replay has shown it. If it is nil, the replay must end in the graph's last state.
	shows func(play.Marks, []flow.Diagnostic) bool
}

// route is a way through the graph, as an ordinary stage has played it.
type route struct {
	play.Replay
	confirmed bool
	game      *play.Game
}

func (r route) moves() []string { return append([]string{}, r.Route...) }

// scenario returns the route as a test that ends by expecting a condition, if that is given and can be evaluated.
func (r route) scenario(name string, expected flow.Expr) scenario {
	s := scenario{name: name, route: r.Route, steps: r.Steps}
	for _, d := range r.Faults {
		if step := fmt.Sprintf("expect_diagnostic: %s", d.Code); !slices.Contains(s.steps, step) {
			s.steps = append(s.steps, step)
		}
	}
	if parts := r.game.Parts(); expected != "" {
		if _, err := parts.Linked.Evaluate(parts.Engine, expected, flow.TypeBool); err == nil {
			s.steps = append(s.steps, "expect: "+steptext.Phrase(string(expected)))
		}
	}
	return s
}

// firstThatReplays tries the ways that end with some steps, and returns the first that an ordinary stage confirms, or
// else the first of all.
func (s *search) firstThatReplays(ways tree, lastSteps []step, a attempt) (first route, err error) {
	for i, last := range lastSteps {
		r, err := s.replay(ways.through(last), a)
		if err != nil || r.confirmed {
			return r, err
		}
		if i == 0 {
			first = r
		}
	}
	return first, nil
}

func (s *search) replay(way []step, a attempt) (r route, err error) {
	legs, err := s.legsOf(way, a)
	if err != nil || legs == nil {
		return r, err
	}
	ordinary, err := s.NewStage(true)
	if err != nil {
		return r, err
	}
	r.game = play.New(ordinary)
	r.game.SetRules(s.rules)
	if s.Cover {
		defer s.journal().Inherit(r.game.Parts().OpenJournal())
	}
	if a.shows == nil {
		r.Replay = r.game.Replay(legs, func(play.Marks, []flow.Diagnostic) bool { return false })
		r.confirmed = r.Arrived && r.Marks&a.goals == 0
	} else {
		r.Replay = r.game.Replay(legs, a.shows)
		r.confirmed = a.shows(r.Marks, r.Faults)
	}
	return r, nil
}

// legsOf finds the moves of a way again. The graph has only those by which each state was first found, and another way
// comes to a state that differs in what does not count. It returns nil if the moves do not lead where the graph says.
func (s *search) legsOf(way []step, a attempt) (legs []play.Leg, err error) {
	w := s.workers[0]
	w.game.SetRules(s.rules)
	if err := w.game.Rewind(&w.start); err != nil {
		return nil, err
	}
	var state stage.Snapshot
	for i, at := range way {
		if err := w.game.Base.Snapshot(&state); err != nil {
			return nil, err
		}
		fits := func(o *play.Outcome) bool {
			shows := a.shows == nil || i < len(way)-1 || a.shows(o.Marks, o.Faults)
			return o.Key == s.nodes[at.to].key && o.Marks&a.goals == at.marks&a.goals && shows &&
				(o.Move.Kind == play.Answer || nameOf(&o.Move) == at.name)
		}
		_, err := w.game.Expand(&state, func(o *play.Outcome) bool {
			if fits(o) {
				legs = append(legs, w.game.Leg())
			}
			return len(legs) == i
		})
		if err != nil || len(legs) == i {
			return nil, err
		}
	}
	return legs, nil
}
