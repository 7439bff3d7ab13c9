package machine

import (
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

type (
	engine = core.Engine
	thread = core.Thread
)

// The targets that end a machine. A state that is called fail goes before that target.
const (
	end  = "end"
	fail = "fail"
)

// Machine is a compiled state machine.
type Machine struct {
	spec        *flow.Machine
	script      *core.Script
	states      core.Table[*state]
	start       *transition
	everywhere  []*transition               // the machine-wide ones, one for each of the spec's On
	transitions map[*core.Place]*transition // all of them
	quest       *quest                      // nil unless it is one

	linked  bool
	heard   []*core.EventType // what it and its submachines react to
	topic   core.Topic        // stands for all of those
	history []*core.Variable  // of all its states
}

// state is a compiled state.
type state struct {
	core.MachineState
	machine *Machine
	spec    *flow.State
	step    *core.Step
	events  []*core.EventType // what `event` may be while it is active

	enter, run, exit *core.Block // each may be nil
	types            []int32     // of the events that it reacts to
	reactions        []reaction  // one for each of the types
	done             []*transition
	after            *transition
	when             *conditionWatch // nil if it has no `when`
	journal          *journalLine    // nil if it has none
	resume           *transition     // starts a run here, for history
	time             func(*engine) float64

	class *stateClass

	sub     *Machine
	starter *tree.Starter
	// history is nil, or the variable for the submachine's state followed by one for each of its own history.
	history []*core.Variable
}

// reaction is what a state does about one type of event.
type reaction struct {
	transitions []*transition
	defers      bool
	handler     *core.Block
	toClass     bool
}

// transition is a compiled way out of a state, or the machine's start.
type transition struct {
	core.Transition
	afterDo core.Transition // what is left of it once do is over

	machine *Machine
	from    *state // nil for the start, and for a machine-wide transition until a state copies it
	cause   flow.ExitCause
	place   *core.Place
	guard   *expr.Condition
	do      *core.Block
	step    *core.Step // where the root stands while do runs
	targets []target
	// mayStay is set for a machine-wide transition in a state that is among its targets.
	mayStay bool
}

// target is one of the places that a transition may lead to.
type target struct {
	guard *expr.Condition
	state *state // nil for the end
	fails bool   // at the end, the machine fails
}

// reactionTo returns what the state does about a type of event, or nil if it does not name that.
func (s *state) reactionTo(typ int32) *reaction {
	if at, named := slices.BinarySearch(s.types, typ); named {
		return &s.reactions[at]
	}
	return nil
}

// subThread returns the root of the state's submachine, unless that has ended or is ending.
func (s *state) subThread(e *engine, t *thread) *thread {
	if s.sub == nil {
		return nil
	}
	for child := range e.Children(t) {
		if child.Run != t.Run && !child.CancelPending() {
			return child
		}
	}
	return nil
}

// hasChildren reports whether the state starts threads, which leaving it must cancel.
func (s *state) hasChildren() bool {
	return s.run != nil || s.sub != nil || s.when != nil || s.class != nil && s.class.updates != nil
}
