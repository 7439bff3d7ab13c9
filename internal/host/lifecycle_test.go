package host_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func (r *rig) spawn(prefab, name string, x float64) ecs.Entity {
	r.t.Helper()
	entity, err := r.Spawn(prefab, plugin.Placement{Name: name, At: flow.Vec{X: x}})
	r.ok(err)
	return entity
}

func (r *rig) expectCount(entities, shapes int) {
	r.t.Helper()
	if e, s := r.count(); e != entities || s != shapes {
		r.t.Fatalf("there are %d entities and %d shapes, want %d and %d", e, s, entities, shapes)
	}
}

func TestARemovedEntityLeavesAndKeepsItsLastPosition(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newHall(t, way)
		rat, ghost, crate := r.spawn("Rat", "rat", 100), r.spawn("Ghost", "ghost", 1), r.spawn("Crate", "crate", 100)
		component[components.Transform](r, rat).Position.X = 105
		component[components.Transform](r, ghost).Position.X = 7
		r.expect("Volume.Enter hall rat", "Volume.Enter hall crate")
		for _, entity := range []ecs.Entity{rat, ghost, crate} {
			r.world.RemoveEntity(entity)
		}
		reused := r.world.NewEntity()
		r.expect("Volume.Exit hall rat", "Volume.Exit hall crate", "last at [105, 0]", "last at [7, 0]")
		r.expectCount(2, 0)
		if _, ok := r.Named("rat"); ok || r.On(reused).ID() != 0 || r.On(crate).Body() != nil {
			t.Error("a removed entity is still found")
		}
	})
}

func TestAResetWorldLosesEveryEntity(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newHall(t, way)
		old, crate := r.named("hall"), r.spawn("Crate", "crate", 100)
		r.spawn("Rat", "rat", 100)
		r.expect("Volume.Enter hall crate", "Volume.Enter hall rat")
		r.world.Reset()
		alias := r.entityAt(1, 2)
		if _, ok := r.Named("rat"); ok || alias != old || r.On(alias).ID() != 0 || r.On(crate).ID() != 0 {
			t.Error("an entity from before the reset is still found")
		}
		r.ok(r.Attach("hero", alias, plugin.Actor{}))
		r.expect("Volume.Exit hall crate", "Volume.Exit hall rat", "last at [100, 0]")
		r.expectCount(1, 0)
		if r.On(alias).Name() != "hero" || r.On(alias).Position() != (flow.Vec{X: 1, Y: 2}) {
			t.Error("the new entity was taken for an old one")
		}
	})
}

func (r *rig) clone(original ecs.Entity) ecs.Entity {
	clone := r.world.NewEntity(r.world.Ids(original)...)
	*component[components.Runner](r, clone) = *component[components.Runner](r, original)
	*component[components.Transform](r, clone) = *component[components.Transform](r, original)
	return clone
}

func TestACloneIsAnEntityOfItsOwn(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newHall(t, way)
		crate := r.spawn("Crate", "crate", 100)
		r.expect("Volume.Enter hall crate")
		// The number of entities stays the same.
		clone := r.clone(crate)
		r.world.RemoveEntity(crate)
		r.expect("Volume.Exit hall crate", "Volume.Enter hall Crate#4")
		if !r.On(clone).Tagged("Wood") || r.On(clone).Body() != nil || has[components.Body](r, clone) {
			t.Error("the clone lacks its prefab's tag, or has a body")
		}
		r.expectCount(2, 0)
	})
}

func TestEntitiesComeAndGoInsideCallbacksAndQueries(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newHall(t, way)
		r.spawn("Crate", "first", 95)
		r.spawn("Crate", "second", 104)
		r.space.NewCollisionHandler(0, 0).BeginFunc = func(arbiter *cp.Arbiter, _ *cp.Space, _ any) bool {
			a, b := arbiter.Bodies()
			one, _ := r.Owner(a)
			other, _ := r.Owner(b)
			r.world.RemoveEntity(one)
			r.ok(r.On(other).Despawn())
			r.spawn("Crate", "third", 100)
			return true
		}
		r.expect("Volume.Enter hall third")
		r.expectCount(2, 1)

		hero := r.entityAt(0, 0)
		query := r.world.Query(ecs.All())
		r.ok(r.Attach("hero", hero, plugin.Actor{}))
		r.ok(r.On(hero).Teleport(flow.Vec{X: 100}))
		r.ok(r.the("third").SetEnabled(false))
		r.spawn("Rat", "rat", 100)
		query.Close()
		r.expect("Volume.Exit hall third", "Volume.Enter hall hero", "Volume.Enter hall rat")
	})
}

func TestAnActionRemovesItsOwnEntity(t *testing.T) {
	const script = `
entities:
  hall: {volume: {circle: 50}}
  bomb: {shape: {circle: 5}, body: dynamic, scripts: [Bomb]}
trees:
  Bomb:
    do:
      - wait_for: Actor.Enter
      - vanish: {}
      - teleport: {entity: self, to: [9, 9]}
      - log: "${position(self)}"
      - walk: {entity: self, to: [99, 9], speed: 60}
`
	eitherWay(t, func(t *testing.T, way setup) {
		r := newRig(t, script, way, func(r *rig, _ *plugin.Options) func() {
			return func() {
				plugin.Action(r.Stage, "vanish", func(c plugin.Call, _ struct{}) flow.Status {
					r.world.RemoveEntity(c.Entity())
					return flow.Done
				})
			}
		}).hear("Volume.Exit")
		r.expect("[9, 9]")
		r.expect("Volume.Exit hall bomb")
		r.expectCount(1, 0)
	})
}

func TestDressAndGoneSeeWhatTheStageMakes(t *testing.T) {
	var seen []string
	names := map[ecs.Entity]string{}
	r := newHall(t, func(r *rig, options *plugin.Options) func() {
		options.Dress = func(m plugin.Made) {
			names[m.Entity] = m.Name()
			seen = append(seen, "+"+m.Name()+m.Prefab)
			if m.Prefab == "Crate" {
				own := r.space.AddBody(cp.NewKinematicBody())
				r.space.AddShape(cp.NewCircle(own, 40, cp.Vector{}))
				r.ok(m.SetBody(own))
			}
		}
		options.Gone = func(e ecs.Entity) { seen = append(seen, "-"+names[e]) }
		return nil
	})
	crate := r.spawn("Crate", "a", 50)
	r.expect("Volume.Enter hall a")
	r.expectCount(2, 1)
	if owner, _ := r.Owner(r.On(crate).Body()); owner != crate || component[components.Body](r, crate).Kind != flow.Kinematic {
		t.Error("the crate does not have the game's body")
	}
	r.world.RemoveEntity(crate)
	r.tick(1)
	r.ok(r.Close())
	r.expectCount(0, 0)
	if want := []string{"+hall", "+aCrate", "-a", "-hall"}; !slices.Equal(seen, want) {
		t.Errorf("the hooks saw %q, want %q", seen, want)
	}
}

func TestTheGamesBodyGoesOnlyIfAScriptRemovesIt(t *testing.T) {
	r, body := newHall(t), dynamic()
	hero := r.attachBox("hero", body, 100)
	r.ok(r.On(hero).SetEnabled(false))
	r.world.RemoveEntity(hero)
	// The game reuses the body for the next life, in the same frame.
	hero = r.world.NewEntity()
	r.ok(r.Attach("hero", hero, plugin.Actor{Body: body}))
	r.expect("Volume.Enter hall hero")
	r.expectCount(2, 1)
	body.EachShape(func(s *cp.Shape) {
		if s.Filter != cp.SHAPE_FILTER_ALL {
			t.Error("the body stayed disabled")
		}
	})
	r.space.AddConstraint(cp.NewPinJoint(body, r.space.StaticBody, cp.Vector{}, cp.Vector{}))
	r.ok(r.On(hero).Despawn())
	r.expect("Volume.Exit hall hero")
	r.expectCount(1, 0)
	r.space.EachConstraint(func(*cp.Constraint) { t.Error("a joint is left") })
}

func TestCloseLeavesTheGamesEntities(t *testing.T) {
	r := newHall(t)
	hero := r.attachBox("hero", dynamic(), 100)
	r.tick(1)
	r.ok(r.Close())
	r.expectCount(1, 1)
	if has[components.Runner](r, hero) {
		t.Error("the hero keeps its Runner")
	}
}

func TestAttachRefusesWhatCannotWork(t *testing.T) {
	r, body := newHall(t), dynamic()
	hero, dead := r.attachBox("hero", body, 0), r.world.NewEntity()
	r.world.RemoveEntity(dead)
	r.ok(r.Attach("hero", hero, plugin.Actor{Body: body}))
	for want, err := range map[string]error{
		"has been removed":   r.Attach("x", dead, plugin.Actor{}),
		"attached already":   r.Attach("other", hero, plugin.Actor{}),
		"belongs to hero":    r.Attach("x", r.world.NewEntity(), plugin.Actor{Body: body}),
		"made that entity":   r.Attach("x", r.named("hall"), plugin.Actor{}),
		"external: true":     r.Attach("hall", r.world.NewEntity(), plugin.Actor{}),
		`no prefab "Crates"`: r.Attach("x", r.world.NewEntity(), plugin.Actor{Prefab: "Crates"}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnEntityThatJoinedByItselfCanBeNamedLater(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newHall(t, way)
		hero := r.entityAt(100, 0)
		component[components.Actor](r, hero).Shape = components.Circle(1)
		r.expect("Volume.Enter hall #3")
		r.ok(r.Attach("hero", hero, plugin.Actor{}))
		r.expect("Volume.Exit hall #3", "Volume.Enter hall hero")
		r.expectCount(2, 0)
	})
}
