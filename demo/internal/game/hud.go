package game

import (
	"image"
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

// drawHUD shows the story's variables card, caption and show_controls. The view draws the objective and the journal.
func (g *Game) drawHUD(screen *ebiten.Image) {
	stage, theme := g.world.stage, &g.world.view.Theme
	if frame := stage.Frame(); frame.Cutscene != "" || frame.Letterbox > 0 {
		return
	}
	if card := stage.Get("card").Text(); card != "" {
		face, top, captionTop := g.art.title, 36.0, 114.0
		if g.layout == portrait {
			face, top, captionTop = g.art.narrowTitle, 80, 138
		}
		write(screen, stage.Translated(card), face, g.layout.width/2, top, text.AlignCenter, theme.Accent)
		write(screen, stage.Translated(stage.Get("caption").Text()), g.art.name, g.layout.width/2, captionTop, text.AlignCenter, theme.Text)
	}
	if stage.Get("show_controls").Bool() && !g.world.view.JournalOpen {
		table := g.controlsTable(1)
		g.drawControls(screen, table, g.layout.width-table.width()-14, g.layout.pictureBottom()-table.height()-14)
	}
}

// placePieces has the view draw the objective beside the pause button and not behind the menu, and offer no skip in a
// playthrough that the player only watches.
func (g *Game) placePieces(v *view.View) {
	objective, skip := v.Pieces.Objective, v.Pieces.Skip
	v.Pieces.Skip = func(screen *ebiten.Image, hint view.SkipHint) {
		if !g.world.stage.ReplayPlayback() {
			skip(screen, hint)
		}
	}
	v.Pieces.Objective = func(screen *ebiten.Image, o *view.Objective) {
		if g.menu.open {
			return
		}
		beside, shift := screen.Bounds(), image.Pt(pauseButton.Max.X-buttonMargin, 0)
		beside.Min = beside.Min.Add(shift)
		objective(screen.SubImage(beside).(*ebiten.Image), o)
		o.Area = o.Area.Add(shift)
	}
}

// drawMenu draws the pause menu and the list of controls, if the menu is open.
func (g *Game) drawMenu(screen *ebiten.Image) {
	if !g.menu.open {
		return
	}
	top, columns := 24.0, 2
	if g.layout == portrait {
		top, columns = 120, 1
	}
	table := g.controlsTable(columns)
	shade(screen, 0, 0, g.layout.width, g.layout.height)
	write(screen, g.translated("Paused"), g.art.narrowTitle, g.layout.width/2, top, text.AlignCenter, g.menu.view.Theme.Accent)
	g.drawControls(screen, table, (g.layout.width-table.width())/2, top+64)
	g.menu.view.Draw(screen)
}

func (g *Game) drawNotices(screen *ebiten.Image) {
	theme, y := &g.world.view.Theme, 70.0
	if g.layout == portrait {
		y = 170 // below the title and the objective
	}
	if g.world.stage.ReplayPlayback() {
		g.label(screen, "► "+g.translated("Playthrough. Press anything to leave"), g.art.small, g.layout.width-22, y, text.AlignEnd, theme.Accent)
		y += 32
	}
	if g.notice.left > 0 {
		for _, line := range view.Wrap(g.translated(g.notice.text), g.art.small, g.layout.width-44) {
			g.label(screen, line, g.art.small, g.layout.width-22, y, text.AlignEnd, theme.Text)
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
