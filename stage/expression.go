package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Do runs steps that do not wait, as a script of the main level would. It compiles them on each call, so it suits
// consoles and set-up rather than every frame. Inside a query or a physics callback it runs at the next Update.
func (s *Base) Do(steps ...flow.Step) error {
	if err := s.check(); err != nil {
		return err
	}
	return s.whenUnlocked(func() error { return s.engine.Command(core.Input{Op: core.OpDo, Steps: steps}) })
}

// Expression is a compiled expression over globals and entities. Evaluating it changes nothing.
type Expression struct {
	stage  *Base
	text   flow.Expr
	linked *compile.Linked
	holds  func(*core.Engine) bool
	value  func(*core.Engine) flow.Value
	pure   bool
}

// Compile compiles an expression, to be evaluated as often as the game likes. It follows reloads.
func (s *Base) Compile(text flow.Expr) (*Expression, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	x := &Expression{stage: s, text: text}
	if err := x.compile(); err != nil {
		return nil, err
	}
	return x, nil
}

func (x *Expression) compile() error {
	linked := x.stage.parts.Linked
	compiled, volatile, err := linked.Expression(x.text)
	if err == nil {
		x.linked, x.holds, x.value, x.pure = linked, compiled.Bool, compiled.Value(), !volatile
	}
	return err
}

// Value evaluates the expression. An unset variable, a removed entity or a zero divisor is an error.
func (x *Expression) Value() (value flow.Value, err error) {
	if x.linked != x.stage.parts.Linked {
		if err := x.compile(); err != nil {
			return value, err
		}
	}
	e := x.stage.engine
	e.Peek(e.NoThread(), func() {
		if value = x.value(e); e.Faulted() {
			value, err = flow.Value{}, e.TakeFault()
		}
	})
	return value, err
}

// Holds reports whether the expression is true. One that is no bool, or whose Value is an error, is not.
func (x *Expression) Holds() bool {
	// What reads only script state needs nothing put aside between ticks.
	if e := x.stage.engine; x.pure && x.holds != nil && x.linked == x.stage.parts.Linked && e.Resting() {
		if holds := x.holds(e); !e.Faulted() {
			return holds
		}
		return e.TakeFault() == nil
	}
	value, _ := x.Value()
	return value == flow.Bool(true)
}
