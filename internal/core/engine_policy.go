package core

import "github.com/stagecraft/stagecraft/flow"

// Delivery is an event's flow.Policy with its time and its scope worked out.
type Delivery struct {
	Expires     int64  // the last time on the first clock at which a machine may handle it; 0 for never
	Within      uint64 // if not 0, only machines below the thread with this ticket hear it
	Queue       flow.Queue
	NoSubstates bool
	NoInternal  bool
}

// StateTicket returns the Delivery.Within that confines an event to the submachines of the state in which
// a thread works, or 0 if it works in no machine.
func (e *Engine) StateTicket(t *Thread) uint64 {
	for t.ID != 0 {
		run := e.RunOf(t)
		root := e.Threads.At(run.Root)
		if e.ScriptOf(run).Kind == flow.KindMachine {
			return root.Ticket
		}
		t = e.Threads.At(root.Parent)
	}
	return 0
}

// Delivery works out a policy for an event that a thread emits now. Negative seconds never expire.
// A scope of state where there is none is a fault.
func (e *Engine) Delivery(t *Thread, policy flow.Policy, expireSeconds float64) Delivery {
	d := Delivery{Queue: policy.Queue, NoSubstates: policy.NoSubstates, NoInternal: policy.NoInternal}
	if expireSeconds >= 0 {
		d.Expires = e.Clocks[0] + max(e.Program.Ticks(expireSeconds), 1)*SubTicks
	}
	if policy.Scope == flow.ScopeState {
		d.Within = e.StateTicket(t)
		if d.Within == 0 {
			e.Faultf(flow.CodeBadValue, "only a machine can emit with the scope state")
		}
	}
	return d
}
