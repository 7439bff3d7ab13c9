package view_test

import (
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

func TestAVoiceSoundsWhileItsLineIsUp(t *testing.T) {
	l := listen(t, "start: [T]\ntrees: {T: {do: [{say: {text: Hi, id: ramp}}, {say: {text: Hm, id: unrecorded}}]}}")
	l.expectAfter(60, 0.1)
	l.Stage.SetPaused(true)
	l.expectAfter(60, 0)
	l.Stage.SetPaused(false)
	l.expectAfter(60, 0.2)
	l.Stage.Answer(0)
	l.expectAfter(20, 0)
}

func TestBarksAndSubtitlesHaveVoices(t *testing.T) {
	for _, script := range []string{
		"entities: {guard: {at: [99, 99], scripts: [T]}}\ntrees: {T: {do: {say: {text: Halt, for: 2s, voice: ramp}}}}",
		"start: [S]\nsequences: {S: {length: 9s, tracks: [{subtitles: [{at: 0s, for: 2s, text: Halt, id: ramp}]}]}}",
	} {
		l := listen(t, script)
		l.expectAfter(60, 0.1)
		l.expectAfter(90, 0)
	}
}

func TestAVoiceComesFromItsLanguagesFolder(t *testing.T) {
	l := &listener{}
	sounds := fstest.MapFS{"de/hello.wav": ramp()["ramp.wav"]}
	l.rig = newRig(t, "start: [T]\ntrees: {T: {do: {say: {text: Hi, id: hello}}}}", view.Options{Sounds: sounds, Speaker: &l.speaker})
	l.wait(60)
	if l.stream != nil {
		t.Fatal("a German voice plays in English")
	}
	l.Stage.SetTranslator(func(string) string { return "" })
	if err := l.Stage.SetLanguage("de-AT"); err != nil {
		t.Fatal(err)
	}
	l.expectAfter(60, 0.2)
}

func TestTheNextVoiceWaitsForThePickedOptions(t *testing.T) {
	l := listen(t, "start: [T]\ntrees: {T: {do: [{ask: {options: [{text: Yes, voice: ramp}]}}, {say: {text: Good, voice: ramp}}]}}")
	l.wait(30)
	l.press(keys(ebiten.KeyE))
	l.expectAfter(120, 0.2)
	l.expectAfter(600, 0.2)
}

func TestASoundIsWholeHoweverOftenTheGameUpdates(t *testing.T) {
	l := listen(t, "settings: {tick_rate: 20}")
	l.PlaySound("ramp", 1)
	l.expectAfter(540, 0.9)
}
