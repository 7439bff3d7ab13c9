package main

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/check"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/level"
	"github.com/stagecraft/stagecraft/internal/playthrough"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// designer works the window with keys.
type designer struct {
	*window
	t    *testing.T
	keys []ebiten.Key
}

// silence is a speaker that plays nothing.
type silence struct{}

func (silence) SampleRate() int { return 44100 }
func (silence) Play(io.Reader)  {}

func open(t *testing.T, path string) *designer {
	t.Helper()
	d := &designer{t: t}
	var err error
	d.window, err = newWindow(options{Path: path}, view.Options{Input: func(in *view.Input) { in.Keys = d.keys }, Speaker: silence{}})
	d.must(err)
	t.Cleanup(func() {
		if d.game != nil {
			d.game.editor.Close()
		}
	})
	d.hold(2)
	return d
}

// openScript opens a folder that has one file.
func openScript(t *testing.T, text string) *designer {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "game.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return open(t, folder)
}

func (d *designer) must(err error) {
	if err != nil {
		d.t.Helper()
		d.t.Fatal(err)
	}
}

// hold holds some keys, or none, for some frames, and lets go of them for one.
func (d *designer) hold(frames int, keys ...ebiten.Key) {
	d.t.Helper()
	for frame := range frames + 1 {
		if d.keys = keys; frame == frames {
			d.keys = nil
		}
		d.must(d.Update())
	}
}

// rewrite changes the one file as a text editor would, and waits until the game has noticed.
func (d *designer) rewrite(text string) {
	d.t.Helper()
	linked, refused := d.game.parts.Linked, len(d.game.editor.Refused())
	d.must(os.WriteFile(filepath.Join(d.options.Path, "game.yaml"), []byte(text), 0o600))
	for start := time.Now(); d.game.parts.Linked == linked && len(d.game.editor.Refused()) == refused; d.hold(0) {
		if time.Sleep(5 * time.Millisecond); time.Since(start) > 30*time.Second {
			d.t.Fatal("the edit was not noticed")
		}
	}
	d.hold(2)
}

func (d *designer) holds(condition flow.Expr) {
	d.t.Helper()
	value, err := d.game.linked.Evaluate(d.game.parts.Engine, condition, flow.TypeBool)
	if err != nil || !value.Bool() {
		d.t.Fatalf("%s does not hold: %v; the player is at %v, and the notes are %q", condition, err, d.at(), d.game.scene.Notes())
	}
}

func (d *designer) at() flow.Vec {
	return d.game.stage.OnID(headless.PlayerOf(d.game.stage.Base)).Position()
}

func (d *designer) notes(line string) {
	d.t.Helper()
	if !slices.Contains(d.game.scene.Notes(), line) {
		d.t.Fatalf("%q is not among %q", line, d.game.scene.Notes())
	}
}

func TestAMissingFolderGetsAStarterProjectThatCanBeWon(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "[b]${my", "game")
	d := open(t, folder)
	if line := d.offer.stage.Frame().Line; !strings.Contains(line.Text, folder) {
		t.Errorf("the question is %q", line.Text)
	}
	d.hold(2, ebiten.KeyDigit1)

	project, problems := script.Read(level.Disk{}, rootOf(folder))
	if findings := check.Project(project, problems, compile.Game{}); len(findings) > 0 {
		t.Error(findings)
	}
	config := stagetest.Config{FS: level.Disk{}, Root: rootOf(folder)}
	stagetest.Run(t, config)
	stagetest.Prove(t, config, stagetest.Search{})
	if _, err := os.Stat(filepath.Join(options{Path: folder}.soundsFolder(), "chime.wav")); err != nil {
		t.Error(err)
	}

	d.hold(150, ebiten.KeyArrowRight)
	d.holds("position(hero).x < 250 and position(hero).x > 240")
	d.hold(30, ebiten.KeyArrowLeft)
	d.hold(20, ebiten.KeyArrowUp)
	for _, key := range []ebiten.Key{ebiten.KeyE, ebiten.KeyDigit1, ebiten.KeyE} {
		d.hold(1, key)
		d.hold(60)
	}
	d.notes("action: give_item {item: candle} on keeper")
	d.hold(17, ebiten.KeyArrowDown)
	d.hold(200, ebiten.KeyArrowRight, ebiten.KeyShift)
	d.holds("blessed")
	d.Draw(ebiten.NewImage(640, 360))

	d.hold(1, keyStartOver)
	d.holds("not blessed and enabled(gate) and position(hero) == [60, 100] and quest('Pilgrimage') == 'active'")
}

func TestTheOfferWritesOnlyWhatIsChosen(t *testing.T) {
	folder := t.TempDir()
	d := open(t, folder)
	d.keys = []ebiten.Key{ebiten.KeyDigit3}
	if err := d.Update(); !errors.Is(err, ebiten.Termination) {
		t.Error(err)
	}
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		t.Error(entries)
	}
	d = open(t, folder)
	d.hold(2, ebiten.KeyDigit2)
	d.hold(10, ebiten.KeyArrowDown)
	d.holds("position(hero).y > 10")
	if _, err := newWindow(options{Path: filepath.Join(folder, "misspelt.yaml")}, view.Options{}); !errors.Is(err, os.ErrNotExist) {
		t.Error(err)
	}
}

const plate = `
variables: {pressed: false}
trees: {Plate: {do: [{wait_for: Volume.Enter}, {set: {pressed: true}}]}}
entities:
  plate: {at: [100, 0], volume: {box: [10, 400]}, scripts: [Plate]}
  wall: {at: [150, 0], shape: {box: [10, 400]}, body: static}
`

func TestAnyKindOfPlayerWalksAndIsStoppedByWalls(t *testing.T) {
	for name, declaration := range map[string]string{
		"the game's, with no shape": "  knight: {external: true, tags: [Player]}",
		"the game's, with no tag":   "  knight: {external: true, shape: {circle: 4}}",
		"a shape with no body":      "  knight: {shape: {box: [12, 20]}, tags: [Player]}",
		"none at all":               "",
	} {
		t.Run(name, func(t *testing.T) {
			d := openScript(t, plate+declaration)
			for range 2 {
				d.must(d.game.stage.OnID(headless.PlayerOf(d.game.stage.Base)).Teleport(flow.Vec{}))
				d.holds("not pressed")
				d.hold(200, ebiten.KeyArrowRight)
				if d.holds("pressed"); d.at().X < 130 || d.at().X > 145 {
					t.Errorf("the player is at %v", d.at())
				}
				d.hold(4, keyStartOver)
			}
			d.holds("count_tagged('Player') <= 1")
		})
	}
}

func TestAPlayCannotBeKeptWithoutAPlayerThatHasAShape(t *testing.T) {
	for _, declaration := range []string{"", "  hero: {external: true, tags: [Player]}"} {
		d := openScript(t, plate+declaration)
		d.game.startOver()
		recorder := playthrough.Start(d.game.stage)
		d.hold(3)
		d.must(d.game.stage.OnID(headless.PlayerOf(d.game.stage.Base)).Teleport(flow.Vec{}))
		d.hold(100, ebiten.KeyArrowRight)
		play, err := recorder.Play()
		d.must(err)
		if _, err := play.Scenario(headless.CopyOf(d.game.parts, level.Disk{}, rootOf(d.options.Path))); !errors.Is(err, playthrough.ErrNoPlayer) {
			t.Error(err)
		}
	}
}

func TestADeclaredPlayerTakesThePlaceOfTheVisitor(t *testing.T) {
	d := openScript(t, plate)
	d.notes("no player: no entity is tagged Player, so you walk as a stand-in")
	d.rewrite(plate + "  knight: {external: true, at: [0, 7], shape: {circle: 8}, tags: [Player]}")
	d.hold(10, ebiten.KeyArrowRight)
	d.holds("count_tagged('Player') == 1 and position(knight).x > 10")
}

func TestAProjectWithErrorsOpensAndStartsOnceItIsMended(t *testing.T) {
	const good = plate + "  hero: {external: true, shape: {circle: 8}, tags: [Player]}\n"
	const bad = good + "start: [Nothing]"
	d := openScript(t, bad)
	d.Draw(ebiten.NewImage(640, 360))
	if !d.game.editor.Open() || !strings.Contains(d.game.scene.Alert, "nothing to play yet") {
		t.Errorf("the alert is %q", d.game.scene.Alert)
	}
	d.rewrite(good)
	d.hold(80, ebiten.KeyArrowRight)
	d.holds("pressed")
	d.game.editor.SetOpen(false)
	d.rewrite(bad)
	if d.holds("pressed"); !strings.Contains(d.game.scene.Alert, "last good version") {
		t.Errorf("the alert is %q", d.game.scene.Alert)
	}
}

func TestStandInsShowAndCompleteAndNamedInputsGetKeys(t *testing.T) {
	d := openScript(t, `
variables: {done: false, n: 3}
actions: {whistle: {fields: {times: int, tune: text}, waits: true}}
start: [T]
trees:
  T:
    do:
      - wait_for: {event: Input.Pressed, when: event.name == 'Whistle'}
      - whistle: {times: n + 1, tune: reel}
      - log: whistled
      - set: {done: true}
`)
	if help := d.game.scene.Help; !strings.Contains(help, "H Whistle") {
		t.Errorf("the help is %q", help)
	}
	d.hold(50, ebiten.KeyH)
	d.notes("action: whistle {times: 4, tune: reel}")
	d.holds("not done")
	d.hold(15)
	d.holds("done")
	d.notes("log: whistled")
}

func TestLevelsThatNoScriptLoadsCanBeVisited(t *testing.T) {
	const levels = "levels: {a: {}, b: {}}\n"
	loaded := func(d *designer) string { return strings.Join(d.game.stage.AppendLevels(nil), " ") }
	d := openScript(t, levels)
	for _, want := range []string{"main a", "main b", "main a"} {
		if loaded(d) != want {
			t.Errorf("%q are loaded, not %q", loaded(d), want)
		}
		d.hold(2, keyNextLevel)
	}
	if d = openScript(t, levels+"start: [T]\ntrees: {T: {do: [{wait: 9s}, {load: b}]}}"); loaded(d) != "main" {
		t.Errorf("%q are loaded", loaded(d))
	}
}

func TestAShovedCrateStops(t *testing.T) {
	d := openScript(t, `
entities:
  hero: {shape: {circle: 8}, body: dynamic, tags: [Player]}
  crate: {at: [30, 0], shape: {box: [16, 16]}, body: dynamic}
`)
	d.hold(60, ebiten.KeyArrowRight)
	d.hold(600)
	d.holds("position(crate).x > 50 && position(crate).x < 140")
}

func TestTheRepositorysProjectsOpenAndAnyPlayOfThemCanBeKept(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/locks/*.yaml")
	paths = append(paths, "../../assets/council", "../../testdata/scenarios/maps.yaml", "starter")
	moves := [][]ebiten.Key{{ebiten.KeyArrowRight}, {ebiten.KeyArrowLeft}, {ebiten.KeyArrowUp}, {ebiten.KeyArrowDown}}
	for seed, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			d, random := open(t, path), rand.New(rand.NewPCG(uint64(seed), 1))
			if d.game.scene.Alert != "" {
				t.Fatal(d.game.editor.Refused())
			}
			d.game.startOver()
			recorder := playthrough.Start(d.game.stage)
			for range 12 {
				d.walkToSomething(random)
				d.hold(random.IntN(20), moves[random.IntN(len(moves))]...)
				for range 3 {
					d.hold(1+random.IntN(8), []ebiten.Key{ebiten.KeyE, ebiten.KeyE, ebiten.KeyDigit1, ebiten.KeyDigit2}[random.IntN(4)])
				}
				if d.game.stage.Frame().CanSkip {
					d.hold(45, ebiten.KeyEscape)
				}
			}
			d.Draw(ebiten.NewImage(640, 360))
			play, err := recorder.Play()
			d.must(err)
			kept, err := play.Scenario(headless.CopyOf(d.game.parts, level.Disk{}, rootOf(path)))
			if d.game.visitor != nil && errors.Is(err, playthrough.ErrNoPlayer) {
				return
			}
			if d.must(err); kept.Differences != nil {
				t.Errorf("%q differ in\n%s", kept.Differences, kept.Steps)
			}
			scenario, err := headless.ReadScenario("kept", "scenarios:\n kept:\n "+strings.ReplaceAll(kept.Steps, "\n", "\n "))
			d.must(err)
			results, err := stagetest.Scenarios(stagetest.Config{FS: level.Disk{}, Root: rootOf(path), Specs: []flow.Spec{scenario}})
			if d.must(err); results[len(results)-1].Err != nil {
				t.Errorf("%v in\n%s", results[len(results)-1], kept.Steps)
			}
		})
	}
}

// walkToSomething runs for a while towards an entity that has a volume or can be used.
func (d *designer) walkToSomething(random *rand.Rand) {
	var places []flow.Vec
	for _, template := range d.game.parts.Engine.Program.Templates {
		if template.Declared && (template.Spec.Volume != nil || template.Spec.Interactable != nil) {
			places = append(places, template.Pose().At)
		}
	}
	if len(places) == 0 {
		return
	}
	goal := places[random.IntN(len(places))]
	for i := 0; i < 100 && !d.game.stage.InputLocked(); i++ {
		d.keys = []ebiten.Key{ebiten.KeyShift}
		at := d.at()
		for i, distance := range []float64{goal.X - at.X, at.X - goal.X, goal.Y - at.Y, at.Y - goal.Y} {
			if distance > 8 {
				d.keys = append(d.keys, []ebiten.Key{ebiten.KeyArrowRight, ebiten.KeyArrowLeft, ebiten.KeyArrowDown, ebiten.KeyArrowUp}[i])
			}
		}
		if len(d.keys) == 1 {
			return
		}
		d.must(d.Update())
	}
}

func TestTheOtherCommandLinksNoEbitengine(t *testing.T) {
	listed, err := exec.Command("go", "list", "-deps", "../stagecraft").Output()
	if err != nil || strings.Contains(string(listed), "hajimehoshi/ebiten") {
		t.Error("it does, or cannot be listed:", err)
	}
}
