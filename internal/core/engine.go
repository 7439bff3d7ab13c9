package core

import (
	"time"

	"github.com/stagecraft/stagecraft/flow"
)

// Engine runs a Program on a State. It is made of parts that each have one job, and its own methods are the two things
// that need them all: the phases of a tick, and the inputs from the game.
//
// The parts are listed from the bottom up. Each has pointers to the parts below it that it uses, and never calls one
// above it. They are embedded so that steps and expressions can call any of their exported methods on the Engine.
// Nothing outside the State outlasts a tick, other than caches and the game's callbacks.
type Engine struct {
	store      // holds the state, and answers questions about it
	faults     // holds the error of the expression or call at hand
	gateway    // calls the game, and lets a recording or a trace look on
	failures   // remembers and reports why a step failed
	limiter    // cuts events that cause each other without end
	dispatcher // knows who listens for what, and queues their work
	writer     // changes variables, tags and entities, and wakes those who wait for that
	scheduler  // starts, runs and cancels threads
	levels     // loads and unloads levels, and starts and ends their entities

	// Halted is a debugger's pause. It is no part of the State, so no save or recording knows of it.
	Halted bool
	// Phase is the part of the tick that is running, or "" between ticks.
	Phase Op
	// Lists makes the lists that expressions give.
	Lists ListCache

	placeholder *Thread // the record that call chains share, until the queue is empty
}

// NewEngine returns an engine with an empty state for a program. Populate then makes the declared entities.
func NewEngine(p *Program, world World) *Engine {
	e := connectParts()
	e.World = world
	e.Reset(p)
	return e
}

// NewReader returns an engine for reading a state, such as a snapshot's. It shares that state's memory, so nothing
// may be changed through it.
func NewReader(p *Program, state *State) *Engine {
	e := connectParts()
	e.Program, e.State = p, *state
	return e
}

// connectParts returns an engine whose parts know each other, with no program and no state.
func connectParts() *Engine {
	e := &Engine{}
	e.gateway = gateway{store: &e.store, faults: &e.faults, Report: func(flow.Diagnostic) {}, Log: func(*Thread, string) {}}
	e.failures = failures{store: &e.store, faults: &e.faults, gateway: &e.gateway, engine: e}
	e.limiter = limiter{store: &e.store, gateway: &e.gateway}
	e.dispatcher = dispatcher{store: &e.store, gateway: &e.gateway, limiter: &e.limiter}
	e.writer = writer{store: &e.store, gateway: &e.gateway, dispatcher: &e.dispatcher}
	e.scheduler = scheduler{
		store: &e.store, faults: &e.faults, gateway: &e.gateway, failures: &e.failures, limiter: &e.limiter,
		dispatcher: &e.dispatcher, writer: &e.writer, engine: e, createdAt: time.Now(),
	}
	e.levels = levels{
		store: &e.store, faults: &e.faults, gateway: &e.gateway, failures: &e.failures, limiter: &e.limiter,
		dispatcher: &e.dispatcher, writer: &e.writer, scheduler: &e.scheduler,
	}
	return e
}

// Reset forgets the state, telling nobody, and starts an empty one for a program.
func (e *Engine) Reset(p *Program) {
	e.Program = p
	e.Era++
	e.applySettings()
	e.State = State{Counters: Counters{TickLength: SubTicks, Seed: e.Seed}}
	e.Entities.reserve()
	e.Runs.reserve()
	e.Threads.reserve()
	e.Events.reserve()
	e.Current = e.NoThread()
	e.Levels = make([]LevelState, p.Levels.Len())
	e.Globals = make([]flow.Value, p.Globals.Size())
	for i, v := range p.Globals.List {
		if v.Type != flow.TypeEntity {
			e.Globals[i] = v.Initial
		}
	}
	e.names, e.placed, e.prefabCounts = map[string]flow.EntityID{}, nil, prefabCounts{}
	e.cachedListeners = nil
	e.stampNames()
}

// Replace swaps the state for a copy of another, between ticks. Calls that wait in the old one are cancelled;
// ResumeCalls takes up those of the new one, once the world matches it.
func (e *Engine) Replace(p *Program, state *State) {
	e.abandonCalls()
	e.Epoch++
	renamed := p != e.Program || state.nameStamp != e.nameStamp
	rerun := p != e.Program || state.runStamp != e.runStamp || state.runStamp == 0
	e.Program = p
	e.Era++
	e.applySettings()
	e.CopyFrom(state)
	e.cachedListeners, e.levelsDue = e.cachedListeners[:0], levelsDue{true, true}
	e.Current = e.NoThread()
	if renamed {
		e.indexNames()
	}
	if rerun {
		e.matchOutcomes()
	}
}

// ReadState calls read with another State of the same Program in place of the engine's own, and another World.
// It is for looking only, between ticks.
func (e *Engine) ReadState(state *State, world World, read func()) {
	swap := func() {
		e.State, *state, e.World, world = *state, e.State, world, e.World
		e.Current = e.NoThread()
	}
	swap()
	defer swap()
	read()
}
