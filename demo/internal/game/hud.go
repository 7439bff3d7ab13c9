package game

import (
	"image/color"
	"math"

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

func (g *Game) notify(text string) { g.notice = notice{text, noticeTicks} }

// tell shows how something went. A failure stays long enough to be read and put right.
func (g *Game) tell(success string, err error) {
	if g.notify(success); err != nil {
		g.notice = notice{err.Error(), 8 * noticeTicks}
	}
}

// drawHUD shows the story's variables card, caption, objective and show_controls.
func (g *Game) drawHUD(screen *ebiten.Image) {
	stage, theme := g.world.stage, &g.world.view.Theme
	if frame := stage.Frame(); frame.Cutscene != "" || frame.Letterbox > 0 {
		return
	}
	if card := stage.Get("card").Text(); card != "" {
		write(screen, card, g.art.title, Width/2, 36, text.AlignCenter, theme.Accent)
		write(screen, stage.Get("caption").Text(), g.art.name, Width/2, 114, text.AlignCenter, theme.Text)
	} else if objective := stage.Get("objective").Text(); objective != "" {
		g.label(screen, "♦  "+objective, g.art.body, 22, 16, text.AlignStart, theme.Accent)
	}
	if stage.Get("show_controls").Bool() {
		g.drawControls(screen)
	}
}

func (g *Game) drawControls(screen *ebiten.Image) {
	const width, row = 226, 20
	v := g.world.view
	controls := map[view.Device][][2]string{
		view.Keyboard: {
			{"WASD", "Walk"}, {"E", "Talk and use"}, {"L", "Lantern"}, {"Hold Esc", "Skip"}, {"F5, F9", "Save, load"}, {"F1", "See the scripts"},
		},
		view.Gamepad:     {{"Stick", "Walk"}, {"A", "Talk and use"}, {"X", "Lantern"}, {"Hold B", "Skip"}, {"LB, RB", "Save, load"}},
		view.TouchScreen: {{"Drag", "Walk"}, {"Tap", "Talk and use"}, {"Hold", "Skip"}},
	}[v.Device()]
	x, y := float64(Width-width-14), float64(Height-row*len(controls)-26)
	shade(screen, x, y, width, float64(row*len(controls)+12))
	for i, control := range controls {
		write(screen, control[0], g.art.small, x+80, y+7+float64(row*i), text.AlignEnd, v.Theme.Accent)
		write(screen, control[1], g.art.small, x+94, y+7+float64(row*i), text.AlignStart, v.Theme.Text)
	}
}

func (g *Game) drawNotices(screen *ebiten.Image) {
	theme, y := &g.world.view.Theme, 70.0
	if g.world.stage.ReplayPlayback() {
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
	w, h := text.Measure(words, face, 0)
	shade(screen, x-w*float64(align)/2-10, y-5, w+20, h+10)
	write(screen, words, face, x, y, align, ink)
}

func shade(screen *ebiten.Image, x, y, w, h float64) {
	vector.FillRect(screen, float32(x), float32(y), float32(w), float32(h), color.NRGBA{0x0d, 0x0b, 0x1c, 0xcc}, false)
}

// write draws words with a shadow.
func write(screen *ebiten.Image, words string, face text.Face, x, y float64, align text.Align, ink color.Color) {
	for i, ink := range [...]color.Color{color.NRGBA{0x1c, 0x12, 0x30, 0xff}, ink} {
		op := text.DrawOptions{LayoutOptions: text.LayoutOptions{PrimaryAlign: align}}
		op.GeoM.Translate(x, y+float64(1-i)*math.Ceil(face.Metrics().HAscent/20))
		op.ColorScale.ScaleWithColor(ink)
		text.Draw(screen, words, face, &op)
	}
}
