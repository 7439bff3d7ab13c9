package game

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

// read gives the view the tour's input, or else the player's.
func (g *Game) read(in *view.Input) {
	switch {
	case g.tour != nil && !g.world.stage.Paused():
		g.tour.read(in)
	case g.tour == nil:
		in.Read()
	}
}

// interrupted reports whether the player has pressed something since letting go of what began the playthrough.
// The inspector's keys and clicks do not count, so that a playthrough can be inspected.
func (g *Game) interrupted() bool {
	g.hands.Read()
	keys := slices.DeleteFunc(g.hands.Keys, func(key ebiten.Key) bool { return key >= ebiten.KeyF1 && key <= ebiten.KeyF3 })
	wasOff := g.handsOff
	g.handsOff = len(keys)+len(g.hands.Mouse)+len(g.hands.Pad)+len(g.hands.Touches) == 0
	return wasOff && !g.handsOff && !g.inspecting
}
