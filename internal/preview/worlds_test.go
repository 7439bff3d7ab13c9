package preview_test

import (
	"testing"
	"testing/fstest"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/components"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/stage"
	"github.com/stagecraft/stagecraft/systems"
)

func TestBodiesAndArcheEntitiesArePutBack(t *testing.T) {
	world, space := ecs.NewWorld(), cp.NewSpace()
	s := plugin.New(&world, plugin.Options{Space: space})
	world.SetListener(s.Listener())
	g := &game{t: t}
	project := files("")
	project["game.yaml"].Data = []byte(`
prefabs:
  Ball: {shape: {circle: 4}, body: dynamic}
entities:
  hero: {external: true}
  crate: {at: [60, 0], shape: {box: [8, 8]}, body: static}
sequences:
  Scene:
    roles: {ball: {spawn: Ball, at: [20, 20]}}
    tracks:
      - {property: hero.position, keys: [{at: 1s, value: [100, 0]}]}
      - {property: ball.position, keys: [{at: 1s, value: [40, 40]}]}
      - events: [{at: 0.5s, do: {despawn: crate}}]
`)
	g.must(s.Load(project, "."))
	body := space.AddBody(cp.NewBody(1, 1))
	space.AddShape(cp.NewCircle(body, 4, cp.Vector{}))
	body.SetVelocity(6, 0)
	g.must(s.Attach("hero", world.NewEntity(), plugin.Actor{Body: body}))
	space.Step(0.5)
	g.must(s.Update())
	count := func() (shapes, entities int) {
		space.EachShape(func(*cp.Shape) { shapes++ })
		return shapes, world.Stats().Entities.Used
	}
	shapes, entities := count()
	crate, _ := s.Named("crate")
	hash := s.Hash()

	p, err := preview.Open(s, preview.Request{Sequence: "Scene"})
	g.must(err)
	p.Seek(time.Second)
	g.must(s.Update())
	ball, _ := s.Entity(p.Actor("ball"))
	if body.Position().X != 100 || s.On(ball).Body().Position().X != 40 || s.On(crate).Body().Position().X < 1e5 {
		t.Errorf("the hero's body is at %v, and the ball's at %v", body.Position(), s.On(ball).Body().Position())
	}
	p.Close()
	if n, e := count(); n != shapes || e != entities || s.Hash() != hash || world.Alive(ball) {
		t.Errorf("there are %d shapes and %d entities, and were %d and %d", n, e, shapes, entities)
	}
	g.must(s.Update())
	if body.Position().X != 3 || body.Velocity().X != 6 || s.On(crate).Position().X != 60 || !world.Alive(crate) {
		t.Errorf("the hero's body is at %v, and the crate at %v", body.Position(), s.On(crate).Position())
	}
}

func yaml(text string) fstest.MapFS { return fstest.MapFS{"game.yaml": {Data: []byte(text)}} }

func TestAnArcheGameWithItsOwnPositionsBodiesRunnersAndSystems(t *testing.T) {
	world, space, g := ecs.NewWorld(), cp.NewSpace(), &game{t: t}
	spotID, runnerID := ecs.ComponentID[flow.Vec](&world), ecs.ComponentID[components.TreeRunner](&world)
	spot := func(e ecs.Entity) *flow.Vec { return (*flow.Vec)(world.Get(e, spotID)) }
	var ball *cp.Body
	s := plugin.New(&world, plugin.Options{
		Space: space,
		Position: systems.Position{
			Get: func(e ecs.Entity) (flow.Vec, bool) {
				if at := spot(e); at != nil {
					return *at, true
				}
				return flow.Vec{}, false
			},
			Set: func(e ecs.Entity, to flow.Vec) { *spot(e) = to },
		},
		Dress: func(made plugin.Made) {
			world.Add(made.Entity, spotID)
			ball = space.AddBody(cp.NewBody(1, 1))
			g.must(made.SetBody(ball))
		},
	})
	g.must(s.Load(yaml(`
variables: {beats: 0}
prefabs: {Ball: {}}
entities: {hero: {external: true}}
trees: {Beat: {do: [{wait: 0.5s}, {set: {beats: 1}}]}}
sequences:
  Scene:
    roles: {ball: {spawn: Ball, at: [20, 20]}}
    tracks:
      - {property: hero.position, keys: [{at: 1s, value: [100, 0]}]}
      - {property: ball.position, keys: [{at: 1s, value: [40, 40]}]}
`), "."))
	update := func() {
		for _, system := range s.Systems() {
			system.Update(&world)
		}
	}
	hero := world.NewEntity(spotID, runnerID)
	*spot(hero), *(*components.TreeRunner)(world.Get(hero, runnerID)) = flow.Vec{X: 3}, components.TreeRunner{Tree: s.Text("Beat")}
	g.must(s.Attach("hero", hero, plugin.Actor{}))
	update()
	hash, layout := s.Hash(), world.Mask(hero)

	p, err := preview.Open(s, preview.Request{Sequence: "Scene"})
	g.must(err)
	p.Seek(time.Second)
	update()
	spawned, _ := s.Entity(p.Actor("ball"))
	if spot(hero).X != 100 || spot(spawned).X != 40 || ball.Position().X != 40 || s.Get("beats").Int() != 1 {
		t.Errorf("the hero is at %v, and the ball at %v with its body at %v", spot(hero), spot(spawned), ball.Position())
	}
	p.Close()
	if spot(hero).X != 3 || space.ContainsBody(ball) || s.Hash() != hash || world.Mask(hero) != layout {
		t.Errorf("the hero is at %v, or its components, the space or the hash have changed", spot(hero))
	}
	if update(); !s.On(hero).Running("Beat") {
		t.Error("the runner's script has stopped")
	}
}

// slot is a handle that is used again, in a game that reports no removals.
type slot int

func TestAHandleThatTheGameUsesAgainIsNotMovedByThePreview(t *testing.T) {
	g, at := &game{t: t}, map[slot]flow.Vec{1: {X: 3}}
	s := stage.New(stage.World[slot]{
		Create: func(string) slot { panic("nothing is spawned") }, Remove: func(e slot) { delete(at, e) },
		Alive:       func(e slot) bool { _, alive := at[e]; return alive },
		Position:    func(e slot) (flow.Vec, bool) { return at[e], true },
		SetPosition: func(e slot, to flow.Vec) { at[e] = to },
	}, stage.Options[slot]{})
	g.must(s.Load(yaml(`
entities: {hero: {external: true}}
sequences: {Scene: {tracks: [{property: hero.position, keys: [{at: 1s, value: [100, 0]}]}]}}`), "."))
	g.must(s.Attach("hero", 1, stage.Actor{}))
	p, err := preview.Open(s, preview.Request{Sequence: "Scene"})
	g.must(err)
	p.Seek(time.Second)
	delete(at, 1)
	g.must(s.Update())
	at[1] = flow.Vec{X: 50}
	p.Close()
	g.must(s.Update())
	if _, there := s.Named("hero"); there || at[1].X != 50 {
		t.Errorf("the hero lives on in the entity at %v", at[1])
	}
}

func TestTheGameCanStillDrawAMapsEntityThatThePreviewHasUnloaded(t *testing.T) {
	g := newGame(t, "")
	project := files("sequences: {Scene: {length: 1s, tracks: [{events: [{at: 0.5s, do: {unload: Roof}}]}]}}")
	project["roof.yaml"] = &fstest.MapFile{Data: []byte("levels: {Roof: {file: roof.tmj}}")}
	project["roof.tmj"] = &fstest.MapFile{Data: []byte(`{"type": "map", "orientation": "orthogonal", "width": 4, "height": 4,
		"tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "name": "things",
		"objects": [{"id": 1, "name": "crow", "type": "Bird", "x": 8, "y": 9, "point": true}]}]}`)}
	g.must(g.Reload(project, "."))
	g.must(g.LoadLevel("Roof"))
	g.update(2)
	crow, _ := g.Named("crow")
	marks := g.marks()
	p := g.open(preview.Request{}, time.Second)
	if g.LevelLoaded("Roof") || crow.at.X < 1e5 || g.ObjectOf(crow) == nil || g.LevelOf(crow) != "Roof" {
		t.Errorf("the crow at %v is of the level %q and the object %v", crow.at, g.LevelOf(crow), g.ObjectOf(crow))
	}
	if p.Close(); g.marks() != marks {
		t.Errorf("the game is\n%s\nand was\n%s", g.marks(), marks)
	}
}
