package game

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

const controlsWidth, controlHeight = 226, 20

// A control is a row in the list of controls.
type control struct{ input, does string }

// controls lists those of the device in use, with the names that the bindings and the player's keyboard give them.
func (g *Game) controls() []control {
	v := g.menu.view
	if v.Device() == view.TouchScreen {
		return []control{{"Drag", "Walk"}, {"Tap", "Talk and use"}, {"Hold", "Skip"}}
	}
	controls := []control{
		{v.Label(view.Up) + v.Label(view.Left) + v.Label(view.Down) + v.Label(view.Right), "Walk"},
		{v.Label(view.Interact), "Talk and use"},
		{v.Label(lanternBinding), "Lantern"},
		{"Hold " + v.Label(view.Skip), "Skip"},
		{v.Label(pauseBinding) + ", " + v.Label(muteBinding), "Pause, mute"},
		{v.Label(saveBinding) + ", " + v.Label(loadBinding), "Save, load"},
	}
	if v.Device() == view.Gamepad {
		controls[0].input = "Stick"
		return controls
	}
	return append(controls, control{inspectorKey.String(), "See the scripts"})
}

func controlsHeight(controls []control) float64 { return float64(controlHeight*len(controls) + 12) }

func (g *Game) drawControls(screen *ebiten.Image, controls []control, x, y float64) {
	theme := &g.world.view.Theme
	shade(screen, x, y, controlsWidth, controlsHeight(controls))
	for i, control := range controls {
		top := y + 7 + float64(controlHeight*i)
		write(screen, control.input, g.art.small, x+80, top, text.AlignEnd, theme.Accent)
		write(screen, control.does, g.art.small, x+94, top, text.AlignStart, theme.Text)
	}
}
