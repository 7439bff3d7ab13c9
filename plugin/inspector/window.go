package inspector

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// window is how the inspector is drawn at the window's own resolution, in a game that asks for that.
type window struct {
	used       bool
	fromScreen ebiten.GeoM // from the game's screen to the window; the identity if it is not used
	camera     ebiten.GeoM // from the world to the game's screen
	// layer is what the inspector draws on, because it clips by sub-images and the final screen has none.
	layer *ebiten.Image
}

// DrawFinalScreen scales the game's screen to the window as Ebitengine does, and draws the inspector over it at the
// window's own resolution. That makes it sharp on a dense display, and usable in a game of few pixels. Call it from
// the game's method of the same name (see [ebiten.FinalScreenDrawer]), and keep calling [Inspector.Draw], which then
// only notes the camera.
func (in *Inspector) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	ebiten.DefaultDrawFinalScreen(screen, offscreen, geoM)
	in.DrawOverFinalScreen(screen, geoM)
}

// DrawOverFinalScreen is [Inspector.DrawFinalScreen] for a game that draws its final screen by itself, with a shader
// for example. The geoM is the one that Ebitengine gave.
func (in *Inspector) DrawOverFinalScreen(screen ebiten.FinalScreen, geoM ebiten.GeoM) {
	w, size := &in.window, screen.Bounds().Size()
	w.used, w.fromScreen = true, geoM
	in.resize(float64(size.X), float64(size.Y))
	if w.layer != nil && (!in.open || w.layer.Bounds().Size() != size) {
		w.layer.Deallocate()
		w.layer = nil
	}
	if !in.open || size.X == 0 || size.Y == 0 {
		return
	}
	if w.layer == nil {
		w.layer = ebiten.NewImage(size.X, size.Y)
	}
	w.layer.Clear()
	in.draw(w.layer)
	screen.DrawImage(w.layer, nil)
}

// keepDrawing draws nothing visible on the game's screen. Ebitengine skips the final screen while that is untouched,
// which would freeze the inspector over a game that redraws only when it changes.
func (w *window) keepDrawing(screen *ebiten.Image) {
	if w.layer != nil && !ebiten.IsScreenClearedEveryFrame() {
		var invisible ebiten.DrawImageOptions
		invisible.ColorScale.ScaleAlpha(0)
		screen.DrawImage(w.layer, &invisible)
	}
}

// units converts a point from the pixels of the game's screen to the units of the widgets.
func (in *Inspector) units(p flow.Vec) flow.Vec {
	x, y := in.window.fromScreen.Apply(p.X, p.Y)
	return flow.Vec{X: x / in.ui.Scale, Y: y / in.ui.Scale}
}

// pixels is the inverse of units.
func (in *Inspector) pixels(p flow.Vec) flow.Vec {
	toScreen := in.window.fromScreen
	toScreen.Invert()
	x, y := toScreen.Apply(p.X*in.ui.Scale, p.Y*in.ui.Scale)
	return flow.Vec{X: x, Y: y}
}
