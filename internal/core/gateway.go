package core

import "github.com/stagecraft/stagecraft/flow"

// Tap sees all that passes the gateway, other than calls of the World, which it can wrap.
type Tap interface {
	// Input is called before an input takes effect.
	Input(in Input)
	// InGameCode is called before the game is asked. A replay applies the inputs that the game made meanwhile,
	// and returns its answer, so that the game is not asked.
	Asking() (answer Answer, known bool)
	// Answered is called after the game was asked.
	Answered(answer Answer)
}

// SetTap sets the tap.
func (e *Engine) SetTap(tap Tap) { e.Tap, e.Era = tap, e.Era+1 }

// Answer is what the game's code gave back.
type Answer struct {
	Status flow.Status
	Value  flow.Value
	Panic  string // with the stack
}

// AskGame calls the game's code. A panic there becomes a fault, and the status Failed.
func (e *Engine) AskGame(ask func() Answer) (answer Answer) {
	tap := e.Tap
	if tap == nil {
		return e.answer(ask)
	}
	answer, known := tap.Asking()
	if !known {
		answer = e.answer(ask)
		tap.Answered(answer)
	} else if answer.Panic != "" {
		e.Faultf(flow.CodePanic, "%s", answer.Panic)
	}
	return answer
}

// CallGame is AskGame for code that gives nothing back. It reports a panic itself, at a place that may be nil.
func (e *Engine) CallGame(place *Place, tell func()) {
	if e.Faulted() {
		pending := e.fault
		e.fault = fault{}
		defer func() { e.fault = pending }()
	}
	if e.Tap == nil {
		e.guard(tell)
	} else {
		e.AskGame(func() Answer { tell(); return Answer{} })
	}
	if e.Faulted() {
		f := e.takeFault()
		if place != nil {
			f.message = place.Label() + ": " + f.message
		}
		e.Reportf(flow.Error, f.code, e.Current, place, "%s", f.message)
	}
}

// WriteLog tells the game a log line. A replay has the game's answer, and tells its own audience.
func (e *Engine) WriteLog(t *Thread, place *Place, line string) {
	told := false
	if e.CallGame(place, func() { told = true; e.Log(t, line) }); !told {
		e.Log(t, line)
	}
}

func (e *Engine) answer(ask func() Answer) (answer Answer) {
	if !e.guard(func() { answer = ask() }) {
		answer = Answer{Status: flow.Failed, Panic: e.fault.message}
	}
	return answer
}

// guard runs the game's code, and reports whether that has returned. A panic becomes a fault.
func (e *Engine) guard(code func()) (returned bool) {
	e.questions++
	defer func() {
		if e.questions--; !returned {
			e.Recovered(recover())
		}
	}()
	code()
	return true
}

// InGameCode reports whether the engine waits for the game's code to return, as it may between ticks too.
func (e *Engine) InGameCode() bool { return e.questions > 0 }

// Peek runs what only reads, for the game: the tap does not see it, and the random stream stays where it was.
func (e *Engine) Peek(t *Thread, read func()) {
	run := e.RunOf(t)
	tap, outer, random, pending := e.Tap, e.Current, run.Random, e.fault
	peeking := e.Peeking
	e.Tap, e.Current, e.fault, e.Peeking = nil, t, fault{}, true
	read()
	e.Peeking = peeking
	e.SetTap(tap)
	e.Current, run.Random, e.fault = outer, random, pending
}
