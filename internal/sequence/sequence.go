package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// sequence is a compiled sequence.
type sequence struct {
	script            *core.Script
	length            int64
	blendIn, blendOut int64
	ambient, freeze   bool
	skippable         bool
	loop              cinematics.Loop
	markers           map[string]flow.Value // durations; nil if it has none

	// The steps at which the root thread of a run stands: until it starts, while it plays, and as a sub-sequence.
	queued, playing, nested *core.Step
	roots                   core.Topic // lists the root threads that are queued or play

	// Its variables.
	firstField int32 // the slot of the first of the locals that hold the playhead
	instigator *core.Variable
	roles      []role
	captures   []capture

	// Its tracks.
	properties      []*propertyTrack
	propertiesByEnd []*propertyTrack // the same, by the time of their last keys
	keys            []timelineKey    // in the order of their tracks
	presentation
	lastKey int64 // the time of its last key, which is its length unless that is given

	// What Link works out. It covers the sub-sequences too.
	linking    linkProgress
	trackCount [owners]int // of property tracks
	depth      int         // of nesting
	maxMoments int         // in its schedule
	visible    bool        // whether it has anything to show

	// What is worked out when it is first needed, for each direction.
	schedules    [2][]moment
	fingerprints [2]*Fingerprint
	skipIndex    skipIndex
}

// animates reports whether the sequence or one of its sub-sequences has a property track.
func (seq *sequence) animates() bool { return seq.trackCount != [owners]int{} }

// timelineKey is a key that does something at its time. Exactly one of block, animationMarker and sub is set.
type timelineKey struct {
	at    int64
	place *core.Place

	// An event key.
	block          *core.Block
	hold, cosmetic bool
	access         keyAccess

	// A marker within an animation clip. That of a looping clip comes again after each interval, until the clip ends.
	animationMarker string
	actor           operand
	interval, until int64

	sub *subSequence
}

// repeats returns how often an event key or an animation marker comes in one pass of a sequence of that length.
func (k *timelineKey) repeats(length int64) int64 {
	if k.interval == 0 {
		return 1
	}
	return max(min(k.until-1, length)-k.at, 0)/k.interval + 1
}

// evaluate is a compiled expression. It is evaluated for the engine's current thread.
type evaluate = func(e *core.Engine) flow.Value

// capture is an expression that is evaluated once, when the sequence starts, and kept in a hidden variable.
type capture struct {
	into  *core.Variable
	read  evaluate
	place *core.Place
}

// store evaluates the capture for a run. An actor that is missing counts as nobody. Any other fault is reported and
// leaves the variable unset, which costs only the track that needs it.
func (c *capture) store(e *core.Engine, root *core.Thread) {
	value := c.read(e)
	switch {
	case !e.Faulted():
	case c.into.Type == flow.TypeEntity:
		_ = e.TakeFault()
		value = flow.Ref(0)
	default:
		e.ReportFault(root, c.place)
		value = flow.Value{}
	}
	*e.Slot(root, c.into) = value
}

// operand is a field of a key: a constant, or a variable that holds a capture or a role.
type operand struct {
	constant flow.Value
	variable *core.Variable
}

// value returns the operand's value in a run. It is unset if the field was left out, or its capture failed.
func (o *operand) value(e *core.Engine, root *core.Thread) flow.Value {
	if o.variable == nil {
		return o.constant
	}
	return *e.Slot(root, o.variable)
}
