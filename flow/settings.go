package flow

import "time"

// Settings are a project's limits and policies. A zero field keeps its default.
type Settings struct {
	TickRate         int      `script:",positive"` // ticks a second; 60
	TeleportDistance float64  `script:",positive"` // a longer jump that velocity does not explain is not swept; 128
	MaxEventDepth    int      `script:",positive"` // the longest chain that one outside cause may start in a tick; 1000
	MaxEventCount    int      `script:",positive"` // the most events, wires, transitions and launches from one such cause; 1000000
	Saliency         Saliency // how Yarn picks from a group; SaliencyRandomBestLeastRecentlySeen
	Language         string   // in which the scripts are written, for their plural forms; "en"
	Limits
	Source *Source
}

// Limits are the settings that one script may have of its own. A zero field keeps the project's.
type Limits struct {
	MaxStepsPerTick   int           `script:",positive"` // a run that takes more steps without waiting goes on in the next tick; 10000
	MaxContinueTime   time.Duration // the same by the wall clock; off
	MaxLoopIterations int           `script:",positive"` // more rounds without a wait abort the run; 10000
	MissingVariable   Missing       // MissingWarn
}

// Missing tells what happens when a condition reads a variable that is not set.
type Missing uint8

// The missing-variable policies.
const (
	MissingWarn   Missing = iota + 1 // the whole condition is false, with a warning
	MissingIgnore                    // it is false, silently
	MissingFail                      // the step fails, with an error
)
