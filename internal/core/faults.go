package core

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/stagecraft/stagecraft/flow"
)

// faults holds the error of the expression or the call at hand. Expressions return plain values and no error, for
// speed: one that goes wrong records a fault here and goes on with zeros. Whoever evaluated it then checks Faulted.
//
// Only the first fault is kept, and none is left pending once its step has ended.
type faults struct {
	fault fault
}

// fault is what went wrong in an expression or a call. The zero value is no fault.
type fault struct {
	code    flow.Code
	message string
}

// Faultf records that the step at hand cannot go on, unless a fault is pending already. It returns Failed for the
// step's hook to return, and the scheduler then reports the error with the step's position.
func (f *faults) Faultf(code flow.Code, format string, args ...any) flow.Status {
	if !f.Faulted() {
		f.fault = fault{code, fmt.Sprintf(format, args...)}
	}
	return flow.Failed
}

// FaultError is Faultf for an error, whose code it keeps if it has one.
func (f *faults) FaultError(err error) flow.Status {
	d := AsDiagnostic(err)
	return f.Faultf(d.Code, "%s", d.Message)
}

// AsDiagnostic returns the first diagnostic of an error, or one that says what the error does.
func AsDiagnostic(err error) flow.Diagnostic {
	var ds flow.Diagnostics
	if errors.As(err, &ds) && len(ds) > 0 {
		return ds[0]
	}
	return flow.Diagnostic{Severity: flow.Error, Code: flow.CodeBadValue, Message: fmt.Sprint(err)}
}

// Missing records, as a fault, that an expression has read a variable that is not set. A condition's policy may forgive
// that.
//
//go:noinline
func (f *faults) Missing(message string) {
	if !f.Faulted() {
		f.fault = fault{flow.CodeMissingVariable, message}
	}
}

// Faulted reports whether a fault is pending. A step checks this before it uses the values of its expressions.
func (f *faults) Faulted() bool { return f.fault.code != "" }

// An unset variable is reported as bad-value outside a condition, and as missing-variable within one. This code marks
// the second case until takeFault translates it.
const codeMissingInCondition flow.Code = "missing-in-condition"

// TakeFault clears the fault and returns it as an error, or returns nil if there is none.
func (f *faults) TakeFault() error {
	if !f.Faulted() {
		return nil
	}
	taken := f.takeFault()
	return problem(taken.code, "%s", taken.message)
}

// takeFault clears the fault, and returns it with the code that the user is to see.
func (f *faults) takeFault() fault {
	taken := f.setAside()
	switch taken.code {
	case flow.CodeMissingVariable:
		taken.code = flow.CodeBadValue
	case codeMissingInCondition:
		taken.code = flow.CodeMissingVariable
	}
	return taken
}

// setAside clears the fault and returns it, so that other code can run before putBack restores it.
func (f *faults) setAside() fault {
	pending := f.fault
	f.fault = fault{}
	return pending
}

// putBack restores a fault that was set aside.
func (f *faults) putBack(pending fault) { f.fault = pending }

// Recovered records a panic in the game's code as a fault, with its stack.
func (f *faults) Recovered(cause any) flow.Status {
	return f.Faultf(flow.CodePanic, "the game's code panicked: %v\n%s", cause, debug.Stack())
}

// problem returns an error that is one diagnostic, with no position.
func problem(code flow.Code, format string, args ...any) error {
	return flow.Diagnostics{{Severity: flow.Error, Code: code, Message: fmt.Sprintf(format, args...)}}
}
