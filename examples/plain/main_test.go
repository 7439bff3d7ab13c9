package main

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/examples/internal/player"
)

func TestTheGuardSlidesRoundThePillar(t *testing.T) {
	p, g := player.Start(t, newGame)
	guard, _ := g.stage.Named("guard")
	pillar, _ := g.stage.Named("pillar")
	leftmost := 480.0
	for range 400 {
		p.Hold(0)
		leftmost = min(leftmost, guard.shape.Position().X)
		if gap := guard.shape.DistanceTo(pillar.shape) - 52; gap < -0.01 {
			t.Fatalf("the guard is %v inside the pillar", -gap)
		}
	}
	if leftmost > 200.01 {
		t.Errorf("the guard has only come to %v", leftmost)
	}
}

func TestThreeBumpsDriveTheGuardAway(t *testing.T) {
	p, g := player.Start(t, newGame)
	guard, _ := g.stage.Named("guard")
	for round := 0; !guard.removed && round < 40; round++ {
		g.hero.shape.SetPosition(120, 400)
		p.Hold(5)
		g.hero.shape.SetPosition(guard.shape.Position().X, guard.shape.Position().Y-22)
		p.Hold(90)
		p.Hold(1, ebiten.KeyE)
	}
	if bumps := g.stage.Get("bumps").Int(); bumps != 3 || !guard.removed {
		t.Errorf("after %d bumps, the guard has gone: %v", bumps, guard.removed)
	}
}
