package bench

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"
	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"

	"github.com/stagecraft/stagecraft/adapters/arkworld"
	"github.com/stagecraft/stagecraft/adapters/cpspace"
	"github.com/stagecraft/stagecraft/adapters/donburiworld"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/stage"
	"github.com/stagecraft/stagecraft/systems"
)

const openWorldScript = `
variables: {visits: 0, bumps: 0, chores: 0, alerts: 0, sparks: 0}
events: {Open: {}, Noise: {}}
prefabs:
  Chest: {scripts: [Chest], variables: {gold: 5}}
  Villager: {scripts: [Chores]}
  Sentry: {scripts: [Sentry]}
  Zone: {volume: {box: [48, 48], tag: Walker}, scripts: [Zone]}
  Walker: {tags: [Walker], scripts: [Bumps]}
  Torch: {scripts: [Flicker], variables: {glow: 1.0}}
  Spark: {scripts: [Fizzle]}
  Forge: {scripts: [Forge]}
trees:
  Chest: {do: [{wait_for: Open}, {set: {self.gold: 0}}]}
  Chores: {do: {while: true, do: [{wait: 20 + random() * 40}, {set: {chores: chores + 1}}]}}
  Bumps: {do: {while: true, do: [{wait_for: Collision.Begin}, {set: {bumps: bumps + 1}}]}}
  Forge: {do: {while: true, do: [{spawn: {prefab: Spark, at: self}}, {wait: 1s}]}}
  Fizzle: {do: [{wait: 2s}, {set: {sparks: sparks + 1}}, {despawn: self}]}
machines:
  Sentry:
    start: Calm
    states:
      Calm: {on: {Noise: Alert}}
      Alert: {enter: {set: {alerts: alerts + 1}}, after: {time: 3s, to: Calm}}
graphs:
  Zone:
    nodes:
      enter: {on: Volume.Enter}
      count: {set: {visits: visits + 1}}
    wires: [enter -> count]
sequences:
  Flicker:
    ambient: true
    loop: true
    length: 2s
    roles: {torch: instigator}
    tracks:
      - property: torch.glow
        keys: [{at: 0s, value: 1}, {at: 1s, value: 0.6, ease: in_out_sine}, {at: 2s, value: 1, ease: in_out_sine}]
`

const (
	openWorldSize = 16_000.0
	walkerTurn    = 600 // ticks after which the walkers turn round
)

// openWorld has 100,000 scripted entities, of which 20,000 are volumes, 2,000 moving bodies and 200 ambient
// sequences. Forges spawn two sparks a tick, and as many go.
type openWorld[E comparable] struct {
	stage    *stage.Stage[E]
	space    *cp.Space
	random   *rand.Rand
	walkers  []*cp.Body
	sentries []E
	ticks    int
}

// newOpenWorld fills a game's world. NewEntity makes one of the game's own entities.
func newOpenWorld[E comparable](tb testing.TB, world stage.World[E], newEntity func() E) *openWorld[E] {
	w := &openWorld[E]{space: cp.NewSpace(), random: rand.New(rand.NewPCG(5, 6))}
	bodies := cpspace.New(w.space)
	w.stage = stage.New(world, stage.Options[E]{Physics: bodies, Quiet: true, Diagnostics: func(d flow.Diagnostic) { tb.Fatal(d) }})
	check(tb, w.stage.Load(fstest.MapFS{"world.yaml": {Data: []byte(openWorldScript)}}, "world.yaml"))
	spawn := func(prefab string, count int) (made []E) {
		for range count {
			entity, err := w.stage.Spawn(prefab, stage.Placement{At: flow.Vec(w.anywhere())})
			check(tb, err)
			made = append(made, entity)
		}
		return made
	}
	spawn("Chest", 37_680)
	spawn("Villager", 20_000)
	w.sentries = spawn("Sentry", 20_000)
	spawn("Zone", 20_000)
	spawn("Torch", 200)
	for range 2000 {
		body := w.space.AddBody(cp.NewBody(1, cp.INFINITY))
		body.SetPosition(w.anywhere())
		body.SetVelocityVector(cp.ForAngle(2 * math.Pi * w.random.Float64()).Mult(30 + 60*w.random.Float64()))
		w.space.AddShape(cp.NewCircle(body, 8, cp.Vector{})).SetElasticity(1)
		check(tb, w.stage.Attach("", newEntity(), stage.Actor{Body: bodies.Wrap(body), Prefab: "Walker"}))
		w.walkers = append(w.walkers, body)
	}
	for range 60 {
		spawn("Forge", 2)
		w.tick(tb)
	}
	return w
}

func (w *openWorld[E]) anywhere() cp.Vector {
	return cp.Vector{X: w.random.Float64(), Y: w.random.Float64()}.Mult(openWorldSize)
}

// tick returns the time of the physics step, and that of all calls of the stage.
func (w *openWorld[E]) tick(tb testing.TB) (step, scripts time.Duration) {
	if w.ticks++; w.ticks%walkerTurn == 0 {
		for _, body := range w.walkers {
			body.SetVelocityVector(body.Velocity().Neg())
		}
	}
	start := time.Now()
	w.space.Step(1.0 / 60)
	step = time.Since(start)
	for range 5 {
		check(tb, w.stage.On(w.sentries[w.random.IntN(len(w.sentries))]).Emit("Noise"))
	}
	check(tb, w.stage.Update())
	return step, time.Since(start) - step
}

// allocations returns how often the stage allocates in a tick. The physics step, which does, is left out.
func (w *openWorld[E]) allocations(tb testing.TB, ticks int) float64 {
	var before, after runtime.MemStats
	total := uint64(0)
	for range ticks {
		w.space.Step(1.0 / 60)
		runtime.ReadMemStats(&before)
		check(tb, w.stage.Update())
		runtime.ReadMemStats(&after)
		total += after.Mallocs - before.Mallocs
	}
	return float64(total) / float64(ticks)
}

// BenchmarkOpenWorld times the stage and the physics step apart, in one game. An op is a tick,
// so -benchtime 216000x is an hour.
func BenchmarkOpenWorld(b *testing.B) {
	world := ecs.NewWorld()
	set := systems.New(&world, systems.Position{})
	world.SetListener(set.Listener())
	timeOpenWorld(b, set.World(), func() ecs.Entity { return world.NewEntity() })
}

type (
	place struct{ X, Y float64 }
	// monster is the entity of a game that has no ECS.
	monster struct {
		at      flow.Vec
		removed bool
	}
)

// BenchmarkOpenWorldOn is the same game on the other kinds of world.
func BenchmarkOpenWorldOn(b *testing.B) {
	b.Run("ark", func(b *testing.B) {
		world := ark.NewWorld()
		timeOpenWorld(b, arkworld.New[place](world), world.NewEntity)
	})
	b.Run("donburi", func(b *testing.B) {
		world, position := donburi.NewWorld(), donburi.NewComponentType[place]()
		timeOpenWorld(b, donburiworld.New(world, position), func() donburi.Entity { return world.Create(position) })
	})
	b.Run("plain", func(b *testing.B) {
		var spare []*monster // so that what is measured as allocated is the stage's
		create := func(string) (m *monster) {
			if len(spare) == 0 {
				return &monster{}
			}
			m, spare = spare[len(spare)-1], spare[:len(spare)-1]
			*m = monster{}
			return m
		}
		timeOpenWorld(b, stage.World[*monster]{
			Create:      create,
			Remove:      func(m *monster) { m.removed, spare = true, append(spare, m) },
			Alive:       func(m *monster) bool { return !m.removed },
			Position:    func(m *monster) (flow.Vec, bool) { return m.at, true },
			SetPosition: func(m *monster, to flow.Vec) { m.at = to },
			OnRemove:    func(stage.Removals[*monster]) {}, // only the stage removes any
		}, func() *monster { return create("") })
	})
}

func timeOpenWorld[E comparable](b *testing.B, world stage.World[E], newEntity func() E) {
	empty := liveBytes()
	w := newOpenWorld(b, world, newEntity)
	for range 2 * walkerTurn {
		w.tick(b)
	}
	steps, stages := make([]time.Duration, 0, 1<<18), make([]time.Duration, 0, 1<<18)
	before := liveBytes()
	for b.Loop() {
		step, scripts := w.tick(b)
		steps, stages = append(steps, step), append(stages, scripts)
	}
	after := liveBytes()
	for _, name := range []string{"visits", "bumps", "chores", "alerts", "sparks"} {
		if w.stage.Get(name).Int() == 0 {
			b.Fatal("there were no", name)
		}
	}
	slices.Sort(steps)
	slices.Sort(stages)
	b.ReportMetric(float64(steps[len(steps)/2].Microseconds()), "step-median-µs")
	b.ReportMetric(float64(stages[len(stages)/2].Microseconds()), "stage-median-µs")
	b.ReportMetric(float64(stages[len(stages)*999/1000].Microseconds()), "stage-p99.9-µs")
	b.ReportMetric(w.allocations(b, 120), "stage-allocs/tick")
	b.ReportMetric(float64(before-empty)/1e6-2*8*float64(1<<18)/1e6, "heap-MB")
	b.ReportMetric((float64(after)-float64(before))/1e6, "heap-growth-MB")
}
