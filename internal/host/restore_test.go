package host_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/jakecoffman/cp/v2"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestRestoringInEveryTickChangesNothing(t *testing.T) {
	prefabs := chaosPrefabs[:len(chaosPrefabs)-1]
	eitherWay(t, func(t *testing.T, way setup) {
		var s plugin.Snapshot
		detour := rand.New(rand.NewPCG(5, 5))
		for name, between := range map[string]func(*rig) *rig{
			"in place": func(r *rig) *rig {
				r.restore(r.capture(&s))
				return r
			},
			"after a detour": func(r *rig) *rig {
				log := slices.Clip(r.log)
				r.capture(&s)
				for range detour.IntN(12) {
					r.stir(detour, prefabs)
					r.tick(detour.IntN(2))
				}
				r.restore(&s)
				r.log = log
				return r
			},
			"into a fresh world": func(r *rig) *rig {
				fresh := r.moveTo(newChaos(t, way))
				fresh.log = r.log
				return fresh
			},
		} {
			for seed := range uint64(2) {
				want := newChaos(t, way).play(seed, prefabs, func(r *rig) *rig { r.capture(&s); return r })
				got := newChaos(t, way).play(seed, prefabs, between)
				for i, line := range want.log {
					if i >= len(got.log) || got.log[i] != line {
						t.Fatalf("%s, seed %d: after %q comes %q, want %q", name, seed, want.log[max(i-5, 0):i], got.log[i:min(i+3, len(got.log))], want.log[i:min(i+3, len(want.log))])
					}
				}
				entities, shapes := want.count()
				got.expectCount(entities, shapes)
			}
		}
	})
}

func TestARestoredContactDoesNotBeginAgain(t *testing.T) {
	events := []string{"Collision.Begin", "Collision.End"}
	r := newHall(t).hear(events...)
	r.spawn("Crate", "a", 0)
	r.spawn("Crate", "b", 9.95)
	r.expect("Collision.Begin a b", "Collision.Begin b a")
	fresh := r.moveTo(newHall(t).hear(events...))
	fresh.ok(fresh.Update())
	fresh.expect()
	fresh.ok(fresh.the("a").Teleport(flow.Vec{X: -50}))
	fresh.expect("Collision.End a b", "Collision.End b a")
}

func TestTheGamesEntitiesAreMatchedAfterARestore(t *testing.T) {
	r := newHall(t)
	r.attachBox("hero", dynamic(), 100)
	r.the("hero").Body().SetVelocity(0, 6)
	for _, key := range []string{"one", "two", "three"} {
		rat := r.entityAt(100, 0)
		r.ok(r.Attach("", rat, plugin.Actor{Prefab: "Rat", Key: key}))
		r.ok(r.On(rat).Tag(key))
	}
	r.tick(10)

	fresh := newHall(t)
	two, one, unknown := fresh.entityAt(0, 0), fresh.entityAt(0, 0), fresh.entityAt(100, 0)
	fresh.ok(fresh.Attach("", two, plugin.Actor{Prefab: "Rat", Key: "two"}))
	fresh.ok(fresh.Attach("newcomer", unknown, plugin.Actor{Prefab: "Rat"}))
	r.moveTo(fresh)
	// These come only after the restore, and the third never does.
	fresh.ok(fresh.Attach("", one, plugin.Actor{Prefab: "Rat", Key: "one"}))
	body := dynamic()
	fresh.attachBox("hero", body, 0)
	if body.Position() != r.the("hero").Body().Position() || body.Velocity() != (cp.Vector{Y: 6}) {
		t.Errorf("the hero is at %v with the velocity %v", body.Position(), body.Velocity())
	}
	fresh.expect("Volume.Enter hall newcomer")
	missing := fresh.AppendMissing(nil)
	if len(missing) != 1 || missing[0].Key != "three" || missing[0].Prefab != "Rat" || !missing[0].Tagged("three") {
		t.Fatalf("missing are %+v", missing)
	}
	fresh.ok(missing[0].Despawn())
	fresh.expect("Volume.Exit hall Rat#5", "last at [100, 0]")
	if !fresh.On(one).Tagged("one") || !fresh.On(two).Tagged("two") || component[components.Transform](fresh, one).Position.X != 100 {
		t.Error("the rats were not matched by their keys")
	}
}

func TestARewindKeepsTheEntitiesThatItCan(t *testing.T) {
	r := newHall(t)
	kept, crate := r.named("hall"), r.spawn("Crate", "crate", 100)
	r.expect("Volume.Enter hall crate")
	s := r.capture(new(plugin.Snapshot))
	r.world.RemoveEntity(crate)
	later := r.spawn("Rat", "rat", 0)
	r.expect("Volume.Exit hall crate")
	r.restore(s)
	r.expect()
	if r.named("hall") != kept || r.world.Alive(later) || !r.the("crate").Inside(kept) || r.the("crate").Body() == nil {
		t.Error("the world does not match the snapshot")
	}
}

func TestHandlesMeanTheSameInAnotherProcess(t *testing.T) {
	r, wedge := newHall(t), flow.Shape{Polygon: []flow.Vec{{}, {X: 9}, {Y: 9}}}
	*component[components.Volume](r, r.named("hall")) = components.Volume{Shape: r.Shape(wedge), Tag: r.Text("Guest")}
	fresh := newHall(t)
	fresh.Text("Other")
	fresh.Shape(flow.Shape{Segment: []flow.Vec{{}, {X: 1}}})
	got := component[components.Volume](r.moveTo(fresh), fresh.named("hall"))
	if fresh.TextOf(got.Tag) != "Guest" || !slices.Equal(fresh.ShapeOf(got.Shape).Polygon, wedge.Polygon) {
		t.Errorf("the volume is %+v for %q", fresh.ShapeOf(got.Shape), fresh.TextOf(got.Tag))
	}
}

func TestAReloadShowsEditsOfWhatHasNotMoved(t *testing.T) {
	r := newHall(t)
	kept, crate := r.named("hall"), r.spawn("Crate", "crate", 100)
	r.expect("Volume.Enter hall crate")
	moved := strings.Replace(hall, "at: [100, 0]", "at: [50, 0]", 1)
	r.ok(r.Reload(project(moved)))
	r.expect("Volume.Exit hall crate")
	if r.named("hall") != kept || r.named("crate") != crate {
		t.Error("an entity was made anew")
	}
	r.ok(r.Reload(project(strings.Replace(moved, "[40, 40]", "[140, 40]", 1))))
	r.expect("Volume.Enter hall crate")
	r.expectCount(2, 1)
}

func TestAVacancyOutlastsARewindAndEndsWithTheStage(t *testing.T) {
	r := newHall(t)
	r.attachBox("hero", dynamic(), 100)
	r.tick(1)
	fresh := r.moveTo(newHall(t))
	s := fresh.capture(new(plugin.Snapshot))
	fresh.spawn("Rat", "rat", 0)
	fresh.restore(s)
	body := dynamic()
	if fresh.attachBox("hero", body, 0); body.Position().X != 100 {
		t.Errorf("the hero is at %v", body.Position())
	}
	closed := r.moveTo(newHall(t))
	closed.ok(closed.Close())
	closed.tick(1)
	closed.expectCount(0, 0)
}
