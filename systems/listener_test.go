package systems_test

import (
	"slices"
	"testing"

	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/ecs/event"
	"github.com/mlange-42/arche/generic"
	"github.com/mlange-42/arche/listener"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

func TestAListenerThatIsRemovedOrReplacedDoesNoHarm(t *testing.T) {
	own := listener.NewCallback(func(*ecs.World, ecs.EntityEvent) {}, event.All)
	for name, install := range map[string]func(w *ecs.World, stages ecs.Listener, tick func()){
		"left in place": func(*ecs.World, ecs.Listener, func()) {},
		"removed":       func(w *ecs.World, _ ecs.Listener, _ func()) { w.SetListener(nil) },
		"replaced": func(w *ecs.World, stages ecs.Listener, tick func()) {
			w.SetListener(stages)
			tick()
			w.SetListener(&own)
		},
		"taken out of a dispatch": func(w *ecs.World, stages ecs.Listener, tick func()) {
			both := listener.NewDispatch(&own, stages)
			w.SetListener(&both)
			w.RemoveEntity(w.NewEntity(ecs.ComponentID[components.Volume](w)))
			tick()
			w.SetListener(nil)
		},
	} {
		world := ecs.NewWorld()
		stage, log := newStage(&world), []string{}
		tick := func() {
			for range 3 {
				if err := stage.Update(); err != nil {
					t.Fatal(err)
				}
			}
		}
		ghost := generic.NewMap1[components.Transform](&world)
		entity := ghost.New()
		if err := stage.Attach("ghost", entity, plugin.Actor{}); err != nil {
			t.Fatal(err)
		}
		install(&world, stage.Listener(), tick)
		ghost.Get(entity).Position.X = 7
		tick()
		for _, heard := range []string{"Entity.Unspawned", "Volume.Enter"} {
			stage.Subscribe(heard, func(e plugin.Event) {
				log = append(log, e.Name+" "+flow.Vector(stage.On(e.Target).Position()).String())
			})
		}
		world.RemoveEntity(entity)
		volumes := generic.NewMap1[components.Volume](&world)
		volumes.NewWith(&components.Volume{Shape: components.Circle(9)})
		tick()
		if want := []string{"Entity.Unspawned [7, 0]", "Volume.Enter [0, 0]"}; !slices.Equal(log, want) {
			t.Errorf("%s: heard %q, want %q", name, log, want)
		}
	}
}
