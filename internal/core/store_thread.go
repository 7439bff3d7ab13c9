package core

import "iter"

// Thread is one line of control in a run. It always stands at a step.
type Thread struct {
	// Ticket is a number that no other arrival at a step has had. Timers, calls and queued wake-ups hold it, and lapse when it changes.
	Ticket uint64
	Due    int64 // when its timer is due on its clock; 0 if it has none

	ID, Run, Step int32
	Parent, Child int32
	next, prev    int32 // siblings, oldest first; the first one's prev is the last

	Frame int32 // the block of Slots with its temporary variables
	Data  int32 // the block of Slots with what it keeps at its step
	Event int32 // what `event` means

	Since uint32 // the low bits of the tick in which it came to its step
	Waits uint16 // counts its wake-ups, by which a loop knows that a round has waited
	Flags Flags
}

// Flags are a thread's yes-or-no facts.
type Flags uint16

// The flags that last between ticks.
const (
	FlagIdle     Flags = 1 << iota // its step has not begun: the thread was sliced
	FlagOwnFrame                   // it frees its frame
	FlagHeard                      // its event is one that it heard itself
	FlagWoken                      // a wake-up for its ticket is queued
	FlagCalling                    // the game has yet to complete its call
	FlagLocking                    // it locks input
	FlagFreezing                   // it freezes other scripts
	FlagExempt                     // no freeze holds it

	flagListening     // it has an edge of Subscriptions
	flagWatching      // it may have edges of Watches
	flagKeeping       // it may have edges of KeptEvents, EachQueue or Skips
	flagActive        // it is executing
	flagCancelPending // it will be cancelled as soon as nothing at or below it executes
	flagCancelRoot    // it is the thread that Cancel was called for
	flagAborted       // it is the root of a run that an error has stopped
	flagStopped       // it is the root of a run that was stopped, and its caller must be told

	// stepFlags are those that a thread gives up with its step.
	stepFlags = flagListening | flagWatching | FlagWoken | FlagCalling | FlagLocking | FlagFreezing
)

// CancelPending reports whether the thread is being cancelled. A hook that has run other steps must check this, and if
// so start nothing more and return flow.Waiting.
func (t *Thread) CancelPending() bool { return t.Flags&flagCancelPending != 0 }

// StepOf returns the step at which a thread stands.
func (st *store) StepOf(t *Thread) *Step { return st.Program.Steps[uint32(t.Step)] }

// RunOf returns a thread's run.
func (st *store) RunOf(t *Thread) *Run { return st.Runs.At(t.Run) }

// Since returns the tick in which a thread came to its step.
func (st *store) Since(t *Thread) int64 { return st.Tick - int64(uint32(st.Tick)-t.Since) }

// ThreadWithTicket returns the thread that still stands where it did when it had that ticket, or nil.
func (st *store) ThreadWithTicket(thread int32, ticket uint64) *Thread {
	if thread <= 0 || thread > st.Threads.last {
		return nil
	}
	if t := st.Threads.At(thread); t.Ticket == ticket && ticket != 0 {
		return t
	}
	return nil
}

// Children yields a thread's children, oldest first. The loop must not end any.
func (st *store) Children(t *Thread) iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		for id := t.Child; id != 0; id = st.Threads.At(id).next {
			if !yield(st.Threads.At(id)) {
				return
			}
		}
	}
}

// NewThread returns a thread of a run that has yet to begin a block: the last child of parent, if that is not nil.
func (st *store) NewThread(run int32, parent *Thread, block *Block) *Thread {
	id, t := st.Threads.New()
	t.ID, t.Run, t.Step, t.prev, t.Flags = id, run, block.Entry.Index, id, FlagIdle
	st.attachThread(t, parent, block)
	return t
}

// attachThread gives a new thread its frame, and makes it the last child of its parent.
func (st *store) attachThread(t, parent *Thread, block *Block) {
	if block.Frame != nil {
		t.Frame = st.Slots.Alloc(block.Frame.Size())
		t.Flags |= FlagOwnFrame
	} else if parent != nil {
		t.Frame = parent.Frame
	}
	if parent == nil {
		return
	}
	t.Parent = parent.ID
	t.Flags |= parent.Flags & FlagExempt
	if parent.Run == t.Run {
		st.SetEvent(t, parent.Event)
	}
	if parent.Child == 0 {
		parent.Child = t.ID
	} else {
		first := st.Threads.At(parent.Child)
		st.Threads.At(first.prev).next, t.prev, first.prev = t.ID, first.prev, t.ID
	}
}

// freeThread takes a thread off its parent's list, and frees its record.
func (st *store) freeThread(t *Thread) {
	if t.Parent != 0 {
		parent := st.Threads.At(t.Parent)
		if parent.Child == t.ID {
			parent.Child = t.next
		} else {
			st.Threads.At(t.prev).next = t.next
		}
		if t.next != 0 {
			st.Threads.At(t.next).prev = t.prev
		} else if parent.Child != 0 {
			st.Threads.At(parent.Child).prev = t.prev
		}
	}
	st.Threads.Free(t.ID, t)
}

// freeData frees what a thread has kept for its step.
func (st *store) freeData(t *Thread) {
	if t.Data != 0 {
		st.Slots.Free(t.Data, st.StepOf(t).Data.Size())
		t.Data = 0
	}
}

// arrive puts a thread at a step with a new ticket, so that its timer and its queued wake-ups lapse.
func (st *store) arrive(t *Thread, s *Step) {
	st.renewTicket(t, s.Index)
	t.Since, t.Due = uint32(st.Tick), 0
	t.Flags &^= FlagWoken
}

// renewTicket is the part of arrive that a call chain's placeholder needs.
func (st *store) renewTicket(t *Thread, step int32) {
	ticket := st.Tickets + 1
	st.Tickets, t.Ticket, t.Step = ticket, ticket, step
}

// holdsSomethingForStep reports whether a thread has anything to give up as it leaves its step.
func (t *Thread) holdsSomethingForStep() bool { return t.Flags&stepFlags != 0 || t.Child|t.Data != 0 }

// QueueForEach adds an entity to those that a thread's each step has yet to visit. The last one added comes first.
func (st *store) QueueForEach(t *Thread, s *Step, entity int32) {
	t.Flags |= flagKeeping
	st.EachQueue.Add(t.ID, entity, s.Index)
}

// NextForEach takes the next entity that an each step has to visit, or returns nil.
func (st *store) NextForEach(t *Thread, s *Step) *Entity {
	edge := st.EachQueue.Last(Left, t.ID)
	if edge == 0 || st.EachQueue.At(edge).N != s.Index {
		return nil
	}
	entity := st.Entities.At(st.EachQueue.At(edge).Ends[Right])
	st.EachQueue.Remove(edge)
	return entity
}
