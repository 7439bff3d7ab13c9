package bench

import (
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const (
	zonesAcross = 100 // and as many down, with one circle for each
	zoneSpacing = 64.0
	zoneSize    = 32.0
	ballRadius  = 6.0
	ballTurn    = 120 // ticks after which the circles turn round, which keeps them among the boxes
)

const volumesScript = `
prefabs:
  Zone: {volume: {box: [32, 32]}, scripts: [Enters, Exits]}
trees:
  Enters: {do: {while: true, do: [{wait_for: Volume.Enter}, {entered: {}}]}}
  Exits: {do: {while: true, do: [{wait_for: Volume.Exit}, {exited: {}}]}}
`

// zoneScene is the game of the Volumes workload: circles that fly through each other and through a field of boxes.
type zoneScene struct {
	space         *cp.Space
	balls         []*cp.Body
	zones         []cp.Vector
	ticks         int
	enters, exits int
}

func newZoneScene() *zoneScene {
	s, random := &zoneScene{space: cp.NewSpace()}, rand.New(rand.NewPCG(1, 2))
	for i := range zonesAcross * zonesAcross {
		cell := cp.Vector{X: float64(i % zonesAcross), Y: float64(i / zonesAcross)}.Mult(zoneSpacing)
		s.zones = append(s.zones, cell.Add(cp.Vector{X: random.Float64(), Y: random.Float64()}.Mult(zoneSpacing-zoneSize)))

		ball := cp.NewBody(1, cp.INFINITY)
		ball.SetPosition(cp.Vector{X: random.Float64(), Y: random.Float64()}.Mult(zonesAcross * zoneSpacing))
		ball.SetVelocityVector(cp.ForAngle(2 * math.Pi * random.Float64()).Mult(30 + 60*random.Float64()))
		shape := cp.NewCircle(s.space.AddBody(ball), ballRadius, cp.Vector{})
		shape.Filter.Group = 1
		s.space.AddShape(shape)
		s.balls = append(s.balls, ball)
	}
	return s
}

func (s *zoneScene) step() {
	if s.ticks++; s.ticks%ballTurn == 0 {
		for _, ball := range s.balls {
			ball.SetVelocityVector(ball.Velocity().Neg())
		}
	}
	s.space.Step(1.0 / 60)
}

func (s *zoneScene) run(b *testing.B, update func()) {
	b.ReportAllocs()
	for range 2 * ballTurn {
		s.step()
		update()
	}
	for b.Loop() {
		s.step()
		update()
	}
}

// check compares the enters that have had no exit with the overlaps that there are.
func (s *zoneScene) check(b *testing.B) {
	overlaps := 0
	for _, ball := range s.balls {
		at := ball.Position()
		for _, zone := range s.zones {
			if way := at.Sub(zone); math.Abs(way.X) < zoneSize && math.Abs(way.Y) < zoneSize &&
				math.Hypot(max(math.Abs(way.X)-zoneSize/2, 0), max(math.Abs(way.Y)-zoneSize/2, 0)) < ballRadius {
				overlaps++
			}
		}
	}
	if s.enters-s.exits != overlaps || s.exits == 0 {
		b.Fatalf("%d enters and %d exits, but %d overlaps", s.enters, s.exits, overlaps)
	}
}

// BenchmarkVolumes times a whole tick, the physics step included. What counts is the time above impl=hand, the bare step.
func BenchmarkVolumes(b *testing.B) {
	b.Run("impl=stagecraft", func(b *testing.B) {
		s, world := newZoneScene(), ecs.NewWorld()
		stage := plugin.New(&world, plugin.Options{Space: s.space})
		plugin.Action(stage, "entered", func(plugin.Call, struct{}) flow.Status { s.enters++; return flow.Done })
		plugin.Action(stage, "exited", func(plugin.Call, struct{}) flow.Status { s.exits++; return flow.Done })
		world.SetListener(stage.Listener())
		succeed := func(err error) {
			if err != nil {
				b.Fatal(err)
			}
		}
		succeed(stage.Load(fstest.MapFS{"zones.yaml": {Data: []byte(volumesScript)}}, "zones.yaml"))
		for i, zone := range s.zones {
			_, err := stage.Spawn("Zone", plugin.Placement{At: flow.Vec(zone)})
			succeed(err)
			succeed(stage.Attach("", world.NewEntity(), plugin.Actor{Body: s.balls[i]}))
		}
		s.run(b, func() { succeed(stage.Update()) })
		s.check(b)
	})
	b.Run("impl=cpsensors", func(b *testing.B) {
		s := newZoneScene()
		// cp's tree stays balanced only if shapes come in no order.
		for _, i := range rand.New(rand.NewPCG(3, 4)).Perm(len(s.zones)) {
			shape := cp.NewBox2(s.space.StaticBody, cp.NewBBForExtents(s.zones[i], zoneSize/2, zoneSize/2), 0)
			shape.SetSensor(true)
			shape.SetCollisionType(1)
			s.space.AddShape(shape)
		}
		handler := s.space.NewCollisionHandler(0, 1)
		handler.BeginFunc = func(*cp.Arbiter, *cp.Space, any) bool { s.enters++; return true }
		handler.PreSolveFunc, handler.PostSolveFunc = cp.AlwaysCollide, cp.DoNothing
		handler.SeparateFunc = func(*cp.Arbiter, *cp.Space, any) { s.exits++ }
		s.run(b, func() {})
		s.check(b)
	})
	b.Run("impl=hand", func(b *testing.B) {
		newZoneScene().run(b, func() {})
	})
}
