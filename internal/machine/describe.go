package machine

import (
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Describe tells how a machine stands, given its root thread.
func Describe(e *core.Engine, root *core.Thread) flow.MachineInfo {
	step := e.StepOf(root)
	info := flow.MachineInfo{Name: step.Place.Script.Name, State: step.State, Since: e.Since(root), Elapsed: Elapsed(e, root)}
	if holder := parentState(e, root); holder != nil {
		info.Parent = holder.Place.Script.Name
	}
	for _, id := range e.KeptEvents.From(core.Left, root.ID) {
		if !Expired(e, e.Events.At(id)) {
			info.Queued++
		}
	}
	return info
}

// Elapsed returns how long a machine has been in its state or its transition, given its root thread.
func Elapsed(e *core.Engine, root *core.Thread) time.Duration {
	return time.Duration(e.Tick-e.Since(root)) * time.Second / time.Duration(e.Program.Settings.TickRate)
}

// parentState returns the step of the state whose submachine a root thread belongs to, or nil.
func parentState(e *engine, root *thread) *core.Step {
	if root.Parent == 0 {
		return nil
	}
	if step := e.StepOf(e.Threads.At(root.Parent)); step.State != "" {
		return step
	}
	return nil
}
