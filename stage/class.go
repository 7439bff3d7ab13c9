package stage

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/machine"
)

// Enterer is a state class: the Go side of a machine's state. It may also have the methods
//
//	Update(State) flow.Status   // in each later tick, while it returns flow.Waiting; flow.Done takes the state's done
//	Hear(State, Event)          // one of its internal events
//	Exit(State, flow.ExitCause) // once for each Enter or Resume
//	Resume(State)               // takes an active state up after a restore or a reload, in place of Enter
type Enterer[E comparable] interface {
	Enter(State[E])
}

type (
	updater[E comparable]     interface{ Update(State[E]) flow.Status }
	eventHearer[E comparable] interface{ Hear(State[E], Event[E]) }
	exiter[E comparable]      interface {
		Exit(State[E], flow.ExitCause)
	}
	resumer[E comparable] interface{ Resume(State[E]) }
)

// StateClass lets a state say `class: name`. Events are the internal events that its Hear gets. Call it before Load.
//
// Each entry gets a fresh copy of the prototype, whose fields can lead to the game. Its memory is used again after
// Exit, so keep no pointer to it beyond that. Saves hold its exported fields of the types that Action lists, and what
// a MarshalBinary method gives. A panic in a method is an error diagnostic.
func StateClass[E comparable, T any, P interface {
	*T
	Enterer[E]
}](s *Stage[E], name string, prototype T, events ...string) {
	classes := &s.parts.Game.Classes
	s.mustPrecedeLoad("state class", name, classes.Find(name) != nil)
	updates := hasMethod[P, updater[E]](name)
	hasMethod[P, exiter[E]](name)
	hasMethod[P, resumer[E]](name)
	if hasMethod[P, eventHearer[E]](name) != (len(events) > 0) {
		panic("stagecraft: the state class " + name + " needs both a Hear method and the names of its events, or neither")
	}
	code := &class[E, T, P]{stage: s, prototype: prototype}
	classes.Add(name, &machine.Class{
		StateClass: flow.StateClass{Name: name, Events: slices.Clone(events), Updates: updates}, Code: code,
	})
}

// hasMethod reports whether P has the one method of I. It panics if P has another of that name, which would never be called.
func hasMethod[P, I any](class string) bool {
	own, wanted := reflect.TypeFor[P](), reflect.TypeFor[I]().Method(0)
	_, named := own.MethodByName(wanted.Name)
	if named && !own.Implements(reflect.TypeFor[I]()) {
		panic(fmt.Sprintf("stagecraft: the %s method of the state class %s must be a %s", wanted.Name, class, wanted.Type))
	}
	return named
}

// classPointer is a pointer to the T of a state class.
type classPointer[E comparable, T any] interface {
	*T
	Enterer[E]
}

// class is a state class as machines call it.
type class[E comparable, T any, P classPointer[E, T]] struct {
	stage     *Stage[E]
	prototype T
	spare     *activeState[E] // the first of those that are not in use
}

// activeState is a class's value for one stay in a state.
type activeState[E comparable] struct {
	value       Enterer[E]
	updater     updater[E]
	eventHearer eventHearer[E]
	exiter      exiter[E]
	resumed     bool
	data        []flow.Arg // of the event that the game was last shown
	// The other party of the event that led to the state, whose handle the stage forgets if it goes.
	otherID flow.EntityID
	other   E

	nextSpare *activeState[E]
}

// begin starts a stay with a fresh copy of the prototype.
func (c *class[E, T, P]) begin(call core.Call, resumed bool) *activeState[E] {
	if c.spare == nil {
		c.addSpare()
	}
	s, own := c.stage, c.spare
	c.spare = own.nextSpare
	*own.value.(P) = c.prototype
	*dense.At(&s.activeStates, call.Thread), own.resumed = own, resumed
	own.otherID = s.otherParty(call)
	if own.otherID != 0 {
		own.other = s.party(own.otherID)
	}
	return own
}

func (c *class[E, T, P]) addSpare() {
	own := &activeState[E]{value: P(new(T))}
	own.updater, _ = own.value.(updater[E])
	own.eventHearer, _ = own.value.(eventHearer[E])
	own.exiter, _ = own.value.(exiter[E])
	c.spare = own
}

func (c *class[E, T, P]) Enter(call core.Call) {
	if c.stage.lacking && c.stage.callLacks(call, c.stage.enterNeeds(call)) {
		c.stage.holdCall(call, false)
		return
	}
	c.begin(call, false).value.Enter(State[E]{call, c.stage})
}

func (c *class[E, T, P]) Resume(call core.Call) {
	started := true
	if c.stage.lacking {
		var now bool
		var needs []flow.Value
		if wasStarted, held := c.stage.heldCalls[call.Ticket]; held && !wasStarted {
			needs = c.stage.enterNeeds(call)
		}
		if now, started = c.stage.release(call, needs); !now {
			return
		}
	}
	// A panic that reached the engine would fail the call, and with it the whole machine.
	defer func() {
		if cause := recover(); cause != nil {
			c.stage.engine.Recovered(cause)
		}
	}()
	value := revive(c.stage.Base, call, c.begin(call, started).value)
	if resumer, ok := value.(resumer[E]); ok && started {
		resumer.Resume(State[E]{call, c.stage})
	} else {
		value.Enter(State[E]{call, c.stage})
	}
}

func (c *class[E, T, P]) Update(call core.Call) flow.Status {
	own := dense.Get(c.stage.activeStates, call.Thread)
	if own == nil {
		return flow.Waiting // its entity is missing
	}
	return own.updater.Update(State[E]{call, c.stage})
}

func (c *class[E, T, P]) Hear(call core.Call, event *core.Event) {
	if c.stage.lacking && c.postponeHearing(call, event) {
		return
	}
	if own := dense.Get(c.stage.activeStates, call.Thread); own != nil {
		own.eventHearer.Hear(State[E]{call, c.stage}, c.stage.show(event, &own.data))
	}
}

// postponeHearing reports whether it has kept an event for later, because the state or the event lacks an entity.
func (c *class[E, T, P]) postponeHearing(call core.Call, raised *core.Event) bool {
	s := c.stage
	if _, held := s.heldCalls[call.Ticket]; !held && !s.anyMissing(partiesOf(raised)) {
		return false
	}
	s.postponeShowing(raised, call.Ticket, func(event Event[E]) {
		if state := (State[E]{call, s}); state.Active() {
			s.activeStates[call.Thread].eventHearer.Hear(state, event)
		}
	})
	return true
}

func (c *class[E, T, P]) Exit(call core.Call, cause flow.ExitCause) {
	s := c.stage
	own := dense.Get(s.activeStates, call.Thread)
	if own == nil {
		return // its entity is missing, or a restore was replaced before the state was taken up
	}
	defer func() { s.activeStates[call.Thread], own.nextSpare, c.spare = nil, c.spare, own }()
	if own.exiter != nil {
		own.exiter.Exit(State[E]{call, s}, cause)
	}
}
