package stage

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Call is one call of an action. It is a small value that the game may keep. It is dead once the call has ended or
// a restore has replaced it, and then its methods do nothing; so is the zero Call.
type Call[E comparable] struct {
	call  core.Call
	stage *Stage[E]
}

// Complete ends a waiting call with success. It only queues, so it is safe inside queries and physics callbacks.
func (c Call[E]) Complete() {
	if c.stage != nil && !c.stage.calledByPreview() {
		c.stage.engine.Complete(c.call, flow.Done)
	}
}

// Fail ends a waiting call with failure.
func (c Call[E]) Fail() {
	if c.stage != nil && !c.stage.calledByPreview() {
		c.stage.engine.Complete(c.call, flow.Failed)
	}
}

// Return gives the call's result, before it ends. The action must have been registered with Returns.
func (c Call[E]) Return(result flow.Value) error {
	if c.stage == nil || c.call.Ticket != 0 && !c.Active() {
		return nil
	}
	return c.stage.passInput(core.Input{Op: core.OpResult, Ticket: c.call.Ticket, Thread: c.call.Thread, Value: result})
}

// Active reports whether a script still waits for the game to complete the call.
func (c Call[E]) Active() bool { return c.stage != nil && c.stage.engine.Caller(c.call) != nil }

// Resumed reports whether the action is being called again, after a restore, for a call that was waiting.
func (c Call[E]) Resumed() bool {
	return c.stage != nil && c.call.Ticket != 0 && c.stage.engine.Resumed == c.call.Ticket
}

// Skipped reports whether a Skippable action is being called again because the cutscene that waits for it is skipped.
// The call ends when the action returns: it fails for flow.Failed, and otherwise succeeds.
func (c Call[E]) Skipped() bool {
	return c.stage != nil && c.call.Ticket != 0 && c.stage.skippedCall == c.call.Ticket
}

// ID returns a number that is the same after a restore, by which a game can find its own record of a waiting call.
func (c Call[E]) ID() uint64 { return c.call.Ticket }

// Entity returns the entity that the calling script runs on, which is zero for a level's script.
// While a script hears the last events of an entity that the game has removed, that is no longer alive.
func (c Call[E]) Entity() (entity E) {
	if c.stage == nil {
		return entity
	}
	e := c.stage.engine
	if c.call.Thread == 0 {
		return c.stage.handle(c.stage.postponedSelf)
	}
	t := e.ThreadWithTicket(c.call.Thread, c.call.Ticket)
	if c.call.Ticket == 0 && e.Current.ID == c.call.Thread {
		t = e.Current
	}
	if t != nil && c.call.Epoch == e.Epoch {
		entity = c.stage.handle(e.RunOf(t).Self)
	}
	return entity
}

// begin starts or resumes a call of an action type, and keeps its value while it waits.
func (s *Stage[E]) begin(c core.Call, value Starter[E], hook func(Starter[E], Call[E]) flow.Status) flow.Status {
	status := hook(value, Call[E]{c, s})
	if status == flow.Waiting && (c.Ticket == 0 || s.engine.Caller(c) != nil) {
		s.instances[c.Ticket] = value
	}
	return status
}

func resume[E comparable](value Starter[E], c Call[E]) flow.Status {
	if resumer, ok := value.(interface{ Resume(Call[E]) flow.Status }); ok {
		return resumer.Resume(c)
	}
	return value.Start(c)
}

// skipping returns code that runs with Call.Skipped set.
func (s *Stage[E]) skipping(code core.Code) core.Code {
	return func(c core.Call, e *core.Engine) flow.Status {
		s.skippedCall = c.Ticket
		defer func() { s.skippedCall = 0 }()
		return code(c, e)
	}
}

// skipper is an action type that says how it is skipped.
type skipper[E comparable] interface{ Skip(Call[E]) flow.Status }

// skip ends a call of an action type. One that has the option Skippable but no Skip method is started again.
func (s *Stage[E]) skip(c core.Call, _ *core.Engine) flow.Status {
	switch value := s.instances[c.Ticket].(type) {
	case skipper[E]:
		return value.Skip(Call[E]{c, s})
	case Starter[E]:
		return value.Start(Call[E]{c, s})
	}
	return flow.Done
}

func (s *Stage[E]) cancel(c core.Call, _ *core.Engine) flow.Status {
	value := s.instances[c.Ticket]
	delete(s.instances, c.Ticket)
	if canceller, ok := value.(interface{ Cancel(Call[E]) }); ok {
		canceller.Cancel(Call[E]{c, s})
	}
	return flow.Cancelled
}
