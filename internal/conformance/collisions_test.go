package conformance

import (
	"testing"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
)

const yard = `
entities:
  hero: {external: true, scripts: [Bump]}
  wall: {at: [50, 0]}
  snail: {at: [0, 0], shape: {circle: 1}}
trees:
  Bump: {do: {while: true, do: [{wait_for: Collision.Begin}, {log: "normal ${event.normal}"}]}}
  Stroll: {do: [{walk: {entity: snail, to: [3.5, 0], speed: 6}}, {log: "at ${position(snail)}"}]}
`

func TestTheGameReportsItsOwnContacts(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g := k.make(t, s).load(yard).hear("Collision.End")
		hero, wall, stranger := g.add("hero", stage.Actor{}, flow.Vec{}), g.named("wall"), g.create(flow.Vec{})
		g.touch([2]entity{wall, hero}, [2]entity{hero, stranger}, [2]entity{hero, hero})
		g.touch([2]entity{wall, hero})
		g.tick(2).expect("normal [-1, 0]")

		g.restore(g.save()).tick(1).expect()
		g.touch([2]entity{hero, wall})
		g.tick(1).expect()
		g.touch()
		g.tick(1).expect("Collision.End hero wall", "Collision.End wall hero")

		g.ok(g.on(wall).SetEnabled(false))
		g.touch([2]entity{hero, wall})
		g.tick(1).expect()
	})
}

func TestTheGameTakesOverAWalk(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		var g *game
		wallAt, givesUp := 2.0, false
		s.walk = func(who entity, step flow.Vec) bool {
			g.place(who).X = min(g.place(who).X+step.X, wallAt)
			return givesUp
		}
		g = k.make(t, s).load(yard)
		stroll := func() {
			_, err := g.Launch("Stroll")
			g.ok(err)
		}
		stroll()
		g.tick(60).expect()
		givesUp = true
		g.tick(1).expect("at [2, 0]")
		wallAt, givesUp = 99, false
		stroll()
		g.tick(14).expect()
		g.tick(2).expect("at [3.5, 0]")
	})
}

func TestASlowWalkGetsOnWherePositionsAreWholeNumbers(t *testing.T) {
	g := kindOf("pixels", pixelWorld).make(t, setup{}).load(yard)
	_, err := g.Launch("Stroll")
	g.ok(err)
	g.tick(36).expect("at [3.5, 0]")
	if at := g.place(g.named("snail")).X; at != 3 {
		t.Errorf("the game has the snail at %v", at)
	}
}

func TestASteadyFrameAllocatesNothingOnAnyWorld(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g := k.make(t, s).load(`
variables: {heard: 0}
entities:
  zone: {at: [30, 0], volume: {box: [20, 20]}, interactable: {range: 99}, scripts: [Count]}
  bird: {shape: {circle: 2}, scripts: [Pace]}
trees:
  Pace: {do: {while: true, do: [{walk: {entity: self, to: [60, 0], speed: 600}}, {walk: {entity: self, to: [0, 0], speed: 600}}]}}
  Count: {do: {while: true, do: [{race: [{wait_for: Volume.Enter}, {wait_for: Interact}]}, {set: {heard: heard + 1}}]}}`)
		var snapshot stage.Snapshot
		bird := g.on(g.named("bird"))
		frames := func() {
			for range 30 {
				g.ok(bird.Interact())
				g.ok(g.Update())
				g.ok(g.Snapshot(&snapshot))
				g.ok(g.Rewind(&snapshot))
			}
		}
		if n := testing.AllocsPerRun(3, frames); n > 0 || g.Get("heard").Int() <= 120 {
			t.Errorf("%v allocations, and %v events", n, g.Get("heard"))
		}
	})
}
