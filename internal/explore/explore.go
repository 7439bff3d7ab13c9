// Package explore searches a game for soft-locks, by playing every route through the real runtime.
//
// Package relevance tells what each goal depends on, and package play makes the moves. This package plans one search for
// each independent part of the game (plan.go), builds its graph of states (search.go, worker.go), reads the verdicts off
// that graph (paths.go, verdict.go), and replays each route before it is reported (route.go).
package explore

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/explore/play"
	"github.com/stagecraft/stagecraft/internal/explore/relevance"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/steptext"
)

// The budgets that a Config has by default.
const (
	DefaultTimeout = time.Minute
	DefaultMemory  = 2 << 30
)

// Config is a project, and how to search it.
type Config struct {
	// Project has the goals, and no scenarios.
	Project *script.Project
	// NewStage loads the project into a fresh game. An ordinary one is what a scenario plays on; the others may be lighter.
	NewStage func(ordinary bool) (play.Stage, error)

	Timeout time.Duration
	Memory  int64 // in bytes
	Workers int   // GOMAXPROCS by default
	Cover   bool
	// Plain turns the reductions off, so that one search tells all states apart.
	Plain bool
	// Progress, if set, is called now and then.
	Progress func(subject string, states int)
	// Interrupt, if set, is called before each state is expanded, by any worker. Its error ends the search.
	Interrupt func() error
	// Stop, once it is closed, ends the search as the Timeout does, with what has been found so far.
	Stop <-chan struct{}
}

// explorer holds what the searches of one project share.
type explorer struct {
	Config
	model    *relevance.Model
	workers  []*worker
	deadline time.Time
	tracing  bool

	states, transitions int
	faults              []fault
	leftOut             []string          // other than by one task
	stuck               []*relevance.Node // the scripts that may lock input for good
}

// Run searches a project. The error is a flow.Diagnostics if that does not load.
func Run(config Config) (*flow.Exploration, error) {
	config.Timeout, config.Memory = cmp.Or(config.Timeout, DefaultTimeout), cmp.Or(config.Memory, DefaultMemory)
	config.Workers = cmp.Or(config.Workers, runtime.GOMAXPROCS(0))
	config.Cover = config.Cover || len(config.Project.Goals) == 0
	x := &explorer{Config: config, deadline: time.Now().Add(config.Timeout), tracing: config.Cover}
	if err := x.hire(1); err != nil {
		return nil, err
	}
	parts := x.workers[0].game.Parts()
	var subscribed []string
	for _, event := range parts.Engine.Program.Events.List {
		if event.Subscribed {
			subscribed = append(subscribed, event.Name)
		}
	}
	var err error
	if x.model, err = relevance.Build(config.Project, parts.Game, subscribed); err != nil {
		return nil, err
	}
	tasks, err := x.searchAll()
	if err != nil {
		return nil, err
	}
	return x.report(tasks), nil
}

// stopped reports whether Stop has been closed.
func (x *explorer) stopped() bool {
	select {
	case <-x.Stop:
		return true
	default:
		return false
	}
}

// past reports whether there is no more time for what must end by a deadline.
func (x *explorer) past(deadline time.Time) bool { return x.stopped() || time.Now().After(deadline) }

// report gathers what the tasks have found.
func (x *explorer) report(tasks []*task) *flow.Exploration {
	result := &flow.Exploration{States: x.states, Transitions: x.transitions, Findings: []flow.Finding{}, Goals: []flow.GoalResult{}}
	var scenarios []scenario
	for _, t := range tasks {
		result.Findings, scenarios = append(result.Findings, t.findings...), append(scenarios, t.scenarios...)
		result.LeftOut = append(result.LeftOut, t.leftOut...)
		if t.goal != noGoal {
			result.Goals = append(result.Goals, flow.GoalResult{Name: t.name, Proved: len(t.findings)+len(t.leftOut) == 0, Route: t.route, Scenario: t.routeFile})
		}
	}
	for _, f := range x.faults {
		if f.confirmed {
			f.finding.Scenario = f.scenario.file()
			result.Findings, scenarios = append(result.Findings, f.finding), append(scenarios, f.scenario)
		} else {
			result.LeftOut = append(result.LeftOut, fmt.Sprintf("the route to this does not replay on an ordinary stage: %s", f.Diagnostic))
		}
	}
	result.LeftOut = slices.Compact(append(result.LeftOut, x.leftOut...))
	result.Complete, result.Scenarios = len(result.LeftOut) == 0, writeScenarios(scenarios)
	if x.Cover {
		coverage := x.journal().Coverage(nil)
		result.Coverage = &coverage
	}
	return result
}

// journal returns the first worker's, after giving it the coverage of the others.
func (x *explorer) journal() *journal.Journal {
	first := x.workers[0].game.Parts().Journal
	for _, w := range x.workers[1:] {
		first.Inherit(w.game.Parts().Journal)
	}
	return first
}

// reached returns a function that tells whether any search has come to a place, by its position in relevance.Places.
func (x *explorer) reached() func(place int) bool {
	x.journal()
	places := relevance.Places(x.workers[0].game.Parts().Engine.Program)
	return func(place int) bool { return journal.Reached(places[place]) }
}

// scenario is a route as a test.
type scenario struct {
	name  string
	route []string
	steps []string
}

// file returns a script file that has only this scenario.
func (s scenario) file() string { return writeScenarios([]scenario{s}) }

// writeScenarios returns a script file.
func writeScenarios(scenarios []scenario) string {
	var file strings.Builder
	file.WriteString("# Routes that stagecraft explore has found. Play them with stagecraft test.\nscenarios:")
	if len(scenarios) == 0 {
		// A project with no scenario fails its tests, so the file holds the one route that every game has.
		scenarios = []scenario{{name: "explore: the game starts", route: []string{"There was no route to write."}}}
	}
	taken := map[string]int{}
	for _, s := range scenarios {
		taken[s.name]++
		if count := taken[s.name]; count > 1 {
			s.name += fmt.Sprintf(" (%d)", count)
		}
		fmt.Fprintf(&file, "\n  # %s\n  %s:", strings.Join(strings.Fields(strings.Join(s.route, "; ")), " "), steptext.Word(s.name))
		if len(s.steps) == 0 {
			file.WriteString(" []")
		}
		for _, step := range s.steps {
			file.WriteString("\n    - " + step)
		}
	}
	return file.String() + "\n"
}
