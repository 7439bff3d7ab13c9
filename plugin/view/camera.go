package view

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
)

// Look tells where the game's own camera is: the point of the world in the middle of the screen, and how many
// pixels a unit of the world covers. Cutscenes ease out of this camera and back to it.
// Until it is called, the world's coordinates are the screen's.
func (v *View) Look(centre flow.Vec, zoom float64) { v.centre, v.zoom = centre, zoom }

// Camera returns the centre and the zoom to draw with: the game's own, or a sequence's, or a blend of the two.
// It shows nothing outside the bounds of the level that the player is in.
func (v *View) Camera() (centre flow.Vec, zoom float64) {
	centre, zoom = v.centre, v.zoom
	if zoom == 0 {
		centre, zoom = flow.Vec{X: v.size.X / 2, Y: v.size.Y / 2}, 1
	}
	shot, within := v.stage.Frame().Camera, centre
	if player, found := v.findPlayer(); found {
		within = player.Position()
	}
	bounds, bounded := v.stage.BoundsAt(within)
	if !bounded {
		return shot.Over(centre, zoom)
	}
	confine := func(centre flow.Vec, zoom float64) (flow.Vec, float64) {
		return bounds.Confine(centre, flow.Vec{X: v.size.X / zoom, Y: v.size.Y / zoom}), zoom
	}
	// A sequence eases out of where the camera really is, which is the confined place.
	return confine(shot.Over(confine(centre, zoom)))
}

// GeoM returns the transform from the world to the screen. Concat it to the GeoM of all that is drawn in the world.
func (v *View) GeoM(screen *ebiten.Image) ebiten.GeoM {
	v.fit(screen)
	m := v.transform()
	m.Translate(v.origin.X, v.origin.Y)
	return m
}

// ToWorld returns the point of the world that is drawn at a point of the screen.
func (v *View) ToWorld(onScreen flow.Vec) flow.Vec {
	centre, zoom := v.Camera()
	at := minus(onScreen, v.origin)
	return flow.Vec{X: centre.X + (at.X-v.size.X/2)/zoom, Y: centre.Y + (at.Y-v.size.Y/2)/zoom}
}

func (v *View) transform() (m ebiten.GeoM) {
	centre, zoom := v.Camera()
	m.Translate(-centre.X, -centre.Y)
	m.Scale(zoom, zoom)
	m.Translate(v.size.X/2, v.size.Y/2)
	return m
}

// fit measures the screen, which may be a sub-image of the window's. Pieces count from its own corner.
func (v *View) fit(screen *ebiten.Image) {
	b := screen.Bounds()
	v.origin, v.size = flow.Vec{X: float64(b.Min.X), Y: float64(b.Min.Y)}, flow.Vec{X: float64(b.Dx()), Y: float64(b.Dy())}
}

func minus(a, b flow.Vec) flow.Vec { return flow.Vec{X: a.X - b.X, Y: a.Y - b.Y} }
