package director

import (
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// layer is a wish for the camera that may let those below show through, like a pixel with premultiplied alpha.
// At the bottom is the game's own camera, which the director never needs to know.
type layer [layerSize]float64

const (
	lookX = iota
	lookY
	lookCover
	zoom
	zoomCover
	shake
	bars
	layerSize
)

func (l layer) times(share float64) layer {
	for i := range l {
		l[i] = float64(l[i] * share)
	}
	return l
}

func (l layer) over(below layer) layer {
	look, lens, open := 1-l[lookCover], 1-l[zoomCover], 1-l[bars]
	for i, through := range (layer{look, look, look, lens, lens, lens, open}) {
		l[i] += float64(below[i] * through)
	}
	return l
}

func (l layer) shot(seconds float64) (s cinematics.Shot) {
	if s.Weight = l[lookCover]; s.Weight != 0 {
		s.Look = flow.Vec{X: l[lookX] / s.Weight, Y: l[lookY] / s.Weight}
	}
	const leastZoom = 0.01
	s.Zoom = max(l[zoom]+1-l[zoomCover], leastZoom)
	if l[shake] != 0 {
		// Frequencies with no common measure, so that it never visibly repeats.
		tremble := func(a, b float64) float64 { return l[shake] * (0.6*math.Sin(a*seconds) + 0.4*math.Sin(b*seconds)) }
		s.Shake = flow.Vec{X: tremble(71.3, 113.9), Y: tremble(83.1, 131.7)}
	}
	return s
}

type cameraTrack struct {
	curve
	keys []cameraKey
}

// cameraKey's operands are unset where it leaves the matter to the layers below.
type cameraKey struct {
	follow      operand
	look        operand // for an entity that is followed, where it was at the start, in case it goes
	zoom, shake operand
}

type locator func(flow.EntityID) flow.Vec

func (k *cameraKey) layer(e *core.Engine, t *core.Thread, locate locator) (l layer) {
	look := k.look.of(e, t)
	if actor := k.follow.of(e, t).Entity(); e.Entity(actor) != nil {
		look = flow.Vector(locate(actor))
	}
	if isSet(look) {
		l[lookX], l[lookY], l[lookCover] = look.Vec().X, look.Vec().Y, 1
	}
	if factor := k.zoom.of(e, t); isSet(factor) {
		l[zoom], l[zoomCover] = factor.Float(), 1
	}
	l[shake] = k.shake.of(e, t).Float()
	return l
}

// camera returns what the camera tracks of one run ask for.
func (s spot) camera(e *core.Engine, locate locator) (all layer) {
	for i := range s.seq.cameras {
		track := &s.seq.cameras[i]
		from, to, fraction := track.at(s.time)
		var near [4]layer
		first := max(from-1, 0)
		for key := first; key <= min(to+1, len(track.keys)-1); key++ {
			if key >= from && key <= to || track.eases[to].IsSpline() {
				near[key-first] = track.keys[key].layer(e, s.thread, locate)
			}
		}
		var l layer
		for part := range l {
			l[part] = track.between(from, to, fraction, func(key int) float64 { return near[key-first][part] })
		}
		all = l.over(all)
	}
	if s.thread.Step == s.seq.nested.Index {
		return all.times(blend(s.time, s.seq.blendIn))
	}
	return all
}

// blend rises smoothly from 0 to 1 over a length of time.
func blend(time, length int64) float64 {
	if time >= length {
		return 1
	}
	x := float64(max(time, 0)) / float64(length)
	return float64(x * x * (3 - x - x))
}

// presence is how far a player has blended in. That goes by the clock, so that a hold at the start does not stall it.
func (p *player) presence() float64 {
	return blend(p.d.e.Clocks[1]-p.get(fieldBegan), p.seq.blendIn)
}

// afterglow is the last shot of what has ended, which gives way to the game's camera. It is kept in hidden globals.
type afterglow struct {
	layer         int32 // the first of layerSize
	since, length int32
	source        uint64 // within a tick: the player and time at which a sub-sequence last added to it
}

func (d *Director) glow() (l layer) {
	globals, g := d.e.Globals, &d.afterglow
	left := 1 - blend(d.e.Clocks[1]-globals[g.since].Int(), globals[g.length].Int())
	if left == 0 {
		return l
	}
	for i := range l {
		l[i] = globals[int(g.layer)+i].Float()
	}
	return l.times(left)
}

func (d *Director) leaveAfterglow(t *core.Thread, top *player) {
	e, seq, g := d.e, d.sequenceOf(t), &d.afterglow
	length, whole := seq.blendOut, t == top.root
	if length == 0 {
		length = top.seq.blendOut
	}
	source := digest.ID(top.ticket, uint64(top.get(fieldTime)), uint64(e.Tick), uint64(e.Epoch))
	if length == 0 || len(seq.cameras) == 0 && (!whole || seq.ambient) {
		return
	}
	last := d.spotOf(t, top.spot(), float64(-top.heading())).camera(e, func(id flow.EntityID) flow.Vec { return e.World.Pose(id).At })
	if whole && !seq.ambient {
		last[bars] = 1
	}
	if last = last.times(top.presence()); whole && g.source == source {
		last = d.glow().over(last)
	} else {
		last = last.over(d.glow())
	}
	g.source = source
	for i, part := range last {
		e.Globals[int(g.layer)+i] = flow.Float(part)
	}
	e.Globals[g.since], e.Globals[g.length] = flow.Int(e.Clocks[1]), flow.Int(length)
}
