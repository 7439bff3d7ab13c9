package director

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// sequence is a compiled sequence. All its times are in sub-ticks.
type sequence struct {
	script            *core.Script
	length            int64
	blendIn, blendOut int64
	ambient, freeze   bool
	skippable         bool
	loop              cinematics.Loop

	queued, playing, nested *core.Step // where its root thread stands
	roster                  core.Topic // its roots that are queued or play
	head                    int32      // the first of the locals that hold the playhead
	instigator              *core.Variable
	roles                   []role
	captures                []capture

	properties []*propertyTrack
	byEnd      []*propertyTrack // the same, by the time of their last keys
	cues       []cue            // in the order of their tracks
	scenery
	outline []row

	measured progress
	last     int64 // the time of its last key, for a length that is left out

	// These cover its sub-sequences too.
	width     [audiences]int // property tracks
	depth     int
	size      int  // moments, at most
	shows     bool // whether any has scenery
	schedules [2][]moment
	scores    [2]*Score
	tracksOf  map[string][]*propertyTrack // by variable: its own tracks, which may be none
	watched   bool                        // whether a script waits on any of those variables
}

func (s *sequence) animates() bool { return s.width != [audiences]int{} }

// role is an actor, and how to find it if the starter gives none.
type role struct {
	variable *core.Variable
	place    *core.Place
	find     evaluate // nil if it is spawned or required
	spawn    *spawning
}

type spawning struct {
	template *core.Template
	pose     func(*core.Engine, *core.Template) core.Pose
	made     *core.Variable // the entity, unless the role was rebound
}

type evaluate func(e *core.Engine) flow.Value

// capture is a value that is read when the sequence starts.
type capture struct {
	into  *core.Variable
	read  evaluate
	place *core.Place
}

// operand is a constant, or where a capture is kept. It is unset if the capture went wrong.
type operand struct {
	fixed flow.Value
	kept  *core.Variable
}

func (o *operand) of(e *core.Engine, t *core.Thread) flow.Value { return *o.in(e, t) }

func (o *operand) in(e *core.Engine, t *core.Thread) *flow.Value {
	if o.kept == nil {
		return &o.fixed
	}
	return e.Slot(t, o.kept)
}

func isSet(v flow.Value) bool { return v.Type() != flow.TypeNone }

// cue is an event key, a marker or a sub-sequence: exactly one of block, marker and part is set.
type cue struct {
	at    int64
	place *core.Place

	block          *core.Block
	hold, cosmetic bool
	seen           *sight // nil until a skip needs it

	marker       string
	actor        operand
	every, until int64 // a marker of a looping clip comes again

	part *part
}

// count returns how often a key or a marker comes in a pass.
func (c *cue) count(length int64) int64 {
	if c.every == 0 {
		return 1
	}
	return max(min(c.until-1, length)-c.at, 0)/c.every + 1
}
