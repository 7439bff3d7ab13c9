// Package player plays the example games in their tests, with keys and no window.
package player

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

// Player holds keys down in a game.
type Player struct {
	t    *testing.T
	game ebiten.Game
	keys []ebiten.Key
}

// Start makes a game whose view reads the player's keys.
func Start[G ebiten.Game](t *testing.T, newGame func(view.Options) (G, error)) (*Player, G) {
	p := &Player{t: t}
	game, err := newGame(view.Options{Input: func(in *view.Input) { in.Keys = append(in.Keys, p.keys...) }})
	if err != nil {
		t.Fatal(err)
	}
	p.game = game
	return p, game
}

// Hold holds some keys, or none, for a number of ticks, and then lets go of them for one.
func (p *Player) Hold(ticks int, keys ...ebiten.Key) {
	for tick := range ticks + 1 {
		p.keys = keys
		if tick == ticks {
			p.keys = nil
		}
		if err := p.game.Update(); err != nil {
			p.t.Fatal(err)
		}
	}
}
