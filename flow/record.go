package flow

import "strings"

// Record is one thing that happened while scripts were traced.
type Record struct {
	ID    uint64 // counts from 1, in the order things happened
	Cause uint64 // the ID of the record that led to it, or 0 if it came from outside
	Tick  int64
	Kind  RecordKind

	Spot          // where it happened; zero for what the game or its world did
	Entity string // the name of the entity that ran the script, if any

	// The event that it concerns, if any, with the names of its parties. Only a RecordEvent has Data.
	Event, Target, Other string
	Data                 []Arg

	// Detail is a reason, a result or a value. For a RecordEvent it is what has become of the event so far,
	// such as "heard by 2" or "nobody listened".
	Detail string
}

// Spot is a step, a state, a node, a trigger or another part of a project.
type Spot struct {
	Script string // "" for a trigger
	What   string // such as "wait_for Alarm" or "state Patrol"
	Pos    Pos
}

// String returns "file:line:col: script: what", without the parts that are not known.
func (s Spot) String() string { return join(": ", s.Pos.String(), s.Script, s.What) }

// Coverage tells how much of a project has run.
type Coverage struct {
	Total     int    // steps, states, nodes and triggers
	Unreached []Spot // those that have not begun, been entered, been evaluated or fired
}

// RecordKind tells what a Record is about.
type RecordKind string

// The kinds of record.
const (
	RecordEvent      RecordKind = "event"      // an event was raised
	RecordHear       RecordKind = "hears"      // a script, or the game, acted on an event
	RecordDefer      RecordKind = "defers"     // a machine kept an event for later
	RecordDiscard    RecordKind = "discards"   // a listener let an event pass
	RecordFire       RecordKind = "fires"      // a trigger won
	RecordRefuse     RecordKind = "refuses"    // a trigger did not fire
	RecordStart      RecordKind = "starts"     // a run started
	RecordEnd        RecordKind = "ends"       // a run ended
	RecordStep       RecordKind = "begins"     // a step began
	RecordFail       RecordKind = "fails"      // a step failed, or its gate did
	RecordFalse      RecordKind = "tests"      // the condition of an if did not hold
	RecordCancel     RecordKind = "cancels"    // a step was cancelled
	RecordTimer      RecordKind = "comes due"  // a timer fired, or a sequence came to a key
	RecordWake       RecordKind = "rechecks"   // what a condition reads has changed
	RecordComplete   RecordKind = "completes"  // the game completed an action
	RecordState      RecordKind = "enters"     // a machine entered a state
	RecordTransition RecordKind = "takes"      // a machine took a transition
	RecordNode       RecordKind = "reaches"    // an event reached a graph's node
	RecordWire       RecordKind = "follows"    // an event ran along a wire
	RecordPull       RecordKind = "pulls"      // a query node was evaluated
	RecordLog        RecordKind = "logs"       // a script logged a line
	RecordDiagnostic RecordKind = "diagnostic" // a warning or an error was reported
)

// String tells the record in one line, without its tick and position.
func (r Record) String() string {
	who, detail := join(" on ", r.Script, r.Entity), r.Detail
	var line string
	switch r.Kind {
	case RecordEvent:
		line = join(" from ", r.event(), who)
	case RecordHear, RecordDefer, RecordDiscard:
		if who == "" {
			who = "the game"
		}
		if line = join(" ", who, string(r.Kind), r.Event); strings.HasPrefix(r.What, "state ") || strings.HasPrefix(r.What, "node ") {
			line += " in " + r.What
		}
	case RecordFire:
		line = r.What + " fires"
	case RecordRefuse:
		line = r.What + " does not fire"
	case RecordStart, RecordEnd, RecordLog:
		line = join(" ", who, string(r.Kind))
	case RecordTimer:
		line = join(": ", who, r.What+" "+string(r.Kind))
	case RecordComplete:
		line = "the game completes " + r.What + " for " + who
	case RecordDiagnostic:
		line = who
	default:
		line = join(" ", who, string(r.Kind), r.What)
	}
	return strings.ReplaceAll(join(": ", line, detail), "\n", `\n`)
}

func (r Record) event() string {
	var fields []string
	for _, field := range r.Data {
		fields = append(fields, field.Name+": "+field.Value.Brief())
	}
	line := join(" at ", r.Event, r.Target)
	if r.Other != r.Entity {
		line = join(" by ", line, r.Other)
	}
	if fields != nil {
		line += " {" + strings.Join(fields, ", ") + "}"
	}
	return line
}

// join joins the parts that are not empty.
func join(between string, parts ...string) (joined string) {
	for _, part := range parts {
		if joined != "" && part != "" {
			joined += between
		}
		joined += part
	}
	return joined
}
