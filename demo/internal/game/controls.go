package game

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

// A control is a row in the list of controls.
type control struct{ input, does string }

// controls lists those of the device in use, with the names that the bindings and the player's keyboard give them.
func (g *Game) controls() []control {
	v, t := g.menu.view, g.translated
	if v.Device() == view.TouchScreen {
		return []control{
			{t("Drag"), t("Walk")}, {v.Label(view.Interact), t("Talk and use")}, {t("Hold"), t("Skip")}, {t("Tap the objective"), t("Journal")},
		}
	}
	controls := []control{
		{v.Label(view.Up) + v.Label(view.Left) + v.Label(view.Down) + v.Label(view.Right), t("Walk")},
		{v.Label(view.Interact), t("Talk and use")},
		{v.Label(lanternBinding), t("Lantern")},
		{v.Label(view.Journal), t("Journal")},
		{fmt.Sprintf(t("Hold %s"), v.Label(view.Skip)), t("Skip")},
		{v.Label(pauseBinding), t("Pause, language")},
		{v.Label(muteBinding), t("Mute")},
		{v.Label(saveBinding) + ", " + v.Label(loadBinding), t("Save, load")},
	}
	if v.Device() == view.Gamepad {
		controls[0].input = t("Stick")
		return controls
	}
	return append(controls, control{inspectorKey.String(), t("Editor")})
}

// A controlsTable is the list of controls in columns, which are as wide as the language needs.
type controlsTable struct {
	controls              []control
	rows, columns         int
	inputWidth, doesWidth float64
}

const controlHeight, controlGap = 20, 14

func (g *Game) controlsTable(columns int) controlsTable {
	t := controlsTable{controls: g.controls(), columns: columns}
	t.rows = (len(t.controls) + columns - 1) / columns
	for _, control := range t.controls {
		inputWidth, _ := text.Measure(control.input, g.art.small, 0)
		doesWidth, _ := text.Measure(control.does, g.art.small, 0)
		t.inputWidth, t.doesWidth = max(t.inputWidth, inputWidth), max(t.doesWidth, doesWidth)
	}
	return t
}

func (t controlsTable) columnWidth() float64 { return t.inputWidth + t.doesWidth + 3*controlGap }
func (t controlsTable) width() float64       { return float64(t.columns) * t.columnWidth() }
func (t controlsTable) height() float64      { return float64(controlHeight*t.rows + 12) }

func (g *Game) drawControls(screen *ebiten.Image, t controlsTable, x, y float64) {
	theme := &g.world.view.Theme
	shade(screen, x, y, t.width(), t.height())
	for i, control := range t.controls {
		middle, top := x+float64(i/t.rows)*t.columnWidth()+controlGap+t.inputWidth, y+7+float64(controlHeight*(i%t.rows))
		write(screen, control.input, g.art.small, middle, top, text.AlignEnd, theme.Accent)
		write(screen, control.does, g.art.small, middle+controlGap, top, text.AlignStart, theme.Text)
	}
}
