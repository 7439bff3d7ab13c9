package core

import (
	"cmp"
	"runtime/debug"
	"slices"

	"github.com/stagecraft/stagecraft/flow"
)

// Action is one of the game's actions.
type Action struct {
	flow.Action
	// Bind sets the hooks of a step that calls the action. It is nil for an action that is only declared.
	Bind func(site *CallSite)
}

// Function is one of the game's functions.
type Function struct {
	flow.Function
	// Call is nil for a function that is only declared, which returns its declared Value.
	Call func(args []flow.Value) flow.Value
}

// CallSite is one step that calls an action.
type CallSite struct {
	Action *Action
	Step   *Step
	// Values are the fields, in the action's order; those that the step leaves out are unset.
	// The Dynamic ones are filled in before each hook, and kept in the step's Data while it waits.
	Values  []flow.Value
	Dynamic []int
	Result  *Variable // where `as` keeps the result, or nil
	CanWait bool

	Start  func(c Call) flow.Status
	Cancel func(c Call)             // may be nil
	Resume func(c Call) flow.Status // after a restore
}

// Plain reports whether there is nothing to work out before Start, and no result to take.
func (site *CallSite) Plain() bool { return len(site.Dynamic) == 0 && site.Result == nil }

// Call names one call of an action. It is dead once the call has ended, or the state was replaced.
type Call struct {
	Ticket uint64 // the same after a restore; 0 where the call cannot wait
	Thread int32
	Epoch  uint32
}

// Invoker returns the hook that starts a call for the executing thread.
// It must not be inlined, or nothing is inlined into the hook.
//
//go:noinline
func (site *CallSite) Invoker() Hook {
	return func(e *Engine, t *Thread) (status flow.Status) {
		c := Call{Thread: t.ID, Epoch: e.Epoch}
		if site.CanWait {
			c.Ticket = t.Ticket
			t.Flags |= FlagCalling
			e.Calls++
		}
		if e.Tap != nil {
			return e.endCall(t, site, c, e.askAction(site.Start, c))
		}
		// This is Ask, without the cost of its closure and its Answer.
		status = panicked
		defer func() {
			if status == panicked {
				status = e.endCall(t, site, c, e.recovered(recover()))
			}
		}()
		answer := site.Start(c)
		if answer != flow.Done {
			return e.endCall(t, site, c, answer)
		}
		if c.Ticket != 0 {
			e.closeCall(t)
		}
		return answer
	}
}

// closeCall notes that a thread no longer waits for the game, if it did.
func (e *Engine) closeCall(t *Thread) {
	if t.Flags&FlagCalling != 0 {
		t.Flags &^= FlagCalling
		e.Calls--
	}
}

// endCall takes the game's answer to the start of a call.
func (e *Engine) endCall(t *Thread, site *CallSite, c Call, status flow.Status) flow.Status {
	switch {
	case status == flow.Done && site.CanWait:
		e.closeCall(t)
	case status == flow.Done, status == flow.Waiting && site.CanWait:
	case status == flow.Waiting:
		e.cancelCall(site, c)
		return e.Faultf(flow.CodeCannotWait, "the action waits, and nothing may wait here")
	case e.Faulted():
		return flow.Failed
	default:
		return e.Fail(t, site.Step.Place, "the game failed the action")
	}
	return status
}

// Attempt is Fork for a block that is one call and uses no variable of its frame. Most calls are done at once,
// so the thread is made whole, and returned, only if this one waits.
func (e *Engine) Attempt(parent *Thread, block *Block) (*Thread, flow.Status) {
	id, t := e.Threads.New()
	t.ID, t.Run, t.Parent, t.Event, t.Flags = id, parent.Run, parent.ID, parent.Event, flagActive
	e.Cur = t
	status := e.advance(t, block.Entry, unbegun)
	e.Cur = parent
	if status != flow.Waiting {
		e.Threads.Free(id, t)
		return nil, status
	}
	t.Event, t.prev, t.Flags = 0, id, t.Flags&^flagActive|parent.Flags&flagDoomed
	e.equip(t, parent, block)
	return t, status
}

// panicked is the status of the game's code until it has returned one.
const panicked flow.Status = 255

func (e *Engine) recovered(cause any) flow.Status {
	return e.Faultf(flow.CodePanic, "the game's code panicked: %v\n%s", cause, debug.Stack())
}

func (e *Engine) askAction(hook func(Call) flow.Status, c Call) flow.Status {
	return e.Ask(func() Answer { return Answer{Status: hook(c)} }).Status
}

// CancelCall tells the game that a thread's call is cancelled, unless the game has completed it.
func (e *Engine) CancelCall(t *Thread) {
	if t.Flags&FlagCalling != 0 {
		e.closeCall(t)
		e.cancelCall(e.StepOf(t).Call, Call{t.Ticket, t.ID, e.Epoch})
	}
}

func (e *Engine) cancelCall(site *CallSite, c Call) {
	// A replay has no hook to look at, so the tap is passed in either case.
	if site.Cancel != nil || e.Tap != nil {
		e.Tell(site.Step.Place, func() {
			if site.Cancel != nil {
				site.Cancel(c)
			}
		})
	}
}

// Caller returns the thread that waits for the game to complete a call, or nil.
func (e *Engine) Caller(c Call) *Thread {
	if t := e.Waiter(c.Thread, c.Ticket); t != nil && e.calls(t, c) {
		return t
	}
	return nil
}

// Complete queues the end of a call, unless it is dead.
func (e *Engine) Complete(c Call, status flow.Status) {
	if uint32(c.Thread) > uint32(e.Threads.last) {
		return
	}
	t := e.Threads.At(c.Thread)
	if !e.calls(t, c) {
		return
	}
	e.closeCall(t)
	if !e.Resting() || e.Tracer != nil || e.Tap != nil || e.Completed != nil {
		e.completeWithCause(t, status)
		return
	}
	item := e.enqueue()
	item.Kind, item.Ref, item.Ticket, item.Status = ItemComplete, c.Thread, c.Ticket, status
}

func (e *Engine) calls(t *Thread, c Call) bool {
	return t.Ticket == c.Ticket && c.Epoch == e.Epoch && t.Flags&FlagCalling != 0
}

// completeWithCause counts the completion, since two actions that complete each other would never rest.
func (e *Engine) completeWithCause(t *Thread, status flow.Status) {
	if e.Tap != nil {
		e.Tap.Input(Input{Op: OpComplete, Ticket: t.Ticket, Thread: t.ID, Status: status})
	}
	if e.Completed != nil {
		e.Completed(t.Ticket)
	}
	place, trace := e.StepOf(t).Place, e.Cause.Trace
	if e.Tracer != nil {
		e.Cause.Trace = e.Tracer.Note(Note{Kind: NoteComplete, Thread: t, Place: place, Status: status})
	}
	e.wakeLater(t, ItemComplete, status, place)
	t.Flags &^= FlagWoken
	e.Cause.Trace = trace
}

// abandonCalls tells the game that every waiting call is cancelled, because the state is about to be replaced.
func (e *Engine) abandonCalls() {
	if e.Calls == 0 {
		return
	}
	for t := range e.Threads.All() {
		if t.Flags&FlagCalling != 0 && e.StepOf(t).Call.Cancel != nil {
			e.CancelCall(t)
		}
	}
}

// ResumeCalls hands every waiting call of a restored state to the game again, oldest first.
func (e *Engine) ResumeCalls() {
	if e.Calls == 0 {
		return
	}
	base := len(e.listeners)
	for t := range e.Threads.All() {
		if t.Flags&FlagCalling != 0 {
			e.listeners = append(e.listeners, listener{ticket: t.Ticket, thread: t.ID})
		}
	}
	slices.SortFunc(e.listeners[base:], func(a, b listener) int { return cmp.Compare(a.ticket, b.ticket) })
	for i, end := base, len(e.listeners); i < end; i++ {
		if t := e.stillThere(e.listeners[i]); t != nil && t.Flags&FlagCalling != 0 {
			e.resumeCall(t)
		}
	}
	e.listeners = e.listeners[:base]
}

func (e *Engine) resumeCall(t *Thread) {
	site, c := e.StepOf(t).Call, Call{t.Ticket, t.ID, e.Epoch}
	for slot, field := range site.Dynamic {
		site.Values[field] = e.Data(t)[slot]
	}
	status := e.answer(func() Answer { return Answer{Status: site.Resume(c)} }).Status
	e.Blame(t, site.Step.Place)
	if status != flow.Waiting {
		e.Complete(c, status)
	}
}
