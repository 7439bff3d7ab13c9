package game

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/stagecraft/stagecraft/plugin/view"
)

const noticeTicks = 240

// A notice is a few words from the game itself, such as that it has saved.
type notice struct {
	text string
	left int // ticks
}

func (g *Game) notify(format string, args ...any) {
	g.notice = notice{fmt.Sprintf(format, args...), noticeTicks}
}

// drawHUD shows the story's variables card, caption and objective.
func (g *Game) drawHUD(screen *ebiten.Image) {
	stage, theme := g.world.stage, &g.world.view.Theme
	if card := stage.Get("card").Text(); card != "" {
		write(screen, card, g.art.title, Width/2, 44, text.AlignCenter, theme.Accent)
		write(screen, stage.Get("caption").Text(), g.art.name, Width/2, 122, text.AlignCenter, theme.Text)
		g.label(screen, g.controls(), g.art.small, Width/2, 160, text.AlignCenter, theme.Text)
	}
	if objective := stage.Get("objective").Text(); objective != "" && stage.Frame().Cutscene == "" && stage.Frame().Letterbox == 0 && stage.Get("card").Text() == "" {
		g.label(screen, "♦  "+objective, g.art.body, 22, 16, text.AlignStart, theme.Accent)
	}
}

func (g *Game) controls() string {
	v := g.world.view
	switch v.Device() {
	case view.TouchScreen:
		return "Drag to walk   ·   Tap to talk and use   ·   Hold to skip"
	case view.Gamepad:
		return "Stick: walk   ·   A: talk and use   ·   X: lantern   ·   Hold B: skip   ·   LB, RB: save, load"
	}
	return "WASD or arrows: walk   ·   E: talk and use   ·   L: lantern   ·   Hold Esc: skip\nF5, F9: save, load   ·   F1: see the scripts run"
}

func (g *Game) drawNotices(screen *ebiten.Image) {
	theme, y := &g.world.view.Theme, 70.0
	if g.watching {
		g.label(screen, "► Playthrough. Press anything to leave", g.art.small, Width-22, y, text.AlignEnd, theme.Accent)
		y += 32
	}
	if g.notice.left > 0 {
		for _, line := range view.Wrap(g.notice.text, g.art.small, Width-44) {
			g.label(screen, line, g.art.small, Width-22, y, text.AlignEnd, theme.Text)
			y += 28
		}
	}
}

// label writes on a dark strip.
func (g *Game) label(screen *ebiten.Image, words string, face text.Face, x, y float64, align text.Align, ink color.Color) {
	w, h := text.Measure(words, face, lineSpacing)
	vector.FillRect(screen, float32(x-w*float64(align)/2-10), float32(y-5), float32(w+20), float32(h+10), color.NRGBA{0x0d, 0x0b, 0x1c, 0xcc}, false)
	write(screen, words, face, x, y, align, ink)
}

const lineSpacing = 22

func write(screen *ebiten.Image, words string, face text.Face, x, y float64, align text.Align, ink color.Color) {
	for i, ink := range [...]color.Color{color.Black, ink} {
		op := text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: align, LineSpacing: lineSpacing}}
		op.GeoM.Translate(x, y+float64(1-i)*face.Metrics().HAscent/16)
		op.ColorScale.ScaleWithColor(ink)
		text.Draw(screen, words, face, &op)
	}
}
