package conformance

import (
	"testing"
	"time"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/stage"
)

const previewed = `
variables: {seen: 0.0}
prefabs:
  Ghost: {}
entities:
  hero: {external: true, scripts: [Mourn]}
  porch: {at: [0, 0], volume: {box: [20, 20]}}
  well: {at: [100, 0], volume: {box: [20, 20]}, scripts: [Splash]}
  crate: {at: [100, 3], shape: {circle: 4}, body: dynamic}
levels:
  Cave: {}
trees:
  Mourn: {do: [{wait_for: Entity.Unspawned}, {log: "died at ${position(self).x}"}]}
  Splash: {do: [{wait_for: Volume.Enter}, {set: {seen: 1}}]}
sequences:
  Scene:
    length: 2s
    roles: {ghost: {spawn: Ghost}}
    tracks:
      - {property: hero.position, keys: [{at: 1s, value: [100.5, 0]}]}
      - {property: ghost.position, keys: [{at: 1s, value: [7, 8]}]}
      - events: [{at: 1.5s, do: [{unload: Cave}, {spawn: {prefab: Ghost, name: late, at: [5, 5]}}]}]
`

func (g *game) preview(at time.Duration) *preview.Preview {
	g.t.Helper()
	p, err := preview.Open(g, preview.Request{Sequence: "Scene"})
	g.ok(err)
	p.Seek(at)
	return p
}

func (g *game) expectAt(e entity, want flow.Vec) {
	g.t.Helper()
	if at := g.place(e); at == nil || *at != want {
		g.t.Errorf("the game has the entity at %v, want %v", at, want)
	}
}

func TestAPreviewShowsInTheWorldAndIsPutBack(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g := k.make(t, s).load(previewed)
		g.ok(g.LoadLevel("Cave"))
		hero, pet := g.add("hero", stage.Actor{}, flow.Vec{X: 1}), g.add("pet", stage.Actor{Level: "Cave"}, flow.Vec{Y: 300})
		g.tick(2).hear("Volume.Enter", "Volume.Exit")
		count, hash := g.count(), g.Hash()
		p := g.preview(2 * time.Second)
		for range 3 {
			g.tick(1).ok(g.Snapshot(new(stage.Snapshot)))
		}
		g.expectAt(hero, flow.Vec{X: 100.5})
		g.expectAt(g.named("late"), flow.Vec{X: 5, Y: 5})
		if !g.alive(pet) || g.place(pet).X < 1e5 || g.on(pet).Name() != "pet" {
			t.Errorf("the entity %q of an unloaded level is at %v", g.on(pet).Name(), g.place(pet))
		}
		p.Close()
		g.expectAt(hero, flow.Vec{X: 1})
		g.expectAt(pet, flow.Vec{Y: 300})
		if g.count() != count || g.Hash() != hash {
			t.Errorf("there are %d entities and were %d, or the hash has changed", g.count(), count)
		}
		g.tick(2).expect()
	})
}

func TestAnEntityThatTheGameRemovesDuringAPreviewDiesWhereItReallyWas(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		for _, resets := range []bool{false, true} {
			g := k.make(t, s).load(previewed)
			hero := g.add("hero", stage.Actor{}, flow.Vec{X: 1})
			p := g.tick(2).preview(time.Second)
			if resets {
				g.reset()
			} else {
				g.remove(hero)
			}
			bystander := g.tick(1).create(flow.Vec{X: 33})
			p.Seek(2 * time.Second)
			p.Seek(0)
			p.Close()
			g.tick(2).expect("died at 1")
			g.expectAt(bystander, flow.Vec{X: 33})
		}
	})
}

func TestARespawnDuringAPreviewIsKept(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		for _, inQuery := range []bool{false, true} {
			g := k.make(t, s).load(previewed)
			old := g.add("hero", stage.Actor{Key: "p1"}, flow.Vec{X: 1})
			p := g.tick(2).preview(time.Second)
			g.remove(old)
			hero := g.create(flow.Vec{X: -50})
			attach := func() { g.ok(g.attach("hero", hero, stage.Actor{Key: "p1"})) }
			if inQuery {
				g.during(attach)
			} else {
				attach()
			}
			if !p.Outdated() {
				t.Error("the preview goes on from where the old entity was")
			}
			p.Close()
			g.tick(2).expect()
			g.expectAt(hero, flow.Vec{X: -50})
		}
	})
}

func TestAPreviewMovesWhatItSpawnsWithNoPlace(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		g := k.make(t, s).load(previewed + "      - {events: [{at: 0s, do: {tag: {entity: ghost, tag: Pale}}}]}\n")
		g.add("hero", stage.Actor{}, flow.Vec{})
		g.tick(1).preview(time.Second)
		g.expectAt(g.tagged("Pale")[0], flow.Vec{X: 7, Y: 8})
	})
}

func TestAPreviewHoldsAnEntityThatIsMissing(t *testing.T) {
	onEveryWorld(t, func(t *testing.T, k kind, s setup) {
		first := k.make(t, s).load(previewed)
		first.add("hero", stage.Actor{}, flow.Vec{X: 1})
		g := k.make(t, s).load(previewed).restore(first.tick(2).save())
		p := g.preview(time.Second)
		hero := g.tick(1).add("hero", stage.Actor{}, flow.Vec{X: 9})
		p.Close()
		p = g.preview(time.Second)
		g.expectAt(hero, flow.Vec{X: 100.5})
		p.Close()
		g.expectAt(hero, flow.Vec{X: 1})
	})
}

func TestAPreviewKeepsWholeNumberPositions(t *testing.T) {
	g := newGame(t, pixelWorld(), setup{}).load(previewed)
	hero := g.add("hero", stage.Actor{}, flow.Vec{})
	g.ok(g.on(hero).Teleport(flow.Vec{X: 1.75}))
	p := g.tick(1).preview(time.Second)
	g.expectAt(hero, flow.Vec{X: 100})
	p.Close()
	if g.expectAt(hero, flow.Vec{X: 1}); g.on(hero).Position().X != 1.75 {
		t.Errorf("scripts see the hero at %v", g.on(hero).Position())
	}
}

func TestContactsThatTheGameFindsInAPreviewAreNotHeard(t *testing.T) {
	g := kinds[0].make(t, setup{}).load(previewed).hear("Collision.Begin")
	hero := g.add("hero", stage.Actor{}, flow.Vec{})
	p := g.tick(1).preview(time.Second)
	g.touch([2]entity{hero, g.named("crate")})
	g.tick(1)
	p.Close()
	g.touch()
	g.tick(1).expect()
}

// heroWithBody attaches a hero that is nothing but the game's own body.
func (g *game) heroWithBody() *cp.Body {
	body := g.space.AddBody(cp.NewBody(1, 1))
	g.space.AddShape(cp.NewCircle(body, 4, cp.Vector{}))
	g.add("hero", stage.Actor{Body: g.bodies.Wrap(body)}, flow.Vec{})
	return body
}

func TestAGameThatGoesOnSteppingItsPhysicsKeepsNothingOfAPreview(t *testing.T) {
	g := kinds[0].make(t, setup{physics: true}).load(previewed)
	body := g.heroWithBody()
	body.SetVelocity(6, 0)
	g.space.SetGravity(cp.Vector{Y: 10})
	g.tick(2).hear("Collision.Begin", "Collision.End")
	crate := g.on(g.named("crate"))
	at, velocity, crateAt := body.Position(), body.Velocity(), crate.Position()
	p := g.preview(time.Second)
	if g.tick(30); body.Position() != (cp.Vector{X: 100.5}) {
		t.Errorf("the preview shows the body at %v", body.Position())
	}
	g.space.Step(1.0 / 60)
	p.Close()
	if body.Position() != at || body.Velocity() != velocity || crate.Position() != crateAt {
		t.Errorf("the hero is at %v with the velocity %v, and the crate at %v", body.Position(), body.Velocity(), crate.Position())
	}
	g.ok(g.Update())
	g.tick(2).expect()
	if moved := body.Position().Distance(at) + cp.Vector(crate.Position()).Distance(cp.Vector(crateAt)); moved > 0.25 {
		t.Errorf("in two ticks the bodies have moved by %v", moved)
	}
}

func TestAPreviewLeavesJoinedAndSleepingBodiesWhereTheyWere(t *testing.T) {
	g := kinds[0].make(t, setup{physics: true}).load(previewed)
	g.space.SleepTimeThreshold = 0.1
	g.space.IdleSpeedThreshold = 1
	body, lantern := g.heroWithBody(), g.space.AddBody(cp.NewBody(1, 1))
	lantern.SetPosition(cp.Vector{Y: 30})
	g.space.AddConstraint(cp.NewPinJoint(body, lantern, cp.Vector{}, cp.Vector{}))
	if g.tick(30); !body.IsSleeping() {
		t.Fatal("the body is awake")
	}
	p := g.preview(time.Second)
	g.ok(g.Update())
	p.Close()
	if g.tick(30); body.Position() != (cp.Vector{}) || lantern.Position() != (cp.Vector{Y: 30}) || !body.IsSleeping() {
		t.Errorf("the hero is at %v and the lantern at %v, or they stay awake", body.Position(), lantern.Position())
	}
}

func TestAnEntityWithTheGamesBodyEntersVolumesInAPreview(t *testing.T) {
	const script = `
variables: {entered: 0, left: 0}
entities:
  hero: {external: true}
  porch: {at: [-12, 0], volume: {box: [20, 20]}, scripts: [Count]}
  well: {at: [100, 0], volume: {box: [20, 20]}, scripts: [Count]}
machines:
  Count:
    states:
      On:
        on:
          Volume.Enter: {to: On, do: {set: {entered: entered + 1}}}
          Volume.Exit: {to: On, do: {set: {left: left + 1}}}
sequences:
  Scene: {length: 2s, tracks: [{events: [{at: 1s, do: {teleport: {entity: hero, to: [88, 0]}}}]}]}
`
	g := kinds[0].make(t, setup{physics: true}).load(script)
	g.heroWithBody()
	p := g.tick(2).preview(500 * time.Millisecond)
	for _, want := range [][2]int64{{1, 0}, {2, 1}, {1, 0}} {
		p.Seek(time.Duration(want[0]) * 700 * time.Millisecond)
		if got := [2]int64{g.Get("entered").Int(), g.Get("left").Int()}; got != want {
			t.Errorf("at %v the hero has entered and left %v volumes, want %v", p.Time(), got, want)
		}
	}
}
