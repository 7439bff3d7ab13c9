package sequence_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/jakecoffman/cp/v2"
	"github.com/mlange-42/arche/ecs"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
)

type lamp struct {
	Glow   float32
	Level  uint8
	On     bool
	Tint   color.RGBA
	Offset cp.Vector
}

const lamps = `
variables: {x: 0.0, passes: 0}
entities:
  torch: {at: [0, 0]}
  bare: {}
  hero: {at: [0, 500], shape: {circle: 4}, body: dynamic}
sequences:
  Flare:
    ambient: true
    loop: true
    length: 2s
    tracks:
      - {property: self.glow, keys: [{at: 0s, value: 0}, {at: 1s, value: 60}, {at: 2s, value: 0, ease: in_out_sine}], end: restore}
      - {property: self.level, keys: [{at: 1s, value: 600}]}
      - {property: self.on, keys: [{at: 0.5s, value: true}]}
      - {property: self.tint, keys: [{at: 0s, value: "#000000"}, {at: 1s, value: "#ff0064"}]}
      - {property: self.offset, keys: [{at: 1s, value: [2, 4]}]}
      - {property: x, keys: [{at: 0s, value: 0}, {at: 2s, value: 120}]}
      - events: [{at: 2s, do: {set: {passes: passes + 1}}}]
      - rumble: [{at: 0.5s, for: 0.5s, strength: 1 + passes}]
      - audio: [{at: 0s, clip: crackle}]
      - subtitles: [{at: 0s, text: "pass ${passes}"}]
      - camera: [{at: 1s, look: self, ease: spline}]
      - sequences: [{at: 1s, play: Spark, speed: 3}]
  Spark: {length: 1s, tracks: [{property: self.position, keys: [{at: 1s, value: [0, 0]}]}, {fade: [{at: 1s, value: 1}]}]}
  Fly:
    length: 3s
    tracks:
      - {property: hero.position, keys: [{at: 1s, value: [60, 400]}]}
      - events: [{at: 0.5s, hold: true, do: {say: Look!}}]
`

type lampGame struct {
	*game
	cues []string
}

func loadLamps(t *testing.T) *lampGame {
	g := &lampGame{}
	g.game = load(t, lamps, func(w *stagetest.World) {
		plugin.Property(w.Stage, "glow", func(l *lamp) *float32 { return &l.Glow })
		plugin.Property(w.Stage, "level", func(l *lamp) *uint8 { return &l.Level })
		plugin.Property(w.Stage, "on", func(l *lamp) *bool { return &l.On })
		plugin.Property(w.Stage, "tint", func(l *lamp) *color.RGBA { return &l.Tint })
		plugin.Property(w.Stage, "offset", func(l *lamp) *cp.Vector { return &l.Offset })
		plugin.Track(w.Stage, "rumble", func(cue cinematics.Cue, key struct{ Strength float64 }) {
			if g.cues != nil {
				g.cues = append(g.cues, fmt.Sprint(cue.First, cue.Last, cue.Progress, key.Strength))
			}
		})
	})
	g.ECS.Add(g.entity("torch"), ecs.ComponentID[lamp](g.ECS))
	return g
}

func (g *lampGame) lamp() *lamp {
	return (*lamp)(g.ECS.Get(g.entity("torch"), ecs.ComponentID[lamp](g.ECS)))
}

func (g *lampGame) flare(on string) plugin.Playback {
	p, err := g.On(g.entity(on)).Play("Flare")
	g.must(err)
	return p
}

func TestTracksWriteTheGamesComponents(t *testing.T) {
	g := loadLamps(t)
	g.lamp().Glow = 7
	p := g.flare("torch")
	g.tick(31)
	equal(t, "the lamp", *g.lamp(), lamp{30, 255, true, color.RGBA{128, 0, 50, 255}, cp.Vector{X: 1, Y: 2}})
	g.ECS.Add(g.entity("torch"), ecs.ComponentID[glow](g.ECS))
	g.tick(1)
	equal(t, "the glow after a move to another table", g.lamp().Glow, 31)
	p.Stop()
	equal(t, "the restored glow", g.lamp().Glow, 7)

	g.flare("torch")
	g.tick(5)
	g.ECS.Remove(g.entity("torch"), ecs.ComponentID[lamp](g.ECS))
	g.tick(5)
	g.flare("bare")
	g.must(g.Tick(1))
	if err := g.Diagnostics.Err(); err == nil || !strings.Contains(err.Error(), "bare does not have the component that holds glow") {
		t.Errorf("playing on an entity without the component gives %v", err)
	}
}

func TestDeclarationsStandInForTheGame(t *testing.T) {
	var declared strings.Builder
	g := loadLamps(t)
	g.must(g.WriteDeclarations(&declared))
	alone := load(t, lamps+declared.String())
	_, err := alone.On(alone.entity("torch")).Play("Flare")
	alone.must(err)
	alone.tick(31)
	alone.near("x", alone.Get("x").Float(), 30)
}

func TestAGamesTrackHearsEachKeyBeginAndEnd(t *testing.T) {
	g := loadLamps(t)
	g.cues = []string{}
	p := g.flare("torch")
	g.must(p.SetSpeed(15))
	g.tick(5)
	p.Seek(750 * time.Millisecond)
	g.tick(1)
	p.Stop()
	g.tick(2)
	equal(t, "the cues", strings.Join(g.cues, ", "), "true false 0 1, false false 0.5 1, false true 0.5 1, true false 0.5 1, false true 0.5 1")
}

func TestFarSequencesSampleOnlyCosmeticTracksLess(t *testing.T) {
	for far, want := range map[float64]int{50: 40, 100: 10, 999: 10, 1000: 0} {
		g := loadLamps(t)
		g.SetDetail(cinematics.Band{From: 1000}, cinematics.Band{From: 100, Every: 4})
		g.flare("torch")
		g.tick(1)
		g.SetViewpoint(flow.Vec{Y: far})
		changes := 0
		for tick := range 40 {
			before := g.lamp().Glow
			if g.tick(1); g.lamp().Glow != before {
				changes++
			}
			g.near("x", g.Get("x").Float(), float64(tick+1))
		}
		equal(t, fmt.Sprint("the number of samples at ", far), changes, want)
		equal(t, "the number of sounds", len(g.Frame().Sounds), min(want, 1))
	}
}

func TestTimeDoesNotDriftOverHours(t *testing.T) {
	g := loadLamps(t)
	g.must(g.flare("torch").SetSpeed(0.35))
	g.tick(1)
	g.must(g.SetTimeScale(100.0 / 3))
	g.tick(5 * 3600 * 60 * 3 / 100)
	equal(t, "the passes in five hours", g.Get("passes").Int(), 3150)
	equal(t, "x", g.Get("x").Float(), 0)
}

func TestABodyStaysOnItsTrackAndResumesAtRest(t *testing.T) {
	g := loadLamps(t)
	g.Space.SetGravity(cp.Vector{Y: 600})
	body := g.On(g.entity("hero")).Body()
	g.play("Fly")
	g.tick(120)
	equal(t, "the position in a hold", body.Position(), cp.Vector{X: 30, Y: 450})
	g.Answer(0)
	g.tick(149)
	equal(t, "the position after the last key", body.Position(), cp.Vector{X: 60, Y: 400})
	g.tick(1)
	equal(t, "the velocity at the end", body.Velocity(), cp.Vector{})
	g.tick(1)
	g.near("the speed after a step", body.Velocity().Y, 10)
}

func TestGoFindsAndControlsWhatAScriptPlays(t *testing.T) {
	g := loadLamps(t)
	g.must(g.Do(flow.Launch{Script: "Flare", On: "torch"}))
	p, found := g.Playback("Flare")
	_, elsewhere := g.On(g.entity("bare")).Playback("Flare")
	equal(t, "found, elsewhere and queued", [...]bool{found, elsewhere, p.Queued()}, [...]bool{true, false, true})
	g.tick(31)
	equal(t, "the time and length", [...]time.Duration{p.Time(), p.Length()}, [...]time.Duration{time.Second / 2, 2 * time.Second})
	if p.SetSpeed(1e9) == nil || p.SetLoop(9) == nil || g.play("Fly").SetLoop(cinematics.LoopRepeat) == nil {
		t.Error("a bad control was taken")
	}
	p.Skip()
	g.tick(1)
	equal(t, "the status", p.Status(), flow.Done)
	equal(t, "the passes", g.Get("passes").Int(), 1)
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	g := loadLamps(t)
	g.SetTranslator(strings.ToUpper)
	g.SetDetail(cinematics.Band{From: 1000})
	g.flare("torch")
	g.play("Fly")
	loop := func() {
		for range 120 {
			g.must(g.Update())
			g.Frame()
		}
	}
	loop()
	equal(t, "the line", g.Frame().Line.Text, "LOOK!")
	equal(t, "the allocations", testing.AllocsPerRun(3, loop), 0)
}

func TestEveryEaseIsSampledAsItsCurveSays(t *testing.T) {
	for _, name := range cinematics.Eases() {
		g := load(t, fmt.Sprintf(`
variables: {x: 0.0, v: [0, 0]}
sequences:
  S:
    tracks:
      - {property: x, keys: [{at: 0s, value: 0.1}, {at: 1s, value: 7.3, ease: %s}, {at: 3s, value: 0}]}
      - {property: v, keys: [{at: 0s, value: [0.1, 0]}, {at: 1s, value: [7.3, 0], ease: %[1]s}, {at: 3s, value: [0, 0]}]}`, name))
		ease, err := cinematics.Curve{Ease: name}.Easing()
		g.must(err)
		g.play("S")
		for tick := range 61 {
			want := cinematics.Lerp(0.1, 7.3, ease.At(float64(tick)/60))
			if first := (cinematics.Knot{Value: 0.1}); ease.IsSpline() {
				want = cinematics.Spline(first, first, cinematics.Knot{Time: 1, Value: 7.3}, cinematics.Knot{Time: 3}, float64(tick)/60)
			}
			g.tick(1)
			g.near(name, g.Get("x").Float(), want)
			g.near(name+" of a vec", g.Get("v").Vec().X, want)
		}
		equal(t, "the value on the key", g.Get("x").Float(), 7.3)
	}
}
