package host_test

import (
	"math"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const hall = `
prefabs:
  Rat: {shape: {circle: 2}, tags: [Enemy], scripts: [Last]}
  Crate: {shape: {box: [10, 10]}, body: dynamic, tags: [Wood]}
  Ghost: {scripts: [Last]}
entities:
  hall: {at: [100, 0], volume: {box: [40, 40]}}
  hero: {external: true, shape: {circle: 5}, tags: [Player]}
trees:
  Last: {do: [{wait_for: Entity.Unspawned}, {log: "last at ${position(self)}"}]}
`

func newHall(t *testing.T, setups ...setup) *rig {
	return newRig(t, hall, setups...).hear("Volume.Enter", "Volume.Exit")
}

func TestTheGameAddsEditsAndRemovesComponents(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		r := newHall(t, way)
		hero, trap := r.entityAt(0, 0), r.entityAt(0, 50)
		r.ok(r.Attach("hero", hero, plugin.Actor{}))
		component[components.Volume](r, trap).Shape = components.Circle(10)
		r.expect()
		component[components.Volume](r, trap).Shape.Radius = 46
		r.expect("Volume.Enter #3 hero")
		component[components.Volume](r, trap).Tag = r.Text("Enemy")
		r.expect("Volume.Exit #3 hero")
		*component[components.Volume](r, trap) = components.Volume{Shape: components.Box(120, 1), Tag: r.Text("Player")}
		r.expect()
		component[components.Transform](r, trap).Angle = math.Pi / 2
		r.expect("Volume.Enter #3 hero")
		if !r.On(hero).Inside(trap) || r.On(trap).Inside(hero) {
			t.Error("Inside is wrong")
		}
		r.world.Remove(trap, ecs.ComponentID[components.Volume](r.world))
		r.expect("Volume.Exit #3 hero")
		component[components.Volume](r, trap).Shape = r.Shape(flow.Shape{Polygon: []flow.Vec{{}, {X: -90, Y: 20}, {X: -90, Y: -20}}})
		r.expect("Volume.Enter #3 hero")
		r.world.Remove(hero, ecs.ComponentID[components.Actor](r.world))
		r.expect("Volume.Exit #3 hero")
	})
}

func TestJumpsAreSweptUnlessLongAndUnexplained(t *testing.T) {
	r := newHall(t)
	rat, err := r.Spawn("Rat", plugin.Placement{Name: "rat", At: flow.Vec{X: 40}})
	r.ok(err)
	component[components.Transform](r, rat).Position.X = 160
	r.expect("Volume.Enter hall rat", "Volume.Exit hall rat")
	component[components.Transform](r, rat).Position.X = 0
	r.expect()
	r.ok(r.On(rat).Teleport(flow.Vec{X: 100}))
	component[components.Transform](r, rat).Position.X = 0
	r.expect("Volume.Enter hall rat teleported", "Volume.Exit hall rat")
	component[components.Transform](r, rat).Position.X = math.NaN()
	r.expect()
	component[components.Transform](r, rat).Position.X = 100
	r.expect("Volume.Enter hall rat teleported")
	component[components.Transform](r, rat).Position.X = math.Inf(1)
	r.expect("Volume.Exit hall rat")

	body := dynamic()
	r.attachBox("hero", body, 0)
	body.SetPosition(cp.Vector{X: 300})
	r.expect()
	body.SetVelocity(-18000, 0)
	r.expect("Volume.Enter hall hero", "Volume.Exit hall hero")
	body.SetPosition(cp.Vector{X: 600})
	r.expect()
}

func TestABodyOverridesTransformAndItsShapesAreFollowed(t *testing.T) {
	r, body := newHall(t), dynamic()
	hero := r.attachBox("hero", body, 60)
	component[components.Transform](r, hero).Position.X = 100
	r.expect()
	if got := component[components.Transform](r, hero).Position; got != (flow.Vec{X: 60}) || !has[components.Body](r, hero) {
		t.Errorf("the Transform is at %v", got)
	}
	view := cp.NewCircle(body, 99, cp.Vector{})
	view.SetSensor(true)
	r.space.AddShape(view)
	r.expect()
	sword := r.space.AddShape(cp.NewSegment(body, cp.Vector{}, cp.Vector{X: 30}, 1))
	r.expect("Volume.Enter hall hero")
	body.SetPosition(cp.Vector{X: 100})
	r.space.RemoveShape(sword)
	r.expect()
	body.SetType(cp.BODY_STATIC)
	r.expect("Volume.Exit hall hero")
	if kind := component[components.Body](r, hero).Kind; kind != flow.Static {
		t.Errorf("the Body's kind is %v", kind)
	}
}

func TestASleepingBodyIsSensed(t *testing.T) {
	r, body := newHall(t), dynamic()
	r.space.SleepTimeThreshold = 0.1
	r.attachBox("hero", body, 0)
	r.tick(30)
	r.ok(r.the("hall").Teleport(flow.Vec{}))
	r.expect("Volume.Enter hall hero teleported")
	if !body.IsSleeping() {
		t.Error("the body woke")
	}
}

type position struct{ X, Y float32 }

// ownPositions keeps positions in a component of the game's, which it gives to all that the stage makes.
func ownPositions(r *rig, options *plugin.Options) func() {
	ecs.ComponentID[position](r.world)
	options.Dress = func(m plugin.Made) { component[position](r, m.Entity) }
	options.Position = plugin.Position{
		Get: func(e ecs.Entity) (flow.Vec, bool) {
			if !has[position](r, e) {
				return flow.Vec{}, false
			}
			p := component[position](r, e)
			return flow.Vec{X: float64(p.X), Y: float64(p.Y)}, true
		},
		Set: func(e ecs.Entity, to flow.Vec) { *component[position](r, e) = position{float32(to.X), float32(to.Y)} },
	}
	return nil
}

func TestTheGameKeepsPositionsItself(t *testing.T) {
	r := newHall(t, ownPositions)
	hero := r.world.NewEntity()
	component[position](r, hero).X = 50
	r.ok(r.Attach("hero", hero, plugin.Actor{}))
	r.expect()
	component[position](r, hero).X = 100
	r.expect("Volume.Enter hall hero")
	component[position](r, r.named("hall")).X -= 50
	r.expect("Volume.Exit hall hero")
	r.ok(r.On(hero).Teleport(flow.Vec{X: 50}))
	r.expect("Volume.Enter hall hero teleported")

	crate, err := r.Spawn("Crate", plugin.Placement{At: flow.Vec{Y: 500}})
	r.ok(err)
	r.On(crate).Body().SetVelocity(60, 0)
	r.expect()
	if got := *component[position](r, crate); got != (position{1, 500}) || component[position](r, hero).X != 50 || has[components.Transform](r, hero) {
		t.Errorf("the crate is at %v, and the hero at %v", got, *component[position](r, hero))
	}
}

func TestWithNoSpaceShapesStillEnter(t *testing.T) {
	var reported flow.Diagnostics
	r := newHall(t, func(_ *rig, options *plugin.Options) func() {
		options.Space, options.Diagnostics = nil, func(d flow.Diagnostic) { reported = append(reported, d) }
		return nil
	})
	crate, err := r.Spawn("Crate", plugin.Placement{Name: "crate", At: flow.Vec{X: 100}, Rotation: 30})
	r.ok(err)
	r.expect("Volume.Enter hall crate")
	if r.On(crate).Body() != nil || r.On(crate).Rotation() != 30 {
		t.Errorf("it has the body %v and the rotation %v", r.On(crate).Body(), r.On(crate).Rotation())
	}
	if len(reported) != 1 || reported[0].Code != flow.CodeUnsupported {
		t.Errorf("want only the warning that there is no space, got %v", reported)
	}
}

func TestPromptsAndInteractions(t *testing.T) {
	r := newHall(t).hear("Interact")
	hero, near, far := r.attachBox("hero", dynamic(), 0), r.entityAt(20, 0), r.entityAt(-60, 0)
	component[components.Interactable](r, hero).Prompt = r.Text("Myself")
	component[components.Interactable](r, near).Prompt = r.Text("Open")
	component[components.Interactable](r, far).Range = 100
	r.expect()
	if got, _ := r.On(hero).Prompt(); got != (plugin.Prompt{Entity: near, At: flow.Vec{X: 20}, Text: "Open"}) {
		t.Errorf("the prompt is %+v", got)
	}
	component[components.Transform](r, near).Position.X = 33
	r.ok(r.On(hero).Interact())
	r.expect("Interact #4 hero")

	r.ok(r.On(hero).Interact())
	r.SetPaused(true)
	r.expect()
	r.ok(r.On(hero).Interact())
	r.SetPaused(false)
	r.expect()

	r.world.RemoveEntity(far)
	if got, ok := r.On(hero).Prompt(); ok || r.Interact() == nil {
		t.Errorf("the prompt is %+v, or the game as a whole can interact", got)
	}
}

func TestAHopelesslyTangledPolygonIsRefused(t *testing.T) {
	for points, refused := range map[int]bool{5: false, 9999: true} {
		star := make([]flow.Vec, points)
		for i := range star {
			star[i].X, star[i].Y = math.Sincos(2 * math.Pi * float64(i*(points/2)) / float64(points))
		}
		world := ecs.NewWorld()
		err := plugin.New(&world, plugin.Options{}).Define(flow.Entity{Name: "star", Volume: &flow.Volume{Shape: flow.Shape{Polygon: star}}})
		if (err != nil) != refused {
			t.Errorf("%d points: %v", points, err)
		}
	}
}
