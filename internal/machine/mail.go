package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// maxMail is the most events that one machine keeps, deferred and queued together.
const maxMail = 1024

// admits applies the policies of an arriving event, and reports whether the machine is to consider it.
func admits(e *engine, t *thread, event *core.Event) bool {
	return event.Expires == 0 && event.Queue == flow.QueueMultiple && !event.NoSubstates || admitsByPolicy(e, t, event)
}

func admitsByPolicy(e *engine, t *thread, event *core.Event) bool {
	if event.NoSubstates && holder(e, t) != nil {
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

// An edge of the mail is marked with one of these, plus twice a number that is at least its place in the list.
// So the list needs counting only when it may be full.
const (
	queued   = 0 // no state has been offered it
	deferred = 1
)

// keep adds an event to the mail.
func keep(e *engine, t *thread, event *core.Event, how int32) {
	var length int32
	if last := e.KeptEvents.Last(core.Left, t.ID); last != 0 {
		length = e.KeptEvents.At(last).N / 2
	}
	if length >= maxMail {
		dropExpired(e, t)
		length = 0
		for edge := range e.KeptEvents.From(core.Left, t.ID) {
			length++
			e.KeptEvents.At(edge).N = 2*length + e.KeptEvents.At(edge).N&deferred
		}
	}
	place := e.StepOf(t).Place
	if length >= maxMail {
		discard(e, t, event, "the machine's queue is full")
		e.Reportf(flow.Error, flow.CodeQueueOverflow, t, place,
			"%s: %s is dropped, because the machine already keeps %d events; send them with a queue or an expire policy",
			place.Label(), e.TypeOf(event).Name, maxMail)
		return
	}
	e.Note(core.NoteDefer, t, place, event)
	e.KeepEvent(t, event, 2*(length+1)+how)
}

// Expired reports whether an event is older than its sender allowed. It leaves the mail when that is next looked at.
func Expired(e *core.Engine, event *core.Event) bool {
	return event.Expires != 0 && e.Clocks[0] > event.Expires
}

func dropExpired(e *engine, t *thread) {
	for edge, id := range e.KeptEvents.From(core.Left, t.ID) {
		if event := e.Events.At(id); Expired(e, event) {
			reportExpired(e, t, event)
			e.DropKeptEvent(edge)
		}
	}
}

func reportExpired(e *engine, t *thread, event *core.Event) {
	discard(e, t, event, "it has expired")
	if e.Verbose {
		e.Reportf(flow.Info, flow.CodeEventExpired, t, e.StepOf(t).Place, "%s expired before the machine handled it", e.TypeOf(event).Name)
	}
}

// abandonMail tells the tracer of the events that go with a machine that ends.
func abandonMail(e *engine, t *thread) {
	dropExpired(e, t)
	for _, id := range e.KeptEvents.From(core.Left, t.ID) {
		discard(e, t, e.Events.At(id), "the machine ended before it handled it")
	}
}

func discard(e *engine, t *thread, event *core.Event, why string) {
	if e.Tracer != nil {
		e.Tracer.Note(core.Note{Kind: core.NoteDiscard, Thread: t, Place: e.StepOf(t).Place, Event: event, Detail: why})
	}
}
