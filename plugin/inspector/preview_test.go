package inspector_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

const paradeScript = `variables:
  gold: 0
entities:
  hero: {at: [0, 0], tags: [Player]}
  maid: {at: [0, 50]}
sequences:
  Parade:
    length: 2s
    roles: {lead: required}
    tracks:
      - property: lead.position
        keys:
          - {at: 0s, value: [0, 0]}
          - {at: 2s, value: [120, 0]}
      - events:
          - at: 1.5s
            hold: true
            do:
              ask:
                text: Pay?
                options: [{text: Gladly, do: {set: {gold: 1}}}, {text: Never, do: {set: {gold: 2}}}]
`

func (d *designer) xOf(name string) float64 {
	entity, _ := d.Stage.Named(name)
	return d.Stage.On(entity).Position().X
}

func (d *designer) expectX(name string, want float64) {
	d.t.Helper()
	if got := d.xOf(name); got < want-1e-6 || got > want+1e-6 {
		d.t.Fatalf("%s is at %v, and not at %v", name, got, want)
	}
}

func TestThePreviewPlaysStepsAndGoesBackToTheGame(t *testing.T) {
	d := newDesigner(t, paradeScript)
	d.click("Play")
	hash, tick := d.Stage.Hash(), d.Stage.Tick()
	d.wait(20)
	d.shortcut(ui.Plain, ebiten.KeySpace)
	x := d.xOf("hero")
	if d.wait(5); x < 15 || d.xOf("hero") != x || !d.Stage.Paused() {
		t.Fatalf("the hero has stopped at %v, and is at %v", x, d.xOf("hero"))
	}
	d.shortcut(ui.Plain, ebiten.KeyPeriod)
	d.expectX("hero", x+1)
	d.shortcut(ui.Plain, ebiten.KeyComma)
	d.shortcut(ui.Plain, ebiten.KeyComma)
	d.expectX("hero", x-1)
	if d.Stage.Hash() != hash || d.Stage.Tick() != tick {
		t.Error("the game has moved on during the preview")
	}
	d.click("Back to the game")
	d.expectX("hero", 0)
	if d.Stage.Paused() || d.Stage.Previewing() {
		t.Error("the game does not go on")
	}
}

func TestThePreviewEndsWithItsView(t *testing.T) {
	for _, leave := range []func(*designer){
		func(d *designer) { d.click("Variables") }, func(d *designer) { d.SetOpen(false) }, func(d *designer) { d.click("Resume") },
		func(d *designer) { d.click("Restart the level") },
	} {
		d := newDesigner(t, paradeScript)
		d.ScrubTo(1)
		d.wait(2)
		d.expectX("hero", 60)
		leave(d)
		d.expectX("hero", 0)
		if d.Stage.Paused() {
			t.Error("the game stays paused")
		}
	}
}

func TestThePlayheadAndTheLoopOutlastAnEditInATextEditor(t *testing.T) {
	d := newDesigner(t, paradeScript)
	d.SetLoopRange(0.5, 1)
	d.ScrubTo(1)
	d.wait(1)
	d.editOutside("value: [120, 0]}\n", "value: [240, 0]}\n      - subtitles: [{at: 0s, text: Edited}]\n", "subtitles")
	d.expectX("hero", 120)
	d.click("Play")
	least, most := 1000.0, 0.0
	for range 100 {
		d.wait(1)
		least, most = min(least, d.xOf("hero")), max(most, d.xOf("hero"))
	}
	if least != 60 || most != 120 {
		t.Errorf("the loop goes from %v to %v", least, most)
	}
}

func TestCastingAndAnsweringInThePreview(t *testing.T) {
	d := newDesigner(t, paradeScript)
	d.ScrubTo(1.5)
	d.wait(1)
	d.click("Cast")
	d.choose("lead")
	d.search("maid")
	d.expectX("maid", 90)
	d.expectX("hero", 0)
	d.click("Answer")
	d.choose("Never")
	d.ScrubTo(2)
	d.wait(1)
	if gold := d.Stage.Get("gold").Int(); gold != 2 {
		t.Errorf("after the second option the gold is %d", gold)
	}
}

func TestGoingBackInTheHistoryEndsThePreview(t *testing.T) {
	d := newDesigner(t, paradeScript)
	d.wait(5)
	d.ScrubTo(1)
	d.wait(2)
	d.click("Back")
	d.expectX("hero", 0)
	if !d.Stage.Paused() || d.Stage.Previewing() {
		t.Error("the game is not paused at its own past")
	}
}

func TestASecondInspectorDoesNotLetTheGameRunIntoAPreview(t *testing.T) {
	d := newDesigner(t, paradeScript)
	d.ScrubTo(1)
	d.wait(2)
	tick := d.Stage.Tick()
	inspector.New(d.Stage, inspector.Options{})
	if d.wait(2); d.Stage.Tick() != tick {
		t.Error("the game has moved on")
	}
	d.click("Back to the game")
	d.expectX("hero", 0)
}

func TestAGameMayCloseItsStageDuringAPreview(t *testing.T) {
	d := newDesigner(t, paradeScript)
	d.ScrubTo(1)
	d.wait(2)
	d.must(d.Stage.Close())
	d.wait(3)
	if _, there := d.Stage.Named("hero"); there || d.Stage.Previewing() {
		t.Error("the preview shows a game that has ended")
	}
}

func TestASteadyFrameOfAPreviewAllocatesNothing(t *testing.T) {
	d := newDesigner(t, paradeScript)
	frame := func() {
		d.UpdateWith(inspector.Input{})
		_ = d.Stage.Update()
	}
	d.click("Play") // so that the checkpoints, and the texts of the clock, have been made
	d.wait(50)
	d.ScrubTo(0.1)
	d.wait(2)
	if allocs := testing.AllocsPerRun(20, frame); allocs != 0 {
		t.Errorf("a paused frame allocates %v times", allocs)
	}
	d.shortcut(ui.Plain, ebiten.KeySpace)
	if allocs := testing.AllocsPerRun(20, frame); allocs != 0 || d.xOf("hero") < 20 {
		t.Errorf("a playing frame allocates %v times, and the hero has got to %v", allocs, d.xOf("hero"))
	}
}

func TestThePreviewSaysWhyItCannotBegin(t *testing.T) {
	d := newDesigner(t, "entities: {ghost: {external: true}}\nsequences: {Haunt: {length: 1s, roles: {lead: required}}}\n")
	d.click("Play")
	d.sees("Haunt does not play: nobody plays its role lead")
	if d.Stage.Paused() {
		t.Error("the game is paused for a preview that does not show")
	}
}

func TestPlayingShowsTheBlendOutAndThenRestsOnTheLastPicture(t *testing.T) {
	d := newDesigner(t, "sequences: {Short: {length: 0.2s, blend: {out: 0.5s}}}\n")
	d.click("Play")
	d.wait(25)
	if frame := d.Stage.Frame(); frame.Cutscene != "" || frame.Letterbox <= 0 || frame.Letterbox >= 1 {
		t.Errorf("after the end the frame is %+v", frame)
	}
	d.wait(30)
	d.sees("Play", "0.20s")
	if frame := d.Stage.Frame(); frame.Cutscene != "Short" || !frame.Paused {
		t.Errorf("at rest the frame is %+v", frame)
	}
}
