package core

import "github.com/stagecraft/stagecraft/flow"

// Tracer is told what the engine does, and changes no state. It returns a number for each note. Work that stems from a
// note has that number in Engine.Cause.Trace, so the trace can show what caused what. For a NoteHear, the tracer puts
// the number there itself.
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
	NoteFalse                      // an if's condition does not hold; Detail says why
	NoteWake                       // what a thread watches has changed
	NoteHandled                    // an event has been offered to its listeners
	NoteLog                        // a script logs the line in Detail
	NoteReport                     // a warning or an error, in Detail
)

// Note is one trace point. Its pointers last only for the call.
type Note struct {
	Kind   NoteKind
	Thread *Thread
	Place  *Place
	Step   *Step // set where the engine begins it
	Event  *Event
	Status flow.Status
	Detail string
	Value  flow.Value
}

// SetTracer sets the tracer or, for nil, takes it away.
func (g *gateway) SetTracer(tracer Tracer) { g.Tracer, g.Era = tracer, g.Era+1 }

// Note tells the tracer, if there is one.
func (g *gateway) Note(kind NoteKind, t *Thread, place *Place, event *Event) {
	if g.Tracer != nil {
		g.note(kind, t, place, event)
	}
}

//go:noinline
func (g *gateway) note(kind NoteKind, t *Thread, place *Place, event *Event) {
	g.Tracer.Note(Note{Kind: kind, Thread: t, Place: place, Event: event})
}

// NoteStep tells the tracer, if there is one, that a step begins.
func (g *gateway) NoteStep(t *Thread, s *Step) {
	if g.Tracer != nil {
		g.noteStep(t, s)
	}
}

//go:noinline
func (g *gateway) noteStep(t *Thread, s *Step) {
	g.Tracer.Note(Note{Kind: NoteStep, Thread: t, Place: s.Place, Step: s})
}
