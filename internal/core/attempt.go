package core

import "github.com/stagecraft/stagecraft/flow"

// Relay is a block that is one call and uses no variable of its frame, in a row of such.
type Relay struct {
	start    Code
	next     *Relay
	step     int32
	left     int32 // the calls from here to the end of the row
	prepares bool
	site     *CallSite
	Tag      int32 // the owner's
}

// NewRelay returns the relay of a call. Next, unless it is nil, follows its success, by a link that counts as Deepen does.
func NewRelay(site *CallSite, next *Relay, tag int32) *Relay {
	r := &Relay{start: site.Start, step: site.Step.Index, left: 1, prepares: !site.Plain(), site: site, Tag: tag}
	if next != nil && next.left < maxRow {
		r.next, r.left = next, next.left+1
	}
	return r
}

// maxRow keeps rows well within the default limits, which a row must fit as a whole.
const maxRow = 32

// MayAttempt reports whether a row of calls can do without threads that others see, and will not be sliced.
func (e *Engine) MayAttempt(r *Relay) bool {
	return e.steps+r.left <= r.site.Step.allowance && e.Tracer == nil && e.Tap == nil
}

// Attempt is Fork for each of a row of calls, until one does not succeed or something else needs a closer look. It
// returns the last that it has started, how that ended, and its thread if it waits.
//
// Most calls are done at once. So one bare record stands for the thread of each in turn, and one guard serves all.
func (e *Engine) Attempt(parent *Thread, first *Relay) (last *Relay, waiting *Thread, status flow.Status) {
	id, t := e.Threads.New()
	t.ID, t.Run, t.Parent = id, parent.Run, parent.ID
	e.OpenCall(t)
	base := len(e.Scratch)
	defer func() {
		if status != flow.Done {
			if status == panicked {
				status = e.recovered(recover())
			}
			waiting, status = e.endAttempt(t, last.site, status)
			e.Scratch = e.Scratch[:base]
		}
	}()
	e.stirred, status = !e.HasRoom(first.left-1), panicked
	for last = first; ; last = last.next {
		e.steps++
		if last.prepares {
			if e.Moment++; !e.prepareCall(t, last.site) {
				return last, nil, flow.Failed
			}
		}
		e.Tickets++
		t.Ticket, t.Step = e.Tickets, last.step
		if answer := last.start(Call{e.Tickets, id, e.Epoch}, e); answer != flow.Done {
			return last, nil, answer
		}
		if e.stirred || last.next == nil {
			break
		}
		e.Link()
	}
	e.CloseCall(t)
	e.Threads.Free(id, t)
	e.Scratch = e.Scratch[:base]
	return last, nil, flow.Done
}

// endAttempt makes a call's thread whole if it waits, and otherwise frees it.
func (e *Engine) endAttempt(t *Thread, site *CallSite, status flow.Status) (*Thread, flow.Status) {
	status = e.endCall(t, site, Call{}, status)
	if e.popArgs(t, site, status); status == flow.Waiting {
		parent := e.Threads.At(t.Parent)
		t.prev, t.Since, t.Flags = t.ID, uint32(e.Tick), t.Flags|parent.Flags&flagDoomed
		e.equip(t, parent, site.Step.Block)
		return t, status
	}
	if status == flow.Failed {
		e.Blame(t, site.Step.Place)
	}
	e.CloseCall(t)
	e.Threads.Free(t.ID, t)
	return nil, status
}
