package sequence_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const meddled = `
variables: {x: 0.0, heard: 0, sum: 0.0}
events: {Ping: {}}
prefabs: {Extra: {}}
entities: {a: {at: [0, 0]}, b: {at: [200, 0]}, c: {at: [2000, 0]}}
start: [Listen]
trees:
  Listen: {do: {while: true, do: [{wait_for: Ping}, {set: {heard: heard + 1, sum: sum + x}}]}}
sequences:
  Flare:
    ambient: true
    loop: true
    length: 0.3s
    tracks:
      - {property: self.glow, keys: [{at: 0.1s, value: 6}, {at: 0.3s, value: 0, ease: in_out_sine}], end: restore}
      - {property: x, keys: [{at: 0s, value: 0}, {at: 0.3s, value: 9}]}
      - {property: self.level, keys: [{at: 0.2s, value: 60}]}
      - {property: self.rotation, keys: [{at: 0.2s, value: 60}]}
      - events: [{at: 0.15s, do: {emit: Ping}}]
      - sequences: [{at: 0.1s, play: Spark}]
      - camera: [{at: 0s, look: self}]
  Spark:
    variables: {own: 0.0}
    tracks:
      - {property: self.glow, keys: [{at: 0.1s, value: 1}]}
      - {property: self.position, keys: [{at: 0.1s, value: position(self)}]}
      - {property: own, keys: [{at: 0.1s, value: 1}]}
`

type spot struct{ At flow.Vec }

func TestWhatTheGameDoesWhileATrackWritesIsReplayed(t *testing.T) {
	for seed := range uint64(60) {
		var g *game
		var flares []plugin.Playback
		random, busy, calls := rand.New(rand.NewPCG(seed, 2)), true, 0
		meddle := func() {
			if busy || random.IntN(6) != 0 {
				return
			}
			busy, calls = true, calls+1
			defer func() { busy = false }()
			switch flare := flares[random.IntN(len(flares))]; random.IntN(12) {
			case 0:
				flare.Stop()
			case 1:
				g.On(g.entity("a")).Stop("Spark")
			case 2:
				flare.Seek(0)
			case 3:
				g.Frame()
			case 4:
				_, err := g.Spawn("Extra", plugin.Placement{})
				g.must(err)
			case 5, 6, 7:
				g.must(g.Set("x", flow.Float(random.Float64())))
			default:
				g.must(g.Emit("Ping"))
			}
		}
		c := config(meddled, func(w *stagetest.World) {
			plugin.Property(w.Stage, "glow", func(l *lamp) *float32 { meddle(); return &l.Glow })
			plugin.Property(w.Stage, "level", func(l *lamp) *uint8 { meddle(); return &l.Level })
		})
		places := map[ecs.Entity]flow.Vec{}
		c.Options.Position = plugin.Position{
			Get: func(entity ecs.Entity) (flow.Vec, bool) { at, known := places[entity]; return at, known },
			Set: func(entity ecs.Entity, at flow.Vec) { meddle(); places[entity] = at },
		}
		w, err := stagetest.New(c)
		g = &game{w, w.Stage, t}
		g.must(err)
		g.SetDetail(cinematics.Band{From: 100, Every: 3}, cinematics.Band{From: 1000})
		var data bytes.Buffer
		var recording *plugin.Recording
		for tick := range 90 {
			busy = true
			for i, name := range []string{"a", "b", "c"} {
				if tick == 0 {
					places[g.entity(name)] = flow.Vec{X: float64(i * i * 300)}
					g.ECS.Add(g.entity(name), ecs.ComponentID[lamp](g.ECS))
				}
				if flare, err := g.On(g.entity(name)).Play("Flare"); err == nil {
					flares = append(flares[max(len(flares)-5, 0):], flare)
				}
			}
			if tick == int(seed%20) {
				recording, err = g.Record(&data)
				g.must(err)
			}
			busy = false
			g.tick(1)
		}
		g.must(recording.Stop())
		result, err := plugin.Replay(&data, plugin.ReplayOptions{})
		if err != nil || result.Hash != g.Hash() || calls < 20 {
			t.Fatalf("seed %d, after %d calls: %v", seed, calls, err)
		}
	}
}

func TestAPanicInASetterIsReported(t *testing.T) {
	broken := false
	g := load(t, meddled, func(w *stagetest.World) {
		plugin.Property(w.Stage, "level", func(l *lamp) *uint8 { return &l.Level })
		plugin.Property(w.Stage, "glow", func(l *lamp) *float32 {
			if broken {
				panic("oops")
			}
			return &l.Glow
		})
	})
	g.ECS.Add(g.entity("a"), ecs.ComponentID[lamp](g.ECS))
	_, err := g.On(g.entity("a")).Play("Flare")
	g.must(err)
	g.tick(2)
	broken = true
	g.must(g.Tick(10))
	equal(t, "the events heard", g.Get("heard").Int(), 1)
	if len(g.Diagnostics) < 10 || g.Diagnostics[0].Code != flow.CodePanic || !strings.Contains(g.Diagnostics[0].Message, "oops") {
		t.Error(g.Diagnostics)
	}
}

func TestTracksFindComponentsThatMove(t *testing.T) {
	type follows struct{ ecs.Relation }
	g := load(t, "sequences: {Rise: {ambient: true, inputs: {from: float}, tracks: [{property: self.glow, keys: [{at: 0s, value: from}, {at: 10s, value: from + 600}]}]}}",
		func(w *stagetest.World) {
			w.ECS.SetListener(w.Stage.Listener())
			plugin.Property(w.Stage, "glow", func(l *lamp) *float32 { return &l.Glow })
		})
	random, world := rand.New(rand.NewPCG(1, 2)), g.ECS
	lampID, spotID, relation := ecs.ComponentID[lamp](world), ecs.ComponentID[spot](world), ecs.ComponentID[follows](world)
	var actors, others []ecs.Entity
	for i := range 20 {
		actors, others = append(actors, world.NewEntity(lampID, relation)), append(others, world.NewEntity(lampID, relation))
		g.must(g.Attach("", actors[i], plugin.Actor{}))
		_, err := g.On(actors[i]).Play("Rise", flow.Arg{Name: "from", Value: flow.Float(1000 * float64(i))})
		g.must(err)
	}
	leader := world.NewEntity()
	g.tick(1)
	for tick := range 500 {
		switch one := actors[random.IntN(len(actors))]; random.IntN(9) {
		case 0:
			world.Relations().Set(one, relation, []ecs.Entity{leader, {}}[random.IntN(2)])
		case 1, 2:
			if id := []ecs.ID{lampID, spotID}[random.IntN(2)]; world.Has(one, id) {
				world.Remove(one, id)
			} else {
				world.Add(one, id)
			}
		case 3:
			world.NewEntity(lampID, spotID, relation)
		case 4:
			world.RemoveEntity(others[0])
			others = append(others[1:], world.NewEntity(lampID, relation))
		}
		g.tick(1)
		for i, actor := range actors {
			if l := (*lamp)(world.Get(actor, lampID)); l != nil {
				g.near(fmt.Sprint("lamp ", i), float64(l.Glow), float64(1000*i+tick+1))
			}
		}
	}
}

func TestNoValueIsLostWhenAFieldsFunctionMakesEntities(t *testing.T) {
	var g *game
	spawning := false
	c := config(`
prefabs: {Lamp: {}}
sequences: {Rise: {ambient: true, tracks: [{property: self.glow, keys: [{at: 0s, value: 0}, {at: 10s, value: 600}]}]}}
`, func(w *stagetest.World) {
		plugin.Property(w.Stage, "glow", func(l *lamp) *float32 {
			for i := 0; spawning && i < 50; i++ { // enough for arche to move the lamps
				_, err := g.Spawn("Lamp", plugin.Placement{})
				g.must(err)
			}
			return &l.Glow
		})
	})
	c.Options.Dress = func(made plugin.Made) { g.ECS.Add(made.Entity, ecs.ComponentID[lamp](g.ECS)) }
	w, err := stagetest.New(c)
	g = &game{w, w.Stage, t}
	g.must(err)
	var lamps []ecs.Entity
	for range 20 {
		entity, err := g.Spawn("Lamp", plugin.Placement{})
		g.must(err)
		_, err = g.On(entity).Play("Rise")
		g.must(err)
		lamps = append(lamps, entity)
	}
	g.tick(5)
	spawning = true
	g.tick(1)
	for i, entity := range lamps {
		g.near(fmt.Sprint("lamp ", i), float64((*lamp)(g.ECS.Get(entity, ecs.ComponentID[lamp](g.ECS))).Glow), 5)
	}
}
