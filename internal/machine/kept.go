package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxKept is the most events that one machine keeps, deferred and queued together.
const maxKept = 1024

// passesPolicy applies the policy of an arriving event, and reports whether the machine is to consider the event.
func passesPolicy(e *engine, t *thread, event *core.Event) bool {
	return event.Expires == 0 && event.Queue == flow.QueueMultiple && !event.NoSubstates || applyPolicy(e, t, event)
}

// applyPolicy is passesPolicy for an event whose policy is not the default.
func applyPolicy(e *engine, t *thread, event *core.Event) bool {
	if event.NoSubstates && parentState(e, t) != nil {
		discard(e, t, event, "it was sent with substates: false")
		return false
	}
	if Expired(e, event) {
		reportExpired(e, t, event)
		return false
	}
	if event.Queue == flow.QueueMultiple {
		return true
	}
	dropExpired(e, t)
	for edge, id := range e.KeptEvents.From(core.Left, t.ID) {
		switch earlier := e.Events.At(id); {
		case earlier.Type != event.Type:
		case event.Queue == flow.QueueKeepFirst:
			discard(e, t, event, "it was sent with keep_first, and an earlier one waits")
			return false
		default:
			discard(e, t, earlier, "a later one was sent with keep_last")
			e.DropKeptEvent(edge)
		}
	}
	return true
}

// The mark of a kept event is one of these, plus twice a number that is at least the event's position in the list. So
// the last mark tells whether the list may be full, and only then does it need counting.
const (
	queued   = 0 // no state has been offered it
	deferred = 1
)

// keep adds an event to those that the machine keeps for a later state. How is queued or deferred.
func keep(e *engine, t *thread, event *core.Event, how int32) {
	var length int32
	if last := e.KeptEvents.Last(core.Left, t.ID); last != 0 {
		length = e.KeptEvents.At(last).N / 2
	}
	if length >= maxKept {
		dropExpired(e, t)
		length = 0
		for edge := range e.KeptEvents.From(core.Left, t.ID) {
			length++
			e.KeptEvents.At(edge).N = 2*length + e.KeptEvents.At(edge).N&deferred
		}
	}
	place := e.StepOf(t).Place
	if length >= maxKept {
		discard(e, t, event, "the machine's queue is full")
		e.Reportf(flow.Error, flow.CodeQueueOverflow, t, place,
			"%s: %s is dropped, because the machine already keeps %d events; send them with a queue or an expire policy",
			place.Label(), e.TypeOf(event).Name, maxKept)
		return
	}
	e.Note(core.NoteDefer, t, place, event)
	e.KeepEvent(t, event, 2*(length+1)+how)
}

// Expired reports whether an event is older than its sender allowed. A kept one is dropped when the machine next looks
// at it.
func Expired(e *core.Engine, event *core.Event) bool {
	return event.Expires != 0 && e.Clocks[0] > event.Expires
}

// dropExpired drops the kept events that have expired.
func dropExpired(e *engine, t *thread) {
	for edge, id := range e.KeptEvents.From(core.Left, t.ID) {
		if event := e.Events.At(id); Expired(e, event) {
			reportExpired(e, t, event)
			e.DropKeptEvent(edge)
		}
	}
}

// reportExpired tells the trace and the diagnostics of an event that has expired.
func reportExpired(e *engine, t *thread, event *core.Event) {
	discard(e, t, event, "it has expired")
	if e.Verbose {
		e.Reportf(flow.Info, flow.CodeEventExpired, t, e.StepOf(t).Place, "%s expired before the machine handled it", e.TypeOf(event).Name)
	}
}

// discardKept tells the trace of the kept events that are lost because their machine ends.
func discardKept(e *engine, t *thread) {
	dropExpired(e, t)
	for _, id := range e.KeptEvents.From(core.Left, t.ID) {
		discard(e, t, e.Events.At(id), "the machine ended before it handled it")
	}
}

// discard tells the trace why the machine does nothing about an event.
func discard(e *engine, t *thread, event *core.Event, why string) {
	if e.Tracer != nil {
		e.Tracer.Note(core.Note{Kind: core.NoteDiscard, Thread: t, Place: e.StepOf(t).Place, Event: event, Detail: why})
	}
}
