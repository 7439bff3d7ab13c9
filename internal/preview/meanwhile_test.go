package preview_test

import (
	"bytes"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/stage"
)

func TestScriptsAndPostedWorkMeetTheGameAndNotThePreview(t *testing.T) {
	const nudged = "position(hero) + vec(6, 0)"
	byHand := func(g *game) func() {
		return func() { g.hero.at.X += 6 + float64(g.Get("gold").Int()) }
	}
	for name, change := range map[string]func(g *game){
		"Do":           func(g *game) { g.must(g.Do(flow.Teleport{Entity: "hero", To: nudged})) },
		"Launch":       func(g *game) { _, err := g.Launch("Nudge"); g.must(err) },
		"Post":         func(g *game) { g.Post(byHand(g)); g.update(1) },
		"BetweenTicks": func(g *game) { g.BetweenTicks(func() { g.saved(); byHand(g)() }) },
	} {
		g := newGame(t, scene)
		project := files(scene)
		project["nudge.yaml"] = &fstest.MapFile{Data: []byte(`trees: {Nudge: {do: {teleport: {entity: hero, to: "` + nudged + `"}}}}`)}
		g.must(g.Reload(project, "."))
		g.update(2)
		p := g.open(preview.Request{}, time.Second)
		shown := g.picture()
		if change(g); g.picture() != shown {
			t.Errorf("after %s the preview shows\n%s", name, g.picture())
		}
		if p.Close(); g.hero.at.X != 9 {
			t.Errorf("after %s the hero is at %v", name, g.hero.at)
		}
	}
}

func TestATrackOrOnLineCannotChangeTheGameFromAPreview(t *testing.T) {
	g := newGame(t, `
sequences:
  Lamp: {ambient: true, length: 9s}
  Scene:
    length: 2s
    tracks: [{rumble: [{at: 0s, for: 2s}]}, {events: [{at: 1s, hold: true, do: {say: Halt.}}]}]
`)
	lamp, err := g.Play("Lamp")
	g.must(err)
	g.update(2)
	marks, calls := g.marks(), 0
	g.onCue = func() {
		calls++
		lamp.Pause()
		g.SetPaused(true)
		if g.SetTimeScale(0.5) == nil {
			t.Error("the time scale was set")
		}
	}
	g.OnLine(func(cinematics.Line) { g.onCue() })
	p := g.open(preview.Request{}, time.Second)
	g.update(1)
	p.Close()
	if got := g.marks(); got != marks || calls != 4 {
		t.Errorf("after %d calls the game is\n%s\nand was\n%s", calls, got, marks)
	}
	if g.update(1); calls != 4 || g.TimeScale() != 1 {
		t.Errorf("the game's next tick has brought the calls to %d", calls)
	}
}

func TestAPausedSlowOrFrozenGameIsPreviewedAndStaysSo(t *testing.T) {
	g := newGame(t, scene+"  Still: {freeze: true, length: 9s}\n")
	_, err := g.Play("Still")
	g.must(err)
	g.update(2)
	g.must(g.SetTimeScale(0.25))
	g.SetPaused(true)
	marks := g.marks()
	p := g.open(preview.Request{}, 0)
	if p.Step(60); p.Time() != time.Second || g.hero.at.X != 103 {
		t.Errorf("after 60 ticks the preview is at %v, and shows\n%s", p.Time(), g.picture())
	}
	if p.Close(); g.marks() != marks || !g.Frozen() || g.TimeScale() != 0.25 {
		t.Errorf("the game is\n%s\nand was\n%s", g.marks(), marks)
	}
}

func TestAPreviewFollowsAChangeOfLanguage(t *testing.T) {
	g := newGame(t, talk)
	p := g.open(preview.Request{}, time.Second)
	if g.SetTranslator(strings.ToUpper); !p.Outdated() {
		t.Error("the preview does not know of the change")
	}
	p.Close()
	if g.open(preview.Request{}, time.Second); g.Frame().Line.Text != "HALT." {
		t.Errorf("the line is %q", g.Frame().Line.Text)
	}
}

func TestACallThatIsCompletedDuringAPreviewGoesOnAfterIt(t *testing.T) {
	g := newGame(t, strings.Replace(scene, "  Scene:", "  Wait: {length: 0.1s, tracks: [{events: [{at: 0s, hold: true, do: {open: {}}}]}]}\n  Scene:", 1))
	playback, err := g.Play("Wait")
	g.must(err)
	g.update(2)
	p := g.open(preview.Request{}, time.Second)
	g.waiting.Complete()
	g.update(2)
	p.Close()
	if g.update(10); playback.Status() != flow.Done {
		t.Errorf("the sequence that waited is %v", playback.Status())
	}
}

func TestASecondPreviewIsRefused(t *testing.T) {
	g := newGame(t, scene)
	marks := g.marks()
	p := g.open(preview.Request{}, time.Second)
	if _, err := preview.Open(g, preview.Request{Sequence: "Scene"}); err == nil || !strings.Contains(err.Error(), "another editor") {
		t.Errorf("the error is %v", err)
	}
	if p.Close(); g.marks() != marks {
		t.Errorf("the game is\n%s\nand was\n%s", g.marks(), marks)
	}
}

func TestADressThatPanicsIsReportedAndLeavesNothingBehind(t *testing.T) {
	g := newGame(t, scene)
	g.update(2)
	picture := g.picture()
	g.dress = func(stage.Made[*thing]) { panic("no sprite") }
	g.open(preview.Request{}, time.Second).Close()
	if g.picture() != picture || g.calls["diagnostic"] != 1 || g.Save(new(bytes.Buffer)) != nil {
		t.Errorf("the game is\n%s", g.marks())
	}
}

func TestThePreviewGetsThroughAMenuOfTopics(t *testing.T) {
	g := newGame(t, "")
	project := files("sequences: {Scene: {length: 2s, tracks: [{events: [{at: 1s, hold: true, do: {run: Menu}}]}]}}")
	project["menu.yarn"] = &fstest.MapFile{Data: []byte(`title: Menu
---
Elder: What now?
-> The weather.
    <<set $gold to $gold + 1>>
    <<jump Menu>>
-> The harvest.
    <<set $gold to $gold + 10>>
    <<jump Menu>>
-> Goodbye.
===
`)}
	g.must(g.Reload(project, "."))
	p := g.open(preview.Request{}, 2*time.Second)
	for range 2 {
		if p.Time() != 2*time.Second || g.Get("gold").Int() != 11 || p.Problem() != "" {
			t.Errorf("at %v the gold is %v, and the problem %q", p.Time(), g.Get("gold"), p.Problem())
		}
		p.Step(-600)
		p.Seek(2 * time.Second)
	}
}
