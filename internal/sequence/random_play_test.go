package sequence_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

const plots = 60

type glow struct{ Level float64 }

func loadPlot(t *testing.T, script string) *game {
	g := load(t, script, func(w *stagetest.World) {
		plugin.Property(w.Stage, "glow", func(g *glow) *float64 { return &g.Level })
	})
	for _, name := range []string{"crate", "hero"} {
		g.ECS.Add(g.entity(name), ecs.ComponentID[glow](g.ECS))
	}
	g.tick(1)
	return g
}

// state is all that scripts can see, in words.
func (g *game) state() string {
	var state strings.Builder
	for _, name := range []string{"a", "b", "n", "heard", "steps", "word", "far"} {
		fmt.Fprint(&state, g.Get(name), " ")
	}
	for _, name := range []string{"crate", "hero"} {
		actor := g.On(g.entity(name))
		fmt.Fprint(&state, actor.Position(), actor.Rotation(), actor.Get("heat"), " ")
	}
	return fmt.Sprint(state.String(), stageparts.Of(g.Stage).Engine.Entities.Len(), g.InputLocked())
}

// perform plays S1 to its end, dismissing each line, and returns what its keys saw and the state that it left.
func perform(t *testing.T, script string, each func(g *game, p plugin.Playback, tick int)) []string {
	g := loadPlot(t, script)
	p := g.play("S1")
	for tick := 0; p.Status() == flow.Waiting; tick++ {
		if each(g, p, tick); tick > 100_000 {
			t.Fatalf("it does not end:\n%s", script)
		}
		g.tick(1)
		g.Answer(0)
	}
	g.tick(1)
	return append(slices.DeleteFunc(g.TakeLog(), func(line string) bool { return strings.HasPrefix(line, "cosmetic") }), g.state())
}

func TestEveryWayOfWatchingEndsTheSame(t *testing.T) {
	for seed := range uint64(plots) {
		r := rand.New(rand.NewPCG(seed, 2))
		script, top := randomPlot(seed, []string{"ambient: true", "freeze: false"}[seed%2], true)
		watched := perform(t, script, func(*game, plugin.Playback, int) {})
		skipAt, speed := r.IntN(top.length*6+1), []float64{0.3, 1.7, 7, 1000}[r.IntN(4)]
		for name, way := range map[string]func(*game, plugin.Playback, int){
			"skipping": func(_ *game, p plugin.Playback, tick int) {
				if tick == skipAt && !p.Skip() {
					t.Fatal("the skip was refused")
				}
			},
			"another speed": func(g *game, p plugin.Playback, _ int) { g.must(p.SetSpeed(speed)) },
			"fits and starts": func(g *game, p plugin.Playback, tick int) {
				if p.Resume(); tick%5 == 3 {
					p.Pause()
				}
				g.must(p.SetSpeed(float64(tick%7) / 3))
			},
			"less detail": func(g *game, _ plugin.Playback, tick int) {
				g.SetDetail(cinematics.Band{From: 100, Every: 4}, cinematics.Band{From: 1000})
				g.SetViewpoint(flow.Vec{X: float64(tick % 20 * 100)})
			},
		} {
			if diff := cmp.Diff(watched, perform(t, script, way)); diff != "" {
				t.Fatalf("seed %d, %s (skip at %d, speed %v):\n%s\n%s", seed, name, skipAt, speed, diff, script)
			}
		}
	}
}

func TestEachKeyFiresOnceAPass(t *testing.T) {
	for seed := range uint64(2 * plots) {
		script, top := randomPlot(seed, "ambient: true", false)
		g, length, want := loadPlot(t, script), float64(top.length), map[string]int{}
		p := g.play("S1")
		switch seed % 3 {
		case 0:
			top.count(want, 0, length, false)
			g.must(p.SetSpeed(2.3))
		case 1:
			top.count(want, length, 0, false)
			g.must(p.SetSpeed(-1))
		default:
			for range 3 {
				top.count(want, 0, length, false)
			}
			g.must(p.SetLoop(cinematics.LoopRepeat))
			g.tick(2*top.length*6 + 2)
			g.must(p.SetLoop(cinematics.LoopNone))
		}
		g.tick(top.length*6 + 1)
		got := map[string]int{}
		for _, line := range g.TakeLog() {
			if name, _, _ := strings.Cut(line, " "); name != "cosmetic" {
				got[name]++
			}
		}
		if !maps.Equal(got, want) || p.Status() != flow.Done {
			t.Fatalf("seed %d, %v:\n%s\n%s", seed, p.Status(), cmp.Diff(want, got), script)
		}
	}
}

// meddle does something at random to a sequence, as a game or a player might.
func meddle(g *game, p plugin.Playback, r *rand.Rand) {
	switch r.IntN(40) {
	case 0:
		p.Seek(p.Length() * 1 / 3)
	case 1:
		p.Seek(p.Length() * 2 / 3)
	case 2:
		g.must(p.SetSpeed(float64(r.IntN(9)-3) / 3))
	case 3:
		p.Pause()
	case 4:
		g.must(g.SetTimeScale(float64(r.IntN(4)) * 0.7))
	case 5:
		_ = p.SetLoop(cinematics.Loop(r.IntN(3))) // a cutscene refuses
	case 6:
		g.Stop(fmt.Sprint("S", 2+r.IntN(5)))
	case 7, 8, 9, 10:
		p.Resume()
	case 11, 12, 13, 14:
		g.Answer(0)
	}
}

func TestInputAndCameraComeBackHoweverItEnds(t *testing.T) {
	for seed := range uint64(plots) {
		r := rand.New(rand.NewPCG(seed, 3))
		script, _ := randomPlot(seed, fmt.Sprint("blend: {in: 100ms, out: 100ms}, freeze: ", seed%2 == 0), true)
		g := loadPlot(t, script)
		p := g.play("S1")
		for range r.IntN(60) {
			g.tick(1)
			equal(t, "the lock", g.InputLocked(), p.Status() == flow.Waiting)
			meddle(g, p, r)
		}
		if g.must(g.SetTimeScale(1)); r.IntN(2) == 0 || !p.Skip() {
			p.Stop()
		}
		g.tick(7)
		frame, engine := g.Frame(), stageparts.Of(g.Stage).Engine
		if p.Status() == flow.Waiting || g.InputLocked() || g.Frozen() || frame.Letterbox != 0 || frame.Camera != (cinematics.Shot{Zoom: 1}) ||
			len(frame.Subtitles)+len(frame.Clips) != 0 || frame.Line.ID != 0 || engine.Entities.Len() != 2 || engine.Threads.Len() != 2 {
			t.Fatalf("seed %d: %v, %+v, %d entities, %d threads\n%s", seed, p.Status(), frame, engine.Entities.Len(), engine.Threads.Len(), script)
		}
	}
}

// history meddles with a sequence, calls between before each tick, and returns all that could be seen after each.
func history(t *testing.T, seed uint64, between func(g *game)) (ticks []string) {
	script, _ := randomPlot(seed, "blend: 100ms, "+[]string{"ambient: true, loop: true", "freeze: true"}[seed%2], true)
	g, r := loadPlot(t, script), rand.New(rand.NewPCG(seed, 4))
	g.play("S1")
	for range 60 {
		p, _ := g.Playback("S1")
		meddle(g, p, r)
		between(g)
		g.tick(1)
		p, _ = g.Playback("S1")
		f := g.Frame()
		for i := range f.Subtitles {
			f.Subtitles[i].ID = 0 // a restore changes it, so that a voice starts afresh
		}
		ticks = append(ticks, fmt.Sprint(g.Hash(), g.state(), g.TakeLog(), p.Time(), f.Camera, f.Letterbox, f.Subtitles, len(f.Clips), f.Line.Text))
	}
	return ticks
}

func TestRestoringAtEveryTickChangesNothing(t *testing.T) {
	var snapshot plugin.Snapshot
	ways := []func(g *game){func(g *game) {
		g.must(g.Snapshot(&snapshot))
		g.must(g.Rewind(&snapshot))
	}, func(g *game) {
		var saved bytes.Buffer
		g.must(g.Save(&saved))
		g.must(g.Restore(&saved))
	}}
	for seed := range uint64(plots / 2) {
		if diff := cmp.Diff(history(t, seed, func(*game) {}), history(t, seed, ways[seed%5/3])); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
}

func TestARecordingReplaysWithoutTheGameOrItsDetail(t *testing.T) {
	for seed := range uint64(plots / 3) {
		var file bytes.Buffer
		var recording *plugin.Recording
		history(t, seed, func(g *game) {
			if recording == nil {
				var err error
				recording, err = g.Record(&file)
				g.must(err)
			}
			g.SetDetail(cinematics.Band{From: 1, Every: int(seed % 3)})
			g.SetViewpoint(flow.Vec{X: 500})
		})
		if err := recording.Stop(); err != nil {
			t.Fatal(err)
		}
		if _, err := plugin.Replay(&file, plugin.ReplayOptions{}); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}
