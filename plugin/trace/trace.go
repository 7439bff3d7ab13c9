package trace

import (
	"fmt"
	"iter"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/journal"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/internal/suggest"
	"github.com/stagecraft/stagecraft/stage"
)

// Trace is a view of what a stage has done. All traces of one stage, and its inspector, share their records,
// coverage and breakpoints. Use it from the goroutine that updates the stage.
type Trace struct {
	parts   *stageparts.Parts
	journal *journal.Journal
	stopped bool
}

// Start begins to trace a stage, before or after it has loaded. The trace lasts across restores and reloads.
func Start(of stage.Any) *Trace {
	parts := stageparts.Of(of)
	return &Trace{parts: parts, journal: parts.OpenJournal()}
}

// Stop ends the trace. Once a stage's last trace has stopped, its records are gone.
func (t *Trace) Stop() {
	if !t.stopped {
		t.stopped = true
		t.journal.Close()
	}
}

// Records yields the records that are kept, oldest first, from the one after an ID on. Pass 0 for all.
func (t *Trace) Records(after uint64) iter.Seq[flow.Record] {
	return func(yield func(flow.Record) bool) {
		for entry := range t.journal.After(after) {
			if !yield(t.journal.Record(entry)) {
				return
			}
		}
	}
}

// Causes returns the chain of records that led to the one with an ID, the first cause first, as far back as
// records are kept.
func (t *Trace) Causes(id uint64) []flow.Record { return t.related(id, t.journal.Causes) }

// Effects returns the records that the one with an ID led to directly. For an event, they tell who heard, deferred
// or discarded it, and what each trigger made of it.
func (t *Trace) Effects(id uint64) []flow.Record { return t.related(id, t.journal.Effects) }

func (t *Trace) related(id uint64, find func(*journal.Entry, int) []*journal.Entry) (records []flow.Record) {
	if of := t.journal.At(id); of != nil {
		for _, entry := range find(of, journal.Capacity) {
			records = append(records, t.journal.Record(entry))
		}
	}
	return records
}

// Trigger returns the latest judgement of the trigger with an id, however old: a flow.RecordFire, or a
// flow.RecordRefuse whose Detail says why. It reports false if nothing has asked for the trigger.
func (t *Trace) Trigger(id string) (flow.Record, bool) {
	entry, ok := t.journal.Verdict(id)
	if !ok {
		return flow.Record{}, false
	}
	return t.journal.Record(&entry), true
}

// Coverage tells which steps, states, nodes and triggers have not been reached while the stage was traced.
func (t *Trace) Coverage() flow.Coverage {
	if t.parts.Linked == nil {
		return flow.Coverage{}
	}
	return t.journal.Coverage(t.parts.Linked.Scenarios)
}

// Break sets or clears a breakpoint in a loaded script. Where is a step's id, a state's or a node's name, or what
// records call the spot, such as "wait_for Alarm". For a trigger, the script is "" and where is its id; the
// breakpoint is hit whether the trigger fires or is refused.
func (t *Trace) Break(script, where string, on bool) error {
	scripts := &t.parts.Engine.Program.Scripts
	found := scripts.Find(script)
	if found == nil {
		_, err := core.Lookup(scripts, "script", script)
		return err
	}
	var names []string
	set := false
	for place := range found.Place.All {
		if !journal.Breakable(place) {
			continue
		}
		if names = append(names, place.Name, place.Label()); where != "" && (place.Name == where || place.Label() == where) {
			t.journal.SetBreak(place, on)
			set = true
		}
	}
	if !set {
		return fmt.Errorf("stagecraft: there is no %q to break on%s", where, suggest.Hint(where, slices.Values(names)))
	}
	return nil
}

// Hit returns the first record that has come to a breakpoint since the last call. A tick always runs to its end:
// ask after Update, and pause the stage to look around.
func (t *Trace) Hit() (flow.Record, bool) { return t.journal.TakeHit() }
