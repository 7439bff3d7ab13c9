package machine

import (
	"time"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// Describe tells how a machine stands, given its root.
func Describe(e *core.Engine, root *core.Thread) flow.MachineInfo {
	step := e.StepOf(root)
	info := flow.MachineInfo{Name: step.Place.Script.Name, State: step.State, Since: e.Since(root), Elapsed: Elapsed(e, root)}
	if holder := holder(e, root); holder != nil {
		info.Parent = holder.Place.Script.Name
	}
	for _, id := range e.KeptEvents.From(core.Left, root.ID) {
		if !Expired(e, e.Events.At(id)) {
			info.Queued++
		}
	}
	return info
}

// Elapsed returns the time for which a machine's root has stood where it does.
func Elapsed(e *core.Engine, root *core.Thread) time.Duration {
	return time.Duration(e.Tick-e.Since(root)) * time.Second / time.Duration(e.Program.Settings.TickRate)
}

// holder returns the state whose submachine a root is, or nil.
func holder(e *engine, root *thread) *core.Step {
	if root.Parent == 0 {
		return nil
	}
	if step := e.StepOf(e.Threads.At(root.Parent)); step.State != "" {
		return step
	}
	return nil
}
