package stagetest

import (
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/stageparts"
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
	// Events are the last ones before it failed, each followed by what its listeners and triggers made of it.
	Events []flow.Record
}

// String returns the lines that report a failure, or "" for a scenario that passed.
func (r Result) String() string { return headless.Result(r).String() }

// Scenarios plays each scenario of a project in a fresh world. The error is a flow.Diagnostics if the project
// does not load; it is also an error if there is no scenario.
func Scenarios(config Config) ([]Result, error) { return playAll(config, func(*stageparts.Parts) {}) }

// Cover is Scenarios that also tells which steps, states, nodes and triggers no scenario reached.
func Cover(config Config) ([]Result, flow.Coverage, error) {
	var last *stageparts.Parts
	results, err := playAll(config, func(parts *stageparts.Parts) {
		if last != nil {
			parts.Journal.Inherit(last.Journal)
		}
		last = parts
	})
	if err != nil {
		return nil, flow.Coverage{}, err
	}
	return results, last.Journal.Coverage(last.Linked.Scenarios), nil
}

func playAll(config Config, played func(*stageparts.Parts)) (results []Result, err error) {
	project, problems := script.Read(config.FS, config.Root, config.Specs...)
	newConfig := func() headless.Config { return config.building(&World{}) }
	err = headless.Scenarios(newConfig, project, problems, func(w *headless.World, result headless.Result) {
		results = append(results, Result(result))
		played(stageparts.Of(w.Base))
	})
	if err != nil {
		return nil, err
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
