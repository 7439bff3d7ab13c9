package main

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/examples/internal/player"
)

func TestThreeCoinsPayTheFerry(t *testing.T) {
	p, g := player.Start(t, newGame)
	talk := func(want string) {
		t.Helper()
		p.Hold(1, ebiten.KeyE)
		p.Hold(120)
		if got := g.stage.Frame().Line.Text; got != want {
			t.Fatalf("the ferryman says %q, want %q", got, want)
		}
		p.Hold(1, ebiten.KeyE)
	}
	p.Hold(108, ebiten.KeyArrowRight)
	talk("Three coins. You have 0.")
	p.Hold(48, ebiten.KeyArrowUp)
	p.Hold(80, ebiten.KeyArrowLeft)
	p.Hold(80, ebiten.KeyArrowRight)
	p.Hold(48, ebiten.KeyArrowDown)
	talk("Hold on to something.")
	p.Hold(120)
	hero := g.world.Entry(g.hero)
	if at, radius := *position.Get(hero), sprite.Get(hero).Radius; at.X != 580 || radius != 16 || g.world.Len() != 2 {
		t.Errorf("the hero is at %v with a radius of %v, among %d entities", at, radius, g.world.Len())
	}
}

func TestALoadBringsBackTheCoinAndTheHerosSize(t *testing.T) {
	t.Chdir(t.TempDir())
	p, g := player.Start(t, newGame)
	expect := func(x, radius float64, entities int) {
		t.Helper()
		hero := g.world.Entry(g.hero)
		if at, look := position.Get(hero), sprite.Get(hero); at.X != x || look.Radius != radius || g.world.Len() != entities {
			t.Fatalf("the hero is at %v with a radius of %v, among %d entities", at, look.Radius, g.world.Len())
		}
	}
	p.Hold(48, ebiten.KeyArrowUp)
	p.Hold(1, ebiten.KeyF5)
	p.Hold(32, ebiten.KeyArrowRight)
	expect(200, 12, 4)
	p.Hold(1, ebiten.KeyF9)
	expect(120, 10, 5)
}
