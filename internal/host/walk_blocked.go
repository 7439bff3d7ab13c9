package host

import (
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dense"
	"github.com/stagecraft/stagecraft/internal/sense"
)

// A walker is blocked if it covers less than blockedShare of the way that it should in blockedSeconds. It may still be
// creeping along a wall.
const (
	blockedSeconds = 3
	blockedShare   = 0.05
)

// standstill tells for how many ticks of its walk an entity has stayed near a point. It serves only a warning, so saves
// do not hold it.
type standstill struct {
	at    sense.Vec
	ticks int
}

// warnIfBlocked is called in each tick of a walk. A blocked walk waits for ever, which in a cutscene looks like a hung
// game. It warns once for each place at which the walker sticks.
func (h *Host) warnIfBlocked(id flow.EntityID, at sense.Vec, speed float64, start bool) {
	e := h.Engine
	if e.Locks == 0 {
		return
	}
	still := dense.At(&h.orders.standstills, core.Index(id))
	if start || !at.Near(still.at, speed*blockedSeconds*blockedShare) {
		*still = standstill{at: at}
		return
	}
	still.ticks++
	if t := e.Current; still.ticks == blockedSeconds*e.Program.Settings.TickRate && keepsInputLocked(e, t) {
		e.Reportf(flow.Warning, flow.CodeWalkBlocked, t, e.StepOf(t).Place,
			"%s has been stuck at [%.0f, %.0f] for %d seconds, and the player cannot move until this walk ends; clear its way, or put a timeout around the walk",
			e.Label(id), at.X, at.Y, blockedSeconds)
	}
}

// keepsInputLocked reports whether a cutscene or a lock_input waits for a thread, with no timeout or race to end the wait.
func keepsInputLocked(e *core.Engine, t *core.Thread) (locked bool) {
	for t.Parent != 0 {
		t = e.Threads.At(t.Parent)
		if kind := e.StepOf(t).Place.Kind; kind == "timeout" || kind == "race" {
			return false
		}
		locked = locked || t.Flags&core.FlagLocking != 0
	}
	return locked
}
