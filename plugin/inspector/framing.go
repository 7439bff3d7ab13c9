package inspector

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// framing is the camera while the user pans and zooms the game's picture. It lasts as long as the same view shows.
type framing struct {
	stageparts.Framing
	shot cinematics.Shot // what the sequences ask for meanwhile

	view  string // the name of the open sequence, or "" in the World tab
	frame int64  // in which that view was last shown
	pan   ui.Drag[stageparts.Framing]
	start flow.Vec // the centre at which the pan began
	way   flow.Vec // how far a pan with the right or the middle button has come

	before ebiten.GeoM // the game's camera when it was last left alone
	frames int         // for how many it has been steered, and has not moved from there
}

// The limits of the factor on the game's own zoom.
const leastZoomFactor, mostZoomFactor = 0.05, 20.0

func (f *framing) active() bool { return f.Framing != stageparts.Framing{} }

func (f *framing) reset() { f.Framing = stageparts.Framing{} }

// zoomFactor returns the factor on the game's own zoom with which the picture is drawn.
func (f *framing) zoomFactor() float64 { return cmp.Or(f.Zoom, f.shot.Zoom, 1) }

// releaseWorld gives the camera back to the game and clears the sketch, until a view works in the world again.
func (in *Inspector) releaseWorld() {
	in.parts.Framing = stageparts.Framing{}
	in.world.sketch.clear()
}

// panAndZoomGame lets the user move the camera with the mouse. A drag that is offered after it goes before its pan.
func (in *Inspector) panAndZoomGame(view string) {
	u, w, f := &in.ui, &in.world, &in.editing.world.framing
	if f.view != view || f.frame != in.frames-1 {
		f.reset()
	}
	f.view, f.frame, f.shot = view, in.frames, in.stage.Frame().Camera
	if u.Wheel != 0 && u.Over(w.area) {
		f.Zoom = min(max(f.zoomFactor()*math.Pow(1.15, u.Wheel), leastZoomFactor), mostZoomFactor)
	}
	f.way = plus(f.way, u.Pan(w.area))
	switch {
	case f.pan.Moving(u) || f.pan.Dropped(u):
		in.panBy(f.pan.Offset(u))
	case f.pan.Cancelled(u):
		f.Framing = f.pan.Payload
	case f.way != flow.Vec{} && (u.RightDown || u.MiddleDown):
		in.panBy(f.way)
	default:
		f.start, f.way = in.framedCentre(), flow.Vec{}
	}
	f.pan.Offer(u, w.area, f.Framing)
	in.parts.Framing = f.Framing
	in.markFraming()
}

// panBy moves the picture some way on the screen from where it was when the pan began.
func (in *Inspector) panBy(way flow.Vec) {
	w, f := &in.world, &in.editing.world.framing
	f.Look, f.HasLook = minus(f.start, minus(w.unproject(way), w.unproject(flow.Vec{}))), true
}

// markFraming shows that the picture is not what the player would see, or that the game ignores the framing.
func (in *Inspector) markFraming() {
	const patience = 20 // frames
	u, f, area := &in.ui, &in.editing.world.framing, in.world.area
	if !f.active() {
		f.before, f.frames = in.window.camera, 0
		return
	}
	u.Box(area.Inset(1, 1), 0, 0, ui.Amber, 2)
	// A pan alone may rightly move nothing, at the edge of a level.
	if f.before == in.window.camera && math.Abs(f.zoomFactor()-cmp.Or(f.shot.Zoom, 1)) > 0.01 {
		f.frames++
	} else {
		f.frames = 0
	}
	if f.frames > patience {
		const advice = "The game's camera does not follow. It must draw by the stage's Frame().Camera, or by a view."
		note := area.Top(u.ParagraphHeight(advice, area.W-2*margin) + margin)
		u.Rect(note, ui.Backdrop.Alpha(0.9))
		note = note.Inset(margin, margin/2)
		u.Paragraph(&note, advice, ui.Amber)
	}
}

func (in *Inspector) resetViewButton(bar *ui.Rect) {
	u, f := &in.ui, &in.editing.world.framing
	if f.active() && (u.ButtonRight(bar, "Reset the view", true) || u.Shortcut(ui.Plain, ebiten.KeyEscape)) {
		f.reset()
	}
}

// framedCentre returns the look that gives the picture as it is.
func (in *Inspector) framedCentre() flow.Vec {
	f := &in.editing.world.framing
	seen, size := in.seenByGame()
	look := f.Look
	switch {
	case f.HasLook:
	case f.shot.Weight == 1:
		look = f.shot.Look
	case f.active():
		return seen // it is drawn without the shake
	default:
		return minus(seen, f.shot.Shake)
	}
	// A game that keeps its camera within the level has stopped short of a look that is beyond.
	if bounds, bounded := in.stage.BoundsAt(seen); bounded && distance(bounds.Confine(look, size), seen) < size.X/1000 {
		return bounds.Confine(look, size)
	}
	return look
}

// seenByGame returns the middle and the size of the part of the world that the game last drew.
func (in *Inspector) seenByGame() (centre, size flow.Vec) {
	toWorld, screen := in.window.camera, in.game.size
	if !toWorld.IsInvertible() {
		return centre, size
	}
	toWorld.Invert()
	centre.X, centre.Y = toWorld.Apply(screen.X/2, screen.Y/2)
	scale := math.Hypot(toWorld.Element(0, 0), toWorld.Element(1, 0))
	return centre, flow.Vec{X: screen.X * scale, Y: screen.Y * scale}
}
