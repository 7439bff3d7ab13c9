package core

import (
	"errors"
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
)

// fault is the first thing that went wrong in an expression. The expression goes on with zeros.
type fault struct {
	code    flow.Code
	message string
}

// failure is why the last step that failed did.
type failure struct {
	place   *Place
	reason  string
	detail  func(e *Engine) string // the values behind the reason, while thread lasts
	thread  int32
	known   bool // it was meant, or an error was reported
	aborted bool // the last run that ended was aborted
}

// Faultf records that the step at hand cannot go on, unless that is known already. Its hook then returns
// the Failed that this does, and the error is reported with its position.
func (e *Engine) Faultf(code flow.Code, format string, args ...any) flow.Status {
	if !e.Faulted() {
		e.fault = fault{code, fmt.Sprintf(format, args...)}
	}
	return flow.Failed
}

// FaultError is Faultf for an error, whose code it keeps if it has one.
func (e *Engine) FaultError(err error) flow.Status {
	d := AsDiagnostic(err)
	return e.Faultf(d.Code, "%s", d.Message)
}

// AsDiagnostic returns the first diagnostic of an error, or one that says what the error does.
func AsDiagnostic(err error) flow.Diagnostic {
	var ds flow.Diagnostics
	if errors.As(err, &ds) && len(ds) > 0 {
		return ds[0]
	}
	return flow.Diagnostic{Severity: flow.Error, Code: flow.CodeBadValue, Message: fmt.Sprint(err)}
}

// Missing records that an expression read what is not set. A condition may forgive that.
//
//go:noinline
func (e *Engine) Missing(message string) {
	if !e.Faulted() {
		e.fault = fault{flow.CodeMissingVariable, message}
	}
}

// IfSet evaluates an expression, and reports whether all that it read was set, in place of that fault.
func (e *Engine) IfSet(read func(*Engine) flow.Value) (value flow.Value, set bool) {
	if e.Faulted() {
		return value, false
	}
	value, missing := e.OrMissing(read)
	return value, missing == ""
}

// OrMissing evaluates an expression, unless there is a fault. If that reads what is not set, it returns the message
// for Missing in place of that fault.
func (e *Engine) OrMissing(read func(*Engine) flow.Value) (value flow.Value, missing string) {
	if e.Faulted() {
		return value, ""
	}
	if value = read(e); e.fault.code == flow.CodeMissingVariable {
		missing, e.fault = e.fault.message, fault{}
		return flow.Value{}, missing
	}
	return value, ""
}

// Faulted reports whether an expression went wrong. A step checks before it uses the values.
func (e *Engine) Faulted() bool { return e.fault.code != "" }

// ApplyMissingPolicy applies a missing-variable policy to the fault of a condition.
func (e *Engine) ApplyMissingPolicy(place *Place, policy flow.Missing) {
	if e.fault.code != flow.CodeMissingVariable {
		return
	}
	message := e.fault.message
	e.fault = fault{}
	switch policy {
	case flow.MissingWarn:
		e.Reportf(flow.Warning, flow.CodeMissingVariable, e.Current, place, "%s, so the condition is false", message)
	case flow.MissingFail:
		e.fault = fault{codeMissingInCondition, message}
	}
}

// A missing variable is a bad value outside a condition, so its code within one needs a stand-in.
const codeMissingInCondition flow.Code = "missing-in-condition"

// TakeFault clears the fault and returns it, or nil.
func (e *Engine) TakeFault() error {
	if !e.Faulted() {
		return nil
	}
	f := e.takeFault()
	return problem(f.code, "%s", f.message)
}

func (e *Engine) takeFault() fault {
	f := e.fault
	e.fault = fault{}
	switch f.code {
	case flow.CodeMissingVariable:
		f.code = flow.CodeBadValue
	case codeMissingInCondition:
		f.code = flow.CodeMissingVariable
	}
	return f
}

// ReportFault reports the fault, if there is one, as an error at a place, and says whether there was.
// The engine does so for a hook that returns Failed; a hook that goes on waiting must do it itself.
func (e *Engine) ReportFault(t *Thread, place *Place) bool { return e.Faulted() && e.blame(t, place) }

func (e *Engine) blame(t *Thread, place *Place) bool {
	f := e.takeFault()
	e.Reportf(flow.Error, f.code, t, place, "%s: %s", place.Label(), f.message)
	if e.Tracer != nil {
		e.Tracer.Note(Note{Kind: NoteFail, Thread: t, Place: place, Detail: f.message})
	}
	e.failure = failure{place: place, known: true}
	return true
}

// Fail records why a step failed without an error, and returns Failed.
func (e *Engine) Fail(t *Thread, place *Place, reason string) flow.Status {
	return e.FailWith(t, place, flow.CodeStepFailed, reason, nil)
}

// FailOnPurpose is Fail for a failure that needs no warning if nobody takes it.
func (e *Engine) FailOnPurpose(t *Thread, place *Place, reason string) flow.Status {
	e.Fail(t, place, reason)
	e.failure.known = true
	return flow.Failed
}

// FailWith is Fail with a code, and a function that words the values behind the reason if they are wanted.
func (e *Engine) FailWith(t *Thread, place *Place, code flow.Code, reason string, detail func(*Engine) string) flow.Status {
	e.failure = failure{place: place, reason: reason, detail: detail, thread: t.ID}
	if e.Verbose || e.Tracer != nil {
		why := e.why(t)
		e.Reportf(flow.Info, code, t, place, "%s", why)
		if e.Tracer != nil {
			e.Tracer.Note(Note{Kind: NoteFail, Thread: t, Place: place, Detail: why})
		}
	}
	return flow.Failed
}

func (e *Engine) why(t *Thread) string {
	f := &e.failure
	why := f.place.Label() + ": " + f.reason
	if f.detail != nil && f.thread == t.ID && e.Current == t {
		why += f.detail(e)
	}
	return why
}

// KeepFailure runs a block that cannot wait, such as a finally, without forgetting why the last step failed.
func (e *Engine) KeepFailure(t *Thread, block *Block) flow.Status {
	failure := e.failure
	status := e.Exec(t, block)
	if status == flow.Failed {
		e.WarnUnhandledFailure(t)
	}
	e.failure = failure
	return status
}

// WarnUnhandledFailure warns that a tree or handler failed and nobody takes the result, unless that was meant or reported.
func (e *Engine) WarnUnhandledFailure(t *Thread) {
	if f := &e.failure; f.place != nil && !f.known {
		if f.place.Script.Detached || !e.inFrame(t, f.place) {
			f.detail = nil
		}
		e.Reportf(flow.Warning, flow.CodeRunFailed, t, f.place, "nothing takes the failure of %s", e.why(t))
	}
	e.failure.known = true
}

// inFrame reports whether the temporary variables of a place's steps are those that a thread has now.
func (e *Engine) inFrame(t *Thread, place *Place) bool {
	return len(place.Steps) > 0 && place.Steps[0].Block == e.StepOf(t).Block
}

// Failure returns why the last step that failed did.
func (e *Engine) Failure() string {
	if f := e.failure; f.place != nil && f.reason != "" {
		return f.place.Label() + ": " + f.reason
	}
	return "a step failed with an error"
}

// FailurePos returns where the last step that failed stands.
func (e *Engine) FailurePos() flow.Pos {
	if e.failure.place == nil {
		return flow.Pos{}
	}
	return e.failure.place.Pos
}

// Reportf reports a diagnostic about a thread and a place, either of which may be nil.
// Callers check Verbose before they spend time on an Info.
func (e *Engine) Reportf(severity flow.Severity, code flow.Code, t *Thread, place *Place, format string, args ...any) {
	if severity == flow.Info && !e.Verbose {
		return
	}
	d := flow.Diagnostic{Severity: severity, Code: code, Message: fmt.Sprintf(format, args...), Tick: e.Tick}
	if place != nil {
		d.Pos, d.Script = place.Pos, place.Script.Name
	}
	if t != nil && e.RunOf(t).Self != 0 {
		d.Entity = e.Label(e.RunOf(t).Self)
	}
	if severity == flow.Info {
		e.Report(d)
		return
	}
	// Warnings and errors do not depend on who looks on, so the game may answer them with inputs.
	// A panic in its handler has nowhere to be reported.
	pending, told := e.fault, false
	e.fault = fault{}
	if e.AskGame(func() Answer { told = true; e.Report(d); return Answer{} }); !told {
		e.Report(d) // a replay has the game's answer, and tells its own audience
	}
	e.fault = pending
}
