package core

import "github.com/stagecraft/stagecraft/flow"

// Action is one of the game's actions.
type Action struct {
	flow.Action
	// Bind sets the hooks of a step that calls the action. It is nil for an action that is only declared.
	Bind func(site *CallSite)
}

// Function is one of the game's functions.
type Function struct {
	flow.Function
	// Call is nil for a function that is only declared, which returns its declared Value.
	Call func(args []flow.Value) flow.Value
}

// CallSite is one step that calls an action.
type CallSite struct {
	Action *Action
	Step   *Step
	// Values are the constant fields, in the action's order. The others are unset.
	Values []flow.Value
	// Dynamic are the positions of the fields that are worked out. Start and Resume find their values on top of the
	// scratch stack, and the step's Data keeps them while it waits.
	Dynamic []int
	Push    func(*Engine) // pushes their values; nil if there are none
	Result  *Variable     // where `as` keeps the result, or nil
	CanWait bool

	Start  Code
	Cancel Code // may be nil; its status means nothing
	Resume Code // after a restore
	Skip   Code // when a skip ends a waiting call of an action that is Skippable; may be nil
}

// Code is the game's side of a call. The engine comes last, so that the call reaches the game in the registers it is in.
type Code func(c Call, e *Engine) flow.Status

// Plain reports whether there is nothing to work out before Start, and no result to take.
func (site *CallSite) Plain() bool { return len(site.Dynamic) == 0 && site.Result == nil }
