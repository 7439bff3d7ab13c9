package greybox

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const yard = `
prefabs: {Coin: {}}
entities:
  hero: {at: [1000, 0], shape: {circle: 8}, tags: [Player]}
  gate: {at: [1100, 0], shape: {polygon: [[0, 0], [30, 0], [10, 10], [0, 30]]}, body: static}
  pond: {at: [900, 0], volume: {circle: 20}}
  spot: {at: [1000, 80]}
  far: {at: [3000, 0], shape: {circle: 8}}
  nowhere: {}
start: [T]
trees: {T: {do: {spawn: {prefab: Coin, at: [1000, -80]}}}}
`

func TestTheSceneFollowsThePlayerAndNamesWhatIsInView(t *testing.T) {
	w, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"yard.yaml": {Data: []byte(yard)}}, Root: "."})
	if err != nil {
		t.Fatal(err)
	}
	s, screen := New(w.Stage, view.Options{Input: func(*view.Input) {}}), ebiten.NewImage(960, 540)
	names := func(want ...string) {
		t.Helper()
		for range 100 {
			if s.Update(); w.Tick(1) != nil {
				t.Fatal("the stage does not run")
			}
		}
		s.Draw(screen)
		s.drawWorld(s.canvas.Area())
		var got []string
		for _, text := range s.canvas.Texts {
			got = append(got, text.Text)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q show, not %q", got, want)
		}
	}
	names("Coin", "gate", "hero", "pond", "spot")
	s.Inspected = true
	names("Coin", "gate", "spot")
	s.Inspected = false
	hero, _ := w.Stage.Named("hero")
	if err := w.Stage.On(hero).Teleport(flow.Vec{X: 2900}); err != nil {
		t.Fatal(err)
	}
	names("far", "hero")
}

func TestTheEndOfAPreviewIsNoTeleport(t *testing.T) {
	const walk = "sequences: {Walk: {tracks: [{property: hero.position, keys: [{at: 1s, value: [0, 0]}]}]}}"
	w, err := stagetest.New(stagetest.Config{FS: fstest.MapFS{"yard.yaml": {Data: []byte(yard + walk)}}, Root: "."})
	if err != nil {
		t.Fatal(err)
	}
	s := New(w.Stage, view.Options{Input: func(*view.Input) {}})
	s.Update()
	shown, err := preview.Open(s.stage, preview.Request{Sequence: "Walk"})
	if err != nil {
		t.Fatal(err)
	}
	shown.Step(30)
	s.Update()
	shown.Close()
	if s.Update(); s.jump.ticksLeft > 0 {
		t.Errorf("an arrow leads from %v to %v", s.jump.from, s.jump.to)
	}
}

func TestNotesAreCountedOnceAndFade(t *testing.T) {
	var s Scene
	for _, text := range []string{"a", "b", "b", "c", "d", "e", "f", "g"} {
		s.Note("log", text)
	}
	if got := s.Notes(); !slices.Equal(got, []string{"log: b", "log: c", "log: d", "log: e", "log: f", "log: g"}) {
		t.Error(got)
	}
	for range noteTicks {
		s.ageNotes()
	}
	if got := s.Notes(); got != nil {
		t.Error(got)
	}
}
