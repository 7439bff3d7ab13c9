package flow

// RunInfo tells what one run of a script is doing.
type RunInfo struct {
	Script string
	Kind   Kind
	Entity EntityID // 0 for a level's script
	Label  string   // the entity's name, or ""
	Waits  []Waited // more than one if it has branches
}

// Waited is one thing that a run waits for.
type Waited struct {
	What  string // such as "wait_for Alarm"
	Pos   Pos
	Since int64 // the tick in which the wait began
	Left  int64 // ticks until its timer is due, or 0 if it has none
}
