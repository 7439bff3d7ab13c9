package game

import (
	"bytes"
	"errors"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// A player plays the whole game with no window.
type player struct {
	*Game
	t     *testing.T
	holds view.Input
}

func startGame(t *testing.T, saveFile string) *player {
	t.Helper()
	p := &player{t: t}
	var err error
	p.Game, err = New(Options{Silent: true, SaveFile: saveFile, Input: func(in *view.Input) { copyInput(in, &p.holds) }})
	if err != nil {
		t.Fatal(err)
	}
	p.hold(view.Input{}, 30)
	return p
}

func (p *player) hold(input view.Input, ticks int) {
	p.t.Helper()
	p.holds = input
	for range ticks {
		if err := p.Update(); err != nil {
			p.t.Fatal(err)
		}
	}
}

// press holds something down for half a second, and then waits as long.
func (p *player) press(input view.Input) {
	p.t.Helper()
	p.hold(input, 30)
	p.hold(view.Input{}, 30)
}

func key(k ebiten.Key) view.Input { return view.Input{Keys: []ebiten.Key{k}} }

func fingerOn(area image.Rectangle) view.Input {
	at := area.Min.Add(area.Size().Div(2))
	return view.Input{Touches: []view.Touch{{ID: 1, At: vec(float64(at.X), float64(at.Y))}}}
}

// choices returns the choice that is on top: the menu's, or else the story's.
func (p *player) choices() view.Dialogue {
	screen := ebiten.NewImage(int(p.layout.width), int(p.layout.height))
	defer screen.Deallocate()
	p.Draw(screen) // which places them
	dialogue, inMenu := p.menu.view.Dialogue()
	if !inMenu {
		dialogue, _ = p.world.view.Dialogue()
	}
	return dialogue
}

func (p *player) tap(choice string) {
	p.t.Helper()
	dialogue := p.choices()
	i := slices.Index(dialogue.Choices, choice)
	if i < 0 {
		p.t.Fatalf("%q is not among %q", choice, dialogue.Choices)
	}
	p.press(fingerOn(dialogue.Areas[i]))
}

// walkOut begins the story, skips the prologue and walks a little.
func (p *player) walkOut() {
	p.t.Helper()
	p.tap("Begin")
	p.hold(key(ebiten.KeyEscape), 60)
	p.press(key(ebiten.KeyD))
	if x := p.world.body.Position().X; x < 180 {
		p.t.Fatalf("she has only come to %v", x)
	}
}

func (p *player) expectTitle(choices ...string) {
	p.t.Helper()
	if got := p.choices(); p.tour != nil || !slices.Equal(got.Choices, choices) || got.Selected != 0 {
		p.t.Fatalf("the choices are %q with number %d selected, want the title's %q", got.Choices, got.Selected, choices)
	}
}

func tempSave(t *testing.T) string { return filepath.Join(t.TempDir(), "quick.save") }

func TestContinueTakesUpTheSaveOfAnEarlierRun(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("AppData", t.TempDir())
	for _, saveFile := range []string{tempSave(t), ""} {
		first := startGame(t, saveFile)
		first.expectTitle("Begin", "Watch a playthrough")
		first.walkOut()
		first.press(key(ebiten.KeyF5))

		second := startGame(t, saveFile)
		second.tap("Continue")
		if got, want := second.world.body.Position(), first.world.body.Position(); got != want || second.Stage().InputLocked() {
			t.Errorf("from %q she is at %v, want her free at %v", saveFile, got, want)
		}
	}
}

func TestContinueFromADamagedSaveStaysAtTheTitle(t *testing.T) {
	saveFile := tempSave(t)
	if err := os.WriteFile(saveFile, []byte("no save"), 0o600); err != nil {
		t.Fatal(err)
	}
	p := startGame(t, saveFile)
	p.tap("Continue")
	p.expectTitle("Continue", "Begin", "Watch a playthrough")
	if p.notice.left <= noticeTicks {
		t.Errorf("the notice %q is no error", p.notice.text)
	}
}

func TestThePressThatLeavesAPlaythroughDoesNothingElse(t *testing.T) {
	saveFile := tempSave(t)
	first := startGame(t, saveFile)
	first.walkOut()
	first.press(key(ebiten.KeyF5))
	saved, _ := os.ReadFile(saveFile)

	p := startGame(t, saveFile)
	for _, input := range []view.Input{
		key(ebiten.KeyF5), key(ebiten.KeyF9), key(ebiten.KeyDigit2), key(ebiten.KeyS), key(ebiten.KeyP),
		{Pad: []ebiten.StandardGamepadButton{ebiten.StandardGamepadButtonLeftBottom}}, fingerOn(p.choices().Areas[1]),
	} {
		p.tap("Watch a playthrough")
		if p.tour == nil {
			t.Fatal("no playthrough began")
		}
		p.press(input)
		p.expectTitle("Continue", "Begin", "Watch a playthrough")
	}
	p.press(key(ebiten.KeyF5))
	if now, err := os.ReadFile(saveFile); err != nil || !bytes.Equal(now, saved) {
		t.Errorf("the save has changed: %v", err)
	}
}

func TestThePauseMenuWorksByTouch(t *testing.T) {
	for _, window := range []image.Point{{844, 390}, {390, 844}} {
		p := startGame(t, tempSave(t))
		p.Layout(window.X, window.Y)
		p.tap("Begin")
		p.press(fingerOn(pauseButton))
		pausedAt := p.Stage().Tick()
		p.tap("Save")
		p.tap("Turn the sound off")
		if p.Stage().Tick() != pausedAt || p.world.view.Volume != 0 {
			t.Errorf("%d ticks have passed, at the volume %v", p.Stage().Tick()-pausedAt, p.world.view.Volume)
		}
		p.tap("Turn the sound on")
		p.tap("Resume")
		p.hold(view.Input{}, 200)
		if p.Stage().Tick() < pausedAt+200 || p.world.view.Volume != 1 {
			t.Errorf("%d ticks have passed, at the volume %v", p.Stage().Tick()-pausedAt, p.world.view.Volume)
		}
		p.press(fingerOn(pauseButton))
		p.tap("Load")
		if since := p.Stage().Tick() - pausedAt; since < 1 || since > 30 || p.Stage().Frame().Cutscene != "Seq.Prologue" {
			t.Errorf("it is %d ticks after the save, in the cutscene %q", since, p.Stage().Frame().Cutscene)
		}
	}
}

func TestKeysInTheMenuDoNotReachTheStory(t *testing.T) {
	p := startGame(t, tempSave(t))
	for _, closes := range []ebiten.Key{ebiten.KeyDigit1, ebiten.KeyEnter, ebiten.KeyEscape, ebiten.KeyP} {
		p.press(key(ebiten.KeyEscape))
		if got := p.choices().Choices; !slices.Equal(got, []string{"Resume", "Language: English", "Turn the sound off", "Open the editor"}) {
			t.Fatalf("the menu has %q", got)
		}
		p.press(key(closes))
		p.expectTitle("Begin", "Watch a playthrough")
	}
}

func TestTheListOfControlsFollowsTheBindingsAndTheDevice(t *testing.T) {
	p := startGame(t, tempSave(t))
	p.menu.view.Bind(binding(view.Interact, ebiten.KeyQ, ebiten.StandardGamepadButtonFrontBottomRight))
	for _, c := range []struct {
		input view.Input
		want  string
	}{{key(ebiten.KeyZ), "Q"}, {view.Input{Stick: flow.Vec{X: 1}}, "RT"}, {fingerOn(image.Rect(200, 200, 209, 209)), "Tap"}} {
		p.press(c.input)
		if !slices.Contains(p.controls(), control{c.want, "Talk and use"}) {
			t.Errorf("%q is not among %q", c.want, p.controls())
		}
	}
}

func TestTheInspectorWorksOnTheFolderOfScripts(t *testing.T) {
	copied := t.TempDir()
	folder := filepath.Join(copied, scriptsFolder)
	if err := errors.Join(
		os.CopyFS(copied, assets.FS),
		os.WriteFile(filepath.Join(folder, "more.yaml"), []byte("variables: {edited: true}"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	g, err := New(Options{Silent: true, Folder: folder, SaveFile: tempSave(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Inspector().Close()
	g.Inspector().SetOpen(true)
	if err := g.Update(); err != nil || !g.Stage().Get("edited").Bool() {
		t.Errorf("the game does not run the folder's scripts: %v", err)
	}
	if err := errors.Join(g.begin(false), g.Update()); err != nil || !g.Stage().Get("edited").Bool() {
		t.Errorf("the next playthrough does not run them: %v", err)
	}
}

func TestTextIsReadableOnAnUprightPhone(t *testing.T) {
	const phoneWidth, phoneHeight, smallest = 390, 844, 15
	p := startGame(t, tempSave(t))
	width, height := p.Layout(phoneWidth, phoneHeight)
	scale := min(phoneWidth/float64(width), phoneHeight/float64(height))
	if metrics := p.art.body.Metrics(); (metrics.HAscent+metrics.HDescent)*scale < smallest {
		t.Errorf("dialogue is %v pixels high", (metrics.HAscent+metrics.HDescent)*scale)
	}
}
