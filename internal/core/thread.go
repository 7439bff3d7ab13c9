package core

import "iter"

// Thread is one line of control in a run.
type Thread struct {
	// Ticket names this stay at this step. Timers, calls and queued wake-ups hold it, and lapse when it changes.
	Ticket uint64
	Due    int64 // when its timer is due on its clock; 0 if it has none

	ID, Run, Step int32
	Parent, Child int32
	next, prev    int32 // siblings, oldest first; the first one's prev is the last

	Frame int32 // slots
	Data  int32 // slots
	Event int32 // what `event` means

	Since uint32 // the tick of its arrival at the step, cut short
	Waits uint16 // changes whenever it has really waited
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

	flagListening // it has an ear
	flagWatching  // it may have watches
	flagKeeping   // it may have mail or picks
	flagActive    // it executes
	flagDoomed    // it will be cancelled as soon as nothing at or below it executes
	flagReap      // it is the top of what is doomed
	flagAborted   // it is the root of a run that an error has stopped
	flagStopped   // it is the root of a run that was stopped, and its caller must be told

	// leaving covers what a thread gives up with its step.
	leaving = flagListening | flagWatching | FlagWoken | FlagCalling | FlagLocking | FlagFreezing
)

// CancelPending reports whether the thread is being cancelled. Its hook should then return flow.Waiting and start nothing.
func (t *Thread) CancelPending() bool { return t.Flags&flagDoomed != 0 }

// StepOf returns the step at which a thread stands.
func (e *Engine) StepOf(t *Thread) *Step { return e.Program.Steps[uint32(t.Step)] }

// RunOf returns a thread's run.
func (e *Engine) RunOf(t *Thread) *Run { return e.Runs.At(t.Run) }

// Since returns the tick in which a thread came to its step.
func (e *Engine) Since(t *Thread) int64 { return e.Tick - int64(uint32(e.Tick)-t.Since) }

// ThreadWithTicket returns the thread that still stands where it did when it had that ticket, or nil.
func (e *Engine) ThreadWithTicket(thread int32, ticket uint64) *Thread {
	if thread <= 0 || thread > e.Threads.last {
		return nil
	}
	if t := e.Threads.At(thread); t.Ticket == ticket && ticket != 0 {
		return t
	}
	return nil
}

// Children yields a thread's children, oldest first. The loop must not end any.
func (e *Engine) Children(t *Thread) iter.Seq[*Thread] {
	return func(yield func(*Thread) bool) {
		for id := t.Child; id != 0; id = e.Threads.At(id).next {
			if !yield(e.Threads.At(id)) {
				return
			}
		}
	}
}

// NewThread returns a thread of a run that has yet to begin a block: the last child of parent, if that is not nil.
func (e *Engine) NewThread(run int32, parent *Thread, block *Block) *Thread {
	id, t := e.Threads.New()
	t.ID, t.Run, t.Step, t.prev, t.Flags = id, run, block.Entry.Index, id, FlagIdle
	e.equip(t, parent, block)
	return t
}

// equip gives a new thread its frame, and its place below its parent.
func (e *Engine) equip(t, parent *Thread, block *Block) {
	if block.Frame != nil {
		t.Frame = e.Slots.Alloc(block.Frame.Size())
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
		e.SetEvent(t, parent.Event)
	}
	if parent.Child == 0 {
		parent.Child = t.ID
	} else {
		first := e.Threads.At(parent.Child)
		e.Threads.At(first.prev).next, t.prev, first.prev = t.ID, first.prev, t.ID
	}
}

// strip gives up all that a thread holds, other than its record and its place among its siblings.
func (e *Engine) strip(t *Thread) {
	if t.Flags&leaving != 0 || t.Data != 0 {
		e.leave(t)
	}
	if t.Flags&flagKeeping != 0 {
		e.EachQueue.Clear(Left, t.ID)
		for edge := range e.KeptEvents.From(Left, t.ID) {
			e.DropKeptEvent(edge)
		}
	}
	if t.Flags&FlagOwnFrame != 0 && t.Frame != 0 {
		e.Slots.Free(t.Frame, e.StepOf(t).Block.Frame.Size())
	}
	e.SetEvent(t, 0)
	t.Frame = 0
}

func (e *Engine) freeThread(t *Thread) {
	if t.Parent != 0 {
		parent := e.Threads.At(t.Parent)
		if parent.Child == t.ID {
			parent.Child = t.next
		} else {
			e.Threads.At(t.prev).next = t.next
		}
		if t.next != 0 {
			e.Threads.At(t.next).prev = t.prev
		} else if parent.Child != 0 {
			e.Threads.At(parent.Child).prev = t.prev
		}
	}
	e.Threads.Free(t.ID, t)
}

// leave gives up what a thread holds for its step.
func (e *Engine) leave(t *Thread) {
	if t.Flags&(flagListening|flagWatching) != 0 {
		e.Unlisten(t)
	}
	e.freeData(t)
	e.CloseCall(t)
	e.Unlock(t)
	e.thaw(t)
	t.Flags &^= leaving
}

func (e *Engine) freeData(t *Thread) {
	if t.Data != 0 {
		e.Slots.Free(t.Data, e.StepOf(t).Data.Size())
		t.Data = 0
	}
}

// MoveTo moves a thread to another step of the same block without beginning it. It loses its timer, data and queued
// wake-ups, and keeps its children, watches, mail and locks.
func (e *Engine) MoveTo(t *Thread, s *Step) {
	if t.Data != 0 {
		e.freeData(t)
	}
	t.Flags &^= FlagWoken
	e.arrive(t, s)
	if topic := s.Place.Script.Topic; topic != 0 {
		e.Changed(topic, e.RunOf(t).Self)
	}
}

func (e *Engine) arrive(t *Thread, s *Step) { e.arriveAt(t, s.Index) }

func (e *Engine) arriveAt(t *Thread, step int32) {
	ticket := e.Tickets + 1
	e.Tickets, t.Ticket, t.Due, t.Step, t.Since = ticket, ticket, 0, step, uint32(e.Tick)
}

// QueueForEach adds an entity to those that a thread's each step has yet to visit. The last one added comes first.
func (e *Engine) QueueForEach(t *Thread, s *Step, entity int32) {
	t.Flags |= flagKeeping
	e.EachQueue.Add(t.ID, entity, s.Index)
}

// NextForEach takes the next entity that an each step has to visit, or returns nil.
func (e *Engine) NextForEach(t *Thread, s *Step) *Entity {
	edge := e.EachQueue.Last(Left, t.ID)
	if edge == 0 || e.EachQueue.At(edge).N != s.Index {
		return nil
	}
	entity := e.Entities.At(e.EachQueue.At(edge).Ends[Right])
	e.EachQueue.Remove(edge)
	return entity
}
