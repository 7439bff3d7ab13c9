package core

import (
	"github.com/stagecraft/stagecraft/flow"
)

// Hook is what a step does when its thread arrives or wakes.
type Hook func(e *Engine, t *Thread) flow.Status

// Step is one compiled instruction, and a point at which a thread can stand. Its hooks say what it does. Each hook
// returns flow.Waiting to stay, or Done or Failed to go on to that successor.
type Step struct {
	Begin        Hook
	Done, Failed *Step // the successors
	Broken       *Step // if set, the successor after a fault; Failed is then only the false branch of a test
	Index        int32
	stepBudget   int32 // the script's limits need checking here once a wake-up has taken more steps than this
	result       flow.Status
	maySkip      bool // a thread may have to skip it: see SkipOnce
	// These two are for the fast paths.
	plainCall Code              // the Start of a call that may wait, with constant fields, no result and no limit on its time
	direct    *directTransition // of a machine's state

	// Hear gets each event that the thread listens for.
	Hear func(e *Engine, t *Thread, event *Event) flow.Status
	// Wake is called when the thread's timer is due, or what it watches has changed. If nil, the step is done.
	Wake Hook
	// Joined is called when a child that had waited ends by itself, or is a run that was stopped (then the
	// status is Failed and the block is that of Program.Stopped). If nil, the step ends as the child did.
	Joined func(e *Engine, t *Thread, child *Block, status flow.Status) flow.Status
	// Cancel is called when the thread is cancelled here, after its children were.
	Cancel func(e *Engine, t *Thread)
	// Restore makes the thread listen and watch again after its state was rebuilt from a save. It changes nothing else.
	Restore func(e *Engine, t *Thread)
	// Repair, if set, checks a thread that a save has put here, on a StateBuilder, and corrects what an edit has put out of range.
	// It reports whether the thread can go on.
	Repair func(e *Engine, t *Thread) bool
	// Reapply, if set, works out again what the step did when it began, and leaves the steps inside it running. It is
	// called after an edit has changed the step, or has wrapped it around a thread.
	Reapply Hook
	// Describe says what the thread waits for. If nil, the place's label does.
	Describe func(e *Engine, t *Thread) string

	Place *Place
	Part  string // tells it apart from the other steps of its place, also in saves
	Block *Block
	// Polls is set if the step's timer is there only to look at a condition again in each tick, as a skip does too.
	Polls bool
	// Callee is the script whose run may be its child, for a step that no verb has made, such as a state.
	Callee *Script
	// Branches are the blocks that it forks side by side, one for each child of its place.
	Branches []*Block
	Data     Layout        // what a thread keeps while it stands here: see Engine.Data
	State    string        // the machine state that is active while a root thread stands here
	Machine  *MachineState // set if State is
	Call     *CallSite     // set if it calls one of the game's actions
	chain    *CallChain    // set if a graph may make that call as a part of a chain
}

// The values of Step.Part that more than one package knows.
const (
	PartGate    = "gate"    // tests the step's `when`
	PartEmpty   = "empty"   // stands for a list with no steps
	PartFirst   = "first"   // begins a loop
	PartAgain   = "again"   // ends a round of a loop
	PartAbandon = "abandon" // leaves a loop whose body has failed
)

// Block is a piece of control flow with one entry.
type Block struct {
	Entry *Step
	Place *Place
	// Frame has the temporary variables that each activation gets. If nil, it uses those of the thread that starts it.
	Frame *Layout
	// Ending, if set, sees a thread that had waited and now ends by itself, just before its parent's Joined.
	Ending func(e *Engine, t *Thread)
	// Shielded blocks, which cannot wait, run to their end even in a thread that is being cancelled.
	Shielded bool
	// Nested blocks, which cannot wait, share the loop count of the block around them.
	Nested bool
}

// OnlyCall returns the site of a block that is one call with constant fields and no result. The block may be nil.
func (b *Block) OnlyCall() *CallSite {
	if b == nil {
		return nil
	}
	if s := b.Entry; s.Call != nil && s.Call.Plain() && s.Done.Begin == nil && s.Done.result == flow.Done && s.Failed.Begin == nil && s.Failed.result == flow.Failed {
		return s.Call
	}
	return nil
}

// SetCall makes a step call one of the game's actions.
func (s *Step) SetCall(site *CallSite) {
	s.Call, s.Begin, s.Cancel = site, site.Invoke, (*Engine).CancelCall
	if site.CanWait && site.Plain() && s.stepBudget > 0 {
		s.plainCall = site.Start
	}
}

// NewStep returns a step of a block that ends the block, until its successors are set.
func (p *Program) NewStep(block *Block, place *Place, part string) *Step {
	script := place.Script
	s := &Step{Done: p.EndDone, Failed: p.EndFailed, Place: place, Part: part, Block: block}
	if script.Limits.MaxContinueTime == 0 {
		s.stepBudget = int32(min(script.Limits.MaxStepsPerTick, 1<<30))
	}
	script.steps++
	s.Index = -script.steps
	if !script.Detached {
		s.Index = int32(len(p.Steps))
		p.Steps = append(p.Steps, s)
	}
	place.Steps = append(place.Steps, s)
	return s
}
