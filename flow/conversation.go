package flow

// Jump leaves the tree, and all that have led to it by detours, and goes on with another script on the same entity.
// Whoever started the first of them goes on waiting. Jumps may form a cycle.
type Jump struct {
	Meta
	Script Expr `script:",whole,required"`
}

// Detour runs another script on the same entity, and then goes on, unless that script jumps. It may lead to its own.
type Detour Jump

// OtherCommands names the action that gets each command of Yarn's that is no other action and no verb.
// It has one field, for the command's text.
const OtherCommands = "other_commands"

// Saliency tells how Yarn picks among the members of a line group or a node group whose conditions hold.
type Saliency uint8

// The ways to pick.
const (
	SaliencyFirst                       Saliency = iota + 1 // the first
	SaliencyBest                                            // the first of those with the most specific conditions
	SaliencyBestLeastRecentlySeen                           // the best of those that were picked least often
	SaliencyRandomBestLeastRecentlySeen                     // the same, but any of those that are equally good
)
