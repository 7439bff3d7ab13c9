package main

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/examples/internal/player"
)

func TestTheLeverOpensTheWayToTheVault(t *testing.T) {
	p, g := player.Start(t, newGame)
	p.Hold(200, ebiten.KeyArrowRight)
	if x := g.hero.Position().X; x > 345 || g.stage.InputLocked() {
		t.Fatalf("the hero has passed the gate, to %v", x)
	}
	p.Hold(57, ebiten.KeyArrowLeft)
	p.Hold(48, ebiten.KeyArrowUp)
	p.Hold(1, ebiten.KeyE)
	p.Hold(48, ebiten.KeyArrowDown)
	p.Hold(170, ebiten.KeyArrowRight)
	if shown := g.stage.Frame().Subtitles; len(shown) != 1 || shown[0].Text != "Empty, of course." {
		t.Errorf("the hero is at %v, and the subtitles are %v", g.hero.Position(), shown)
	}
}
