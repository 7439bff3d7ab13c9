package host_test

import (
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

const restScript = `
prefabs:
  Idler: {}
entities:
  bird: {at: [30, 0], shape: {circle: 2}}
  zone: {at: [0, 0], volume: {box: [100, 10]}}
trees:
  Away: {do: {teleport: {entity: zone, to: [0, 500]}}}
`

func TestEveryEditOfWhatHasRestedIsSeen(t *testing.T) {
	place := func(r *rig) *components.Transform { return component[components.Transform](r, r.named("zone")) }
	volume := func(r *rig) *components.Volume { return component[components.Volume](r, r.named("zone")) }
	for name, edit := range map[string]func(*rig){
		"x":      func(r *rig) { place(r).Position.X = -25 },
		"y":      func(r *rig) { place(r).Position.Y = 9 },
		"angle":  func(r *rig) { place(r).Angle = 1 },
		"width":  func(r *rig) { volume(r).Shape.Size.X = 10 },
		"tag":    func(r *rig) { volume(r).Tag = r.Text("Player") },
		"line":   func(r *rig) { volume(r).Shape.Outline = r.Shape(flow.Shape{Segment: []flow.Vec{{}, {Y: 1}}}).Outline },
		"actor":  func(r *rig) { component[components.Actor](r, r.named("bird")).Shape.Radius = 0 },
		"remove": func(r *rig) { r.world.Remove(r.named("zone"), ecs.ComponentID[components.Volume](r.world)) },
	} {
		t.Run(name, func(t *testing.T) {
			eitherWay(t, func(t *testing.T, way setup) {
				r := newRig(t, restScript, way).hear("Volume.Exit")
				r.tick(3)
				edit(r)
				r.expect("Volume.Exit zone bird")
			})
		})
	}
}

func TestAVolumePutBackWhereItRestedIsSensedThere(t *testing.T) {
	r := newRig(t, restScript)
	r.tick(3)
	_, err := r.Launch("Away")
	r.ok(err)
	component[components.Transform](r, r.named("zone")).Position = flow.Vec{}
	r.hear("Volume.Exit").expect()
}

func TestACopyThatTakesItsOriginalsRowIsFoundInACrowd(t *testing.T) {
	r := newRig(t, restScript)
	var crowd []ecs.Entity
	for range 500 {
		crowd = append(crowd, r.spawn("Idler", "", 0))
	}
	r.tick(2)
	runner, was := *component[components.Runner](r, crowd[400]), r.On(crowd[400]).ID()
	clone := r.world.NewEntity(r.world.Ids(crowd[400])...)
	*component[components.Runner](r, clone) = runner
	r.world.RemoveEntity(crowd[400])
	r.tick(1)
	if id := r.On(clone).ID(); id == 0 || id == was {
		t.Errorf("the copy has the id %v, and its original had %v", id, was)
	}
}

func TestACopyIsFoundWhileAnotherEntityLosesItsRunner(t *testing.T) {
	for _, outsiders := range []int{0, 500} {
		r := newRig(t, restScript)
		var crowd []ecs.Entity
		for range 500 {
			crowd = append(crowd, r.spawn("Idler", "", 0))
		}
		for range outsiders {
			r.world.NewEntity()
		}
		r.tick(3)
		was := r.On(crowd[400]).ID()
		clone := r.world.NewEntity(r.world.Ids(crowd[300])...)
		*component[components.Runner](r, clone) = *component[components.Runner](r, crowd[300])
		r.world.Remove(crowd[400], ecs.ComponentID[components.Runner](r.world))
		r.tick(1)
		if r.On(clone).ID() == 0 || stageparts.Of(r).Engine.Entity(was) != nil {
			t.Errorf("among %d others: the copy is off the stage, or what lost its Runner is on it", outsiders)
		}
	}
}
