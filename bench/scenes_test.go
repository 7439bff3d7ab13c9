package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
)

const sceneScript = `
prefabs:
  Stone: {}
  Zone: {volume: {box: [32, 32]}}
  Star: {volume: {polygon: [[0, -30], [8, -8], [30, 0], [8, 8], [0, 30], [-8, 8], [-30, 0], [-8, -8]]}}
  Mote: {shape: {circle: 4}}
  Lever: {interactable: {range: 40}}
  Wall: {shape: {box: [20, 20]}, body: static}
  Cart: {shape: {box: [12, 12]}, body: kinematic}
  Ball: {shape: {circle: 4}, body: dynamic}
`

// scene is a world with about one entity of each kind to 64 by 64 units, however many there are.
type scene struct {
	*plugin.Stage
	tb         testing.TB
	world      *ecs.World
	space      *cp.Space
	random     *rand.Rand
	transforms generic.Map[components.Transform]
	size       int
	side       float64
	ticks      int
	heard      int
}

type ownPosition flow.Vec

func newScene(tb testing.TB, size int, ownPositions bool) *scene {
	world := ecs.NewWorld()
	s := &scene{tb: tb, world: &world, space: cp.NewSpace(), random: rand.New(rand.NewPCG(7, 8)), size: size, side: 64 * math.Sqrt(float64(size))}
	s.transforms = generic.NewMap[components.Transform](&world)
	options := plugin.Options{Space: s.space, Quiet: true, Diagnostics: func(d flow.Diagnostic) { tb.Fatal(d) }}
	if ownPositions {
		positions, id := generic.NewMap[ownPosition](&world), ecs.ComponentID[ownPosition](&world)
		options.Dress = func(made plugin.Made) { world.Add(made.Entity, id) }
		options.Position = plugin.Position{
			Get: func(e ecs.Entity) (flow.Vec, bool) {
				if p := positions.Get(e); p != nil {
					return flow.Vec(*p), true
				}
				return flow.Vec{}, false
			},
			Set: func(e ecs.Entity, to flow.Vec) { *positions.Get(e) = ownPosition(to) },
		}
	}
	s.Stage = plugin.New(&world, options)
	world.SetListener(s.Listener())
	check(tb, s.Load(fstest.MapFS{"scene.yaml": {Data: []byte(sceneScript)}}, "scene.yaml"))
	return s
}

// count counts the events of a name in heard.
func (s *scene) count(event string) { s.Subscribe(event, func(plugin.Event) { s.heard++ }) }

func (s *scene) scatter(prefab string, count int) (made []ecs.Entity) {
	for range count {
		entity, err := s.Spawn(prefab, plugin.Placement{At: flow.Vec{X: s.side * s.random.Float64(), Y: s.side * s.random.Float64()}})
		check(s.tb, err)
		made = append(made, entity)
	}
	return made
}

// stride returns how far the entity of that number goes in this tick. Each turns round after two seconds.
func (s *scene) stride(number int) flow.Vec {
	sign := float64(s.ticks/120%2*2 - 1)
	return flow.Vec{X: sign * float64(number%7-3) / 3, Y: sign * float64(number%5-2) / 2}
}

func (s *scene) shift(entities []ecs.Entity) {
	for i, entity := range entities {
		at, by := &s.transforms.GetUnchecked(entity).Position, s.stride(i)
		at.X, at.Y = at.X+by.X, at.Y+by.Y
	}
}

// carry moves bodies as the step would, whose time is not the stage's.
func (s *scene) carry(entities []ecs.Entity) func() {
	var bodies []*cp.Body
	for _, entity := range entities {
		bodies = append(bodies, s.On(entity).Body())
	}
	return func() {
		for i, body := range bodies {
			body.SetPosition(body.Position().Add(cp.Vector(s.stride(i))))
		}
	}
}

func (s *scene) tick() {
	s.ticks++
	check(s.tb, s.Update())
}

// sceneKind sets a scene up, and returns what the game does in each tick.
type sceneKind struct {
	name         string
	event        string // one that must come
	ownPositions bool
	prepare      func(s *scene) (frame func())
}

func movingAmong(still, moving string) func(*scene) func() {
	return func(s *scene) func() {
		s.scatter(still, s.size)
		movers := s.scatter(moving, s.size)
		return func() { s.shift(movers) }
	}
}

var sceneKinds = []sceneKind{
	{"moving-actors", "Volume.Enter", false, movingAmong("Zone", "Mote")},
	{"moving-volumes", "Volume.Enter", false, movingAmong("Mote", "Zone")},
	{"polygons", "Volume.Enter", false, movingAmong("Star", "Mote")},
	{"all-moving", "Volume.Enter", false, func(s *scene) func() {
		all := append(s.scatter("Zone", s.size), s.scatter("Mote", s.size)...)
		return func() { s.shift(all) }
	}},
	{"turning-polygons", "Volume.Enter", false, func(s *scene) func() {
		s.scatter("Mote", s.size)
		stars := s.scatter("Star", s.size)
		return func() {
			for _, star := range stars {
				s.transforms.Get(star).Angle += 0.02
			}
		}
	}},
	{"pulsing-volumes", "Volume.Enter", false, func(s *scene) func() {
		s.scatter("Mote", s.size)
		zones, volumes := s.scatter("Zone", s.size), generic.NewMap[components.Volume](s.world)
		return func() {
			for _, zone := range zones {
				volumes.Get(zone).Shape = components.Circle(10 + float64(s.ticks%40)/4)
			}
		}
	}},
	{"huge-and-tiny", "Volume.Enter", false, func(s *scene) func() {
		volumes := generic.NewMap[components.Volume](s.world)
		for i, zone := range s.scatter("Zone", s.size) {
			// As many cover a point at each scale, and strips run across the world every 64 units.
			width := s.side / math.Pow(float64(i+1), 0.7)
			if volumes.Get(zone).Shape = components.Box(width, width); i >= s.size-int(s.side/64) {
				volumes.Get(zone).Shape = components.Box(2*s.side, 1)
			}
		}
		motes := s.scatter("Mote", s.size)
		return func() { s.shift(motes) }
	}},
	{"crowd", "Volume.Enter", false, func(s *scene) func() {
		s.side = 60
		s.scatter("Zone", 4)
		motes := s.scatter("Mote", s.size)
		return func() { s.shift(motes) }
	}},
	{"kinematic", "Collision.Begin", false, func(s *scene) func() {
		s.scatter("Wall", s.size)
		return s.carry(s.scatter("Cart", s.size))
	}},
	{"own-positions", "Volume.Enter", true, func(s *scene) func() {
		s.scatter("Zone", s.size)
		motes, positions := s.scatter("Mote", s.size), generic.NewMap[ownPosition](s.world)
		return func() {
			for i, mote := range motes {
				at, by := positions.Get(mote), s.stride(i)
				at.X, at.Y = at.X+by.X, at.Y+by.Y
			}
		}
	}},
	{"own-positions-at-rest", "Volume.Enter", true, func(s *scene) func() {
		s.scatter("Zone", s.size)
		mote := s.scatter("Mote", 1)[0]
		zone, positions := s.scatter("Zone", 1)[0], generic.NewMap[ownPosition](s.world)
		return func() {
			*positions.Get(mote) = *positions.Get(zone)
			positions.Get(mote).X += float64(s.ticks%2) * 100
		}
	}},
	{"interacting", "Interact", false, func(s *scene) func() {
		s.scatter("Lever", s.size)
		motes := s.scatter("Mote", s.size/10)
		return func() {
			for _, mote := range motes {
				check(s.tb, s.On(mote).Interact())
			}
		}
	}},
	{"replacing-volumes", "Volume.Enter", false, replacing("Mote", "Zone")},
	{"replacing-bodies", "Volume.Enter", false, replacing("Zone", "Ball")},
	{"replacing-walls", "Entity.Unspawned", false, replacing("Zone", "Wall")},
}

// replacing has the game remove a tenth of some entities in each tick, and spawn as many.
func replacing(lasting, passing string) func(*scene) func() {
	return func(s *scene) func() {
		s.scatter(lasting, s.size)
		all := s.scatter(passing, s.size)
		return func() {
			for _, entity := range all[:s.size/10] {
				s.world.RemoveEntity(entity)
			}
			all = append(all[s.size/10:], s.scatter(passing, s.size/10)...)
		}
	}
}

// BenchmarkScenes times a tick, with the game's own work in it, of worlds that each lean on one feature.
func BenchmarkScenes(b *testing.B) {
	for _, kind := range sceneKinds {
		for _, size := range []int{2_000, 20_000} {
			b.Run(fmt.Sprintf("%s-%d/impl=stagecraft", kind.name, size), func(b *testing.B) {
				s := newScene(b, size, kind.ownPositions)
				s.count(kind.event)
				frame := kind.prepare(s)
				for range 10 {
					frame()
					s.tick()
				}
				s.heard = 0
				b.ReportAllocs()
				for b.Loop() {
					frame()
					s.tick()
				}
				if s.heard == 0 {
					b.Fatal("there was no", kind.event)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/entity")
			})
		}
	}
}
