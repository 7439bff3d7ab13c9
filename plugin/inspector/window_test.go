package inspector_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const twoTowers = `
entities:
  tower: {at: [200, 90], volume: {box: [20, 20]}}
  keep: {at: [240, 90], volume: {box: [20, 20]}}
`

func TestASmallGameInALargeWindow(t *testing.T) {
	u := newUser(t, twoTowers, inspector.Options{})
	u.screen, u.camera = ebiten.NewImage(320, 180), ebiten.GeoM{}
	u.camera.Translate(10, 0)
	window := ebiten.NewImage(1920, 1200)
	var toWindow ebiten.GeoM
	toWindow.Scale(6, 6)
	toWindow.Translate(0, 60)
	u.SetOpen(true)
	for range 2 {
		u.wait(1)
		u.DrawFinalScreen(window, u.screen, toWindow)
	}

	u.clickWith(ui.Plain, flow.Vec{X: 210, Y: 90})
	u.sees("Following tower")

	// A unit is two of the window's pixels, and the button is in the black bar above the game's screen.
	button := u.at("Close")
	u.clickWith(ui.Plain, flow.Vec{X: button.X * 2 / 6, Y: (button.Y*2 - 60) / 6})
	if u.Open() {
		t.Error("a click on Close missed it")
	}
}

func TestGesturesReachTheWidgetsAndNotTheGame(t *testing.T) {
	u := newUser(t, twoTowers, inspector.Options{})
	u.SetOpen(true)
	u.wait(1)
	u.fill("Filter", "no tower")
	u.doubleClick(flow.Vec{X: u.find("no tower").X + 2, Y: u.at("no tower").Y})
	u.write("my")
	u.dragWith(ui.Plain, flow.Vec{X: u.find("my tower").X, Y: u.at("my tower").Y}, flow.Vec{X: 190, Y: u.at("my tower").Y})
	u.shortcut(ui.Ctrl, ebiten.KeyX)
	u.shortcut(ui.Ctrl, ebiten.KeyV)
	u.shortcut(ui.Ctrl, ebiten.KeyV)
	u.sees("my towermy tower")
	u.press(ebiten.KeyEscape)

	chosen := ""
	choices := []ui.Choice{{Label: "World", Do: func() { chosen += "world" }}, {Label: "Close", Do: func() { chosen += "close" }}}
	u.Widgets().OpenPalette("Go to", choices)
	u.wait(1)
	if !u.busy {
		t.Error("the game is not told that a popup takes the input")
	}
	u.search("Close")
	if chosen != "close" || !u.Open() || u.busy {
		t.Errorf("chose %q; open is %v, and busy is %v", chosen, u.Open(), u.busy)
	}

	u.Widgets().OpenMenu(choices...)
	u.rightClick(flow.Vec{X: 700, Y: 400})
	u.hover(flow.Vec{X: 700, Y: 400})
	u.dragAndCancel(flow.Vec{X: 700, Y: 400}, flow.Vec{X: 600, Y: 400})
	if u.Widgets().PopupOpen() || u.busy {
		t.Error("a click outside a menu leaves it open")
	}
}
