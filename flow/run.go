package flow

import (
	"fmt"
	"strings"
)

// RunInfo tells what one run of a script is doing.
type RunInfo struct {
	Script     string
	Kind       Kind
	Entity     EntityID // 0 for a level's script
	EntityName string   // the entity's name, or ""
	Waits      []Waited // more than one if it has branches
}

// String returns a line for each thing that the run waits for.
func (r RunInfo) String() string {
	lines := make([]string, len(r.Waits))
	for i, wait := range r.Waits {
		lines[i] = fmt.Sprintf("%s waits at %s since tick %d (%s)", strings.TrimSuffix(r.Script+" on "+r.EntityName, " on "), wait.What, wait.Since, wait.Pos)
	}
	return strings.Join(lines, "\n")
}

// Waited is one thing that a run waits for.
type Waited struct {
	What  string // such as "wait_for Alarm"
	Pos   Pos
	Since int64 // the tick in which the wait began
	Left  int64 // ticks until its timer is due, or 0 if it has none
}
