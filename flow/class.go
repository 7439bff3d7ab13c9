package flow

import "time"

// StateClass declares one of the game's state classes, for tools that run without the game.
type StateClass struct {
	Name    string   `script:",key"`
	Events  []string // its internal events
	Updates bool     // it is updated in each tick
	Source  *Source
}

// Section returns "classes".
func (StateClass) Section() string { return "classes" }

// ExitCause tells a state class why its state is left.
type ExitCause uint8

// The causes of an exit.
const (
	ExitReplaced ExitCause = iota // a restore or a reload replaces the scripts' state
	ExitEvent                     // a transition under on
	ExitAfter                     // the transition under after
	ExitDone                      // a transition under done
	ExitStopped                   // the machine was stopped, or its parent left the state that holds it
	ExitRemoved                   // the machine's entity or level goes
	ExitWhen                      // a transition under when
)

// String returns the cause in lower case.
func (c ExitCause) String() string {
	return [...]string{"replaced", "event", "after", "done", "stopped", "removed", "when"}[min(c, ExitWhen)]
}

// MachineInfo tells how one run of a machine stands.
type MachineInfo struct {
	Name    string
	State   string        // "" while a transition's do waits
	Since   int64         // the tick in which the state was entered, or the transition began
	Elapsed time.Duration // the ticks since then, at the tick rate
	Parent  string        // the machine whose submachine it is, or ""
	Queued  int           // deferred and queued events
}
