package tree

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
)

// Instigator names the optional input that a starter fills with DefaultInstigator, unless it is given.
const Instigator = "instigator"

// DefaultInstigator returns the executing script's entity or, if it has none, whom a trigger would take from its event.
func DefaultInstigator(e *core.Engine) flow.Value {
	if self := e.RunOf(e.Current).Self; self != 0 || e.Current.Event == 0 {
		return flow.Ref(self)
	}
	event := e.Events.At(e.Current.Event)
	if kind := core.Builtin(event.Type); kind == core.VolumeEnter || kind == core.VolumeExit || kind == core.Interact {
		return flow.Ref(event.Other)
	}
	return flow.Ref(event.Target)
}

// Starter starts a script that is known at load, with its inputs.
type Starter struct {
	Script   *core.Script
	inputs   []*core.Variable
	values   []func(*core.Engine) flow.Value
	constant []bool
}

// Starter checks a `with` against a script's inputs, and compiles it.
func (b *Builder) Starter(script *core.Script, with []flow.Assign, src *flow.Source) *Starter {
	s := &Starter{Script: script}
	given := map[*core.Variable]bool{}
	for i, assign := range with {
		input := script.Input(assign.Name)
		if input == nil {
			names := make([]string, len(script.Inputs))
			for i, v := range script.Inputs {
				names[i] = v.Name
			}
			b.Unknown(src.At(assign.Name).Head(), "input of "+script.Name+" called", assign.Name, names)
			continue
		}
		given[input] = true
		s.add(input, b.Assigned(assign, input, expr.Entry(src, i, assign.Name)))
	}
	for _, input := range script.Inputs {
		switch {
		case given[input]:
		case !input.Optional:
			b.Errorf(flow.CodeMissingInput, b.Place.Pos, "%s needs the input %s (%s); give it in with", script.Name, input.Name, input.Type)
		case input.Name == Instigator && input.Type == flow.TypeEntity:
			s.add(input, expr.FromValue(flow.TypeEntity, DefaultInstigator))
		}
	}
	return s
}

// Prepare works out the inputs in the executing thread, and makes the run on an entity or, for nil, in that
// thread's level. With a caller, the run is its child. It returns the root thread for Engine.StartThread, or nil after a fault.
func (s *Starter) Prepare(e *core.Engine, on *core.Entity, caller *core.Thread) *core.Thread {
	base := len(e.Scratch)
	for _, value := range s.values {
		v := value(e)
		e.Push(v)
	}
	var root *core.Thread
	if !e.Full() {
		root = e.NewRun(s.Script, on, e.RunOf(e.Current).Level, caller)
		for i, input := range s.inputs {
			*e.Slot(root, input) = e.Scratch[base+i]
		}
	}
	e.Scratch = e.Scratch[:base]
	return root
}

// Give works out the inputs in the executing thread and sets them in a run that exists, leaving out those that
// read what is not set. Unless all are wanted, constants stay as the run has them. Check Faulted afterwards.
func (s *Starter) Give(e *core.Engine, root *core.Thread, all bool) {
	for i, input := range s.inputs {
		if !all && s.constant[i] {
			continue
		}
		if value, set := e.IfSet(s.values[i]); set && !e.Faulted() {
			e.Store(root, input, value)
		}
	}
}

func (s *Starter) add(input *core.Variable, x expr.Expr) {
	s.inputs, s.values, s.constant = append(s.inputs, input), append(s.values, x.Value()), append(s.constant, x.IsConstant())
}

// Calls notes that the builder's script runs another as a part of itself, for the check against cycles.
func (b *Builder) Calls(script *core.Script, pos flow.Pos) {
	own := b.Place.Script
	own.Calls = append(own.Calls, core.Link{To: script, Pos: pos})
}
