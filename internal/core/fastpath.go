package core

import "github.com/stagecraft/stagecraft/flow"

// handOver is dispatch for the plain events at the head of the queue, for as long as one thread hears each and nothing
// else waits for it, as is usual. It reports whether there was such an event.
func (e *Engine) handOver() (handled bool) {
	// Events come in runs, so the last step is likely to be the next, and its hook need not wait for the thread's record.
	s := e.Program.Stopped
	for ; e.next < len(e.queue) && e.Freezes == 0 && e.Tracer == nil; handled = true {
		item := &e.queue[e.next]
		if item.Type == 0 {
			break
		}
		typ, target := e.Program.Events.List[item.Type-1], flow.EntityID(item.Ticket)
		if typ.Subscribed || typ.Observe != nil {
			break
		}
		var t *Thread
		if index := uint(target & MaxRecords); index < uint(len(e.cachedListeners)) && e.cachedListeners[index].entity == target && e.cachedListeners[index].typ == item.Type {
			t = e.cachedListeners[index].thread
		} else if t = e.cacheListener(target, typ); t == nil {
			break
		}
		e.next++
		e.Cause = item.Cause
		if s.Index != t.Step {
			s = e.StepOf(t)
		}
		if leap := s.leapFor(item.Type); leap != nil && e.beginLeap(t) {
			e.leapAll(t, leap, item.Ref)
			continue
		}
		var event *Event
		if item.Ref < 0 {
			event = e.blankEvent(typ, target, 0)
		} else {
			event = e.Events.At(item.Ref)
		}
		e.activate(t)
		if status := s.Hear(e, t, event); status != flow.Waiting || len(e.pendingCancels) != 0 {
			e.continueFrom(t, status)
		} else {
			t.Flags &^= flagActive
		}
		e.Release(event)
	}
	e.Current = e.NoThread()
	return handled
}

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
	if !t.mayLeap() || e.observed() || !e.HasRoom(1) {
		return false
	}
	e.ExtendCauseUnchecked()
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

// land ends the last call of a leap, and hands the thread over to its steps' hooks.
func (e *Engine) land(t *Thread, after exposure, status flow.Status) {
	e.exposed = 0
	e.activate(t)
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
	e.continueFrom(t, status)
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
			e.activate(t)
			t.Waits++
			if to := s.Done; to.start == nil || t.Flags&stepFlags != 0 || t.Child|t.Data != 0 {
				e.endWakeUp(t, e.advance(t, s, flow.Done))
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

func (e *Engine) wary() bool { return e.Freezes > 0 || e.observed() }

// goOn takes the game's answer to a call that completeAll has made.
func (e *Engine) goOn(t *Thread, status flow.Status) {
	s := e.StepOf(t)
	e.endWakeUp(t, e.advance(t, s, e.endCall(t, s.Call, Call{}, status)))
}

// Relay is a block that is one call and uses no variable of its frame, in a row of such.
type Relay struct {
	start      Code
	prepare    func(*Engine) // nil if the site is Plain
	next       *Relay
	site       *CallSite
	step       int32
	args       int32 // how many values prepare pushes
	left       int32 // the calls from here to the end of the row
	stepBudget int32
	Tag        int32 // the owner's
}

// NewRelay returns the relay of a call. Next, unless it is nil, follows its success, by a link that counts as ExtendCause does.
func NewRelay(site *CallSite, next *Relay, tag int32) *Relay {
	r := &Relay{
		start: site.Start, step: site.Step.Index, left: 1, stepBudget: site.Step.stepBudget,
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
	return e.steps+r.left <= r.stepBudget && !e.observed()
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
		e.ExtendCauseUnchecked()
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
		t.prev, t.Since, t.Flags = t.ID, uint32(e.Tick), t.Flags|parent.Flags&flagCancelPending
		e.attachThread(t, parent, site.Step.Block)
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
