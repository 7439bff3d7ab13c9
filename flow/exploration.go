package flow

import (
	"fmt"
	"strings"
)

// FindingKind tells what the search for soft-locks has found.
type FindingKind string

// The kinds of finding.
const (
	Unreachable FindingKind = "unreachable" // no route meets the goal
	SoftLock    FindingKind = "soft-lock"   // after the route, the goal cannot be met
	Violated    FindingKind = "violated"    // on the route, a goal's never holds
	Fault       FindingKind = "fault"       // on the route, a script reports a warning or an error
)

// Finding is something wrong with a game. Its route has been played on an ordinary stage.
type Finding struct {
	Kind FindingKind `json:"kind"`
	Goal string      `json:"goal"` // "" for a Fault
	// Route is the player's moves, such as "use key". For a SoftLock, the last is the point of no return.
	Route []string `json:"route"`
	// Details say what the last move has changed, what stands in the way of the goal, or what was reported.
	Details []string `json:"details,omitempty"`
	// Scenario is a script file whose one scenario plays the route. It is "" for an Unreachable goal.
	Scenario string `json:"-"`
}

// String returns the finding as some lines for a designer.
func (f Finding) String() string {
	var text strings.Builder
	switch f.Kind {
	case Unreachable:
		fmt.Fprintf(&text, "%s: no route meets the goal %q", f.Kind, f.Goal)
	case SoftLock:
		fmt.Fprintf(&text, "%s: after %s, the goal %q can no longer be met", f.Kind, f.Route[len(f.Route)-1], f.Goal)
	case Violated:
		fmt.Fprintf(&text, "%s: what the goal %q forbids can happen", f.Kind, f.Goal)
	default:
		fmt.Fprintf(&text, "%s: a script goes wrong", f.Kind)
	}
	if len(f.Route) > 0 {
		text.WriteString("\n  route: " + strings.Join(f.Route, "; "))
	} else if f.Kind != Unreachable {
		text.WriteString("\n  route: none, it happens at the start")
	}
	for _, detail := range f.Details {
		text.WriteString("\n  " + detail)
	}
	return text.String()
}

// GoalResult tells how one goal has fared.
type GoalResult struct {
	Name string `json:"name"`
	// Proved is set if the goal's own search was complete and found nothing.
	Proved bool `json:"proved"`
	// Route is a shortest one that meets the goal, or nil if none is known.
	Route []string `json:"route,omitempty"`
	// Scenario is a script file whose one scenario plays that route, or "".
	Scenario string `json:"-"`
}

// Exploration is the result of a search for soft-locks.
type Exploration struct {
	// Complete is set if every route was tried, and nothing had to be guessed. Otherwise LeftOut says why not.
	Complete bool `json:"complete"`
	// States and Transitions are summed over the searches, of which there is one for each independent part of the game.
	States      int          `json:"states"`
	Transitions int          `json:"transitions"`
	Findings    []Finding    `json:"findings"`
	Goals       []GoalResult `json:"goals"`
	LeftOut     []string     `json:"left_out,omitempty"`
	// Coverage is set if it was asked for, or if there is no goal.
	Coverage *Coverage `json:"-"`
	// Scenarios is a script file with each finding's route, and one winning route for each goal.
	Scenarios string `json:"-"`
}

// String returns the whole report, which ends with a line that sums it up.
func (x *Exploration) String() string {
	var text strings.Builder
	for _, finding := range x.Findings {
		fmt.Fprintln(&text, finding)
	}
	for _, goal := range x.Goals {
		if goal.Proved {
			fmt.Fprintf(&text, "ok: %s\n", goal.Name)
		}
	}
	if c := x.Coverage; c != nil {
		for _, spot := range c.Unreached {
			fmt.Fprintln(&text, "not reached:", strings.ReplaceAll(spot.String(), "\n", `\n`))
		}
		fmt.Fprintf(&text, "reached %d of %d steps, states, nodes and triggers\n", c.Total-len(c.Unreached), c.Total)
	}
	for _, reason := range x.LeftOut {
		fmt.Fprintln(&text, "left out:", reason)
	}
	return text.String() + x.Summary()
}

// Summary returns the last line of the report.
func (x *Exploration) Summary() string {
	found, searched := "nothing found", "complete"
	if len(x.Findings) == 1 {
		found = "1 finding"
	} else if len(x.Findings) > 1 {
		found = fmt.Sprintf("%d findings", len(x.Findings))
	}
	if !x.Complete {
		searched = "not complete"
	}
	return fmt.Sprintf("%s; the search was %s (%d states, %d transitions)", found, searched, x.States, x.Transitions)
}
