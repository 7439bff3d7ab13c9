package playthrough_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/playthrough"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/stage"
)

const hero = `
entities:
  hero: {at: [0, 0], shape: {circle: 8}, body: dynamic, tags: [Player]}
`

// game is a game that is being recorded. Its seed is not that of scenarios.
type game struct {
	*stagetest.World
	*playthrough.Recorder
	t     *testing.T
	files fstest.MapFS
}

func newGame(t *testing.T, script string, setup ...func(*stagetest.World)) *game {
	t.Helper()
	g := &game{t: t, files: fstest.MapFS{"game.yaml": {Data: []byte(script)}}}
	var err error
	g.World, err = stagetest.New(stagetest.Config{FS: g.files, Root: ".", Options: plugin.Options{Seed: 77}, Setup: func(w *stagetest.World) {
		for _, prepare := range setup {
			prepare(w)
		}
	}})
	g.must(err)
	stageparts.Of(g.Base).OpenJournal()
	g.Recorder = playthrough.Start(g.Base)
	g.tick(1)
	return g
}

func (g *game) must(err error) {
	if err != nil {
		g.t.Helper()
		g.t.Fatal(err)
	}
}

func (g *game) tick(n int) { g.must(g.Tick(n)) }

func (g *game) player() stage.Subject { return g.Base.OnID(headless.PlayerOf(g.Base)) }

// walk moves the player to the right at 2 units a tick, or for a negative count to the left.
func (g *game) walk(ticks int) {
	speed := 120.0
	if ticks < 0 {
		speed, ticks = -speed, -ticks
	}
	g.player().Body().SetVelocity(flow.Vec{X: speed}, 0)
	g.tick(ticks)
	g.player().Body().SetVelocity(flow.Vec{}, 0)
}

func (g *game) use() {
	g.must(g.player().Interact())
	g.tick(1)
}

func (g *game) scenario() (playthrough.Scenario, error) {
	play, err := g.Play()
	if err != nil {
		return playthrough.Scenario{}, err
	}
	return play.Scenario(headless.CopyOf(stageparts.Of(g.Base), g.files, "."))
}

// keeps checks that the play is kept with some texts among its steps, and passes where stagecraft test would play it.
func (g *game) keeps(texts ...string) playthrough.Scenario {
	g.t.Helper()
	kept, err := g.scenario()
	g.must(err)
	for _, text := range texts {
		if !strings.Contains(kept.Steps, text) {
			g.t.Errorf("%q is not in\n%s", text, kept.Steps)
		}
	}
	file := "scenarios:\n  kept:\n    " + strings.ReplaceAll(kept.Steps, "\n", "\n    ")
	results, err := stagetest.Scenarios(stagetest.Config{FS: fstest.MapFS{"game.yaml": g.files["game.yaml"], "kept.yaml": {Data: []byte(file)}}, Root: "."})
	g.must(err)
	if results[0].Err != nil {
		g.t.Errorf("%v in\n%s", results[0], file)
	}
	return kept
}

const toll = hero + `
  keeper: {at: [100, 0], interactable: {}, scripts: [Toll]}
  plate: {at: [200, 0], volume: {box: [20, 20]}}
variables: {gold: 10, paid: false}
triggers: [{id: Go, kind: area_enter, volume: plate, sequence: Cross}]
sequences:
  Cross: {length: 9s, tracks: [{events: [{at: 8s, do: {tag: Bridge.Crossed}}]}]}
trees:
  Toll:
    do:
      - wait_for: Interact
      - say: Halt!
      - ask: {text: "Well?", options: [{text: No}, {text: "Pay: 3", do: {set: {gold: gold - 3, paid: true}}}]}
`

func TestAPlayIsKeptAsAPersonWouldWriteIt(t *testing.T) {
	g := newGame(t, toll)
	g.walk(40)
	g.use()
	g.Base.Answer(0)
	g.tick(5)
	g.Base.Answer(1)
	g.walk(52)
	g.tick(3)
	g.Base.Skip()
	g.tick(2)
	const want = `- tick: 41
- teleport: {entity: hero, to: [80, 0]}
- interact: hero # keeper
- tick: 1
- answer: 1 # Halt!
- tick: 5
- answer: "Pay: 3"
- tick: 51
- teleport: {entity: hero, to: [186, 0]} # into plate
- tick: 1
- expect: running('Cross')
- tick: 3
- skip: true
- tick: 2
- expect: gold == 7
- expect: paid
- expect: tagged('Bridge.Crossed')
`
	if kept := g.keeps(); kept.Steps != want {
		t.Errorf("the steps are\n%s", kept.Steps)
	}
}

func TestALongWaitAtTheEndIsCutToWhatTheOutcomeNeeds(t *testing.T) {
	g := newGame(t, toll)
	g.walk(95)
	g.tick(5000)
	g.keeps("- tick: 600\n- expect: tagged('Bridge.Crossed')")
}

func TestATickInWhichNothingHappensAllocatesNothing(t *testing.T) {
	g := newGame(t, strings.Replace(toll, "body: dynamic, ", "", 1))
	if allocations := testing.AllocsPerRun(100, func() { g.must(g.Base.Update()) }); allocations > 0 {
		t.Error(allocations)
	}
}

func TestWhatAShortScenarioWouldMissIsWrittenOut(t *testing.T) {
	const script = hero + `
  post: {at: [60, 0], shape: {circle: 8}, body: static}
variables: {n: 0}
start: [T]
trees:
  T:
    do: `
	for name, c := range map[string]struct {
		tree, step string
		play       func(*game)
	}{
		"a random number":  {"{set: {n: 'random(1, 1000000)'}}", "chance: ", func(*game) {}},
		"a collision":      {"[{wait_for: {event: Collision.Begin, at: post}}, {set: {n: 1}}]", "against post", func(g *game) { g.walk(40) }},
		"a place passed":   {"[{wait_until: position(hero).x < -50}, {set: {n: 1}}]", "push: ", func(g *game) { g.walk(-40); g.walk(40) }},
		"a game's marker":  {"[{wait_for: {event: Animation.Marker, at: hero}}, {set: {n: 1}}]", "Animation.Marker", func(g *game) { g.must(g.player().Mark("step")) }},
		"an input tapped":  {"[{wait_for: {event: Input.Pressed, when: event.name == 'Jump'}}, {set: {n: 1}}]", "press: Jump", func(g *game) { g.must(g.Base.Press("Jump")) }},
		"an input held on": {"[{wait_for: Input.Pressed}, {race: [{wait_for: Input.Released}, [{wait: 1s}, {set: {n: 1}}]]}]", "emit: {event: Input.Pressed", func(g *game) { g.must(g.Base.Press("Jump")) }},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, script+c.tree)
			c.play(g)
			g.tick(70)
			if kept := g.keeps(c.step, "expect: n == "); kept.Differences != nil {
				t.Error(kept.Differences)
			}
		})
	}
}

func TestWhatTheGamesCodeDoesIsRepeatedAndItsTextsStayTexts(t *testing.T) {
	const awkward = "it's \"${gold}\", # [1]\n: x"
	g := newGame(t, hero+`
  lamp: {at: [9, 9], variables: {oil: 0}}
  rat: {at: [50, 50]}
prefabs: {Coin: {}}
levels: {cellar: {}}
variables: {said: "", title: "", opened: 0}
events: {Shout: {words: text}}
actions: {open: {waits: true}}
start: [Ears, Door]
trees:
  Ears: {do: [{wait_for: Shout}, {set: {said: "${event.words}"}}]}
  Door: {do: [{succeed: {timeout: 0.1s, do: {open: {}}}}, {open: {}}, {set: {opened: lamp.oil}}]}
  Extra: {do: {tag: Extra}}
`, func(w *stagetest.World) {
		plugin.Action(w.Stage, "open", func(plugin.Call, struct{}) flow.Status { return flow.Waiting })
	})
	named := func(name string) stage.Subject { return g.Base.OnID(stageparts.Of(g.Base).Engine.Named(name)) }
	g.must(errors.Join(
		g.Base.Emit("Shout", flow.Arg{Name: "words", Value: flow.Text(awkward)}), g.Base.Set("title", flow.Text(awkward)),
		named("lamp").Set("oil", flow.Int(4)), named("lamp").SetEnabled(false), named("rat").Despawn(), g.player().Tag("Brave"), g.Base.LoadLevel("cellar"),
	))
	_, launchErr := g.Base.Launch("Extra")
	_, spawnErr := g.Stage.Spawn("Coin", plugin.Placement{Name: "coin"})
	g.must(errors.Join(launchErr, spawnErr))
	g.tick(20)
	g.must(g.Complete("open"))
	g.tick(2)
	kept := g.keeps("said ==", "title ==", "opened == 4", "tagged(hero, 'Brave')", "tagged('Extra')", "not enabled(lamp)", "not alive(rat)", "load: cellar", "name: coin")
	if kept.Differences != nil {
		t.Error(kept.Differences, kept.Steps)
	}
}

func TestWhatOnlyTheGameKnowsIsADifference(t *testing.T) {
	g := newGame(t, hero+`
variables: {luck: 0, asked: false}
functions: {roll: {returns: int}}
start: [T]
trees: {T: {do: {set: {luck: roll(), asked: true}}}}
`, func(w *stagetest.World) { plugin.Function(w.Stage, "roll", func(struct{}) int { return 6 }) })
	if kept := g.keeps("expect: asked"); !slices.Equal(kept.Differences, []string{"luck == 6"}) || strings.Contains(kept.Steps, "luck") {
		t.Error(kept)
	}
}

func TestAFaultThatComesUpIsExpected(t *testing.T) {
	g := newGame(t, hero+"variables: {n: 0}\nstart: [T]\ntrees: {T: {do: {set: {n: 1 % n}}}}")
	if kept := g.keeps("expect_diagnostic: "); len(kept.Reported) == 0 {
		t.Error(kept)
	}
}

func TestGoingBackForgetsAndGoingForwardIsRefused(t *testing.T) {
	g := newGame(t, toll)
	save := func() func() {
		var saved bytes.Buffer
		g.must(g.Base.Save(&saved))
		return func() { g.must(g.Base.Restore(bytes.NewReader(saved.Bytes()))) }
	}
	g.walk(40)
	early := save()
	g.use()
	g.Base.Answer(0)
	g.tick(5)
	late := save()
	early()
	if kept := g.keeps(); kept.Steps != "- tick: 41\n" {
		t.Errorf("the steps are\n%s", kept.Steps)
	}
	late()
	g.tick(1)
	if _, err := g.scenario(); !errors.Is(err, playthrough.ErrNotFromStart) {
		t.Error(err)
	}
	early()
	g.use()
	g.must(g.Base.Reload(g.files, "."))
	g.Base.Answer(0)
	g.tick(1)
	g.Base.Answer(1)
	g.tick(1)
	g.keeps("expect: paid")
}

func TestAPlayThatTheScriptsNoLongerAllowIsRefused(t *testing.T) {
	g := newGame(t, toll)
	g.walk(40)
	g.use()
	g.Base.Answer(0)
	g.tick(1)
	g.files["game.yaml"].Data = []byte(strings.Replace(toll, "[100, 0]", "[900, 0]", 1))
	if _, err := g.scenario(); err == nil || !strings.Contains(err.Error(), "no line waits for an answer") {
		t.Error(err)
	}
}

func TestAPlayerWithoutANameIsFoundByItsTag(t *testing.T) {
	g := newGame(t, `
prefabs: {Hero: {shape: {circle: 8}, body: dynamic, tags: [Player]}}
entities: {bell: {at: [100, 0], interactable: {}}}
variables: {rung: false}
start: [T]
trees: {T: {do: [{spawn: {prefab: Hero, at: [1, 0]}}, {wait_for: {event: Interact, at: bell}}, {set: {rung: true}}]}}
`)
	g.walk(40)
	g.use()
	g.keeps("each: {tagged: Player}", "expect: rung")
}
