package view_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const scenes = `
trees:
  Both: {do: [{play: Scene}, {log: first}, {play: Scene}, {log: second}]}
sequences:
  Scene:
    length: 1m
    tracks:
      - camera: [{at: 0s, look: [1000, 50], zoom: 2}]
      - fade: [{at: 0s, value: 0.5}]
      - subtitles: [{at: 0s, for: 1s, who: Ann, text: Hello}]
`

func TestOneLongPressSkipsOneCutscene(t *testing.T) {
	for _, input := range []view.Input{keys(ebiten.KeyEscape), pad(ebiten.StandardGamepadButtonRightRight), finger(9, 9), click(9, 9)} {
		r := newRig(t, scenes, view.Options{})
		r.launch("Both")
		r.wait(2)
		for range 3 {
			r.hold(input, 30)
			r.wait(1)
		}
		r.expectLog()
		r.hold(input, 200)
		r.expectLog("first")
		r.wait(1)
		r.hold(input, 45)
		r.expectLog("second")
	}
}

func TestTheCameraIsTheScreenThenTheGamesThenTheCutscenes(t *testing.T) {
	r := newRig(t, scenes, view.Options{})
	expect := func(world, screen flow.Vec) {
		t.Helper()
		camera := r.GeoM(r.screen)
		if x, y := camera.Apply(world.X, world.Y); x != screen.X || y != screen.Y || r.ToWorld(screen) != world {
			t.Errorf("%v is drawn at %v, %v, and %v is %v", world, x, y, screen, r.ToWorld(screen))
		}
	}
	expect(flow.Vec{X: 7, Y: 9}, flow.Vec{X: 7, Y: 9})
	r.Look(flow.Vec{X: 100, Y: 100}, 3)
	expect(flow.Vec{X: 110, Y: 100}, flow.Vec{X: 510, Y: 270})
	r.launch("Both")
	r.wait(2)
	expect(flow.Vec{X: 1010, Y: 50}, flow.Vec{X: 540, Y: 270})
}

func TestPiecesAreCalledOnlyWithSomethingToShow(t *testing.T) {
	r := newRig(t, scenes, view.Options{})
	var drawn []string
	r.Stage.SetTranslator(func(text string) string { return text + "!" })
	r.Pieces = view.Pieces{
		Fade:      func(*ebiten.Image, cinematics.Fade) { drawn = append(drawn, "fade") },
		Letterbox: func(*ebiten.Image, float64) { drawn = append(drawn, "bars") },
		Subtitles: func(_ *ebiten.Image, s []cinematics.Subtitle) { drawn = append(drawn, s[0].Text) },
		Dialogue:  func(*ebiten.Image, *view.Dialogue) { drawn = append(drawn, "dialogue") },
		Skip:      func(_ *ebiten.Image, hint view.SkipHint) { drawn = append(drawn, hint.Key, hint.Text) },
	}
	r.wait(1)
	r.launch("Both")
	r.wait(2)
	if want := []string{"fade", "bars", "Hello!", "Esc", "Hold to skip!"}; !slices.Equal(drawn, want) {
		t.Errorf("drew %q, want %q", drawn, want)
	}
}

func TestASteadyUpdateAllocatesNothing(t *testing.T) {
	for name, script := range map[string]string{
		"prompt": lever, "dialogue": asking, "cutscene": scenes + "start: [Both]", "sound": tune("loop: true"),
		"timed": timed, "barks": barking, "quests": questing,
	} {
		r := newRig(t, script, view.Options{Sounds: ramp(), Speaker: &speaker{}})
		r.hold(keys(ebiten.KeyD), 60)
		if allocations := testing.AllocsPerRun(50, r.Update); allocations != 0 {
			t.Errorf("%s: %v allocations in an Update", name, allocations)
		}
	}
}

func TestAHoldDoesNotCarryOverIntoTheNextCutscene(t *testing.T) {
	r := newRig(t, strings.Replace(scenes, "length: 1m", "length: 2s", 1), view.Options{})
	r.launch("Both")
	r.wait(100)
	r.hold(keys(ebiten.KeyEscape), 100)
	r.expectLog("first")
}
