package headless

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/journal"
)

// These keep the report of a failure readable.
const (
	maxEventsShown    = 10
	maxListenersShown = 5
)

// traced returns a config whose worlds share one journal, so that it outlasts a restore into a fresh one.
func traced(config Config) Config {
	var log *journal.Journal
	setup := config.Setup
	config.Setup = func(w *World) {
		if log == nil {
			log = w.parts.OpenJournal()
		}
		w.parts.Journal = log
		if log.Follow(w.parts.Engine); setup != nil {
			setup(w)
		}
	}
	return config
}

// lastEvents returns the latest notable events with what became of them. Of a frequent one it has only the last.
func lastEvents(log *journal.Journal) (records []flow.Record) {
	repeats := map[journal.EventGroup]int{}
	for entry := range log.After(0) {
		if entry.Notable() {
			repeats[log.GroupOf(entry)]++
		}
	}
	var events []*journal.Entry
	shown := map[journal.EventGroup]bool{}
	for entry := range log.Before(log.Last() + 1) {
		if !entry.Notable() || len(events) == maxEventsShown {
			continue
		}
		group := log.GroupOf(entry)
		if !shown[group] || repeats[group] <= journal.MaxRepeats {
			events, shown[group] = append(events, entry), true
		}
	}
	for _, event := range slices.Backward(events) {
		records = append(records, log.Record(event))
		for _, effect := range log.Effects(event, maxListenersShown) {
			records = append(records, log.Record(effect))
		}
	}
	return records
}
