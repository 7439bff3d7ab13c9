package sequence

import (
	"cmp"
	"strconv"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// blendOut is the last shot of what has ended, while that gives way to the game's camera. The run is gone by then, so
// the shot is kept in hidden globals.
type blendOut struct {
	// The slots of those globals.
	firstPart     int32 // the first of layerSize
	since, length int32

	// source identifies the playback and time that last added to the shot. It matters only within a tick.
	source uint64
}

func (b *blendOut) declare(p *core.Program) {
	b.firstPart = p.Globals.Len()
	for i := range layerSize {
		p.Globals.Add(&core.Variable{Name: "camera:" + strconv.Itoa(i), Type: flow.TypeFloat})
	}
	b.since = p.Globals.Add(&core.Variable{Name: "camera:since", Type: flow.TypeInt, Time: true}).Slot
	b.length = p.Globals.Add(&core.Variable{Name: "camera:length", Type: flow.TypeInt, Time: true}).Slot
}

// layer returns what is left of the shot now.
func (b *blendOut) layer(e *core.Engine) (l cameraLayer) {
	left := 1 - smoothStep(e.Clocks[1]-e.Globals[b.since].Int(), e.Globals[b.length].Int())
	if left == 0 {
		return l
	}
	for i := range l {
		l[i] = e.Globals[int(b.firstPart)+i].Float()
	}
	return l.times(left)
}

// beginBlendOut keeps the last shot of a run that ends, which is top itself or one of its sub-sequences.
func (s *Sequencer) beginBlendOut(root *core.Thread, top *playback) {
	e, seq, b := s.engine, s.sequenceOf(root), &s.blendOut
	length := cmp.Or(seq.blendOut, top.seq.blendOut)
	isTop := root == top.root
	hasLetterbox := isTop && !seq.ambient
	if length == 0 || len(seq.cameras) == 0 && !hasLetterbox {
		return
	}
	// The shot becomes state, so the positions in it must be ones that a recording sees.
	locate := func(id flow.EntityID) flow.Vec { return e.World.Pose(id).At }
	shot := s.positionOf(root, top.position(), -top.direction()).camera(e, locate)
	if hasLetterbox {
		shot[letterbox] = 1
	}
	shot = shot.times(top.blendedIn())

	source := digest.ID(top.ticket, uint64(top.get(fieldTime)), uint64(e.Tick), uint64(e.Epoch))
	if isTop && b.source == source {
		// A sub-sequence has just ended along with this one, and its camera stays on top.
		shot = b.layer(e).over(shot)
	} else {
		shot = shot.over(b.layer(e))
	}
	b.source = source
	for i, part := range shot {
		e.Globals[int(b.firstPart)+i] = flow.Float(part)
	}
	e.Globals[b.since], e.Globals[b.length] = flow.Int(e.Clocks[1]), flow.Int(length)
}
