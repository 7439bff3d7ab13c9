package core

import "github.com/stagecraft/stagecraft/flow"

// Relay is a block that is one call and uses no variable of its frame, in a row of such.
type Relay struct {
	Site *CallSite
	// Next, if set, follows its success, by a link that counts as Deepen does.
	Next *Relay
	Tag  int32 // the owner's
}

// MayAttempt reports whether calls can do without threads that others see.
func (e *Engine) MayAttempt(r *Relay) bool {
	return e.steps < r.Site.Step.allowance && e.Tracer == nil && e.Tap == nil
}

// Attempt is Fork for each of a row of calls, until one does not succeed or something else needs a closer look. It
// returns the last that it has started, how that ended, and its thread if it waits.
//
// Most calls are done at once. So one bare record stands for the thread of each in turn, and one guard serves all.
func (e *Engine) Attempt(parent *Thread, r *Relay) (last *Relay, t *Thread, status flow.Status) {
	id, t := e.Threads.New()
	t.ID, t.Run, t.Parent = id, parent.Run, parent.ID
	call, last := e.openCall(t), r
	defer func() {
		if status == panicked {
			t, status = e.endAttempt(t, last.Site, e.recovered(recover()))
		}
	}()
	for e.stirred = false; ; last = last.Next {
		site := last.Site
		e.steps++
		if !site.Plain() {
			if e.Moment++; !e.prepareCall(t, site) {
				status = flow.Failed
				break
			}
		}
		e.Tickets++
		t.Ticket, t.Step, call.Ticket = e.Tickets, site.Step.Index, e.Tickets
		status = panicked
		if status = site.Start(call); status != flow.Done || t.Flags != FlagCalling {
			break
		}
		e.Scratch = e.Scratch[:len(e.Scratch)-len(site.Args)]
		if last.Next == nil || e.stirred || e.steps >= site.Step.allowance || !e.DeepenAlone() && !e.deepenShared() {
			e.Calls--
			e.Threads.Free(id, t)
			return last, nil, flow.Done
		}
	}
	t, status = e.endAttempt(t, last.Site, status)
	return last, t, status
}

// endAttempt makes a call's thread whole if it waits, and otherwise frees it.
func (e *Engine) endAttempt(t *Thread, site *CallSite, status flow.Status) (*Thread, flow.Status) {
	status = e.endCall(t, site, Call{}, status)
	e.popArgs(t, site, status)
	if status == flow.Waiting {
		parent := e.Threads.At(t.Parent)
		t.prev, t.Since, t.Flags = t.ID, uint32(e.Tick), t.Flags|parent.Flags&flagDoomed
		e.equip(t, parent, site.Step.Block)
		return t, status
	}
	if status == flow.Failed {
		e.Blame(t, site.Step.Place)
	}
	e.closeCall(t)
	e.Threads.Free(t.ID, t)
	return nil, status
}
