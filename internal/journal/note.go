package journal

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
)

// Note implements core.Tracer.
func (j *Journal) Note(n core.Note) uint32 {
	e := j.e
	if j.program != e.Program || j.epoch != e.Epoch {
		j.sync()
	}
	if n.Thread == nil {
		n.Thread = e.NoThread()
	}
	cause := j.causeOf(&n)
	if j.handleWithoutEntry(&n, cause) {
		return uint32(cause)
	}
	entry := j.add(j.valuesOf(&n))
	run := e.RunOf(n.Thread)
	entry.Cause, entry.Kind, entry.Status, entry.Detail = cause, n.Kind, n.Status, n.Detail
	entry.Place, entry.Run, entry.Self = n.Place, run.ID, run.Self
	if n.Event != nil {
		entry.Event, entry.Target, entry.Other = e.TypeOf(n.Event), n.Event.Target, n.Event.Other
		j.countOutcome(entry, n.Event)
	}
	switch n.Kind {
	case core.NoteStep:
		j.step = entry.ID
		if e.StepOf(n.Thread).Place == n.Place {
			*j.stepEntry(n.Thread) = entry.ID
		}
	case core.NoteStart, core.NoteState:
		*j.stepEntry(n.Thread) = entry.ID
	case core.NoteHear:
		e.Cause.Trace = uint32(entry.ID)
	case core.NoteTrigger:
		j.keepVerdict(entry)
	}
	j.markPlace(entry)
	return uint32(entry.ID)
}

// entryID returns the full id of an entry, of which the engine keeps only the low 32 bits.
func (j *Journal) entryID(trace uint32) uint64 {
	if age := uint64(uint32(j.last) - trace); trace != 0 && age < j.last {
		return j.last - age
	}
	return 0
}

func (j *Journal) stepEntry(t *core.Thread) *uint64 { return dense.At(&j.stepEntries, t.ID) }

// causeOf returns the id of the entry that led to a note, or 0.
func (j *Journal) causeOf(n *core.Note) uint64 {
	e := j.e
	switch n.Kind {
	case core.NoteHear, core.NoteDefer, core.NoteDiscard, core.NoteHandled, core.NoteTrigger:
		if n.Event != nil {
			return j.entryID(n.Event.Trace)
		}
	case core.NoteTimer, core.NoteComplete:
		return *j.stepEntry(n.Thread)
	case core.NoteWake:
		if step := j.At(j.step); step != nil && !e.Resting() && step.Run == e.RunOf(e.Current).ID && step.Tick == e.Tick {
			return j.step
		}
	}
	if e.Cause.Trace != 0 || n.Kind == core.NoteStart || n.Kind == core.NoteWake || n.Thread.ID == 0 {
		return j.entryID(e.Cause.Trace)
	}
	// A note without a cause, such as the start of a queued cutscene, takes the entry that brought its thread to the step.
	return *j.stepEntry(n.Thread)
}

// handleWithoutEntry handles a note that needs no entry of its own, and reports whether this is one.
func (j *Journal) handleWithoutEntry(n *core.Note, cause uint64) bool {
	switch n.Kind {
	case core.NoteHandled:
		if raise := j.At(cause); raise != nil {
			raise.Status = flow.Done
		}
		return true
	case core.NoteTimer:
		// These poll in every tick, and would fill the journal.
		switch n.Place.Spec.(type) {
		case flow.WaitUntil, flow.Walk:
			return true
		}
	case core.NoteStep:
		if n.Step == nil || n.Place.Spec != nil && n.Step.Part != "gate" {
			return false
		}
		// A step whose gate is tested has not begun, and the engine's own steps are nothing that an author wrote.
		if n.Place.Spec != nil {
			markReached(n.Place.Parent)
		}
		if j.e.StepOf(n.Thread) == n.Step && n.Thread.ID != 0 {
			*j.stepEntry(n.Thread) = cause
		}
		return true
	}
	return false
}

func (j *Journal) valuesOf(n *core.Note) []flow.Value {
	switch n.Kind {
	case core.NoteRaise:
		return j.e.EventData(n.Event)
	case core.NotePull:
		j.pulled[0] = n.Value
		return j.pulled[:]
	}
	return nil
}

// countOutcome updates the entry that raised an event with what one listener or trigger did about it.
func (j *Journal) countOutcome(entry *Entry, event *core.Event) {
	if entry.Kind == core.NoteRaise {
		if j.e.HasListeners(entry.Event) {
			entry.Status = flow.Waiting
		}
		if core.Builtin(event.Type) == core.EntityUnspawned {
			j.keepName(event.Target)
		}
		return
	}
	raise := j.At(j.entryID(event.Trace))
	switch {
	case raise == nil:
	case entry.Kind == core.NoteHear, entry.Kind == core.NoteTrigger && entry.Status == flow.Done:
		raise.heard++
	case entry.Kind == core.NoteDefer:
		raise.deferred++
	case entry.Kind == core.NoteDiscard:
		raise.discarded++
	case entry.Kind == core.NoteTrigger:
		raise.refused++
	}
}

func (j *Journal) keepName(id flow.EntityID) {
	if j.removed == nil {
		j.removed = make([]removedEntity, maxRemoved)
	}
	j.removed[core.Serial(id)%maxRemoved] = removedEntity{core.Serial(id), j.e.Label(id)}
}
