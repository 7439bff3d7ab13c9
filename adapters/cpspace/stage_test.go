package cpspace_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

type game struct {
	*plugin.Stage
	t     *testing.T
	space *cp.Space
}

func newGame(t *testing.T, script string) *game {
	world, space := ecs.NewWorld(), cp.NewSpace()
	g := &game{plugin.New(&world, plugin.Options{Space: space, Quiet: true, Diagnostics: func(d flow.Diagnostic) { t.Error(d) }}), t, space}
	g.ok(g.Load(fstest.MapFS{"game.yaml": {Data: []byte(script)}}, "game.yaml"))
	return g
}

func (g *game) ok(err error) {
	if err != nil {
		g.t.Helper()
		g.t.Fatal(err)
	}
}

func (g *game) tick(n int) {
	for range n {
		g.space.Step(dt)
		g.ok(g.Update())
	}
}

func (g *game) the(name string) plugin.Subject {
	entity, _ := g.Named(name)
	return g.On(entity)
}

const arena = `
prefabs:
  Ball: {shape: {circle: 5}, body: {elasticity: 1}}
  Paddle: {shape: {circle: 9}, body: {kind: kinematic, elasticity: 1}}
entities:
  north: {at: [0, -100], shape: {box: [240, 40]}, body: {kind: static, elasticity: 1}}
  south: {at: [0, 100], shape: {box: [240, 40]}, body: {kind: static, elasticity: 1}}
  west: {at: [-100, 0], shape: {box: [40, 240]}, body: {kind: static, elasticity: 1}}
  east: {at: [100, 0], shape: {box: [40, 240]}, body: {kind: static, elasticity: 1}}
`

func TestCollisionsAgreeWithCPsOwnHandlerAtAnyNumberOfSteps(t *testing.T) {
	type change struct {
		a, b   flow.EntityID
		begins bool
	}
	for seed := range uint64(4) {
		g, random := newGame(t, arena), rand.New(rand.NewPCG(seed, 3))
		heard, handled, total := map[change]int{}, map[change]int{}, 0
		for event, begins := range map[string]bool{"Collision.Begin": true, "Collision.End": false} {
			g.Subscribe(event, func(e plugin.Event) {
				if a, b := g.On(e.Target).ID(), g.On(e.Other).ID(); a < b {
					heard[change{a, b, begins}]++
				}
			})
		}
		note := func(arbiter *cp.Arbiter, begins bool) {
			one, other := arbiter.Bodies()
			a, _ := g.Owner(one)
			b, _ := g.Owner(other)
			handled[change{min(g.On(a).ID(), g.On(b).ID()), max(g.On(a).ID(), g.On(b).ID()), begins}]++
			total++
		}
		handler := g.space.NewCollisionHandler(0, 0)
		handler.BeginFunc = func(arbiter *cp.Arbiter, _ *cp.Space, _ any) bool { note(arbiter, true); return true }
		handler.SeparateFunc = func(arbiter *cp.Arbiter, _ *cp.Space, _ any) { note(arbiter, false) }
		for i := range 25 {
			prefab := map[bool]string{true: "Paddle", false: "Ball"}[i%8 == 0]
			entity, err := g.Spawn(prefab, plugin.Placement{At: flow.Vec{X: float64(i%5*30 - 60), Y: float64(i/5*30 - 60)}})
			g.ok(err)
			g.On(entity).Body().SetVelocityVector(cp.ForAngle(2 * math.Pi * random.Float64()).Mult(50 + 200*random.Float64()))
		}
		for range 200 {
			for range random.IntN(5) {
				g.space.Step(dt / 2)
			}
			if g.ok(g.Update()); !maps.Equal(heard, handled) {
				t.Fatalf("seed %d, tick %d: the stage heard %v, and cp's handler %v", seed, g.Tick(), heard, handled)
			}
			clear(heard)
			clear(handled)
		}
		if total < 300 {
			t.Errorf("seed %d: only %d changes", seed, total)
		}
	}
}

func TestCollisionsAreStillHeardAfterTheGameClearsItsConstraints(t *testing.T) {
	g, begins := newGame(t, arena), 0
	g.Subscribe("Collision.Begin", func(plugin.Event) { begins++ })
	var constraints []*cp.Constraint
	g.space.EachConstraint(func(c *cp.Constraint) { constraints = append(constraints, c) })
	for _, c := range constraints {
		g.space.RemoveConstraint(c)
	}
	ball, err := g.Spawn("Ball", plugin.Placement{})
	g.ok(err)
	g.On(ball).Body().SetVelocity(150, 0)
	for range 50 {
		for range 4 {
			g.space.Step(dt / 4)
		}
		g.ok(g.Update())
	}
	if len(constraints) != 1 || begins != 2 {
		t.Errorf("%d constraints were removed, and %d events heard", len(constraints), begins)
	}
}

func TestSetTypeWorksOnABodyThatTheStageMade(t *testing.T) {
	for _, kind := range []string{"static", "kinematic", "dynamic"} {
		for _, rotates := range []bool{false, true} {
			g := newGame(t, fmt.Sprintf(`
entities:
  crate: {shape: {box: [10, 10]}, body: {kind: %s, mass: 3, rotates: %v}}
  pit: {at: [0, 50], volume: {circle: 10}}
  floor: {at: [0, 60], shape: {box: [100, 10]}, body: static}`, kind, rotates))
			g.space.SetGravity(cp.Vector{Y: 300})
			body := g.the("crate").Body()
			body.SetType(cp.BODY_STATIC)
			g.tick(10)
			if at := g.the("crate").Position(); at != (flow.Vec{}) {
				t.Errorf("%s: a static crate has moved to %v", kind, at)
			}
			body.SetType(cp.BODY_DYNAMIC)
			g.tick(120)
			pit, _ := g.Named("pit")
			if at := g.the("crate").Position(); !(math.Abs(at.Y-50) < 0.5) || body.Mass() != 3 || !g.the("crate").Inside(pit) {
				t.Errorf("%s, rotates %v: the crate is at %v, with a mass of %v", kind, rotates, at, body.Mass())
			}
			g.ok(g.the("crate").Despawn())
			g.tick(1)
			g.space.EachBody(func(*cp.Body) { t.Errorf("%s: a body is left", kind) })
		}
	}
}

func TestADisabledBodyDoesNotFallWhenGravityIsSetLater(t *testing.T) {
	g := newGame(t, "entities: {crate: {shape: {circle: 5}, body: dynamic, enabled: false}}")
	g.space.SetGravity(cp.Vector{Y: 300})
	g.tick(30)
	still := g.the("crate").Position()
	g.ok(g.the("crate").SetEnabled(true))
	if g.tick(30); still.Y != 0 || g.the("crate").Position().Y < 30 {
		t.Errorf("it is at %v while disabled, and then at %v", still, g.the("crate").Position())
	}
}

func TestAGateThatClosesOverASleepingBodyWakesIt(t *testing.T) {
	for name, closeGate := range map[string]func(g *game) error{
		"enabled":    func(g *game) error { return g.the("gate").SetEnabled(true) },
		"teleported": func(g *game) error { return g.the("far").Teleport(flow.Vec{X: 6}) },
		"spawned": func(g *game) error {
			_, err := g.Spawn("Gate", plugin.Placement{At: flow.Vec{X: 6}})
			return err
		},
		"enabled inside a query": func(g *game) (err error) {
			g.space.EachShape(func(*cp.Shape) { err = g.the("gate").SetEnabled(true) })
			return err
		},
	} {
		g := newGame(t, `
prefabs: {Gate: {shape: {box: [10, 60]}, body: static}}
entities:
  crate: {shape: {circle: 5}, body: dynamic}
  gate: {prefab: Gate, at: [6, 0], enabled: false}
  far: {prefab: Gate, at: [600, 0]}`)
		g.space.SleepTimeThreshold = 0.1
		if g.tick(30); !g.the("crate").Body().IsSleeping() {
			t.Fatal("the crate does not sleep")
		}
		g.ok(closeGate(g))
		if g.tick(30); g.the("crate").Position().X > -1 {
			t.Errorf("%s: the crate stays inside the gate, at %v", name, g.the("crate").Position())
		}
	}
}
