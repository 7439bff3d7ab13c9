package core

import "github.com/stagecraft/stagecraft/flow"

// CallChain is a list of calls, each of which follows the success of the one before, as wired in a graph.
// Each call must be the only step of its block, and use no variable of that block's frame.
type CallChain struct {
	Next *CallChain // nil for the last call
	Tag  int32      // for the owner to know the call by

	site *CallSite
	// These are copied from the site, to have them at hand.
	start            Code
	step, stepBudget int32
	plain            bool
}

// NewCallChain returns a chain of one call.
func NewCallChain(site *CallSite, tag int32) *CallChain {
	site.Step.chain = &CallChain{Tag: tag, site: site, start: site.Start, step: site.Step.Index, stepBudget: site.Step.stepBudget, plain: site.Plain()}
	return site.Step.chain
}

// MayRunCallChain is the precondition of RunCallChain: nobody looks on, and the first call is within the step budget.
func (e *Engine) MayRunCallChain(chain *CallChain) bool {
	return e.steps < chain.stepBudget && !e.observed()
}

// RunCallChain is the fast path for forking each call of a chain in turn. Most calls are done at once, so it skips
// making a thread for each: one placeholder record, which is not linked to its parent, stands for them all.
//
// It stops after a call that is not done at once, or before one that needs the general path, and returns the last call
// that it started. Unless the answer is Done, the caller must pass both on to EndCallChain.
func (e *Engine) RunCallChain(parent *Thread, chain *CallChain) (last *CallChain, answer flow.Status) {
	t := e.placeholder
	if t == nil {
		t = e.newPlaceholder()
	}
	t.Run, t.Parent = parent.Run, parent.ID
	defer func() {
		if e.starting != noCall {
			e.starting = noCall
			answer = e.Recovered(recover())
		}
	}()
	for {
		last = chain
		// The new ticket ends the call before, so the placeholder stays open unless the game has completed that.
		e.renewTicket(t, chain.step)
		e.steps++
		if !chain.plain {
			e.Moment++
			if !e.prepareCall(t, chain.site) {
				return chain, flow.Failed
			}
		}
		if t.Flags&FlagCalling == 0 {
			e.OpenCall(t)
		}
		if answer := e.startCall(stepCall, chain.start, e.CallOf(t)); answer != flow.Done {
			return chain, answer
		}
		if !chain.plain {
			e.dropArguments(chain.site)
		}
		chain = chain.Next
		if chain == nil || parent.CancelPending() || !e.MayRunCallChain(chain) {
			break
		}
		// The wire between two calls is a link of the cause.
		if !e.TryExtendCause() {
			break
		}
	}
	e.CloseCall(t)
	t.Ticket, t.Flags = 0, 0
	if !e.Ticking {
		e.freePlaceholder()
	}
	return last, flow.Done
}

// EndCallChain takes the answer to a chain's call that was not done at once, and returns how that call has ended.
// If it waits, the placeholder becomes a real thread, which is returned too.
func (e *Engine) EndCallChain(last *CallChain, answer flow.Status) (*Thread, flow.Status) {
	t, step := e.placeholder, last.site.Step
	status := e.endCall(t, last.site, answer)
	if status != flow.Waiting {
		e.ReportFault(t, step.Place)
		e.CloseCall(t)
		e.freePlaceholder()
		return nil, status
	}
	parent := e.Threads.At(t.Parent)
	t.prev, t.Since = t.ID, uint32(e.Tick)
	t.Flags |= parent.Flags & flagCancelPending
	e.attachThread(t, parent, step.Block)
	e.placeholder = nil
	return t, status
}

// newPlaceholder makes the record that call chains share.
func (e *Engine) newPlaceholder() *Thread {
	id, t := e.Threads.New()
	t.ID = id
	e.placeholder = t
	return t
}

// freePlaceholder frees the record that call chains share. It must not outlast the queue, or a save would hold it.
func (e *Engine) freePlaceholder() {
	if t := e.placeholder; t != nil {
		e.Threads.Free(t.ID, t)
		e.placeholder = nil
	}
}
