package core

import "github.com/stagecraft/stagecraft/flow"

// store holds the State and the Program whose indices it uses, and answers questions about them. It makes and frees
// records, but never runs a script, calls the game or wakes a thread: the writer makes the changes that scripts can
// wait for.
//
// Its caches are all derived from the State, and are rebuilt or dropped when that is replaced.
type store struct {
	State
	Program *Program
	// Epoch changes when the State is replaced. No snapshot holds it, so calls from before a restore stay dead.
	Epoch uint32

	// Current is the thread for which expressions are evaluated: the one that is executing, or else thread 0.
	Current *Thread
	// Ticking is set between BeginTick and EndTick.
	Ticking bool
	// Scratch is a stack for values that are all worked out before any is used. Whoever pushes also pops.
	Scratch []flow.Value
	// Chance, if set, decides each random draw. It returns a share from 0 up to 1, or the draw's own to leave it alone.
	Chance func(Draw) float64

	names        map[string]flow.EntityID // the entity that each name finds
	placed       []flow.EntityID          // the entity of each declared template
	nameStamps   uint64                   // the last nameStamp that any state was given
	runStamps    uint64                   // the last runStamp that any state was given
	outcomes     []*Outcome               // by run index
	prefabCounts prefabCounts

	liveTimers    []Timer // memory for dropLapsedTimers
	bareEvent     Event   // stands in for the record of a bare event
	nextSpareType int     // the event type whose spare records are the next to be reused for another
}

// NoThread returns thread 0, the context of what belongs to no script.
func (st *store) NoThread() *Thread { return st.Threads.At(0) }

// Push pushes a value onto the scratch stack.
func (st *store) Push(value flow.Value) { st.Scratch = append(st.Scratch, value) }

// Resting reports whether no thread executes.
func (st *store) Resting() bool { return st.Current.Flags&flagActive == 0 }
