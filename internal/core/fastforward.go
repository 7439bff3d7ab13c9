package core

import (
	"math"

	"github.com/stagecraft/stagecraft/flow"
)

// FastForward plays extra ticks within the last phase of a tick, for a sequence that is skipped.
//
// An extra tick does all that follows at once from what scripts have done: sliced runs go on, entities and levels come
// and go, and conditions that are polled are looked at again. But the clocks stand still, nothing is sensed, and no
// Level.Update is raised. Time passes only for one thread and those below it, whose timers are brought forward.
//
// The zero FastForward is ready to Start, and keeps its memory from one use to the next.
type FastForward struct {
	engine    *Engine
	world     hurriedWorld
	setAside  []Timer // other threads' timers that were in the way; they go back at Stop
	due       []Timer
	vainPolls int
}

// Start makes ready for extra ticks. Stop must follow within the same phase.
func (f *FastForward) Start(e *Engine) {
	f.engine, f.world = e, hurriedWorld{e.World, e.Program.Settings.TickRate}
	e.World = &f.world
}

// Stop undoes Start.
func (f *FastForward) Stop() {
	e := f.engine
	if e.World == &f.world {
		e.World = f.world.World
	}
	for _, timer := range f.setAside {
		if !e.Lapsed(timer) {
			e.SetTimer(e.Threads.At(timer.Thread), timer.Due, timer.Order)
		}
	}
	f.setAside, e.Phase = f.setAside[:0], OpEndTick
}

// BeginTick plays the first two phases of an extra tick.
func (f *FastForward) BeginTick() {
	e := f.engine
	e.NewCause()
	e.Phase = OpLifecycle
	e.runLifecycle()
	e.Phase = OpFlow
	e.Drain()
}

// FireTimers plays the third phase of an extra tick. It lets one tick pass for a thread, which may be nil, and for
// those below it. It also wakes every thread that polls a condition. The caller then plays the last phase.
func (f *FastForward) FireTimers(hurried *Thread) {
	e := f.engine
	e.Phase = OpTimers
	f.takeDueTimers(hurried)
	if hurried != nil {
		f.Hasten(hurried, SubTicks)
	}
	f.vainPolls = 0
	for _, timer := range f.due {
		if e.Lapsed(timer) {
			continue
		}
		t := e.Threads.At(timer.Thread)
		ticket, polls := t.Ticket, e.StepOf(t).Polls
		e.fireTimer(t)
		if polls && t.Ticket == ticket {
			f.vainPolls++
		}
	}
	e.NewCause()
	e.Drain()
	e.Phase = OpEndTick
}

// takeDueTimers takes the timers that would fire in the next tick off their queues. Those that are to fire in this extra
// tick go to f.due, in their order. The others are set aside, so that later extra ticks need not look at them again.
func (f *FastForward) takeDueTimers(hurried *Thread) {
	e := f.engine
	f.due = f.due[:0]
	for timer, ok := e.nextDue(SubTicks); ok; timer, ok = e.nextDue(SubTicks) {
		t := e.Threads.At(timer.Thread)
		switch {
		case e.Lapsed(timer):
		case e.StepOf(t).Polls || hurried != nil && e.isAtOrBelow(t, hurried):
			f.due = append(f.due, timer)
		default:
			f.setAside = append(f.setAside, timer)
		}
	}
}

func (st *store) isAtOrBelow(t, top *Thread) bool {
	for t != top && t.Parent != 0 {
		t = st.Threads.At(t.Parent)
	}
	return t == top
}

// Hasten brings forward the timers of a thread and of those below it, other than those that are due by then.
func (f *FastForward) Hasten(t *Thread, subTicks int64) {
	e := f.engine
	if t.Due > e.Now(t)+subTicks {
		e.SetTimer(t, t.Due-subTicks, t.Ticket)
	}
	for child := range e.Children(t) {
		f.Hasten(child, subTicks)
	}
}

// VainPolls returns how many threads polled a condition in the last extra tick, and still wait for it.
func (f *FastForward) VainPolls() int { return f.vainPolls }

// HasWork reports whether something is queued for the first two phases of the next tick.
func (f *FastForward) HasWork() bool {
	e := f.engine
	starts := e.Freezes == 0 && (len(e.Spawned) > 0 || e.levelsDue.start)
	return starts || e.levelsDue.unload || len(e.Removing)+len(e.Inbox)+len(e.Sliced) > 0
}

// hurriedWorld is the World during extra ticks. No physics runs in those, so a walker is put where each tick of its walk
// would take it.
type hurriedWorld struct {
	World
	tickRate int
}

// Walk implements World.
func (w *hurriedWorld) Walk(id flow.EntityID, to flow.Vec, speed float64, start bool) (arrived bool) {
	if start {
		return w.World.Walk(id, to, speed, start)
	}
	const nearEnough = 1e-6
	at := w.Pose(id).At
	x, y := to.X-at.X, to.Y-at.Y
	left, stride := math.Sqrt(float64(x*x)+float64(y*y)), speed/float64(w.tickRate)
	arrived = left <= stride+nearEnough
	if !arrived {
		share := stride / left
		to = flow.Vec{X: at.X + float64(x*share), Y: at.Y + float64(y*share)}
	}
	w.Teleport(id, to)
	return arrived
}

// WalkAround implements World.
func (w *hurriedWorld) WalkAround(id flow.EntityID, to Destination, speed float64, tick WalkTick) flow.Status {
	if tick == WalkGoesOn {
		tick = WalkIsSkipped
	}
	return w.World.WalkAround(id, to, speed, tick)
}

// SkipCall ends the call that a thread waits for, whose action is Skippable, after letting the game bring about its result.
func (e *Engine) SkipCall(t *Thread) {
	e.Resume(t, func(e *Engine, t *Thread) flow.Status {
		site, call, base := e.StepOf(t).Call, e.CallOf(t), len(e.Scratch)
		if site.Push != nil {
			e.Scratch = append(e.Scratch, e.Data(t)...)
		}
		status := e.AskGame(func() Answer {
			if site.Skip == nil {
				return Answer{Status: flow.Done} // the action is only declared
			}
			return Answer{Status: site.Skip(call, e)}
		}).Status
		e.Scratch = e.Scratch[:base]
		_, open := e.CloseCall(t)
		if e.Completed != nil {
			e.Completed(call.Ticket)
		}
		switch {
		case e.Faulted():
			return flow.Failed
		case !open:
			return flow.Waiting // the game has completed the call itself, and that is queued
		case status == flow.Failed:
			return e.Fail(t, site.Step.Place, "the game failed the action")
		}
		return flow.Done
	})
}
