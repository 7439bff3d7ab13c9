package host_test

import (
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
)

func expectPrompt(r *rig, actor, want ecs.Entity) {
	r.t.Helper()
	if prompt, _ := r.On(actor).Prompt(); prompt.Entity != want {
		r.t.Errorf("the prompt is for %v, want %v", prompt.Entity, want)
	}
}

func TestAPromptFollowsAtOnceWhatTheStageDoes(t *testing.T) {
	r := newRig(t, shuffleScript)
	mote, far := r.spawn("Mote", "", 1), r.spawn("Lever", "", 900)
	expectPrompt(r, mote, ecs.Entity{})
	near := r.spawn("Lever", "", 20)
	expectPrompt(r, mote, near)
	r.ok(r.On(far).Teleport(flow.Vec{X: 5}))
	expectPrompt(r, mote, far)
	r.world.RemoveEntity(far)
	expectPrompt(r, mote, near)
}

func TestAPromptFollowsAtOnceWhatTheGameDoes(t *testing.T) {
	for name, edit := range map[string]func(r *rig, lever ecs.Entity){
		"transform": func(r *rig, lever ecs.Entity) { component[components.Transform](r, lever).Position.X = 5 },
		"range":     func(r *rig, lever ecs.Entity) { component[components.Interactable](r, lever).Range = 1000 },
		"moved in memory": func(r *rig, lever ecs.Entity) {
			toggle(r, lever, sprite{})
			component[components.Transform](r, lever).Position.X = 5
		},
	} {
		t.Run(name, func(t *testing.T) {
			eitherWay(t, func(t *testing.T, way setup) {
				r := newRig(t, shuffleScript, way)
				mote, lever := r.spawn("Mote", "", 1), r.spawn("Lever", "", 900)
				r.tick(1)
				expectPrompt(r, mote, ecs.Entity{})
				edit(r, lever)
				expectPrompt(r, mote, lever)
			})
		})
	}
}

func TestAPromptFollowsAtOnceThePhysicsAndTheGamesPositions(t *testing.T) {
	r := newRig(t, shuffleScript, ownPositions)
	mote, lever := r.spawn("Mote", "", 1), r.spawn("Lever", "", 900)
	body := cp.NewKinematicBody()
	cart := r.attachBox("cart", body, 600)
	component[components.Interactable](r, cart)
	r.tick(1)
	expectPrompt(r, mote, ecs.Entity{})
	component[position](r, lever).X = 25
	expectPrompt(r, mote, lever)
	body.SetVelocity(-590/dt, 0)
	r.space.Step(dt)
	expectPrompt(r, mote, cart)
}

func TestAPromptIsRightInsideABatchQuery(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newRig(t, shuffleScript, way)
		mote, stone := r.spawn("Mote", "", 1), r.spawn("Stone", "", 9)
		mark, usable := ecs.ComponentID[sprite](r.world), ecs.ComponentID[components.Interactable](r.world)
		r.world.Add(stone, mark)
		r.tick(1)
		expectPrompt(r, mote, ecs.Entity{})
		for query := r.world.Batch().AddQ(ecs.All(mark), usable); query.Next(); {
			expectPrompt(r, mote, stone)
		}
	})
}
