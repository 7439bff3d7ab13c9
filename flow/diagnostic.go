package flow

import (
	"fmt"
	"slices"
	"strings"
)

// Severity tells how much a Diagnostic matters.
type Severity uint8

// The severities, in rising order.
const (
	Info Severity = iota
	Warning
	Error
)

// String returns the severity in lower case.
func (s Severity) String() string { return [...]string{"info", "warning", "error"}[min(s, Error)] }

// Diagnostic is one finding about a script, at load or at run time.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Pos      Pos
	Message  string
	Script   string // the script that it concerns, if any
	Entity   string // the name of the entity that ran the script, if any
	Tick     int64  // 0 at load
}

// String returns "file:line:col: severity code: message". Without a file, the script's name stands first.
func (d Diagnostic) String() string {
	where := d.Pos.String()
	if where == "" {
		where = d.Script
	}
	if where != "" {
		where += ": "
	}
	return fmt.Sprintf("%s%s %s: %s", where, d.Severity, d.Code, d.Message)
}

// Diagnostics is every problem that a load found. It is the error that loading returns.
type Diagnostics []Diagnostic

// Error returns one line for each diagnostic.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

// Err returns ds if any of them is an Error, and otherwise nil.
func (ds Diagnostics) Err() error {
	if slices.ContainsFunc(ds, func(d Diagnostic) bool { return d.Severity == Error }) {
		return ds
	}
	return nil
}
