package core

import "github.com/stagecraft/stagecraft/flow"

// Leap is what a step's Hear does for one type of event, if that is always the same: count a transition, remember
// the event, call the step's Exit, park at another step, and call that one's Enter. The queue does this much itself,
// for a thread that has no children or mail, and hands over to a hook where there is more to do.
type Leap struct {
	typ         int32 // as an Item has it
	from, to    int32 // to is negative if onward must find the way
	settles     bool
	exit, enter Code
	next        *Leap // of the same step
	script      *Script
	onward      Hook
}

// AddLeap adds a leap from a step. Onward goes on from after the call of Exit. To is nil if the way there takes more
// than a call of its Enter. Both steps must have their Enter, Exit and Settle, and no Data.
func (s *Step) AddLeap(event *EventType, to *Step, onward Hook) {
	leap := &Leap{typ: event.Index + 1, from: s.Index, to: -1, next: s.leaps, script: s.Place.Script, onward: onward}
	if s.Exit != nil {
		leap.exit = s.Exit.Start
	}
	if to != nil {
		leap.to, leap.settles = to.Index, to.Settle != nil
	}
	if to != nil && to.Enter != nil {
		leap.enter = to.Enter.Start
	}
	s.leaps = leap
}

func (s *Step) leapFor(typ int32) *Leap {
	leap := s.leaps
	for leap != nil && leap.typ != typ {
		leap = leap.next
	}
	return leap
}

// detours reports whether onward must take over after the call of Exit. Park knows who waits on a script's state.
func (leap *Leap) detours() bool { return leap.to < 0 || leap.script.Topic != 0 }

func (t *Thread) mayLeap() bool { return t.Child == 0 && t.Flags&(flagKeeping|FlagWoken) == 0 }

// beginLeap counts a leap and lets go of the thread's event, unless it reports that Hear must take this one.
func (e *Engine) beginLeap(t *Thread) bool {
	if !t.mayLeap() || e.watched() || !e.HasRoom(1) {
		return false
	}
	e.Descend()
	e.SetEvent(t, 0)
	return true
}

// leapAlone is leapAll for an event that has more listeners to come, with a guard of its own.
func (e *Engine) leapAlone(t *Thread, leap *Leap, event *Event) {
	defer e.rescue()
	e.Retain(event)
	e.leapAll(t, leap, event.ID)
}

// leapAll takes a leap that has been counted, in a thread that holds no event and takes over the hold on this one.
// Games emit in runs of one name, so it goes on with the same bare event at other entities. It finds each of their
// threads a turn early, so that the wait for its record passes while the one before it works.
func (e *Engine) leapAll(t *Thread, leap *Leap, event int32) {
	exit, enter := leap.exit, leap.enter
	e.stirred = leap.detours()
	for ; ; e.next++ {
		next := e.nextHearer(event)
		e.Current, t.Event = t, event
		t.Flags |= flagActive
		if exit != nil {
			e.exposed = exposedExit
			if status := exit(Call{Thread: t.ID, Epoch: e.Epoch}, e); status != flow.Done {
				e.land(t, exposedExit, status)
				return
			}
		}
		if e.stirred {
			e.land(t, exposedExit, flow.Done)
			return
		}
		e.arriveAt(t, leap.to)
		if enter != nil {
			e.exposed = exposedEnter
			if status := enter(Call{Thread: t.ID, Epoch: e.Epoch}, e); status != flow.Done {
				e.land(t, exposedEnter, status)
				return
			}
		}
		if leap.settles || e.stirred {
			e.land(t, exposedEnter, flow.Done)
			return
		}
		t.Flags &^= flagActive
		if t = next; t == nil || t.Event > 0 || !t.mayLeap() {
			break
		}
		if t.Step != leap.from {
			if leap = e.StepOf(t).leapFor(leap.typ); leap == nil {
				break
			}
			exit, enter, e.stirred = leap.exit, leap.enter, leap.detours()
		}
		e.Cause = Cause{Root: -1, Depth: 1}
	}
	e.Current, e.exposed = e.NoThread(), 0
}

// nextHearer returns the thread that is known to be all that hears the head of the queue, if that is this bare event.
func (e *Engine) nextHearer(event int32) *Thread {
	if uint(e.next) >= uint(len(e.queue)) || event >= 0 {
		return nil
	}
	item := &e.queue[e.next]
	index := uint(item.Ticket & MaxRecords)
	if item.Ref != event || index >= uint(len(e.hearers)) {
		return nil
	}
	h := &e.hearers[index]
	if uint64(h.entity) == item.Ticket && (h.sole || h.typ == item.Type) {
		return h.thread
	}
	return nil
}

// land ends the last call of a leap, and hands the thread over to its steps' hooks.
func (e *Engine) land(t *Thread, after exposure, status flow.Status) {
	e.exposed = 0
	e.rouse(t)
	s := e.StepOf(t)
	site, rest := s.Enter, s.Settle
	if after == exposedExit {
		site, rest = s.Exit, s.leapFor(e.EventOf(t).Type+1).onward
	}
	if status != flow.Done {
		e.endCall(t, site, Call{Thread: t.ID, Epoch: e.Epoch}, status)
		e.ReportFault(t, site.Step.Place)
		e.WarnUnhandledFailure(t)
	}
	if status = flow.Waiting; rest != nil {
		status = rest(e, t)
	}
	e.proceed(t, status)
}
