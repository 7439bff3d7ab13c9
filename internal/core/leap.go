package core

import "github.com/stagecraft/stagecraft/flow"

// Leap is what a step's Hear does for one type of event, if that is always the same: count a transition, remember
// the event, call the step's Exit, park at another step, and call that one's Enter. The queue does this much itself,
// for a thread that has no children, data or mail, and hands over to a hook where there is more to do.
type Leap struct {
	Type int32
	From *Step
	// To is nil if the way there takes more than a call of its Enter.
	To *Step
	// Onward goes on from after the call of Exit.
	Onward Hook
}

func (s *Step) leapFor(typ int32) *Leap {
	for i := range s.Leaps {
		if s.Leaps[i].Type == typ {
			return &s.Leaps[i]
		}
	}
	return nil
}

// handOut handles the events at the head of the queue that are for one listener each, as most are, and reports
// whether there was one. Nothing may be frozen, traced or recorded.
//
// It finds each listener a turn early, so that the wait for its records passes while the one before it works.
func (e *Engine) handOut() (handled bool) {
	var (
		t      *Thread
		leap   *Leap
		ticket uint64
	)
	first, stirs := e.next, e.stirs
	for at := first; ; at++ {
		var (
			next       *Thread
			nextLeap   *Leap
			nextTicket uint64
		)
		if at < len(e.queue) {
			if next, nextLeap = e.soleListener(&e.queue[at]); next != nil {
				nextTicket = next.Ticket
			}
		}
		if t != nil {
			if t.Ticket != ticket {
				break
			}
			item := &e.queue[at-1]
			e.next, e.Cause = at, item.Cause
			if leap != nil && t.Child|t.Data == 0 && t.Flags&(flagKeeping|FlagWoken) == 0 && (e.DeepenAlone() || e.deepenShared()) {
				e.leap(t, leap, item.Ref)
			} else {
				event := e.record(item.Ref, flow.EntityID(item.Ticket))
				e.tell(t, event)
				e.Release(event)
			}
		}
		if next == nil || e.stirs != stirs || e.Tracer != nil {
			break
		}
		t, leap, ticket = next, nextLeap, nextTicket
	}
	e.Cur = e.Nobody()
	return e.next != first
}

// soleListener returns the one thread that an item is for, and the leap that it sets off, if there is nothing else
// to do about it.
func (e *Engine) soleListener(item *Item) (*Thread, *Leap) {
	if item.Kind != ItemEvent {
		return nil, nil
	}
	index, id, plain := ^item.Ref, flow.EntityID(item.Ticket), true
	if item.Ref >= 0 {
		event := e.Events.At(item.Ref)
		if event.Name|event.Level != 0 || event.Within != 0 {
			return nil, nil
		}
		index, id, plain = event.Type, event.Target, event.Delivery == Delivery{}
	}
	typ, target := e.Program.Events.List[index], e.Entity(id)
	if target == nil || target.Flags&EntityUnstarted != 0 || typ.Subscribed || typ.Observe != nil {
		return nil, nil
	}
	edge := e.soleEar(Index(id))
	if edge == 0 {
		return nil, nil
	}
	ear := e.Ears.At(edge)
	t := e.Threads.At(ear.N)
	if leap := e.StepOf(t).leapFor(index); leap != nil && plain {
		return t, leap
	}
	if !e.covers(ear.Ends[Right], typ.Topic) {
		return nil, nil
	}
	return t, nil
}

// leap takes a leap that has been counted. The thread takes over the hold on the event.
func (e *Engine) leap(t *Thread, leap *Leap, event int32) {
	if t.Event > 0 {
		e.Release(e.Events.At(t.Event))
	}
	e.Cur, t.Event = t, event
	t.Flags |= flagActive
	status, to := flow.Done, leap.To
	if exit := leap.From.Exit; exit != nil {
		e.exposed = exposedExit
		status = exit.Start(Call{Thread: t.ID, Epoch: e.Epoch})
	}
	if status != flow.Done || t.Doomed() || to == nil || to.Place.Script.Topic != 0 {
		e.land(t, exposedExit, status)
		return
	}
	e.arrive(t, to)
	if to.Enter != nil {
		e.exposed = exposedEnter
		status = to.Enter.Start(Call{Thread: t.ID, Epoch: e.Epoch})
	}
	if status != flow.Done || to.Settle != nil || len(e.doomed) != 0 {
		e.land(t, exposedEnter, status)
		return
	}
	e.exposed = 0
	t.Flags &^= flagActive
}

// land ends the last call of a leap, and hands the thread over to its steps' hooks.
func (e *Engine) land(t *Thread, after exposure, status flow.Status) {
	e.exposed = 0
	e.rouse(t)
	s := e.StepOf(t)
	site, rest := s.Enter, s.Settle
	if after == exposedExit {
		site, rest = s.Exit, s.leapFor(e.EventOf(t).Type).Onward
	}
	if status != flow.Done {
		e.endCall(t, site, Call{Thread: t.ID, Epoch: e.Epoch}, status)
		e.Blame(t, site.Step.Place)
		e.Unclaimed(t)
	}
	if status = flow.Waiting; rest != nil {
		status = rest(e, t)
	}
	e.proceed(t, status)
}
