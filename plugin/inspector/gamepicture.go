package inspector

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// gamePicture shows the game's whole screen in a pane, where the panels would otherwise cover most of it.
type gamePicture struct {
	size  flow.Vec      // of the game's screen, in its pixels
	pane  ui.Rect       // empty while the picture fills the screen as usual
	image *ebiten.Image // a copy of the game's screen, since an image cannot be drawn on itself
}

// showGameIn scales the game's picture into a pane for this frame, with the overlay on it, and returns the area that
// it covers. Panels must leave the pane free.
func (in *Inspector) showGameIn(pane ui.Rect) ui.Rect {
	in.game.pane = pane
	in.world.area = in.game.area()
	return in.world.area
}

// area returns the largest area of the picture's shape in the middle of the pane.
func (g *gamePicture) area() ui.Rect {
	if g.size.X == 0 || g.size.Y == 0 {
		return g.pane
	}
	scale := min(g.pane.W/g.size.X, g.pane.H/g.size.Y)
	return g.pane.Inset((g.pane.W-g.size.X*scale)/2, (g.pane.H-g.size.Y*scale)/2)
}

func (g *gamePicture) inPane() bool { return g.pane.W > 0 && g.pane.H > 0 && g.image != nil }

// copyFrom keeps what the game has drawn, if a pane is to show it.
func (g *gamePicture) copyFrom(screen *ebiten.Image) {
	size := screen.Bounds().Size()
	g.size = flow.Vec{X: float64(size.X), Y: float64(size.Y)}
	wanted := g.pane.W > 0 && size.X > 0 && size.Y > 0
	if g.image != nil && (!wanted || g.image.Bounds().Size() != size) {
		g.image.Deallocate()
		g.image = nil
	}
	if !wanted {
		return
	}
	if g.image == nil {
		g.image = ebiten.NewImage(size.X, size.Y)
	}
	g.image.Fill(color.Black)
	g.image.DrawImage(screen, nil)
}

// transform leads from the game's screen to the pane, on a target with some pixels to the unit.
func (g *gamePicture) transform(scale float64) (m ebiten.GeoM) {
	area := g.area()
	m.Scale(area.W/g.size.X, area.H/g.size.Y)
	m.Translate(area.X, area.Y)
	m.Scale(scale, scale)
	return m
}

// draw fills the pane. It first covers the whole target, so that the game's own screen shows in no seam between panels.
func (g *gamePicture) draw(target *ebiten.Image, scale float64) {
	origin := target.Bounds().Min
	target.Fill(color.RGBA{0x0b, 0x0d, 0x12, 0xff})
	options := ebiten.DrawImageOptions{GeoM: g.transform(scale), Filter: ebiten.FilterLinear}
	if options.GeoM.Element(0, 0) > 1 {
		options.Filter = ebiten.FilterPixelated
	}
	options.GeoM.Translate(float64(origin.X), float64(origin.Y))
	target.DrawImage(g.image, &options)
}
