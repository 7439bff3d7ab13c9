package sequence

import (
	"math"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
)

// cameraLayer is what one source asks of the camera. Layers are stacked like pixels with premultiplied alpha: each
// value is multiplied by its weight, and what the weights leave over shows the layers below. At the bottom is the
// game's own camera, which the sequencer never needs to know.
type cameraLayer [layerSize]float64

// The parts of a cameraLayer. Saves hold them by these numbers.
const (
	lookX = iota
	lookY
	lookWeight
	zoom
	zoomWeight // is the weight of shake too
	shake
	letterbox // is its own weight
	layerSize
)

// times returns the layer with only a share of its weight.
func (l cameraLayer) times(share float64) cameraLayer {
	for i := range l {
		l[i] = float64(l[i] * share)
	}
	return l
}

// over returns the layer stacked on another.
func (l cameraLayer) over(below cameraLayer) cameraLayer {
	look, lens, bars := 1-l[lookWeight], 1-l[zoomWeight], 1-l[letterbox]
	leftOver := cameraLayer{lookX: look, lookY: look, lookWeight: look, zoom: lens, zoomWeight: lens, shake: lens, letterbox: bars}
	for i := range l {
		l[i] += float64(below[i] * leftOver[i])
	}
	return l
}

// shot returns the layer as the game gets it, at a time that drives the shaking.
func (l cameraLayer) shot(seconds float64) cinematics.Shot {
	const leastZoom = 0.01
	shot := cinematics.Shot{Weight: l[lookWeight], Zoom: max(l[zoom]+1-l[zoomWeight], leastZoom)}
	if shot.Weight != 0 {
		shot.Look = flow.Vec{X: l[lookX] / shot.Weight, Y: l[lookY] / shot.Weight}
	}
	if l[shake] != 0 {
		// The frequencies have no common measure, so the shaking never visibly repeats.
		tremble := func(a, b float64) float64 { return l[shake] * (0.6*math.Sin(a*seconds) + 0.4*math.Sin(b*seconds)) }
		shot.Shake = flow.Vec{X: tremble(71.3, 113.9), Y: tremble(83.1, 131.7)}
	}
	return shot
}

type cameraTrack struct {
	curve
	keys []cameraKey
}

// cameraKey is a key of a camera track. What it leaves to the layers below is unset.
type cameraKey struct {
	look        cameraTarget
	zoom, shake operand
}

// locator gives an entity's position.
type locator = func(flow.EntityID) flow.Vec

func (k *cameraKey) layer(e *core.Engine, root *core.Thread, locate locator) (l cameraLayer) {
	if look := k.look.locate(e, root, locate); look.IsSet() {
		l[lookX], l[lookY], l[lookWeight] = look.Vec().X, look.Vec().Y, 1
	}
	if factor := k.zoom.value(e, root); factor.IsSet() {
		l[zoom], l[zoomWeight] = factor.Float(), 1
	}
	l[shake] = k.shake.value(e, root).Float()
	return l
}

// layer returns what the track asks for at a position.
func (track *cameraTrack) layer(e *core.Engine, at position, locate locator) (l cameraLayer) {
	point := track.segmentAt(at.time)
	first, last := point.from, point.to
	if track.eases[point.to].IsSpline() {
		first, last = max(first-1, 0), min(last+1, len(track.keys)-1)
	}
	var keys [4]cameraLayer
	for key := first; key <= last; key++ {
		keys[key-first] = track.keys[key].layer(e, at.root, locate)
	}
	for part := range l {
		l[part] = track.blend(point, func(key int) float64 { return keys[key-first][part] })
	}
	return l
}

// camera returns what all the camera tracks of one run ask for.
func (at position) camera(e *core.Engine, locate locator) (all cameraLayer) {
	for i := range at.seq.cameras {
		all = at.seq.cameras[i].layer(e, at, locate).over(all)
	}
	if at.root.Step == at.seq.nested.Index {
		return all.times(smoothStep(at.time, at.seq.blendIn))
	}
	return all
}

// smoothStep rises smoothly from 0 to 1 over a length of time.
func smoothStep(time, length int64) float64 {
	if time >= length {
		return 1
	}
	x := float64(max(time, 0)) / float64(length)
	return float64(x * x * (3 - x - x))
}

// blendedIn is how far a playback has blended in, from 0 to 1. That goes by the clock, so that a hold at the start
// does not stall it.
func (p *playback) blendedIn() float64 {
	return smoothStep(p.s.engine.Clocks[1]-p.get(fieldBegan), p.seq.blendIn)
}
