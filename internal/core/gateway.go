package core

import (
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
)

// gateway is the engine's contact with the game: its world, its callbacks, and whoever records or traces it.
//
// All that the game tells the engine is shown to the Tap first, as an Input or an Answer, so that a recording can be
// replayed without the game. A panic in the game's code never gets past the engine: it becomes a fault.
type gateway struct {
	*store
	faults *faults

	World  World
	Tap    Tap    // nil unless a recording is made or replayed
	Tracer Tracer // nil unless a trace is kept
	// Era changes with the Program, and whenever the engine may stop being Unwatched.
	Era uint64

	// Report is called with each diagnostic. It gets those of severity Info, which cost time to word, only if Verbose is set.
	Report  func(flow.Diagnostic)
	Verbose bool
	// Log is called with each line that a script logs.
	Log func(t *Thread, line string)
	// Heard is called with each event of a type that is Subscribed, after the scripts that listen for it.
	Heard func(event *Event)
	// Completed, if set, is called with the ticket of each call that the game completes.
	Completed func(ticket uint64)
	// OnInput, if set, is told of the inputs that a scenario can repeat, of the phases of each tick, and of OpCancelled.
	// It must change nothing. The fast paths pass it by, so it needs a Tracer beside it.
	OnInput func(Input)

	// Peeking is set within Peek.
	Peeking bool

	openGameCalls int // how many calls of AskGame and CallGame have yet to return
}

// OpCancelled tells OnInput that a call which waited has been cancelled. The Thread stands at it.
const OpCancelled Op = "cancelled"

// Tap sees all that passes the gateway: it is how recordings are made and replayed. To see the calls of the World too,
// it wraps that.
type Tap interface {
	// Input is called before an input takes effect.
	Input(in Input)
	// Asking is called before the game is asked. A replay applies the inputs that the game made meanwhile,
	// and returns its answer, so that the game is not asked.
	Asking() (answer Answer, known bool)
	// Answered is called after the game was asked.
	Answered(answer Answer)
}

// SetTap sets the tap.
func (g *gateway) SetTap(tap Tap) { g.Tap, g.Era = tap, g.Era+1 }

// showsInputs reports whether anybody wants to be given inputs by showInput.
func (g *gateway) showsInputs() bool { return g.Tap != nil || g.OnInput != nil }

// showInput comes before an input takes effect.
func (g *gateway) showInput(in Input) {
	if g.Tap != nil {
		g.Tap.Input(in)
	}
	if g.OnInput != nil {
		g.OnInput(in)
	}
}

// Answer is what the game's code gave back.
type Answer struct {
	Status flow.Status
	Value  flow.Value
	Panic  string // with the stack
}

// AskGame calls the game's code. A panic there becomes a fault, and the status Failed.
func (g *gateway) AskGame(ask func() Answer) (answer Answer) {
	tap := g.Tap
	if tap == nil {
		return g.askGuarded(ask)
	}
	answer, known := tap.Asking()
	if !known {
		answer = g.askGuarded(ask)
		tap.Answered(answer)
	} else if answer.Panic != "" {
		g.faults.Faultf(flow.CodePanic, "%s", answer.Panic)
	}
	return answer
}

// CallGame is AskGame for code that gives nothing back. It reports a panic itself, at a place that may be nil.
func (g *gateway) CallGame(place *Place, tell func()) {
	if g.faults.Faulted() {
		defer g.faults.putBack(g.faults.setAside())
	}
	if g.Tap == nil {
		g.guard(tell)
	} else {
		g.AskGame(func() Answer { tell(); return Answer{} })
	}
	if g.faults.Faulted() {
		f := g.faults.takeFault()
		if place != nil {
			f.message = place.Label() + ": " + f.message
		}
		g.Reportf(flow.Error, f.code, g.Current, place, "%s", f.message)
	}
}

// WriteLog gives the game a line that a script has logged. In a replay the game is not asked, so the line goes straight
// to the replay's own Log.
func (g *gateway) WriteLog(t *Thread, place *Place, line string) {
	told := false
	g.CallGame(place, func() {
		told = true
		g.Log(t, line)
	})
	if !told {
		g.Log(t, line)
	}
}

// askGuarded calls the game's code, and returns a panic as a failed Answer.
func (g *gateway) askGuarded(ask func() Answer) (answer Answer) {
	if !g.guard(func() { answer = ask() }) {
		answer = Answer{Status: flow.Failed, Panic: g.faults.fault.message}
	}
	return answer
}

// guard runs the game's code, and reports whether that has returned. A panic becomes a fault.
func (g *gateway) guard(code func()) (returned bool) {
	g.openGameCalls++
	defer func() {
		g.openGameCalls--
		if !returned {
			g.faults.Recovered(recover())
		}
	}()
	code()
	return true
}

// InGameCode reports whether the engine waits for the game's code to return, as it may between ticks too.
func (g *gateway) InGameCode() bool { return g.openGameCalls > 0 }

// Peek evaluates something in a thread just to look at it. The tap does not see that, and the run's random stream
// stays where it was.
func (g *gateway) Peek(t *Thread, read func()) {
	run := g.RunOf(t)
	tap, outer, random, peeking := g.Tap, g.Current, run.Random, g.Peeking
	pending := g.faults.setAside()
	g.Tap, g.Current, g.Peeking = nil, t, true
	read()
	g.SetTap(tap)
	g.Current, run.Random, g.Peeking = outer, random, peeking
	g.faults.putBack(pending)
}

// Unwatched reports whether it is between ticks, with no tap and no tracer. An event from the game is then an outside
// cause and needs no note, so it can take a fast path. The answer holds at least until Era changes.
func (g *gateway) Unwatched() bool { return !g.Ticking && !g.observed() }

// observed reports whether a recording or a trace looks on.
func (g *gateway) observed() bool { return g.Tap != nil || g.Tracer != nil }

// Reportf reports a diagnostic about a thread and a place, either of which may be nil.
// Callers check Verbose before they spend time on an Info.
func (g *gateway) Reportf(severity flow.Severity, code flow.Code, t *Thread, place *Place, format string, args ...any) {
	if severity == flow.Info && !g.Verbose {
		return
	}
	d := flow.Diagnostic{Severity: severity, Code: code, Message: fmt.Sprintf(format, args...), Tick: g.Tick}
	if place != nil {
		d.Pos, d.Script = place.Pos, place.Script.Name
	}
	if t != nil && g.RunOf(t).Self != 0 {
		d.Entity = g.Label(g.RunOf(t).Self)
	}
	if severity == flow.Info {
		g.Report(d)
		return
	}
	// Warnings and errors are the same whoever looks on, so they pass the tap: the game may answer them with inputs.
	// A panic in its handler has nowhere to be reported.
	pending, told := g.faults.setAside(), false
	g.AskGame(func() Answer {
		told = true
		g.Report(d)
		return Answer{}
	})
	if !told {
		g.Report(d) // a replay does not ask the game, so it reports to its own callback
	}
	g.faults.putBack(pending)
}
