package outline

import (
	"slices"

	"github.com/stagecraft/stagecraft/internal/digest"
)

// The kinds of place, other than verbs, that have rules of their own.
const (
	GraphNode = "node"
	Key       = "key"
	List      = "sequence"
)

// SideBySide reports whether the children of a kind of place run at the same time.
func SideBySide(kind string) bool { return kind == "parallel" || kind == "race" }

// Exclusive reports whether only one child of a kind of place runs. The children of all other kinds run in order.
func Exclusive(kind string) bool {
	return slices.Contains([]string{"if", "random", "ask", "once", "line_group", "node_group"}, kind)
}

func hasBranches(kind string) bool { return SideBySide(kind) || kind == "selector" || kind == "random" }

// OnlyWaits reports whether a kind of step has no effect, so that it does no harm if it runs a second time.
func OnlyWaits(kind string) bool { return kind == "wait" || kind == "wait_for" || kind == "wait_until" }

// Effect returns what a step means, or 0 if the node is no step that could do harm by running twice.
func (n Node) Effect() digest.Sum {
	if n.Below > 0 || n.Meaning == 0 || n.Name != "" || n.Kind == Key || OnlyWaits(n.Kind) {
		return 0
	}
	return n.Meaning.Text(n.Kind)
}

// onlyShows reports whether a kind of step is all text, in which numbers are words like any other.
func onlyShows(kind string) bool { return kind == "log" || kind == "say" }

func namesScript(kind string) bool {
	return slices.Contains([]string{"run", "play", "launch", "stop", "jump"}, kind)
}
