package cinematics

import "github.com/stagecraft/stagecraft/flow"

// Sequence is a timeline: a cutscene, which locks input and plays alone, unless it is Ambient.
// Its times are durations, such as "1.5s". Without a Length, it ends with its last key.
type Sequence struct {
	flow.Header
	Length      flow.Expr
	Blend       Blend
	Markers     []TimeMarker
	Roles       []Role
	Tracks      []Track
	Ambient     bool // it neither locks input nor queues
	Loop        Loop // only an ambient sequence may loop
	Freeze      bool // it holds all other scripts
	Unskippable bool `script:"skippable,not"` // a script writes skippable: false
}

// Section returns "sequences".
func (Sequence) Section() string { return "sequences" }

// Loop tells what a sequence does at its end. A script writes false, true or ping_pong.
type Loop uint8

// The ways to loop.
const (
	LoopNone Loop = iota
	LoopRepeat
	LoopPingPong
)

// Blend is how long the camera and the letterbox take to leave gameplay, and to return to it.
type Blend struct {
	In, Out flow.Expr `script:",short"`
}

// TimeMarker names a time of a sequence. The sequence's other times may use the name, as in "reveal + 0.5s", and so may
// later markers and the Seek of a Playback.
type TimeMarker struct {
	Name   string    `script:",key"`
	At     flow.Expr `script:",whole,required"`
	Source *flow.Source
}

// Role is a name for an actor of a sequence. Exactly one of Entity and Spawn is set.
type Role struct {
	Name     string    `script:",key"`
	Was      []string  // its former names, by which saves know it
	Entity   flow.Expr `script:",short,either,rival"` // an entity, "instigator", or "required" if the starter must give it
	Spawn    string    `script:",either,rival"`       // a prefab, which is made at the start and removed at the end
	At       flow.Expr
	Rotation flow.Expr
	Source   *flow.Source
}
