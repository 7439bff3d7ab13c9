package sequence_test

import (
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
)

const scenes = `
variables: {gold: 3, name: Wren}
entities:
  hero: {at: [100, 0]}
trees:
  Shop: {do: {ask: {who: Smith, text: "${name}, you have ${gold} coins", options: [{text: No, when: gold > 5}, {text: "Pay ${gold}"}]}}}
sequences:
  Shots:
    length: 4s
    blend: {in: 1s, out: 1s}
    tracks:
      - camera:
          - {at: 0s, look: hero, zoom: 2}
          - {at: 1s}
          - {at: 2s, look: [300, 0], zoom: 4}
          - {at: 3s, look: [0, 80], shake: 5, ease: step}
          - {at: 4s, shake: 0}
  Composed:
    blend: {out: 1s}
    tracks:
      - sequences: [{at: 0s, play: Close}]
  Close: {length: 1s, tracks: [{camera: [{at: 0s, look: [40, 0]}]}]}
  Title: {ambient: true, length: 1h, tracks: [{camera: [{at: 0s, look: [-40, 0]}]}]}
  Scene:
    length: 4s
    tracks:
      - fade: [{at: 1s, value: 1, color: "#ff0000"}, {at: 2s, value: 0}]
      - subtitles: [{at: 0s, who: Elder, text: "${gold} coins"}, {at: 1s, for: 1s, text: Two}]
      - audio: [{at: 1s, clip: gong, volume: 0.5, fade_in: 1s, fade_out: 1s}]
      - animation: [{at: 0s, role: hero, clip: walk, loop: true}, {at: 2s, for: 1s, role: hero, clip: bow}]
      - events: [{at: 2.5s, hold: true, do: {say: Well?}}]
`

func (g *game) wantCamera(x, y, zoom, letterbox float64) {
	g.t.Helper()
	centre, factor := g.Frame().Camera.Over(flow.Vec{}, 1)
	g.near("the camera's x", centre.X, x)
	g.near("the camera's y", centre.Y, y)
	g.near("the zoom", factor, zoom)
	g.near("the letterbox", g.Frame().Letterbox, letterbox)
}

func TestCameraBlendsFollowsCutsAndShakes(t *testing.T) {
	g := load(t, scenes)
	g.play("Shots")
	g.tick(1)
	g.wantCamera(0, 0, 1, 0)
	g.tick(30)
	g.wantCamera(50, 0, 1.5, 0.5)
	g.must(g.On(g.entity("hero")).Teleport(flow.Vec{X: 200}))
	g.tick(30)
	g.wantCamera(200, 0, 2, 1)
	g.tick(30)
	g.wantCamera(250, 0, 3, 1)
	g.tick(89)
	g.wantCamera(300, 0, 4, 1)
	g.tick(1)
	if shot := g.Frame().Camera; shot.Look != (flow.Vec{Y: 80}) || shot.Shake.X == 0 || math.Abs(shot.Shake.X) > 5 {
		t.Fatalf("after the cut the shot is %+v", shot)
	}
	g.tick(90)
	equal(t, "the lock", g.InputLocked(), false)
	g.wantCamera(0, 40, 2.5, 0.5)
	g.tick(30)
	g.wantCamera(0, 0, 1, 0)
}

func TestCameraEasesBackFromASubSequenceHoweverItEnds(t *testing.T) {
	for _, end := range []func(*game){func(g *game) { g.tick(60) }, func(g *game) { g.Skip(); g.tick(1) }, func(g *game) { g.Stop("Composed") }} {
		g := load(t, scenes)
		g.play("Composed")
		g.play("Title")
		g.tick(1)
		g.wantCamera(40, 0, 1, 1)
		end(g)
		g.wantCamera(40, 0, 1, 1)
		g.tick(30)
		g.wantCamera(0, 0, 1, 0.5)
		g.tick(30)
		g.wantCamera(-40, 0, 1, 0)
	}
}

func TestFrameFollowsThePlayhead(t *testing.T) {
	const half = time.Second / 2
	g := load(t, scenes)
	p, hero := g.play("Scene"), g.On(g.entity("hero")).ID()
	g.tick(31)
	f := g.Frame()
	equal(t, "the fade", f.Fade, cinematics.Fade{Color: color.NRGBA{R: 255, A: 255}, Amount: 0.5})
	equal(t, "the subtitle", f.Subtitles[0].Who+": "+f.Subtitles[0].Text, "Elder: 3 coins")
	equal(t, "its times", [2]time.Duration{f.Subtitles[0].Elapsed, f.Subtitles[0].Left}, [2]time.Duration{half, half})
	equal(t, "the clip", f.Clips[0], cinematics.Clip{Entity: hero, Name: "walk", Offset: half, Loop: true})
	equal(t, "the number of sounds", len(f.Sounds), 0)

	g.tick(60)
	first := g.Frame().Sounds[0]
	equal(t, "the sound", first, cinematics.Sound{ID: first.ID, Clip: "gong", Offset: half, Volume: 0.25, Rate: 1})
	g.tick(90)
	f = g.Frame()
	equal(t, "the sound in a hold", f.Sounds[0], cinematics.Sound{ID: first.ID, Clip: "gong", Offset: 3 * half, Volume: 0.5, Rate: 1})
	equal(t, "the line", f.Line.Text+" "+f.Cutscene, "Well? Scene")
	equal(t, "the subtitles", len(f.Subtitles), 0)
	clip, _ := f.ClipOf(hero)
	equal(t, "the clip", clip.Name, "bow")

	p.Seek(7 * half)
	p.Pause()
	g.tick(1)
	f = g.Frame()
	equal(t, "the sound after a seek", f.Sounds[0], cinematics.Sound{ID: f.Sounds[0].ID, Clip: "gong", Offset: 5 * half, Volume: 0.25})
	equal(t, "whether it is a new sound", f.Sounds[0].ID != first.ID && f.Line.ID == 0 && f.CanSkip, true)
	g.Skip()
	g.tick(1)
	equal(t, "the sounds after a skip", len(g.Frame().Sounds), 0)
}

func TestTranslationSeesTheTextAsWritten(t *testing.T) {
	g := load(t, scenes)
	var lines []cinematics.Line
	g.OnLine(func(line cinematics.Line) { lines = append(lines, line) })
	_, err := g.Launch("Shop")
	g.must(err)
	g.must(g.Set("gold", flow.Int(99)))
	g.must(g.Set("name", flow.Text("${gold}")))
	g.tick(2)
	german := map[string]string{"${name}, you have ${gold} coins": "${ gold } Münzen, ${name}", "Smith": "Schmied", "Wren": "Zaunkönig"}
	g.SetTranslator(func(text string) string { return german[text] })
	line := g.Frame().Line
	equal(t, "the line", line.Who+": "+line.Text+strings.Join(line.Choices, "|"), "Schmied: 3 Münzen, WrenPay 3")
	equal(t, "a prompt", g.Translated("Smith")+g.Translated("$${x}"), "Schmied$${x}")

	equal(t, "the answers taken", [...]bool{g.Answer(1), g.Answer(-1), g.Answer(0), g.Answer(0)}, [...]bool{false, false, true, false})
	g.tick(2)
	equal(t, "the number of calls", len(lines), 2)
	equal(t, "the lines that came up", [2]uint64{lines[0].ID, lines[1].ID}, [2]uint64{line.ID, 0})
}
