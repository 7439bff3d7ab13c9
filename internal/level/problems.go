package level

import (
	"fmt"

	"github.com/stagecraft/stagecraft/flow"
)

// tooManyProblems tells whether there are too many problems for another to be reported.
func (r *reader) tooManyProblems(severity flow.Severity) bool {
	return len(r.problems) >= maxProblems && (severity != flow.Error || r.problems[len(r.problems)-1].Severity == flow.Error)
}

// report adds a problem once, however many objects inherit it.
func (r *reader) report(severity flow.Severity, code flow.Code, pos flow.Pos, format string, args ...any) {
	if r.tooManyProblems(severity) {
		return
	}
	d := flow.Diagnostic{Severity: severity, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)}
	if !r.reported[d] {
		r.reported[d] = true
		r.problems = append(r.problems, d)
	}
}

func (r *reader) fail(code flow.Code, pos flow.Pos, format string, args ...any) {
	r.report(flow.Error, code, pos, format, args...)
}
