package machine

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/expr"
	"github.com/stagecraft/stagecraft/internal/tree"
)

// Class is one of the game's state classes.
type Class struct {
	flow.StateClass
	Code Code
}

// Code is the game's side of a state class. To the engine, a stay in a state is one waiting call by the machine's root.
// So a restore cancels and resumes it just as it does an action.
type Code interface {
	Enter(c core.Call)
	Resume(c core.Call)
	Update(c core.Call) flow.Status
	Hear(c core.Call, event *core.Event)
	Exit(c core.Call, cause flow.ExitCause)
}

// Absent is the Code of a class whose game is not there. It is called all the same, so that a recording replays.
type Absent struct{}

// Enter does nothing.
func (Absent) Enter(core.Call) {}

// Resume does nothing.
func (Absent) Resume(core.Call) {}

// Update goes on for ever.
func (Absent) Update(core.Call) flow.Status { return flow.Waiting }

// Hear does nothing.
func (Absent) Hear(core.Call, *core.Event) {}

// Exit does nothing.
func (Absent) Exit(core.Call, flow.ExitCause) {}

// stateClass is a Class as one state uses it.
type stateClass struct {
	*Class
	site    core.CallSite
	updates *core.Block    // nil if the class has no Update
	cause   flow.ExitCause // of the exit that is about to be told
}

// bindClass finds the state's class, if it names one, and makes the call and the update thread through which it is run.
func (set *Set) bindClass(b *tree.Builder, s *state) {
	name, pos := s.spec.Class, s.spec.Source.At("class").Start()
	if name == "" {
		return
	}
	class := set.Classes.Find(name)
	if class == nil && set.AnyClass {
		class = &Class{flow.StateClass{Name: name}, Absent{}}
	} else if expr.Find(&b.Scope, &set.Classes, "state class, registered by the game, called", name, pos) == nil {
		return
	}
	c := &stateClass{Class: class}
	c.site = core.CallSite{
		Action: &core.Action{Action: flow.Action{Name: name, Waits: true}}, Step: s.step, CanWait: true,
		Start:  func(call core.Call, _ *engine) flow.Status { c.Code.Enter(call); return flow.Waiting },
		Resume: func(call core.Call, _ *engine) flow.Status { c.Code.Resume(call); return flow.Waiting },
		Cancel: func(call core.Call, _ *engine) flow.Status {
			cause := c.cause
			c.cause = flow.ExitReplaced
			c.Code.Exit(call, cause)
			return flow.Cancelled
		},
	}
	// The class is part of the step's identity, so a save from before the state had it is not resumed into the class.
	s.class, s.step.Call, s.step.Part = c, &c.site, "class "+name
	b.Program.Cancels = true
	for _, event := range class.Events {
		s.addReaction(b, event, pos).toClass = true
	}
	if class.Updates {
		c.updates = &core.Block{Place: b.Place.Add("class", "", pos)}
		c.updates.Place.Text = name
		c.updates.Entry = b.Program.NewStep(c.updates, c.updates.Place, "")
		c.updates.Entry.Begin, c.updates.Entry.Wake = nextTick, c.update
	}
}

// enterCall is enter as the Call of a core.StateAction. If this or exitCall were inlined, the compiler would inline
// nothing into its closure.
//
//go:noinline
func (c *stateClass) enterCall() *core.CallSite {
	code := c.Code
	return &core.CallSite{Step: c.site.Step, Start: func(_ core.Call, e *engine) flow.Status {
		code.Enter(e.OpenCall(e.Current))
		return flow.Done
	}}
}

// exitCall is exit as the Call of a core.StateAction.
//
//go:noinline
func (c *stateClass) exitCall(cause flow.ExitCause) *core.CallSite {
	code := c.Code
	return &core.CallSite{Step: c.site.Step, Start: func(_ core.Call, e *engine) flow.Status {
		if call, open := e.CloseCall(e.Current); open {
			code.Exit(call, cause)
		}
		return flow.Done
	}}
}

// enter calls the class's Enter, which opens the call that lasts until the state is left.
func (c *stateClass) enter(e *engine, t *thread) {
	c.site.Invoke(e, t)
	e.ReportFault(t, c.site.Step.Place)
}

// nextTick waits for one tick.
func nextTick(e *engine, t *thread) flow.Status { return e.Sleep(t, 1) }

// update calls the class's Update, in each tick until that ends.
func (c *stateClass) update(e *engine, t *thread) flow.Status {
	call := e.CallOf(e.Threads.At(t.Parent))
	switch status := e.AskGame(func() core.Answer { return core.Answer{Status: c.Code.Update(call)} }).Status; {
	case status == flow.Waiting:
		return nextTick(e, t)
	case status == flow.Done || e.Faulted():
		return status
	}
	return e.Fail(t, c.updates.Place, "the game's Update failed")
}

// hear gives the class one of its internal events.
func (c *stateClass) hear(e *engine, t *thread, event *core.Event) {
	e.Note(core.NoteHear, t, c.site.Step.Place, event)
	e.CallGame(c.site.Step.Place, func() { c.Code.Hear(e.CallOf(t), event) })
}

// exit calls the class's Exit, by cancelling the call that enter has opened.
func (c *stateClass) exit(e *engine, t *thread, cause flow.ExitCause) {
	c.cause = cause
	e.CancelCall(t)
	c.cause = flow.ExitReplaced
}
