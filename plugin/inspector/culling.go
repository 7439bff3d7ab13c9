package inspector

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/sense"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// culling finds the entities that are in view, or within a margin of it. A large world is searched a part in each
// frame, so an entity that is spawned or teleported into view may take relistEvery frames to show.
type culling struct {
	near, spare []flow.EntityID // in the order of their indices
	searched    int32           // the last index that the current search has looked at
	key         cullingKey
	camera      ebiten.GeoM
}

// cullingKey is what the list of nearby entities depends on. When it changes, the whole world is searched at once.
type cullingKey struct {
	area  ui.Rect
	scale float64
	past  *moment
	state *core.State
	epoch uint32
}

// cullingMargin is how far the view may move, in units, while a large world is searched once.
const cullingMargin = 120.0

// nearby returns the entities that may show, some of which may have gone.
func (in *Inspector) nearby() []flow.EntityID {
	w, v := &in.world, &in.world.culling
	state, _ := in.scene()
	last := state.Entities.Last()
	share := max(last/relistEvery+1, shortList)
	if now := (cullingKey{w.area, w.canvas.Scale, in.past, state, in.shownParts().Engine.Epoch}); now != v.key || w.cameraShift(v.camera) > cullingMargin/relistEvery {
		v.key, v.near, v.searched, share = now, v.near[:0], 0, last
	}
	if v.searched >= last {
		v.searched = 0
	}
	from, to := v.searched+1, min(v.searched+share, last)
	near, old := v.spare[:0], v.near
	for ; len(old) > 0 && core.Index(old[0]) < from; old = old[1:] {
		near = append(near, old[0])
	}
	around, zoom := w.area.Inset(-cullingMargin, -cullingMargin), w.zoom()
	for index := from; index <= to; index++ {
		if id := state.Entities.At(index).ID; id != 0 && in.screenBounds(id, zoom).Meets(around) {
			near = append(near, id)
		}
	}
	for _, id := range old {
		if core.Index(id) > to {
			near = append(near, id)
		}
	}
	v.near, v.spare, v.searched, v.camera = near, v.near, to, w.camera
	return near
}

// screenBounds returns an area of the screen that holds all that is drawn of an entity.
func (in *Inspector) screenBounds(id flow.EntityID, zoom float64) ui.Rect {
	_, world := in.scene()
	at, reach := world.Pose(id).At, in.shownParts().Host.Range(id)
	for _, side := range [...]sense.Side{sense.Volume, sense.Actor} {
		if figure, _ := in.shownParts().Host.Outline(id, side); figure != nil {
			reach = max(reach, figure.Radius())
		}
	}
	return ui.Around(in.world.project(at), reach*zoom)
}

// cameraShift returns how far the picture has moved on the screen since it was seen through another camera.
func (w *worldView) cameraShift(earlier ebiten.GeoM) (most float64) {
	if !earlier.IsInvertible() {
		return math.Inf(1)
	}
	earlier.Invert()
	a := w.area
	for _, p := range [...]flow.Vec{{X: a.X, Y: a.Y}, {X: a.X + a.W, Y: a.Y}, {X: a.X, Y: a.Y + a.H}, {X: a.X + a.W, Y: a.Y + a.H}} {
		x, y := earlier.Apply(p.X*w.canvas.Scale, p.Y*w.canvas.Scale)
		now := w.project(flow.Vec{X: x, Y: y})
		most = max(most, math.Hypot(now.X-p.X, now.Y-p.Y))
	}
	return most
}
