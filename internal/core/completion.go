package core

import "github.com/stagecraft/stagecraft/flow"

// Caller returns the thread that waits for the game to complete a call, or nil.
func (e *Engine) Caller(c Call) *Thread {
	if t := e.ThreadWithTicket(c.Thread, c.Ticket); t != nil && e.calls(t, c) {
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
	e.CloseCall(t)
	if !e.Unwatched() || !e.Resting() || e.Completed != nil {
		e.completeWithCause(t, status)
		return
	}
	item := e.post()
	item.Kind, item.Ref, item.Ticket, item.Status = ItemComplete, c.Thread, c.Ticket, status
}

// completeAll is wake for the successful completions at the head of the queue, and reports whether there was one.
// Where one leads straight to the next call, it makes that under the queue's guard. Like leapAll, it looks a turn ahead.
func (e *Engine) completeAll() (handled bool) {
	first := e.next
	t := e.Threads.At(e.queue[first].Ref)
	s := e.StepOf(t)
	e.stirred = e.wary()
	for at := uint(first); t != nil && e.queue[at].Status == flow.Done && !e.stirred; {
		item := &e.queue[at]
		at++
		var (
			next     *Thread
			nextStep *Step
		)
		if at < uint(len(e.queue)) && e.queue[at].Kind == ItemComplete {
			next = e.Threads.At(e.queue[at].Ref)
			nextStep = e.StepOf(next)
		}
		// With its ticket it has kept the step that it had a turn ago.
		if e.next, e.Cause = int(at), item.Cause; t.Ticket == item.Ticket {
			e.rouse(t)
			t.Waits++
			if to := s.Done; to.start == nil || t.Flags&leaving != 0 || t.Child|t.Data != 0 {
				e.rest(t, e.advance(t, s, flow.Done))
				e.stirred = e.wary()
			} else {
				e.arrive(t, to)
				e.steps, e.exposed = 1, exposedStep
				status := to.start(e.OpenCall(t), e)
				if e.exposed = 0; status != flow.Waiting || e.stirred {
					e.goOn(t, status)
					e.stirred = e.wary()
				} else {
					t.Flags &^= flagActive
				}
			}
		}
		t, s = next, nextStep
	}
	e.Current = e.NoThread()
	return e.next != first
}

func (e *Engine) wary() bool { return e.Freezes > 0 || e.watched() }

// goOn takes the game's answer to a call that completeAll has made.
func (e *Engine) goOn(t *Thread, status flow.Status) {
	s := e.StepOf(t)
	e.rest(t, e.advance(t, s, e.endCall(t, s.Call, Call{}, status)))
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
