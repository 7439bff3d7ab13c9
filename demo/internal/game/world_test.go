package game

import (
	"bytes"
	"io/fs"
	"math"
	"slices"
	"testing"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/view"
)

// A playthrough is what came of a tour.
type playthrough struct {
	hashes    []uint64
	cutscenes []string
	problems  []flow.Code
	verdict   string
}

// playToTheEnd steers the hero's body through the whole story, with no window, and calls each after every tick.
func playToTheEnd(t *testing.T, each func(*world)) (p playthrough) {
	t.Helper()
	hands := &tour{}
	report := func(d flow.Diagnostic) { t.Log(d); p.problems = append(p.problems, d.Code) }
	w, err := newWorld(plugin.Options{Diagnostics: report, Quiet: true}, view.Options{Input: hands.read})
	if err != nil {
		t.Fatal(err)
	}
	for hands.world = w; !hands.over; {
		if err := w.update(); err != nil || len(p.hashes) > 5*60*60 {
			t.Fatalf("stuck at %v with the quests %v: %v", w.body.Position(), w.stage.Quests(), err)
		}
		each(w)
		p.hashes = append(p.hashes, w.stage.Hash())
		if name := w.stage.Frame().Cutscene; name != "" {
			p.cutscenes = slices.Compact(append(p.cutscenes, name))
		}
	}
	p.verdict = w.stage.Get("verdict").Text()
	return p
}

func TestTheStoryIsTheSameReplayedOrRestoredAfterEveryTick(t *testing.T) {
	var recorded bytes.Buffer
	var recording *plugin.Recording
	plain := playToTheEnd(t, func(w *world) {
		if recording == nil {
			recording, _ = w.stage.Record(&recorded)
		}
	})
	want := []string{
		"Seq.Prologue", "Seq.DataModel.CouncilIntro", "Seq.CouncilIntro.Abbreviated", "Seq.Sputter", "Seq.Composition.CouncilTrial", "Seq.Epilogue",
	}
	if !slices.Equal(plain.cutscenes, want) || plain.verdict != "truth" || len(plain.problems) > 0 {
		t.Fatalf("it played %v to the verdict %q, with the problems %v", plain.cutscenes, plain.verdict, plain.problems)
	}
	if err := recording.Stop(); err != nil {
		t.Fatal(err)
	}
	if replayed, err := plugin.Replay(&recorded, plugin.ReplayOptions{}); err != nil || replayed.Hash != plain.hashes[len(plain.hashes)-1] {
		t.Errorf("its recording replays for %d ticks to another state: %v", replayed.Ticks, err)
	}
	var snapshot plugin.Snapshot
	restored := playToTheEnd(t, func(w *world) {
		for _, step := range []func() error{
			func() error { return w.stage.Snapshot(&snapshot) },
			func() error { return w.stage.Set("verdict", flow.Text("to be undone")) },
			func() error { return w.stage.Rewind(&snapshot) },
		} {
			if err := step(); err != nil {
				t.Fatal(err)
			}
		}
	})
	for tick, hash := range plain.hashes {
		if tick >= len(restored.hashes) || restored.hashes[tick] != hash {
			t.Fatalf("the hashes differ from tick %d of %d", tick+1, len(plain.hashes))
		}
	}
}

func TestAWatchedPlaythroughIsRefusedTheStoryEvent(t *testing.T) {
	p := playToTheEnd(t, func(w *world) { w.stage.SetReplayPlayback(true) })
	if slices.Contains(p.cutscenes, "Seq.CouncilIntro.Abbreviated") || !slices.Equal(p.problems, []flow.Code{"replay-unsafe"}) || p.verdict != "truth" {
		t.Errorf("it played %v to the verdict %q, with the problems %v", p.cutscenes, p.verdict, p.problems)
	}
}

func TestEveryPoseAndSoundOnTheWayExists(t *testing.T) {
	art, err := loadArt(assets.FS)
	if err != nil {
		t.Fatal(err)
	}
	playToTheEnd(t, func(w *world) {
		if w.stage.Tick()%10 != 0 {
			return
		}
		for _, entity := range w.stage.AppendTagged(nil, "Drawn") {
			e := w.stage.On(entity)
			clip, _ := w.stage.Frame().ClipOf(e.ID())
			for _, pose := range []string{"idle", e.Get("pose").Text(), clip.Name} {
				if _, ok := art.sprites[e.Get("sprite").Text()][pose]; !ok && pose != "" {
					t.Fatalf("there is no sprite %s/%s", e.Get("sprite"), pose)
				}
			}
		}
		for _, sound := range w.stage.Frame().Sounds {
			if _, err := fs.Stat(assets.FS, "sound/"+sound.Clip+".wav"); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestTheHeroDoesNotSinkIntoWalls(t *testing.T) {
	const balustrade, radius = 558, 6
	w, err := newWorld(plugin.Options{}, view.Options{Input: func(in *view.Input) { in.Stick.Y = -1 }})
	if err != nil {
		t.Fatal(err)
	}
	for range 200 {
		if err := w.update(); err != nil {
			t.Fatal(err)
		}
		w.stage.Stop("Story")
	}
	if y := w.body.Position().Y; math.Abs(y-balustrade-radius) > 1 {
		t.Errorf("she stands at %v", y)
	}
}
