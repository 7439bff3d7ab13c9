package host_test

import (
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const idleScript = `
prefabs: {Idle: {}}
trees: {Greet: [log: hello]}
`

// interludes are what a game may do between adding a component and the next tick that runs scripts.
var interludes = map[string]func(r *rig){
	"a pause": func(r *rig) {
		r.SetPaused(true)
		r.tick(3)
		r.SetPaused(false)
	},
	"a snapshot": func(r *rig) { r.capture(&plugin.Snapshot{}) },
}

func TestAComponentIsSeenHoweverLateTheNextTickComes(t *testing.T) {
	for name, interlude := range interludes {
		t.Run(name, func(t *testing.T) {
			eitherWay(t, func(t *testing.T, way setup) {
				r := newRig(t, idleScript, way).hear("Volume.Enter")
				zone, hero := r.spawn("Idle", "zone", 0), r.spawn("Idle", "hero", 0)
				r.tick(3)
				component[components.TreeRunner](r, hero).Tree = r.Text("Greet")
				component[components.Volume](r, zone).Shape = components.Circle(9)
				component[components.Actor](r, hero).Shape = components.Circle(1)
				interlude(r)
				r.expect("hello", "Volume.Enter zone hero")
			})
		})
	}
}

func TestATreeRunnerStartsAgainAfterARewindToBeforeItsStart(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newRig(t, idleScript, way)
		component[components.TreeRunner](r, r.spawn("Idle", "", 0)).Tree = r.Text("Greet")
		before := r.capture(&plugin.Snapshot{})
		r.expect("hello")
		r.tick(3)
		r.restore(before)
		r.expect("hello")
	})
}

func TestAnEntityCanBeRemovedWhenTheGameNoLongerKnowsItsPosition(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		sprites := map[ecs.Entity]*flow.Vec{}
		r := newRig(t, idleScript, way, func(_ *rig, options *plugin.Options) func() {
			options.Position.Get = func(e ecs.Entity) (flow.Vec, bool) { return *sprites[e], true }
			options.Position.Set = func(e ecs.Entity, to flow.Vec) { *sprites[e] = to }
			return nil
		}).hear("Entity.Unspawned")
		ghost := r.world.NewEntity()
		sprites[ghost] = &flow.Vec{X: 7}
		r.ok(r.Attach("ghost", ghost, plugin.Actor{}))
		r.tick(3)
		delete(sprites, ghost)
		r.world.RemoveEntity(ghost)
		r.expect("Entity.Unspawned ghost")
	})
}

func TestTheLastPositionIsKnownHoweverAnEntityGoes(t *testing.T) {
	for how, remove := range map[string]func(*rig, ecs.Entity){
		"by a reset":           func(r *rig, _ ecs.Entity) { r.world.Reset() },
		"by losing its Runner": func(r *rig, e ecs.Entity) { r.world.Remove(e, ecs.ComponentID[components.Runner](r.world)) },
		"after its Transform": func(r *rig, e ecs.Entity) {
			r.world.Remove(e, ecs.ComponentID[components.Transform](r.world))
			r.world.RemoveEntity(e)
		},
	} {
		for name, way := range map[string]setup{"by default": byDefault, "scanning": scanning} {
			r, last := newRig(t, idleScript, way), flow.Vec{}
			r.Subscribe("Entity.Unspawned", func(e plugin.Event) { last = r.On(e.Target).Position() })
			entity := r.spawn("Idle", "", 1)
			r.tick(3)
			component[components.Transform](r, entity).Position.X = 7
			r.tick(1)
			remove(r, entity)
			r.tick(1)
			if last.X != 7 {
				t.Errorf("%s, %s: the last position is %v", name, how, last)
			}
		}
	}
}

func TestAStageHearsOfRemovalsByDefault(t *testing.T) {
	afterAnotherStage := func(r *rig, _ *plugin.Options) func() {
		plugin.New(r.world, plugin.Options{})
		return nil
	}
	for name, way := range map[string]setup{"in a new world": byDefault, "after another stage": afterAnotherStage} {
		r, last := newRig(t, idleScript, way), flow.Vec{}
		r.Subscribe("Entity.Unspawned", func(e plugin.Event) { last = r.On(e.Target).Position() })
		entity := r.spawn("Idle", "", 1)
		r.tick(3)
		component[components.Transform](r, entity).Position.X = 7 // which a scan would come too late to see
		r.world.RemoveEntity(entity)
		if r.tick(1); last.X != 7 {
			t.Errorf("%s: the last position is %v", name, last)
		}
	}
}
