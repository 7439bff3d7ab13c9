package stagetest

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagecraft/stagecraft/flow"
)

// Result is how one scenario went.
type Result struct {
	Name string
	// Err is nil if it passed, and otherwise what went wrong, at Pos.
	Err  error
	Pos  flow.Pos
	Tick int64
	// Runs tells what each script was waiting for when it failed.
	Runs []flow.RunInfo
}

// maxRunsShown keeps the report of a large game readable.
const maxRunsShown = 30

// String returns the lines that report a failure, or "" for a scenario that passed.
func (r Result) String() string {
	if r.Err == nil {
		return ""
	}
	var report strings.Builder
	fmt.Fprintf(&report, "%s: after tick %d: %v", r.Pos, r.Tick, r.Err)
	for _, run := range r.Runs[:min(len(r.Runs), maxRunsShown)] {
		for _, wait := range run.Waits {
			fmt.Fprintf(&report, "\n  %s waits at %s since tick %d (%s)", strings.TrimSuffix(run.Script+" on "+run.Label, " on "), wait.What, wait.Since, wait.Pos)
		}
	}
	if more := len(r.Runs) - maxRunsShown; more > 0 {
		fmt.Fprintf(&report, "\n  and %d more runs", more)
	}
	return report.String()
}

var errNoScenarios = errors.New("the project has no scenarios")

// Scenarios plays each scenario of a project in a fresh world. The error is a flow.Diagnostics if the project
// does not load; it is also an error if there is no scenario.
func Scenarios(config Config) ([]Result, error) {
	w, err := New(config)
	if err != nil {
		return nil, err
	}
	specs := w.parts.Linked.Project.Scenarios
	if len(specs) == 0 {
		return nil, errNoScenarios
	}
	results := make([]Result, len(specs))
	for i, spec := range specs {
		if i > 0 {
			if w, err = New(config); err != nil {
				return nil, err
			}
		}
		s := scenario{World: w, name: w.parts.Linked.Scenarios[i].Name}
		results[i].Name = spec.Name
		if results[i].Pos, results[i].Err = s.play(); results[i].Err != nil {
			results[i].Runs = slices.DeleteFunc(w.Stage.Runs(), func(run flow.RunInfo) bool { return run.Script == s.name })
		}
		results[i].Tick = w.Stage.Tick()
	}
	return results, nil
}

// Run plays each scenario of a project as a subtest. It fails if the project does not load, or has no scenario.
func Run(t *testing.T, config Config) {
	t.Helper()
	results, err := Scenarios(config)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		t.Run(result.Name, func(t *testing.T) {
			if result.Err != nil {
				t.Error(result)
			}
		})
	}
}
