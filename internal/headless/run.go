package headless

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/internal/script"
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
		report.WriteString(strings.ReplaceAll("\n"+run.String(), "\n", "\n  "))
	}
	if more := len(r.Runs) - maxRunsShown; more > 0 {
		fmt.Fprintf(&report, "\n  and %d more runs", more)
	}
	if len(r.Events) > 0 {
		report.WriteString("\n  the last events:")
	}
	for _, record := range r.Events {
		if record.Kind == flow.RecordEvent {
			fmt.Fprintf(&report, "\n    tick %d: %s", record.Tick, record)
		} else {
			fmt.Fprintf(&report, "\n      %s", record)
		}
	}
	return report.String()
}

// ErrNoScenarios is the error of Scenarios for a project that has none.
var ErrNoScenarios = errors.New("the project has no scenarios")

// Scenarios plays each scenario in a fresh world, and calls played with how it went. The error is a flow.Diagnostics
// if the project does not load, or else that of a Watch.
//
// The first world compiles all scenarios, to find their mistakes, and each other its own.
func Scenarios(newConfig func() Config, project *script.Project, problems flow.Diagnostics, played func(*World, Result)) error {
	for i := range max(len(project.Scenarios), 1) {
		own := *project
		if i > 0 {
			own.Scenarios = project.Scenarios[i : i+1]
		}
		w, err := New(traced(newConfig()), Installing(&own, problems))
		if err != nil {
			return err
		}
		if len(own.Scenarios) == 0 {
			return ErrNoScenarios
		}
		result := playFirst(w)
		if w.stopped != nil {
			return w.stopped
		}
		played(w, result)
	}
	return nil
}

func playFirst(w *World) Result {
	linked, log := w.parts.Linked, w.parts.Journal
	s := scenario{World: w, name: linked.Scenarios[0].Name}
	result := Result{Name: linked.Project.Scenarios[0].Name}
	if trace := w.config.Trace; trace != nil {
		// Records are handed over as late as can be, so that each event tells what became of it.
		log.Spill = func(entry *journal.Entry) { trace(result.Name, log.Record(entry)) }
	}
	if result.Pos, result.Err = s.play(); result.Err != nil {
		result.Runs = slices.DeleteFunc(w.Base.Runs(), func(run flow.RunInfo) bool { return run.Script == s.name })
		result.Events = lastEvents(log)
	}
	result.Tick = w.Base.Tick()
	if log.Spill != nil {
		for entry := range log.After(0) {
			log.Spill(entry)
		}
	}
	return result
}
