package core

import "github.com/stagecraft/stagecraft/flow"

// Relay is a block that is one call and uses no variable of its frame, in a row of such.
type Relay struct {
	start     Code
	prepare   func(*Engine) // nil if the site is Plain
	next      *Relay
	site      *CallSite
	step      int32
	args      int32 // how many values prepare pushes
	left      int32 // the calls from here to the end of the row
	allowance int32
	Tag       int32 // the owner's
}

// NewRelay returns the relay of a call. Next, unless it is nil, follows its success, by a link that counts as ExtendCause does.
func NewRelay(site *CallSite, next *Relay, tag int32) *Relay {
	r := &Relay{
		start: site.Start, step: site.Step.Index, left: 1, allowance: site.Step.allowance,
		args: int32(len(site.Dynamic)), prepare: site.Push, site: site, Tag: tag,
	}
	if site.Result != nil {
		r.prepare = func(e *Engine) { e.prepareCall(e.standIn, site) }
	}
	if next != nil {
		r.next, r.left = next, next.left+1
	}
	return r
}

// maxRow keeps rows well within the default limits, which a row must fit as a whole.
const maxRow = 32

// Extends reports whether there is a relay, and its row may get one more call in front.
func (r *Relay) Extends() bool { return r != nil && r.left < maxRow }

// Ends reports whether a relay is the last of its row.
func (r *Relay) Ends() bool { return r.next == nil }

// MayAttempt reports whether a row of calls can do without threads that others see, and will not be sliced.
func (e *Engine) MayAttempt(r *Relay) bool {
	return e.steps+r.left <= r.allowance && !e.watched()
}

// Attempt is Fork for each of a row of calls, until one is not done at once or something else needs a closer look.
// It returns the last that it has started. Unless that is Done, the caller must pass both on to Conclude.
//
// Most calls are done at once. So one bare record stands for the thread of each in turn, and one guard serves all.
func (e *Engine) Attempt(parent *Thread, r *Relay) (last *Relay, status flow.Status) {
	t := e.standIn
	if t == nil {
		t = e.hireStandIn()
	}
	t.Run, t.Parent = parent.Run, parent.ID
	e.OpenCall(t)
	e.stirred, status = !e.HasRoom(r.left), panicked
	defer func() {
		if status == panicked {
			status = e.Recovered(recover())
		}
	}()
	for ; ; r = r.next {
		e.steps++
		ticket := e.Tickets + 1
		e.Tickets, t.Ticket, t.Step = ticket, ticket, r.step
		if last = r; r.prepare != nil {
			e.Moment++
			if r.prepare(e); e.Faulted() {
				return r, flow.Failed
			}
		}
		if answer := r.start(Call{ticket, t.ID, e.Epoch}, e); answer != flow.Done {
			return r, answer
		}
		if r.args != 0 {
			e.Scratch = e.Scratch[:len(e.Scratch)-int(r.args)]
		}
		if e.stirred || r.next == nil {
			break
		}
		e.Descend()
	}
	e.CloseCall(t)
	if t.Ticket = 0; !e.Ticking || t.Flags != 0 {
		e.dismissStandIn()
	}
	return r, flow.Done
}

func (e *Engine) hireStandIn() *Thread {
	id, t := e.Threads.New()
	t.ID, e.standIn = id, t
	return t
}

// dismissStandIn frees the record that attempts share, which must not outlast a tick.
func (e *Engine) dismissStandIn() {
	if t := e.standIn; t != nil {
		e.Threads.Free(t.ID, t)
		e.standIn = nil
	}
}

// Conclude takes an attempt that was not done at once. It returns how that ended, or its thread, made whole, if it waits.
func (e *Engine) Conclude(r *Relay, status flow.Status) (*Thread, flow.Status) {
	t, site := e.standIn, r.site
	status = e.endCall(t, site, Call{}, status)
	if e.popArgs(t, site, status); status == flow.Waiting {
		parent := e.Threads.At(t.Parent)
		t.prev, t.Since, t.Flags = t.ID, uint32(e.Tick), t.Flags|parent.Flags&flagDoomed
		e.equip(t, parent, site.Step.Block)
		e.standIn = nil
		return t, status
	}
	if status == flow.Failed {
		e.ReportFault(t, site.Step.Place)
	}
	e.CloseCall(t)
	e.dismissStandIn()
	return nil, status
}
