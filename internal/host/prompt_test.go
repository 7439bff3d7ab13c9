package host_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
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

func TestAPromptGoesByTheBodyAndNotByItsLastTransform(t *testing.T) {
	for _, unmarked := range []bool{false, true} {
		r := newRig(t, shuffleScript)
		mote, body := r.spawn("Mote", "", 1), cp.NewKinematicBody()
		cart := r.attachBox("cart", body, 600)
		component[components.Interactable](r, cart)
		component[components.Transform](r, cart)
		r.tick(1)
		expectPrompt(r, mote, ecs.Entity{})
		if unmarked {
			r.world.Remove(cart, ecs.ComponentID[components.Body](r.world))
		}
		body.SetPosition(cp.Vector{X: 10})
		expectPrompt(r, mote, cart)
	}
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

func TestACrowdInteractsWithWhatEachIsPromptedFor(t *testing.T) {
	r, random := newRig(t, shuffleScript), rand.New(rand.NewPCG(3, 4))
	scatter := func(prefab string, count int) (made []ecs.Entity) {
		for range count {
			entity := r.spawn(prefab, "", 0)
			// On a coarse grid, so that some are equally near, and some just at the end of a range.
			component[components.Transform](r, entity).Position = flow.Vec{X: float64(8 * random.IntN(60)), Y: float64(8 * random.IntN(60))}
			made = append(made, entity)
		}
		return made
	}
	scatter("Lever", 60)
	motes := scatter("Mote", 200)
	r.tick(1)
	var got, want [][2]ecs.Entity
	r.Subscribe("Interact", func(e plugin.Event) { got = append(got, [2]ecs.Entity{e.Other, e.Target}) })
	for _, mote := range motes {
		if prompt, found := r.On(mote).Prompt(); found {
			want = append(want, [2]ecs.Entity{mote, prompt.Entity})
		}
		r.ok(r.On(mote).Interact())
	}
	if r.tick(1); !slices.Equal(got, want) || len(want) < 20 || len(want) > 180 {
		t.Errorf("%d interactions for %d prompts:\n%v\n%v", len(got), len(want), got, want)
	}
}
