package stage

import "github.com/stagecraft/stagecraft/flow"

// OnCommand gives the game each command of Yarn's that is neither one of its actions nor a verb, as the text between
// << and >> with its {expressions} filled in. Without it, such a command is an error at load. Call it before Load.
//
// It registers the action flow.OtherCommands, so do answers as it does for [Action], and may wait.
func (s *Stage[E]) OnCommand(do func(c Call[E], command string) flow.Status) {
	Action(s, flow.OtherCommands, func(c Call[E], fields struct{ Command string }) flow.Status { return do(c, fields.Command) })
}
