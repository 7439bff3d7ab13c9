package core

import "github.com/stagecraft/stagecraft/flow"

// failures remembers why the last step failed, and reports faults with the position of their step.
//
// Failing is ordinary control flow, as in a selector, so it is reported only if it reaches the top of a script and
// nothing handles it. The reason is put into words only then, or for a trace.
type failures struct {
	*store
	faults  *faults
	gateway *gateway
	engine  *Engine // only to pass to a failure's detail

	failure failure
}

// failure is why the last step that failed did so.
type failure struct {
	place   *Place
	reason  string
	detail  func(e *Engine) string // the values behind the reason, while thread lasts
	thread  int32
	known   bool // it was on purpose, or an error was reported
	aborted bool // the last run that ended was aborted
}

// ApplyMissingPolicy decides what a condition that has read an unset variable does: count as false, warn too, or fail.
func (fl *failures) ApplyMissingPolicy(place *Place, policy flow.Missing) {
	if fl.faults.fault.code != flow.CodeMissingVariable {
		return
	}
	message := fl.faults.fault.message
	fl.faults.fault = fault{}
	switch policy {
	case flow.MissingWarn:
		fl.gateway.Reportf(flow.Warning, flow.CodeMissingVariable, fl.Current, place, "%s, so the condition is false", message)
	case flow.MissingFail:
		fl.faults.fault = fault{codeMissingInCondition, message}
	}
}

// ReportFault reports the pending fault, if there is one, as an error at a place, and says whether there was. The
// scheduler does this for a hook that returns Failed. A hook that goes on waiting must do it itself.
func (fl *failures) ReportFault(t *Thread, place *Place) bool {
	return fl.faults.Faulted() && fl.reportPendingFault(t, place)
}

// reportPendingFault is the part of ReportFault that is not inlined. It always returns true.
func (fl *failures) reportPendingFault(t *Thread, place *Place) bool {
	f := fl.faults.takeFault()
	fl.gateway.Reportf(flow.Error, f.code, t, place, "%s: %s", place.Label(), f.message)
	if fl.gateway.Tracer != nil {
		fl.gateway.Tracer.Note(Note{Kind: NoteFail, Thread: t, Place: place, Detail: f.message})
	}
	fl.failure = failure{place: place, known: true}
	return true
}

// Fail records why a step failed without an error, and returns Failed.
func (fl *failures) Fail(t *Thread, place *Place, reason string) flow.Status {
	return fl.FailWith(t, place, flow.CodeStepFailed, reason, nil)
}

// FailOnPurpose is Fail for a failure that the script asked for, which needs no warning if nothing handles it.
func (fl *failures) FailOnPurpose(t *Thread, place *Place, reason string) flow.Status {
	fl.Fail(t, place, reason)
	fl.failure.known = true
	return flow.Failed
}

// FailWith is Fail with a code, and with a function that puts the values behind the reason into words, if they are
// wanted.
func (fl *failures) FailWith(t *Thread, place *Place, code flow.Code, reason string, detail func(*Engine) string) flow.Status {
	fl.failure = failure{place: place, reason: reason, detail: detail, thread: t.ID}
	if fl.gateway.Verbose || fl.gateway.Tracer != nil {
		why := fl.describeFailure(t)
		fl.gateway.Reportf(flow.Info, code, t, place, "%s", why)
		if fl.gateway.Tracer != nil {
			fl.gateway.Tracer.Note(Note{Kind: NoteFail, Thread: t, Place: place, Detail: why})
		}
	}
	return flow.Failed
}

// describeFailure returns the last failure's step and reason, with its values if the thread can still read them.
func (fl *failures) describeFailure(t *Thread) string {
	f := &fl.failure
	why := f.place.Label() + ": " + f.reason
	if f.detail != nil && f.thread == t.ID && fl.Current == t {
		why += f.detail(fl.engine)
	}
	return why
}

// WarnUnhandledFailure warns that a tree or a handler has failed and nothing handles that. It says nothing if the
// failure was on purpose, or has been reported as an error.
func (fl *failures) WarnUnhandledFailure(t *Thread) {
	if f := &fl.failure; f.place != nil && !f.known {
		if f.place.Script.Detached || !fl.inFrame(t, f.place) {
			f.detail = nil
		}
		fl.gateway.Reportf(flow.Warning, flow.CodeRunFailed, t, f.place, "nothing takes the failure of %s", fl.describeFailure(t))
	}
	fl.failure.known = true
}

// inFrame reports whether a thread's frame still holds the temporary variables of a place's steps.
func (fl *failures) inFrame(t *Thread, place *Place) bool {
	return len(place.Steps) > 0 && place.Steps[0].Block == fl.StepOf(t).Block
}

// Failure returns why the last step that failed did.
func (fl *failures) Failure() string {
	if f := fl.failure; f.place != nil && f.reason != "" {
		return f.place.Label() + ": " + f.reason
	}
	return "a step failed with an error"
}

// FailurePos returns where the last step that failed stands.
func (fl *failures) FailurePos() flow.Pos {
	if fl.failure.place == nil {
		return flow.Pos{}
	}
	return fl.failure.place.Pos
}
