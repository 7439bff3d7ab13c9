package core

import "github.com/stagecraft/stagecraft/flow"

// Tracer is told what the engine does. Work that stems from a note finds the number that the tracer
// gave it in Engine.Cause.Trace.
type Tracer interface {
	Note(Note) uint32
}

// NoteKind tells what a Note is about.
type NoteKind uint8

// The trace points.
const (
	NoteStart      NoteKind = iota // a run starts
	NoteEnd                        // a run ends, with Status
	NoteStep                       // a step begins
	NoteFail                       // a step fails; Detail says why
	NoteCancel                     // a step is cancelled
	NoteTimer                      // a timer fires
	NoteComplete                   // the game completes a call
	NoteRaise                      // an event is raised
	NoteHear                       // a script acts on an event
	NoteDefer                      // a machine keeps an event for later
	NoteDiscard                    // a listener lets an event pass; Detail says why
	NoteState                      // a machine enters a state
	NoteTransition                 // a machine takes a transition
	NoteNode                       // an event reaches a graph's node; Detail is the pin
	NoteWire                       // an event runs along a wire
	NotePull                       // a query node is evaluated, to Value; Detail is the output
	NoteTrigger                    // a trigger is judged; Status is Done if it won, and Detail says why not
)

// Note is one trace point. Its pointers last only for the call.
type Note struct {
	Kind   NoteKind
	Thread *Thread
	Place  *Place
	Event  *Event
	Status flow.Status
	Detail string
	Value  flow.Value
}

// Note tells the tracer, if there is one.
func (e *Engine) Note(kind NoteKind, t *Thread, place *Place, event *Event) {
	if e.Tracer != nil {
		e.note(kind, t, place, event)
	}
}

//go:noinline
func (e *Engine) note(kind NoteKind, t *Thread, place *Place, event *Event) {
	e.Tracer.Note(Note{Kind: kind, Thread: t, Place: place, Event: event})
}
