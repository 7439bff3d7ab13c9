package host_test

import (
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const steadyScript = `
variables: {heard: 0}
prefabs:
  Spark: {shape: {circle: 2}, volume: {polygon: [[0, 0], [9, 0], [2, 2], [0, 9]]}}
entities:
  zone: {at: [30, 0], volume: {box: [20, 20], tag: Player}, interactable: {range: 99}, scripts: [Count]}
  wall: {at: [60, 0], shape: {box: [10, 99]}, body: static, scripts: [Count]}
  hero: {shape: {circle: 4}, body: dynamic, tags: [Player], scripts: [Pace]}
  cart: {at: [0, 30], shape: {box: [9, 9]}, body: kinematic, volume: {circle: 40}, scripts: [Pace]}
  bird: {at: [0, -9], shape: {circle: 2}, tags: [Player], scripts: [Pace]}
trees:
  Pace:
    do:
      while: true
      do:
        - walk: {entity: self, to: 'vec(58, position(self).y)', speed: 300}
        - walk: {entity: self, to: 'vec(0, position(self).y)', speed: 300}
  Count:
    do:
      while: true
      do:
        - race: [{wait_for: Volume.Enter}, {wait_for: Collision.Begin}, {wait_for: Collision.Stay}, {wait_for: Interact}]
        - set: {heard: heard + 1}
`

// undressed leaves sparks as they are, since arche allocates to add a component.
func undressed(_ *rig, options *plugin.Options) func() {
	dress := options.Dress
	options.Dress = func(m plugin.Made) {
		if m.Prefab != "Spark" {
			dress(m)
		}
	}
	return nil
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	for name, setups := range map[string][]setup{"scanning": nil, "listening": {listening}, "own positions": {ownPositions, undressed}} {
		r := newRig(t, steadyScript, setups...)
		var s plugin.Snapshot
		hero, spark := r.the("hero"), r.spawn("Spark", "", 30)
		frame := func() {
			component[components.Volume](r, r.named("cart")).Shape.Radius = float64(30 + r.Tick()%20)
			r.world.RemoveEntity(spark)
			spark, _ = r.Spawn("Spark", plugin.Placement{At: flow.Vec{X: 30}})
			r.ok(hero.Interact())
			hero.Prompt()
			r.ok(r.Update())
			r.restore(r.capture(&s))
		}
		// cp allocates in its step, now and then, so only the rest is measured.
		allocations := 0.0
		for tick := range 400 {
			r.space.Step(dt)
			if n := testing.AllocsPerRun(1, frame); tick >= 200 {
				allocations += n
			}
		}
		if heard := r.Get("heard").Int(); allocations > 0 || heard < 900 {
			t.Errorf("%s: %v allocations, and %d events", name, allocations, heard)
		}
	}
}

func TestTheSpaceTellsWhenItIsLocked(t *testing.T) {
	r := newHall(t)
	r.spawn("Crate", "", 0)
	r.space.EachBody(func(*cp.Body) {
		if r.Update() == nil {
			t.Error("Update ran inside a query of the space")
		}
	})
}

func TestWithTheListenerAnIdleTickLooksAtNoEntity(t *testing.T) {
	for want, way := range map[int]setup{0: listening, 100: scanning} {
		looks := 0
		r := newRig(t, "prefabs: {Idle: {tags: [Idle]}}", way, ownPositions, func(_ *rig, options *plugin.Options) func() {
			get := options.Position.Get
			options.Position.Get = func(e ecs.Entity) (flow.Vec, bool) { looks++; return get(e) }
			return nil
		})
		for range 100 {
			r.spawn("Idle", "", 1)
		}
		r.tick(1)
		looks = 0
		if r.tick(1); looks != want {
			t.Errorf("a tick looked at %d entities, want %d", looks, want)
		}
	}
}
