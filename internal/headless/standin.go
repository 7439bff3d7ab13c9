package headless

import (
	"errors"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// standInCall is a call of a stand-in that waits.
type standInCall struct {
	action string
	call   core.Call
	age    int // how often CompleteAfter has seen it
}

// standIn binds an action that is only declared: it is done at once or, if it waits, when the test completes it.
func (w *World) standIn(site *core.CallSite) {
	action := site.Action
	site.Start = func(c core.Call, e *core.Engine) flow.Status {
		if w.config.Called != nil {
			w.config.Called(describeCall(site, e))
		}
		GiveZeroResult(site, c, e)
		if !action.Waits {
			return flow.Done
		}
		w.calls = append(w.calls, standInCall{action: action.Name, call: c})
		return flow.Waiting
	}
	site.Resume = func(c core.Call, _ *core.Engine) flow.Status {
		if at := slices.IndexFunc(w.calls, func(old standInCall) bool { return old.call.Ticket == c.Ticket }); at >= 0 {
			w.calls[at].call = c
		} else {
			w.calls = append(w.calls, standInCall{action: action.Name, call: c})
		}
		return flow.Waiting
	}
}

// GiveZeroResult gives a call that is starting the zero of its result's type, if the script uses the result.
func GiveZeroResult(site *core.CallSite, c core.Call, e *core.Engine) {
	if site.Result != nil {
		in := core.Input{Op: core.OpResult, Ticket: c.Ticket, Thread: c.Thread, Value: core.Zero(site.Action.Result)}
		_ = e.Command(in) // the value is of the result's own type
	}
}

// describeCall words a call that is starting, with its fields and the entity whose script makes it.
func describeCall(site *core.CallSite, e *core.Engine) string {
	values := slices.Clone(site.Values)
	for i, at := range site.Dynamic {
		values[at] = e.Scratch[len(e.Scratch)-len(site.Dynamic)+i]
	}
	var fields []string
	for i, value := range values {
		if value.IsSet() {
			fields = append(fields, site.Action.Fields[i].Name+": "+e.Format(value))
		}
	}
	call := site.Action.Name
	if fields != nil {
		call += " {" + strings.Join(fields, ", ") + "}"
	}
	if self := e.RunOf(e.Current).Self; self != 0 {
		call += " on " + e.Label(self)
	}
	return call
}

// Complete completes the oldest call of an action that it has not completed yet. For a stand-in that may be
// one that was cancelled, as a slow game would.
func (w *World) Complete(action string) error {
	e := w.parts.Engine
	if at := slices.IndexFunc(w.calls, func(c standInCall) bool { return c.action == action }); at >= 0 {
		e.Complete(w.calls[at].call, flow.Done)
		w.calls = slices.Delete(w.calls, at, at+1)
		return nil
	}
	var oldest *core.Thread
	for t := range e.Threads.All() {
		if t.Flags&core.FlagCalling != 0 && e.StepOf(t).Call.Action.Name == action && (oldest == nil || t.Ticket < oldest.Ticket) {
			oldest = t
		}
	}
	if oldest == nil {
		return errors.New("no call of " + action + " is outstanding")
	}
	e.Complete(core.Call{Ticket: oldest.Ticket, Thread: oldest.ID, Epoch: e.Epoch}, flow.Done)
	return nil
}

// CompleteAfter is for a world that no scenario plays. Called once a tick, it completes each call of a stand-in when
// that has waited for so many.
func (w *World) CompleteAfter(ticks int) {
	for i := range w.calls {
		w.calls[i].age++
	}
	for len(w.calls) > 0 && w.calls[0].age >= ticks {
		w.parts.Engine.Complete(w.calls[0].call, flow.Done)
		w.calls = w.calls[1:]
	}
}
