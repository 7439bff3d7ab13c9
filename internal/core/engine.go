package core

import (
	"time"

	"github.com/stagecraft/stagecraft/flow"
)

// Engine moves a State by a Program. Nothing outside its State outlasts a tick, other than caches and the game's hooks.
type Engine struct {
	State
	Program *Program
	World   World
	// Current is the thread for which expressions are evaluated: the one that executes, or else thread 0.
	Current *Thread

	Tap     Tap
	Tracer  Tracer
	Report  func(flow.Diagnostic)
	Verbose bool // whether Report wants Info diagnostics, which cost time to word
	Log     func(t *Thread, line string)
	// Heard is called with each event of a type that is Subscribed, after its listeners.
	Heard func(event *Event)
	// Completed, if set, is called with the ticket of each call that the game completes.
	Completed func(ticket uint64)
	// Epoch changes when the State is replaced. No snapshot holds it, so calls from before stay dead.
	Epoch uint32
	// Era changes with the Program, and whenever the engine may stop being Unwatched.
	Era uint64
	// Resumed is the ticket of the call that the game is taking up after a restore, or 0.
	Resumed uint64
	// Halted is a debugger's pause. It is no part of the State, so no save or recording knows of it.
	Halted bool
	// Ticking is set between BeginTick and EndTick.
	Ticking bool
	// Phase is the part of the tick that runs, or "" between ticks.
	Phase Op
	// Moment changes with each wake-up, and Walked with each step that runs in place. With Tickets, they date a cached value.
	Moment, Walked uint64
	// Peeking is set within Peek.
	Peeking bool
	// Cause is what the current work stems from.
	Cause Cause
	// Scratch is a stack for values that are worked out before any is used. Whoever pushes pops.
	Scratch []flow.Value

	calling   *CallSite // the innermost call that is starting, for the result of one that has no ticket
	questions int       // to the game, that are open
	standIn   *Thread   // for attempts, until the queue is empty
	exposed   exposure  // the game's code runs with no guard nearer than the queue's
	fault     fault
	failure   failure
	limiter   limiter
	census    census

	queue     []Item // what this tick has yet to handle, from next on
	next      int
	arrivals  []Item     // the Inbox, during the first phase
	listeners []listener // a stack
	doomed    []int32
	stirred   bool     // tells a shortcut to give way: who listens has changed, or what it has counted on
	hearers   []hearer // by entity index
	bare      Event    // what eventAt shows
	steps     int32    // taken since the last wake-up
	rounds    int      // of the loops of the current block that cannot wait
	born      time.Time
	began     time.Duration // after born, when the wall clock was first read since the last wake-up
	lifecycle []flow.EntityID
	levelsDue levelsDue
	donor     int // the type whose spare event records are the next to be used for another

	names      map[string]flow.EntityID
	nameStamps uint64
	runStamps  uint64
	placed     []flow.EntityID // by declared template; it changes with the name stamp
	outcomes   []*Outcome      // by run index
}

// NewEngine returns an engine with an empty state for a program. Populate makes the declared entities.
func NewEngine(p *Program, world World) *Engine {
	e := &Engine{World: world, born: time.Now(), Report: func(flow.Diagnostic) {}, Log: func(*Thread, string) {}}
	e.Reset(p)
	return e
}

// Reset forgets the state, telling nobody, and starts an empty one for a program.
func (e *Engine) Reset(p *Program) {
	e.Program = p
	e.Era++
	e.limiter.follow(&p.Settings)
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
	e.names, e.placed, e.census = map[string]flow.EntityID{}, nil, census{}
	e.hearers = nil
	e.stampNames()
}

// NoThread returns thread 0, the context of what belongs to no script.
func (e *Engine) NoThread() *Thread { return e.Threads.At(0) }

// Push pushes a value onto the scratch stack.
func (e *Engine) Push(value flow.Value) { e.Scratch = append(e.Scratch, value) }

// Resting reports whether no thread executes.
func (e *Engine) Resting() bool { return e.Current.Flags&flagActive == 0 }

// Replace swaps the state for a copy of another, between ticks. Calls that wait in the old one are cancelled;
// ResumeCalls takes up those of the new one, once the world matches it.
func (e *Engine) Replace(p *Program, state *State) {
	e.abandonCalls()
	e.Epoch++
	renamed := p != e.Program || state.nameStamp != e.nameStamp
	rerun := p != e.Program || state.runStamp != e.runStamp || state.runStamp == 0
	e.Program = p
	e.Era++
	e.limiter.follow(&p.Settings)
	e.CopyFrom(state)
	e.hearers, e.levelsDue = e.hearers[:0], levelsDue{true, true}
	e.Current = e.NoThread()
	if renamed {
		e.indexNames()
	}
	if rerun {
		e.matchOutcomes()
	}
}
