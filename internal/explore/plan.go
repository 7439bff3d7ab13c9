package explore

import (
	"fmt"
	"slices"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore/play"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
)

// task is one question for a search: a goal, or what some places of a script can do.
type task struct {
	name   string
	goal   int // an index of the project's, or noGoal
	seeds  []*relevance.Node
	slice  *relevance.Slice
	size   int
	wanted []int // for coverage: the places to reach, after which the search may stop
	verdict
}

const noGoal = -1

// verdict is the answer to a task.
type verdict struct {
	done      bool
	findings  []flow.Finding
	scenarios []scenario
	leftOut   []string
	route     []string // that meets the goal
	routeFile string   // the same as a scenario
}

func (t *task) String() string {
	if t.goal == noGoal {
		return "the search of " + t.name
	}
	return fmt.Sprintf("the search for the goal %q", t.name)
}

func (x *explorer) newTask(name string, goal int, seeds ...*relevance.Node) *task {
	t := &task{name: name, goal: goal, seeds: seeds, slice: x.model.Slice(seeds...)}
	t.size = t.slice.Size()
	return t
}

// searchAll answers the goals, then looks for faults in what no goal depends on, and then for what is yet to be reached.
func (x *explorer) searchAll() ([]*task, error) {
	var tasks []*task
	for i, goal := range x.model.Linked.Goals {
		tasks = append(tasks, x.newTask(goal.Name, i, x.model.Goal(i)))
	}
	for _, risk := range x.model.Risks() {
		tasks = append(tasks, x.newTask(risk.Name, noGoal, risk.Nodes...))
	}
	for slices.ContainsFunc(tasks, func(t *task) bool { return !t.done }) {
		if err := x.answer(tasks); err != nil {
			return nil, err
		}
		// A script that can lock input for good stands in the way of every goal.
		for _, t := range tasks {
			if t.goal != noGoal && !x.Plain && t.slice.Add(x.stuck...) {
				t.seeds, t.size, t.verdict = append(t.seeds, x.stuck...), t.slice.Size(), verdict{}
			}
		}
	}
	if !x.Cover {
		return tasks, nil
	}
	var rest []*task
	reached := x.reached()
	for _, check := range x.model.Checks(func(place int) bool { return x.model.IsContent(place) && !reached(place) }) {
		rest = append(rest, x.newTask(check.Name, noGoal, check.Nodes...))
		rest[len(rest)-1].wanted = check.Places
	}
	return append(tasks, rest...), x.answer(rest)
}

// answer searches for the tasks that are not done: the goals first, and the larger slices before the smaller, which
// they often cover.
func (x *explorer) answer(tasks []*task) error {
	order := slices.Clone(tasks)
	slices.SortStableFunc(order, func(a, b *task) int {
		if (a.goal == noGoal) != (b.goal == noGoal) {
			return b.goal - a.goal
		}
		return b.size - a.size
	})
	for i, first := range order {
		if first.done {
			continue
		}
		group, slice, others := x.groupAround(first, order[i+1:])
		deadline := x.deadline
		if others {
			deadline = deadline.Add(-time.Until(deadline) / 4)
		}
		s, err := x.searchFor(group, slice, deadline)
		if err != nil {
			return err
		}
		if err := x.judge(s, group); err != nil {
			return err
		}
	}
	return nil
}

// maxWidened is how many scripts that only look on, such as those for music or hints, may join one search for faults.
const maxWidened = 8

// groupAround returns a task with those that the same search can answer, their slice, and whether any task is left.
func (x *explorer) groupAround(first *task, rest []*task) (group []*task, slice *relevance.Slice, others bool) {
	group, slice = []*task{first}, first.slice.Clone()
	if x.Plain {
		slice = x.model.Whole()
	}
	goals, widened := 1, 0
	for _, t := range rest {
		switch {
		case t.done:
		case (t.goal == noGoal || goals < play.MaxGoals) && slice.Covers(t.slice):
			group = append(group, t)
			slice.Add(t.seeds...)
			if t.goal != noGoal {
				goals++
			}
		case first.goal == noGoal && widened < maxWidened && slice.AlmostCovers(t.slice):
			group, widened = append(group, t), widened+1
			slice.Add(t.seeds...)
		default:
			others = true
		}
	}
	return group, slice, others
}

// maxTickByTick is how many states a search may have that lets time pass a tick at a time.
const maxTickByTick = 200_000

// searchFor searches a slice, and again whenever that turns out to have left out too much.
func (x *explorer) searchFor(group []*task, slice *relevance.Slice, deadline time.Time) (*search, error) {
	rules := play.Rules{}
	for _, t := range group {
		if t.goal != noGoal {
			rules.Goals = append(rules.Goals, t.goal)
		}
	}
	var coarse *search
	for {
		rules.Filter = slice.Filter()
		s := &search{explorer: x, subject: group[0].name, rules: rules, slice: slice, deadline: deadline, enough: x.allReached(group)}
		if coarse != nil {
			s.maxStates = maxTickByTick
		}
		if err := s.run(); err != nil {
			return nil, err
		}
		switch {
		case s.grown:
			continue
		case coarse != nil && s.cutShort != "":
			s = coarse
		case s.timersRace && s.cutShort == "" && len(s.nodes) < maxTickByTick/10:
			coarse, rules.TickByTick = s, true
			continue
		}
		x.states, x.transitions = x.states+len(s.nodes)-1, x.transitions+len(s.edges)
		return s, nil
	}
}

// allReached returns what tells a search that is only for coverage to stop, or nil for any other.
func (x *explorer) allReached(group []*task) func() bool {
	if group[0].wanted == nil {
		return nil
	}
	return func() bool {
		reached := x.reached()
		return !slices.ContainsFunc(group, func(t *task) bool { return !t.hasReached(reached) })
	}
}

func (t *task) hasReached(reached func(int) bool) bool {
	return t.wanted != nil && !slices.ContainsFunc(t.wanted, func(place int) bool { return !reached(place) })
}

// judge gives the tasks of a group their verdicts. If the search fell short, the smaller ones are left for their own.
func (x *explorer) judge(s *search, group []*task) error {
	if err := s.confirmFaults(); err != nil {
		return err
	}
	for _, script := range s.stuckScripts() {
		x.stuck = append(x.stuck, x.model.Script(script))
	}
	doubts, goal := s.doubts(), 0
	for _, t := range group {
		isGoal := t.goal != noGoal
		if doubts == nil && s.cutShort == "" || t.size == group[0].size || x.Plain || x.past(x.deadline) {
			t.done = true
			if err := s.judgeTask(t, goal, doubts, t == group[0]); err != nil {
				return err
			}
		}
		if isGoal {
			goal++
		}
	}
	return nil
}
