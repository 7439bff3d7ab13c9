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
		handle, lid, foot := image.Rect(17, 6, 23, 9), image.Rect(13, 9, 27, 12), image.Rect(12, 30, 28, 33)
		drawButton(screen, area, borderColor, handle, lid, foot, image.Rect(12, 12, 14, 30), image.Rect(26, 12, 28, 30))
		flame := image.Rect(16, 15, 24, 28)
		if g.world.stage.On(g.world.hero).Get("glow").Float() < 0.5 {
			flame = image.Rect(18, 24, 22, 28)
		}
		drawBars(screen, area, accent, flame)
	}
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
