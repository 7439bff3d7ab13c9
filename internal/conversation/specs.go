package conversation

import (
	"cmp"
	"strings"

	"github.com/stagecraft/stagecraft/flow"
)

// Node is the only step of a tree that takes part in conversations. It holds the tree's own steps.
type Node struct {
	flow.Meta
	Do flow.Steps
}

// Return ends its node, so that the detour that led there goes on.
type Return struct{ flow.Meta }

// End ends the whole conversation, which succeeds.
type End struct{ flow.Meta }

// Evaluate works out an expression, for what the game's function in it does.
type Evaluate struct {
	flow.Meta
	Value flow.Expr
}

// Once runs Do the first time in a game that it is reached while If holds, and otherwise Else.
type Once struct {
	flow.Meta
	If       flow.Expr // may be left out
	Do, Else flow.Steps
}

// Group runs one of the members whose conditions hold, picked by the saliency setting. With none, it succeeds.
type Group struct {
	flow.Meta
	Members []Member `script:"-"` // each has a place of its own, so they are no part of the group's label
}

// NodeGroup is the Group that is all of a tree. Whether it has a member to pick is what has_any_content asks.
type NodeGroup Group

// Member is a line of a line group, or a node of a node group.
type Member struct {
	When   []flow.Expr
	Once   bool // it is picked at most once in a game
	Score  int  // how specific its conditions are
	Do     flow.Steps
	Source *flow.Source
}

// String returns the member's conditions as a `when` header would give them.
func (m Member) String() string {
	var words []string
	if m.Once {
		words = append(words, "once")
	}
	for _, condition := range m.When {
		words = append(words, "if "+string(condition))
	}
	return cmp.Or(strings.Join(words, " "), "always")
}

// Wrap returns a tree's steps inside a Node.
func Wrap(steps flow.Steps, at *flow.Source) flow.Steps {
	return flow.Steps{Node{Meta: flow.Meta{Source: at}, Do: steps}}
}
