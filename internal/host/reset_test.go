package host_test

import (
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestEntitiesAreLostWhenTheGameLoadsOlderOnes(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newRig(t, restScript, way)
		bird := r.named("bird")
		r.world.RemoveEntity(r.world.NewEntity())
		dump := r.world.DumpEntities()
		idler := r.spawn("Idler", "idler", 5)
		r.tick(1)
		r.world.Reset()
		r.world.LoadEntities(&dump)
		if _, ok := r.Named("idler"); ok || r.On(idler).ID() != 0 || r.On(bird).ID() != 0 {
			t.Error("an entity from before the reset is still found")
		}
		r.tick(1)
	})
}

func TestNoEntityOutlastsAReset(t *testing.T) {
	for _, remade := range []int{0, 1, 3, 9} {
		eitherWay(t, func(t *testing.T, way setup) {
			r := newRig(t, restScript, way)
			r.world.RemoveEntity(r.spawn("Idler", "", 0))
			old := []ecs.Entity{r.named("bird"), r.named("zone"), r.spawn("Idler", "", 0)}
			r.tick(3)
			r.world.Reset()
			var last ecs.Entity
			for range remade {
				last = r.world.NewEntity()
			}
			if remade == 3 {
				r.world.RemoveEntity(last) // its vacant number has the old idler's generation
			}
			for _, entity := range old {
				if r.On(entity).ID() != 0 {
					t.Errorf("after %d new entities, %v is still on the stage", remade, entity)
				}
			}
			if r.tick(1); stageparts.Of(r).Engine.Named("bird") != 0 {
				t.Errorf("after %d new entities, scripts still know the bird", remade)
			}
		})
	}
}

func TestNewEntitiesAreStrangersInsideTheBatchQueryThatMakesThem(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newRig(t, restScript, way)
		r.tick(1)
		r.world.Reset()
		var made []ecs.Entity
		for query := r.world.Batch().NewQ(3, ecs.ComponentID[sprite](r.world)); query.Next(); {
			if made = append(made, query.Entity()); r.On(query.Entity()).ID() != 0 {
				t.Errorf("%v passes for %s", query.Entity(), r.On(query.Entity()).Name())
			}
			if err := r.Attach("", query.Entity(), plugin.Actor{Prefab: "Idler"}); err != nil {
				t.Error(err)
			}
		}
		r.tick(1)
		for _, entity := range made {
			if r.On(entity).ID() == 0 || r.On(entity).Name() != "" {
				t.Errorf("%v is off the stage, or has the name of another", entity)
			}
		}
	})
}

func TestOnlyLoadedEntitiesThatGetTheirRunnersBackStay(t *testing.T) {
	for _, names := range [][2]string{{"bird", "zone"}, {"zone", "bird"}} {
		eitherWay(t, func(t *testing.T, way setup) {
			r := newRig(t, restScript, way)
			r.tick(2)
			kept, lost := r.named(names[0]), r.named(names[1])
			dump, runner, ids := r.world.DumpEntities(), *component[components.Runner](r, kept), r.world.Ids(kept)
			r.world.Reset()
			r.world.LoadEntities(&dump)
			r.world.AddFn(kept, func(ecs.Entity) { *component[components.Runner](r, kept) = runner }, ids...)
			for range 2 {
				if r.On(kept).ID() != runner.ID || r.On(lost).ID() != 0 {
					t.Errorf("tick %d: %s is off the stage, or %s is on it", r.Tick(), names[0], names[1])
				}
				r.tick(1)
			}
			if stageparts.Of(r).Engine.Named(names[1]) != 0 {
				t.Errorf("scripts still know the %s", names[1])
			}
		})
	}
}

func TestAResetIsSeenHoweverArcheHasMovedEntitiesBefore(t *testing.T) {
	for name, move := range map[string]func(*rig){
		"growth":   func(r *rig) { r.world.Batch().New(300, r.world.Ids(r.named("bird"))...) },
		"removal":  func(r *rig) { r.world.RemoveEntity(r.named("bird")) },
		"exchange": func(r *rig) { r.world.Batch().Add(ecs.All(), ecs.ComponentID[sprite](r.world)) },
	} {
		r := newRig(t, restScript, listening)
		r.tick(2)
		zone := r.named("zone")
		move(r)
		dump := r.world.DumpEntities()
		r.world.Reset()
		if r.world.LoadEntities(&dump); r.On(zone).ID() != 0 {
			t.Errorf("after %s, the zone outlasts a Reset", name)
		}
	}
}

func TestATrackWritesNothingAfterAResetWithinTheTick(t *testing.T) {
	type glow struct{ Level float64 }
	const script = `
events: {Wipe: {}}
prefabs: {Lamp: {}}
sequences:
  Glow: {ambient: true, tracks: [{property: self.glow, keys: [{at: 0s, value: 1}, {at: 9s, value: 9}]}]}
`
	for _, remade := range []int{0, 1} {
		eitherWay(t, func(t *testing.T, way setup) {
			r := newRig(t, script, way, func(r *rig, _ *plugin.Options) func() {
				return func() { plugin.Property(r.Stage, "glow", func(g *glow) *float64 { return &g.Level }) }
			})
			lamp := r.spawn("Lamp", "", 0)
			component[glow](r, lamp)
			_, err := r.On(lamp).Play("Glow")
			r.ok(err)
			r.tick(5)
			ids := r.world.Ids(lamp)
			var others []ecs.Entity
			r.Subscribe("Wipe", func(plugin.Event) {
				for r.world.Reset(); len(others) < remade; {
					others = append(others, r.world.NewEntity(ecs.ComponentID[glow](r.world)))
				}
			})
			r.ok(r.Emit("Wipe"))
			r.tick(2)
			for _, other := range append(others, r.world.NewEntity(ids...)) {
				if level := component[glow](r, other).Level; level != 0 {
					t.Errorf("a new entity glows at %v", level)
				}
			}
		})
	}
}
