package cinematics

import "github.com/stagecraft/stagecraft/flow"

// Playback is the step that controls a sequence which plays or is queued, and fails if there is none.
// What it leaves out stays as it is. It takes effect when sequences next advance.
type Playback struct {
	flow.Meta
	Sequence flow.Expr // in a key, its own sequence by default
	On       flow.Expr // the entity that it plays on, if it plays on several
	Pause    flow.Expr // false resumes
	Seek     flow.Expr
	Speed    flow.Expr // negative in reverse
	Loop     *Loop
	Skip     bool
}

// MaxSpeed is the greatest speed of a sequence, in either direction.
const MaxSpeed = 1000

// Codes of the Info diagnostics that say why nothing played.
const (
	CodeTriggerLost flow.Code = "trigger-lost"     // a trigger matched a request, and did not fire
	CodeDropped     flow.Code = "sequence-dropped" // a request was given up before its sequence started
)
