package platformer_test

import (
	"math"
	"os"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/examples/cookbook/platformer"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

type game struct {
	*testing.T
	space     *cp.Space
	stage     *plugin.Stage
	positions generic.Map1[platformer.Position]
	hero      ecs.Entity
}

// newGame has gravity. Its hero has the body, or with nil nothing but a Position.
func newGame(t *testing.T, body *cp.Body) *game {
	world := ecs.NewWorld()
	g := &game{T: t, space: cp.NewSpace(), positions: generic.NewMap1[platformer.Position](&world)}
	g.space.SetGravity(cp.Vector{Y: 900})
	options := platformer.Options(&world)
	options.Space, options.Quiet = g.space, true
	options.Diagnostics = func(d flow.Diagnostic) { t.Error(d) }
	g.stage = plugin.New(&world, options)
	if err := g.stage.Load(os.DirFS("."), "level.yaml"); err != nil {
		t.Fatal(err)
	}
	if body != nil {
		g.space.AddShape(cp.NewBox(g.space.AddBody(body), 12, 16, 0)).SetFriction(1)
	}
	g.hero = g.positions.NewWith(&platformer.Position{Y: -8})
	if err := g.stage.Attach("hero", g.hero, plugin.Actor{Body: body}); err != nil {
		t.Fatal(err)
	}
	return g
}

func (g *game) tick() {
	g.space.Step(1.0 / 60)
	if err := g.stage.Update(); err != nil {
		g.Fatal(err)
	}
}

func (g *game) at(name string) platformer.Position {
	entity, _ := g.stage.Named(name)
	return *g.positions.Get(entity)
}

func TestTheStageReadsAndWritesTheGamesPositions(t *testing.T) {
	g := newGame(t, nil)
	for range 5 {
		g.positions.Get(g.hero).X += 35 // so fast that it is never on a coin when the stage looks
		g.tick()
	}
	if coins := g.stage.Get("coins").Int(); coins != 2 {
		t.Errorf("%d coins, want 2", coins)
	}
	for range 7 {
		g.positions.Get(g.hero).Y += 30
		g.tick()
	}
	if got, want := g.at("hero"), g.at("flag_1"); got != want || want.X != 120 {
		t.Errorf("after the fall the hero is at %v, and the flag at %v", got, want)
	}
}

func TestTheFerryCarriesItsRider(t *testing.T) {
	body := cp.NewBody(1, cp.INFINITY)
	body.SetPosition(cp.Vector{X: 190, Y: -8})
	g := newGame(t, body)
	for range 2 * 60 {
		g.tick()
	}
	if hero, ferry := body.Position(), g.at("ferry"); math.Abs(ferry.X-310) > 1 || math.Abs(hero.X-ferry.X) > 2 {
		t.Errorf("the hero is at %v, and the ferry at %v", hero, ferry)
	}
	if coins := g.stage.Get("coins").Int(); coins != 1 {
		t.Errorf("%d coins, want the one over the gap", coins)
	}
}
