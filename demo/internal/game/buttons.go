package game

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/stagecraft/stagecraft/plugin/view"
)

// pauseButton is where a tap or a click opens and closes the menu. A button is larger than its picture, for fingers.
var pauseButton = image.Rect(0, 0, 64, 64)

// placeLanternButton puts that in the top right corner, while a player who has no keys is in control.
func (g *Game) placeLanternButton() {
	w := g.world
	w.lantern.Area = image.Rectangle{}
	if g.menu.view.Device() == view.TouchScreen && g.tour == nil && !g.menu.open && !w.stage.InputLocked() && !w.view.JournalOpen {
		w.lantern.Area = pauseButton.Add(image.Pt(int(g.layout.width)-pauseButton.Dx(), 0))
	}
	w.view.Bind(w.lantern)
}

func (g *Game) drawButtons(screen *ebiten.Image) {
	accent := g.world.view.Theme.Accent
	if g.tour == nil {
		drawButton(screen, pauseButton, accent, image.Rect(12, 11, 17, 29), image.Rect(23, 11, 28, 29))
	}
	if area := g.world.lantern.Area; !area.Empty() {
		drawButton(screen, area, borderColor, lanternPicture...)
		if g.world.stage.On(g.world.hero).Get("glow").Float() > 0.5 {
			drawBars(screen, area, accent, image.Rect(14, 17, 26, 32))
		} else {
			drawBars(screen, area, accent, image.Rect(18, 26, 22, 32))
		}
	}
}

var lanternPicture = []image.Rectangle{
	image.Rect(17, 3, 23, 5), image.Rect(15, 5, 17, 10), image.Rect(23, 5, 25, 10), // the handle
	image.Rect(15, 10, 25, 13), image.Rect(12, 13, 28, 15), image.Rect(9, 15, 31, 17), // the roof
	image.Rect(12, 17, 14, 32), image.Rect(26, 17, 28, 32), image.Rect(9, 32, 31, 35), // the sides and the foot
}

// buttonMargin is how much larger than its picture a button is.
const buttonMargin = 12

// drawButton draws a dark square with a picture of bars on it.
func drawButton(screen *ebiten.Image, area image.Rectangle, ink color.Color, bars ...image.Rectangle) {
	square := area.Inset(buttonMargin)
	shade(screen, float64(square.Min.X), float64(square.Min.Y), float64(square.Dx()), float64(square.Dy()))
	drawBars(screen, area, ink, bars...)
}

func drawBars(screen *ebiten.Image, button image.Rectangle, ink color.Color, bars ...image.Rectangle) {
	for _, bar := range bars {
		bar = bar.Add(button.Inset(buttonMargin).Min)
		vector.FillRect(screen, float32(bar.Min.X), float32(bar.Min.Y), float32(bar.Dx()), float32(bar.Dy()), ink, false)
	}
}
