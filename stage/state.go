package stage

import (
	"errors"
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/machine"
)

var errStateLeft = errors.New("stagecraft: the machine has left that state")

// State is one stay of a machine in a state, as its class sees it. It is a small value that the game may keep.
// It is dead once the machine has moved on or a restore has replaced it; then its changes return an error and its
// reads zero.
type State[E comparable] struct {
	call  core.Call
	stage *Stage[E]
}

// root returns the machine's root, or nil if the stay is over.
func (s State[E]) root() *core.Thread {
	if s.stage == nil || s.call.Epoch != s.stage.engine.Epoch || s.stage.activeStates[s.call.Thread] == nil {
		return nil
	}
	return s.stage.engine.ThreadWithTicket(s.call.Thread, s.call.Ticket)
}

// Active reports whether the machine is still in this stay, which it is until Exit has returned.
func (s State[E]) Active() bool { return s.root() != nil }

// ID returns a number that is the same after a restore, by which a game can find its own record of the stay.
func (s State[E]) ID() uint64 { return s.call.Ticket }

// Resumed reports whether the class took the state up after a restore or a reload, rather than entering it.
func (s State[E]) Resumed() bool { return s.Active() && s.stage.activeStates[s.call.Thread].resumed }

// Entity returns the entity that the machine runs on, which is zero for a level's machine.
func (s State[E]) Entity() E { return Call[E](s).Entity() }

// Machine tells the machine's name and the state's, and more.
func (s State[E]) Machine() (info flow.MachineInfo) {
	if root := s.root(); root != nil {
		info = machine.Describe(s.stage.engine, root)
	}
	return info
}

// Elapsed returns the time since the state was entered: the ticks since then, at the tick rate.
func (s State[E]) Elapsed() time.Duration {
	if root := s.root(); root != nil {
		return machine.Elapsed(s.stage.engine, root)
	}
	return 0
}

// Event returns what `event` means in the state: in Enter the one that led there, and in an Exit by an event that
// one. Its Name is "" if there is none. Its Data lasts until the class is shown another. A party that has gone, or that
// a restore has yet to bring back, is a handle that is not alive.
func (s State[E]) Event() Event[E] {
	root := s.root()
	if root == nil || root.Event == 0 {
		return Event[E]{}
	}
	own, raised := s.stage.activeStates[root.ID], s.stage.engine.EventOf(root)
	event := s.stage.show(raised, &own.data)
	if raised.Other != 0 && raised.Other == own.otherID && s.stage.engine.Entity(raised.Other) == nil {
		event.Other = own.other
	}
	return event
}

// Emit queues an event at the machine's own entity or, for a level's machine, a broadcast.
// Within a method of the class, Stage.Send takes every policy, the scope of this state too.
func (s State[E]) Emit(name string, data ...flow.Arg) error {
	root := s.root()
	if root == nil {
		return errStateLeft
	}
	return Subject{stage: s.stage.Base, id: s.stage.engine.RunOf(root).Self}.Emit(name, data...)
}

// Get returns one of the machine's variables or inputs. It is the zero Value if there is none, or it is not set.
func (s State[E]) Get(name string) flow.Value {
	if root := s.root(); root != nil {
		e := s.stage.engine
		if v := e.ScriptOf(e.RunOf(root)).Locals.Find(name); v != nil {
			return *e.Slot(root, v)
		}
	}
	return flow.Value{}
}

// Set sets one of the machine's variables. The zero Value unsets it.
func (s State[E]) Set(name string, value flow.Value) error {
	root := s.root()
	if root == nil {
		return errStateLeft
	}
	e := s.stage.engine
	return e.Command(core.Input{Op: core.OpSetLocal, Run: e.RunOf(root).ID, Name: name, Value: value})
}
