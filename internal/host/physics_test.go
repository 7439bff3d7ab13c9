package host_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/listener"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// pile drops boxes on a floor, past a paddle, and returns all that a game could tell of it.
func pile(space *cp.Space, join func(*cp.Body), update func()) (trace []string) {
	space.SetGravity(cp.Vector{Y: 300})
	space.SleepTimeThreshold = 0.3
	space.AddShape(cp.NewSegment(space.StaticBody, cp.Vector{X: -900, Y: 100}, cp.Vector{X: 900, Y: 100}, 5)).SetFriction(1)
	paddle := cp.NewKinematicBody()
	addBox(space, paddle, 0)
	paddle.SetVelocity(20, 40)
	bodies, random := []*cp.Body{space.StaticBody, paddle}, rand.New(rand.NewPCG(1, 1))
	for i := range 30 {
		body := cp.NewBody(1, cp.MomentForBox(1, 10, 10))
		addBox(space, body, 0).SetFriction(0.7)
		body.SetPosition(cp.Vector{X: 150 * random.Float64(), Y: -12 * float64(i)})
		bodies = append(bodies, body)
	}
	begins, separates := 0, 0
	handler := space.NewCollisionHandler(0, 0)
	handler.BeginFunc = func(*cp.Arbiter, *cp.Space, any) bool { begins++; return begins%7 != 0 }
	handler.SeparateFunc = func(*cp.Arbiter, *cp.Space, any) { separates++ }
	for i, body := range bodies {
		body.UserData = i
		join(body)
	}
	for range 400 {
		space.Step(dt)
		update()
	}
	for _, b := range bodies {
		trace = append(trace, fmt.Sprintf("%x %x %x %x %v %v", b.Position().X, b.Position().Y, b.Angle(), b.Velocity().X, b.IsSleeping(), b.UserData))
	}
	return append(trace, fmt.Sprint(begins, separates))
}

func TestPhysicsIsBitIdenticalWithTheStage(t *testing.T) {
	want := pile(cp.NewSpace(), func(*cp.Body) {}, func() {})
	r := newHall(t).hear("Collision.Begin", "Collision.Stay", "Collision.End")
	var s plugin.Snapshot
	got := pile(r.space,
		func(body *cp.Body) { r.ok(r.Attach("", r.world.NewEntity(), plugin.Actor{Body: body})) },
		func() {
			r.ok(r.Update())
			r.restore(r.capture(&s))
		})
	if !slices.Equal(got, want) {
		t.Errorf("with the stage:\n%q\nwithout:\n%q", got, want)
	}
	if len(r.log) < 1000 || want[len(want)-1] == "0 0" {
		t.Errorf("only %d events, and the game's handlers counted %s", len(r.log), want[len(want)-1])
	}
}

func TestTheGamesListenerStillRuns(t *testing.T) {
	for _, shared := range []bool{false, true} {
		heard := 0
		own := listener.NewCallback(func(*ecs.World, ecs.EntityEvent) { heard++ }, event.Entities)
		r := newHall(t, func(r *rig, _ *plugin.Options) func() {
			r.world.SetListener(&own)
			return func() {
				if shared {
					both := listener.NewDispatch(&own, r.Listener())
					r.world.SetListener(&both)
				}
			}
		})
		rat := r.spawn("Rat", "rat", 100)
		r.expect("Volume.Enter hall rat")
		r.world.RemoveEntity(rat)
		r.expect("Volume.Exit hall rat", "last at [100, 0]")
		if heard != 3 {
			t.Errorf("shared %v: the game's listener heard %d events", shared, heard)
		}
	}
}

func TestAKinematicPlayerTouchesTheGamesOwnWalls(t *testing.T) {
	r, player := newHall(t).hear("Collision.Begin", "Collision.End"), cp.NewKinematicBody()
	r.ok(r.Attach("walls", r.world.NewEntity(), plugin.Actor{Body: r.space.StaticBody}))
	r.attachBox("hero", player, 0)
	r.expect()
	var walls []*cp.Shape
	for i := range 300 {
		walls = append(walls, r.space.AddShape(cp.NewCircle(r.space.StaticBody, 2, cp.Vector{X: -20 * float64(i+1)})))
	}
	r.expect()
	player.SetPosition(cp.Vector{X: -4006})
	r.expect("Collision.Begin hero walls", "Collision.Begin walls hero")
	r.space.RemoveShape(walls[199])
	r.expect("Collision.End hero walls", "Collision.End walls hero")
}

const platforms = `
entities:
  platform: {at: [0, 20], shape: {box: [60, 10]}, body: {kind: kinematic, friction: 1}}
  rider: {at: [0, 10], shape: {box: [10, 10]}, body: {kind: dynamic, friction: 1}}
  hidden: {at: [500, 0], shape: {circle: 5}, body: dynamic, enabled: false}
  puppet: {at: [900, 0], shape: {circle: 5}, body: dynamic}
trees:
  Walk: {do: {walk: {entity: platform, to: [120, -20], speed: 40}}}
sequences:
  Track:
    ambient: true
    length: 4s
    tracks:
      - {property: platform.position, keys: [{at: 3s, value: [120, -20], ease: in_out_sine}]}
      - {property: puppet.position, keys: [{at: 1s, value: [900, -50]}]}
`

func TestPlatformsCarryRiders(t *testing.T) {
	for _, script := range []string{"Walk", "Track"} {
		r := newRig(t, platforms, func(r *rig, _ *plugin.Options) func() { r.space.SetGravity(cp.Vector{Y: 600}); return nil })
		r.tick(10)
		_, err := r.Launch(script)
		r.ok(err)
		r.tick(220)
		platform, rider := r.the("platform").Position(), r.the("rider").Position()
		if platform != (flow.Vec{X: 120, Y: -20}) || math.Abs(rider.X-120) > 3 || math.Abs(rider.Y+30) > 0.5 {
			t.Errorf("%s: the platform is at %v and the rider at %v", script, platform, rider)
		}
		if at := r.the("hidden").Position(); at.Y != 0 {
			t.Errorf("a disabled body fell to %v", at)
		}
		if at := r.the("puppet").Body().Position(); script == "Track" && at.Y != -50 {
			t.Errorf("a body that a track holds fell to %v", at)
		}
	}
}

func TestACutscenesActorIsSensedOnlyAfterIt(t *testing.T) {
	r := newRig(t, `
entities:
  hero: {shape: {circle: 4}, body: dynamic}
  start: {volume: {circle: 10}}
  middle: {at: [50, 0], volume: {circle: 10}, shape: {circle: 2}, body: static}
  goal: {at: [100, 0], volume: {circle: 10}}
sequences:
  Cross: {length: 1s, tracks: [{property: hero.position, keys: [{at: 1s, value: [100, 0]}]}]}
`).hear("Volume.Enter", "Volume.Exit", "Collision.Begin")
	r.expect("Volume.Enter start hero")
	_, err := r.Launch("Cross")
	r.ok(err)
	r.tick(60)
	r.expect()
	r.expect("Volume.Exit start hero teleported", "Volume.Enter goal hero teleported")
}

func TestStagesMakeBodiesOnManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for _, r := range []*rig{newHall(t), newHall(t)} {
		group.Go(func() {
			for i := range 50 {
				r.spawn("Crate", "", float64(20*i))
			}
			r.tick(1)
			r.expectCount(51, 50)
		})
	}
	group.Wait()
}

func TestABodyThatCannotTurnHasNoRotation(t *testing.T) {
	r, body := newHall(t), dynamic()
	r.attachBox("hero", body, 0)
	body.SetVelocity(60, 0)
	_, err := r.Spawn("Crate", plugin.Placement{Name: "crate", At: flow.Vec{X: 12, Y: 7}})
	r.ok(err)
	r.tick(20)
	if body.Angle() == 0 || r.the("hero").Rotation() != 0 || r.the("crate").Body().Angle() != 0 {
		t.Errorf("the hero's angle is %v and its rotation %v; the crate's is %v", body.Angle(), r.the("hero").Rotation(), r.the("crate").Body().Angle())
	}
}
