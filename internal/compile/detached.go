package compile

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// detached returns a builder for what the game spells after loading.
func (l *Linked) detached(name string) *tree.Builder {
	s := l.Program.NewScript(name, flow.KindTree, flow.Pos{}, flow.Limits{})
	s.Detached = true
	return l.builder(s)
}

// Expression compiles an expression over globals and entities, for the game.
func (l *Linked) Expression(text flow.Expr) (x expr.Expr, volatile bool, err error) {
	b := l.detached("expression")
	volatile = b.IsVolatile(func(s *expr.Scope) { x = s.Expression(text, nil) })
	return x, volatile, l.takeDiagnostics().Err()
}

// do carries out core.OpDo: it runs steps that do not wait.
func (l *Linked) do(e *core.Engine, in core.Input) error {
	block := l.detached("Do").Instant("Do", in.Steps)
	if err := l.takeDiagnostics().Err(); err != nil {
		return err
	}
	return e.Do(block)
}
