package inspector_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/assets"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/inspector"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
	"github.com/stagecraft/stagecraft/plugin/stagetest"
	"github.com/stagecraft/stagecraft/plugin/view"
)

const bareScene = `variables: {gold: 3}
events: {Dawn: {}}
properties: {tint: color}
tracks:
  rumble: {strength: float}
entities:
  hero: {at: [5, 6], tags: [Player], shape: {circle: 4}}
  gate: {at: [90, 0], volume: {box: [8, 8]}}
  lever: {at: [0, 90], interactable: {range: 9}}
sequences:
  Act:
    length: 4s
    roles: {lead: instigator}
  Bow:
    length: 1s
    roles: {lead: required}
`

func TestEveryKindOfTrackIsAddedWithAKeyAtThePlayhead(t *testing.T) {
	d := newDesigner(t, bareScene)
	d.sees("no tracks yet", "Add the first track")
	d.tap(d.onRuler(1))
	for _, c := range []struct {
		answers string // what is typed into each palette or prompt
		want    string
	}{
		{"camera", "camera:\n          - {at: 1s, zoom: 1}"},
		{"fade", "fade:\n          - {at: 1s, value: 1}"},
		{"subtitles|Elder: Take this, {friend}.", "subtitles:\n          - {at: 1s, for: 2s, who: Elder, text: \"Take this, {friend}.\"}"},
		{"audio|bell", "audio:\n          - {at: 1s, clip: bell}"},
		{"animation|hero|wave", "animation:\n          - {at: 1s, role: hero, clip: wave}"},
		{"sequences|Bow", "sequences:\n          - {at: 1s, play: Bow, with: {lead: lead}}"},
		{"events|say", "events:\n          - at: 1s\n            hold: true\n            do:\n              say: Hello."},
		{"rumble", "rumble:\n          - {at: 1s, for: 1s, strength: 0}"},
		{"hero.position", "property: hero.position\n        keys:\n          - {at: 1s, value: [5, 6]}"},
		{"gold", "property: gold\n        keys:\n          - {at: 1s, value: 3}"},
		{"lead.tint", "property: lead.tint\n        keys:\n          - {at: 1s, value: \"#ffffff\"}"},
	} {
		d.click("Add a track")
		for answer := range strings.SplitSeq(c.answers, "|") {
			d.enter(answer)
		}
		d.rewrote("  Bow:", "    tracks:\n      - "+c.want+"\n  Bow:")
	}
}

func TestANewKeyKeepsTheTrackAsItWas(t *testing.T) {
	d := newDesigner(t, `variables: {gold: 0}
entities: {hero: {}}
sequences:
  Act:
    length: 8s
    tracks:
      - property: gold
        keys:
          - {at: 0s, value: 0}
          - {at: 4s, value: 5}
      - property: hero.rotation
        keys:
          - {at: 0s, value: 350}
          - {at: 4s, value: 10}
      - camera:
          - {at: 0s, look: hero, zoom: 1}
          - {at: 4s, zoom: 2, ease: in_quad}
`)
	d.doubleClick(d.on("gold", 1))
	d.rewrote("value: 0}\n", "value: 0}\n          - {at: 1s, value: 1}\n")
	d.doubleClick(d.on("hero.rotation", 1))
	d.rewrote("350}\n", "350}\n          - {at: 1s, value: 355}\n")
	d.tap(d.onRuler(2))
	d.tap(flow.Vec{X: d.at("+").X, Y: d.on("camera", 0).Y})
	d.rewrote("zoom: 1}\n", "zoom: 1}\n          - {at: 2s, look: hero, zoom: 1.25}\n")
}

func TestATrackIsChangedMovedAndDeleted(t *testing.T) {
	const subtitles = "      - subtitles:\n          - {at: 2s, for: 1.5s, text: Behold., id: behold}\n"
	d := newDesigner(t, unmasking)
	d.rightClick(d.at("subtitles"))
	d.choose("Move the track up")
	d.rewrote(subtitles, "", "      - camera", subtitles+"      - camera")
	d.click("subtitles")
	d.sees("Show lines.")
	d.press(ebiten.KeyDelete)
	d.rewrote(subtitles, "")
	d.tap(d.on("subtitles", 3))
	d.fill("1.5s", "3s")
	d.rewrote("1.5s", "3s")
}

func TestASequenceGetsATriggerFromItsButton(t *testing.T) {
	d := newDesigner(t, bareScene)
	for _, c := range [][3]string{
		{"When the player enters a volume…", "gate", "kind: area_enter\n    volume: gate"},
		{"When the player uses an entity…", "lever", "kind: interact\n    interactable: lever"},
		{"When an event comes…", "Dawn", "kind: gameplay_event\n    event: Dawn"},
	} {
		d.click("Add a trigger")
		d.choose(c[0])
		d.search(c[1])
		d.sees("Triggers (1)", "kind")
		d.rewrote("required}\n", "required}\ntriggers:\n  - id: Act\n    "+c[2]+"\n    sequence: Act\n")
	}
}

func TestASoundIsChosenFromTheViewsAndIsAsLongAsItsWaveform(t *testing.T) {
	d := newDesigner(t, "sequences:\n  Act:\n    length: 6s\n")
	view.New(d.Stage, view.Options{Sounds: os.DirFS("../../assets/sound")})
	d.click("Add a track")
	d.enter("audio")
	d.sees("bell")
	d.search("gavel")
	d.wait(10)
	seconds, start, end := d.Waveform("gavel")
	if seconds < 0.1 || seconds > 2 || start != 1 || end > 0.2 {
		t.Fatalf("the knock lasts %vs, starts at %v of its loudest, and ends at %v", seconds, start, end)
	}
	d.seen += "    tracks:\n      - audio:\n          - {at: 0s, clip: gavel}\n"
	d.slide("audio", seconds+0.1, 5) // nothing is there
	d.changed()
	d.dragWith(ui.Alt, d.on("audio", seconds-0.02), d.on("audio", 3-0.02))
	d.rewrote("at: 0s,", "at: 0s, for: 3s,")
}

func TestRetimingTheTrialChangesOnlyThoseKeys(t *testing.T) {
	folder := t.TempDir()
	d := &designer{user: &user{t: t, screen: ebiten.NewImage(960, 540)}, file: filepath.Join(folder, "council", "trial.yaml")}
	d.must(os.CopyFS(folder, assets.FS))
	var err error
	d.World, err = stagetest.New(stagetest.Config{FS: os.DirFS(folder), Root: "council"})
	d.must(err)
	d.Inspector = inspector.New(d.Stage, inspector.Options{Folder: filepath.Join(folder, "council")})
	t.Cleanup(d.Close)
	text, err := os.ReadFile(d.file)
	d.must(err)
	d.seen = string(text)
	d.SetOpen(true)
	d.wait(2)
	d.shortcut(ui.Ctrl, ebiten.KeyF)
	d.search("Seq.Composition.CouncilTrial")

	// The last two scenes and the fade between them come half a second sooner.
	d.dragWith(ui.Plain, d.on("fade", 29), d.on("fade", 34))
	d.clickWith(ui.Shift, d.on("sequences", 32.4))
	d.clickWith(ui.Shift, d.on("sequences", 36))
	d.dragWith(ui.Plain, d.on("sequences", 36), d.on("sequences", 35.5))
	d.rewrote("31s, play", "30.5s, play", "33s, play", "32.5s, play", "30.2s, value", "29.7s, value", "31s, value", "30.5s, value", "31.7s, value", "31.2s, value")
}

func TestTheStepsOfAnEventKeyAreEdited(t *testing.T) {
	d := newDesigner(t, "sequences:\n  Act:\n    length: 4s\n    tracks:\n      - events:\n          - at: 1s\n            do: {log: gasp}\n          - at: 2s\n            do: []\n")
	d.tap(d.on("events", 1))
	d.fill("gasp", "sigh")
	d.rewrote("gasp", "sigh")
	d.tap(d.on("events", 1))
	d.tap(flow.Vec{X: 930, Y: 75}) // the form's Back
	d.sees("event key")

	d.rightClick(d.on("events", 1))
	d.choose("Add a step…")
	d.search("log")
	d.rewrote("{log: gasp}", "[{log: gasp}, {log: Hello.}]")

	d.doubleClick(d.on("events", 2))
	d.click("Add a step")
	d.search("log")
	d.rewrote("do: []", "do:\n              - log: Hello.")
}

func TestWhatIsAddedComesIntoView(t *testing.T) {
	d := newDesigner(t, "sequences:\n  Act:\n    length: 3s\n    tracks:\n"+strings.Repeat("      - events: []\n", 12))
	d.tap(flow.Vec{X: 900, Y: d.at("length").Y})
	d.shortcut(ui.Ctrl, ebiten.KeyA)
	d.enter("30s")
	d.sees("25s")
	d.click("Add a track")
	d.enter("fade")
	d.wait(2)
	d.seen = strings.Replace(d.seen, "3s", "30s", 1) + "      - fade:\n          - {at: 0s, value: 1}\n"
	d.slide("fade", 0, 5)
	d.rewrote("at: 0s", "at: 5s")
}
