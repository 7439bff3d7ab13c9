package host_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

// The last prefab's contacts depend on the solver's memory, which a snapshot does not hold.
var chaosPrefabs = []string{"Mote", "Cart", "Zone", "Club", "Aura", "Rock", "Ball"}

const chaosScript = `
prefabs:
  Mote: {shape: {circle: 6}}
  Cart: {shape: {polygon: [[-20, -20], [20, -20], [20, 20], [0, -10], [-20, 20]]}, body: kinematic, tags: [Member]}
  Zone: {volume: {box: [70, 30]}}
  Club: {volume: {circle: 40, tag: Member}, interactable: {range: 90}}
  Aura: {shape: {box: [12, 12]}, body: kinematic, volume: {circle: 25}}
  Rock: {shape: {box: [40, 20]}, body: static}
  Ball: {shape: {circle: 9}, body: dynamic}
entities:
  e0: {prefab: Zone, at: [1, 2]}
  e1: {prefab: Cart, at: [30, 3]}
  hero: {external: true, tags: [Member]}
`

// newChaos returns a game whose own entities are a hero of two shapes, and a nameless volume.
func newChaos(t *testing.T, way setup) *rig {
	r := newRig(t, chaosScript, way).hear("Volume.Enter", "Volume.Exit", "Collision.Begin", "Collision.End", "Interact")
	body := cp.NewKinematicBody()
	r.space.AddShape(cp.NewCircle(body, 5, cp.Vector{X: 14}))
	r.attachBox("hero", body, 0.5)
	*component[components.Volume](r, r.entityAt(-20, 10)) = components.Volume{
		Shape: r.Shape(flow.Shape{Polygon: []flow.Vec{{}, {X: 60}, {Y: 60}}}), Tag: r.Text("Member"),
	}
	return r
}

// stir does one thing that a game or a script might.
func (r *rig) stir(random *rand.Rand, prefabs []string) {
	vec := func(reach float64) flow.Vec {
		return flow.Vec{X: reach * (2*random.Float64() - 1), Y: reach * (2*random.Float64() - 1)}
	}
	name := fmt.Sprint("e", random.IntN(17))
	if name == "e16" {
		name = "hero"
	}
	at, roll, angle := vec(90), random.IntN(12), random.Float64()
	entity, ok := r.Named(name)
	if !ok {
		_, err := r.Spawn(prefabs[roll%len(prefabs)], plugin.Placement{Name: name, At: at, Rotation: 90 * angle})
		r.ok(err)
		return
	}
	switch on := r.On(entity); {
	case roll == 0 && name != "hero":
		r.world.RemoveEntity(entity)
	case roll == 1 && name != "hero":
		r.ok(on.Despawn())
	case roll == 2:
		r.ok(on.SetEnabled(angle > 0.3))
	case roll == 3 && on.Tagged("Member"):
		r.ok(on.Untag("Member"))
	case roll == 3:
		r.ok(on.Tag("Member"))
	case roll == 4:
		r.ok(on.Interact())
	case roll == 5 && has[components.Volume](r, entity):
		r.world.Remove(entity, ecs.ComponentID[components.Volume](r.world))
	case roll == 5:
		component[components.Volume](r, entity).Shape = components.Circle(10 + 50*angle)
	case roll == 6 && on.Body() == nil:
		*component[components.Transform](r, entity) = components.Transform{Position: at, Angle: angle}
	case roll < 9:
		r.ok(on.Teleport(at))
	default:
		who, velocity := fmt.Sprintf("entity('%s')", name), fmt.Sprintf("vec(%f, %f)", 2*at.X, 2*at.Y)
		r.ok(r.Do(flow.Push{Entity: flow.Expr(who), Velocity: flow.Expr(velocity)}))
	}
}

// play stirs and ticks. It calls between before each tick, and goes on with the rig that that returns.
func (r *rig) play(seed uint64, prefabs []string, between func(*rig) *rig) *rig {
	random := rand.New(rand.NewPCG(seed, 9))
	for range 120 {
		for range random.IntN(5) {
			r.stir(random, prefabs)
		}
		r = between(r)
		r.tick(1)
		r.log = append(r.log, "tick")
	}
	return r
}

// cpShapes returns an entity's shapes as an actor or as a volume, for cp to judge.
func (r *rig) cpShapes(entity ecs.Entity, volume bool) (shapes []*cp.Shape) {
	on, body := r.On(entity), cp.NewKinematicBody()
	body.SetAngle(on.Rotation() * cp.RadianConst)
	body.SetPosition(cp.Vector(on.Position()))
	var shape components.Shape
	switch {
	case volume && has[components.Volume](r, entity):
		shape = component[components.Volume](r, entity).Shape
	case !volume && has[components.Actor](r, entity):
		shape = component[components.Actor](r, entity).Shape
	case !volume && has[components.Body](r, entity) && on.Body().GetType() != cp.BODY_STATIC:
		on.Body().EachShape(func(s *cp.Shape) { shapes = append(shapes, s) })
	}
	if shape.Radius > 0 {
		shapes = append(shapes, cp.NewCircle(body, shape.Radius, cp.Vector{}))
	} else if shape.Size.X > 0 {
		shapes = append(shapes, cp.NewBox(body, shape.Size.X, shape.Size.Y, 0))
	}
	for _, s := range shapes {
		s.CacheBB()
	}
	return shapes
}

func (r *rig) checkOccupants() (inside int) {
	var all []ecs.Entity
	for i := range 16 {
		if entity, ok := r.Named(fmt.Sprint("e", i)); ok {
			all = append(all, entity)
		}
	}
	for _, volume := range all {
		area := r.cpShapes(volume, true)
		for _, actor := range append(all, r.named("hero")) {
			want := len(area) > 0 && actor != volume && r.On(actor).Enabled() && r.On(volume).Enabled() &&
				(component[components.Volume](r, volume).Tag == 0 || r.On(actor).Tagged("Member")) &&
				slices.ContainsFunc(r.cpShapes(actor, false), func(s *cp.Shape) bool { return cp.ShapesCollide(s, area[0]).Count > 0 })
			if r.On(actor).Inside(volume) != want {
				r.t.Fatalf("tick %d: cp says that %s is inside %s: %v", r.Tick(), r.On(actor).Name(), r.On(volume).Name(), want)
			}
			if want {
				inside++
			}
		}
	}
	return inside
}

func TestChaosAgreesWithCPAndPairsUp(t *testing.T) {
	eitherWay(t, func(t *testing.T, way setup) {
		inside, events := 0, 0
		for seed := range uint64(3) {
			r := newChaos(t, way).play(seed, chaosPrefabs, func(r *rig) *rig {
				if r.tick(1); r.Tick()%40 == 1 {
					runtime.GC()
				}
				inside += r.checkOccupants()
				return r
			})
			r.ok(r.Close())
			r.expectCount(2, 2)
			open := map[string]bool{}
			for _, line := range r.log {
				name, parties, _ := strings.Cut(strings.TrimSuffix(line, " teleported"), " ")
				if kind, phase, paired := strings.Cut(name, "."); paired {
					begins := phase == "Enter" || phase == "Begin"
					if events++; open[kind+parties] == begins {
						t.Fatalf("seed %d: %q comes twice in a row", seed, line)
					}
					open[kind+parties] = begins
				}
			}
			for pair, still := range open {
				if still {
					t.Errorf("seed %d: %s never ends", seed, pair)
				}
			}
		}
		if inside < 500 || events < 500 {
			t.Errorf("only %d occupants and %d events", inside, events)
		}
	})
}

func TestChaosUnderTheCollectorsOwnChecks(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("cannot start a process")
	}
	again := exec.Command(os.Args[0], "-test.run=^(TestChaosAgreesWithCPAndPairsUp|TestEntitiesComeAndGoInsideCallbacksAndQueries)$")
	again.Env = append(os.Environ(), "GODEBUG=gccheckmark=1")
	if output, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
