package compile

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Authored returns the project's trees, machines, graphs and sequences.
func (l *Linked) Authored() []*core.Script {
	scripts := l.Program.Scripts.List
	return scripts[1 : len(scripts)-len(l.Scenarios)]
}

// Evaluate returns what a field of a type would mean in a script, for a value that somebody has typed.
func (l *Linked) Evaluate(e *core.Engine, text flow.Expr, typ flow.Type) (value flow.Value, err error) {
	x := l.detached("value").Scope.Field(text, typ, nil)
	if err := l.takeDiagnostics().Err(); err != nil {
		return value, err
	}
	e.Peek(e.NoThread(), func() { value = x.Value()(e); err = e.TakeFault() })
	return value, err
}
