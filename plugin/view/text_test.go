package view_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/plugin/view"
)

func saying(text string) string { return fmt.Sprintf("start: [T]\ntrees: {T: {do: {say: %q}}}", text) }

func TestTextAppearsInWholeCharacters(t *testing.T) {
	r := newRig(t, saying("किसी ที่ 🇯🇵"), view.Options{})
	var shown []string
	for range 10 {
		r.wait(1)
		d, _ := r.Dialogue()
		shown = append(shown, string([]rune(d.Text)[:d.Shown]))
	}
	if want := []string{"कि", "किसी", "किसी ", "किसी ที่", "किसी ที่ ", "किसी ที่ 🇯🇵"}; !slices.Equal(slices.Compact(shown), want) {
		t.Errorf("it appeared as %q, want %q", shown, want)
	}
}

func TestAPauseHoldsTheTextBack(t *testing.T) {
	for _, pause := range []string{"500", "0.5", "500ms"} {
		r := newRig(t, saying("Well[pause="+pause+"/]..."), view.Options{})
		r.wait(34)
		if d, _ := r.Dialogue(); d.Shown != 4 {
			t.Errorf("during a pause of %s, %d letters show", pause, d.Shown)
		}
		r.wait(4)
		if d, _ := r.Dialogue(); !d.Complete {
			t.Errorf("after a pause of %s, %d letters show", pause, d.Shown)
		}
	}
}

func TestACharacterThatTheFontLacksIsNamedOnce(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	r := newRig(t, saying("Café 灯 灯"), view.Options{})
	r.wait(20)
	if strings.Count(logged.String(), "character=") != 1 || !strings.Contains(logged.String(), "character=灯") {
		t.Errorf("the log is %s", &logged)
	}
}

func TestAChangeOfLanguageKeepsTheSelection(t *testing.T) {
	r := newRig(t, asking, view.Options{})
	var portraits []string
	r.Theme.Portrait = func(who string) *ebiten.Image { portraits = append(portraits, who); return nil }
	r.wait(40)
	r.press(keys(ebiten.KeyArrowDown))
	r.Stage.SetTranslator(func(text string) string { return text + " bitte" })
	r.wait(1)
	if d, _ := r.Dialogue(); d.Text != "Thé or café? bitte" || d.Shown != 18 || !d.Complete {
		t.Errorf("the line is %+v", d)
	}
	r.press(keys(ebiten.KeyE))
	r.expectLog("two")
	if got := slices.Compact(portraits); !slices.Equal(got, []string{"Zoë"}) {
		t.Errorf("the portraits are of %q", got)
	}
}

const timed = `
start: [T]
trees:
  T:
    do:
      ask:
        who: Odo
        text: A [b]long[/b] question, which there is [color=red]no time[/color] to spell out.
        tags: [mood:angry]
        timeout: 1m
        options: [{text: Grey, available: false}, {text: One, do: {log: one}}, {text: Two, do: {log: two}}]
`

func TestATimedChoiceShowsAtOnceAndGreyOptionsAreNotCounted(t *testing.T) {
	r := newRig(t, timed, view.Options{})
	var asked string
	r.Theme.MoodPortrait = func(who, mood string) *ebiten.Image { asked = who + " " + mood; return nil }
	r.wait(1)
	d, _ := r.Dialogue()
	if !d.Complete || len(d.Areas) != 2 || asked != "Odo angry" {
		t.Fatalf("the line is %+v, with the portrait %q", d, asked)
	}
	r.wait(20)
	r.press(click(d.Areas[0].Min.X+1, d.Areas[0].Min.Y-5))
	r.expectLog()
	r.press(keys(ebiten.KeyDigit2))
	r.expectLog("two")
}

const barking = `
entities:
  near: {at: [300, 200], scripts: [Bark]}
  far: {at: [9000, 200], scripts: [Bark]}
start: [Bark]
trees: {Bark: {do: {say: {text: Halt, for: 1m}}}}
`

func TestABarkIsOverItsSpeakerOrElseASubtitle(t *testing.T) {
	r := newRig(t, barking, view.Options{})
	var at []flow.Vec
	subtitles := 0
	r.Pieces.Subtitles = func(_ *ebiten.Image, shown []cinematics.Subtitle) { subtitles = len(shown) }
	r.Pieces.Barks = func(_ *ebiten.Image, barks []view.Bark) {
		for _, b := range barks {
			at = append(at, b.At)
		}
	}
	r.wait(1)
	if !slices.Equal(at, []flow.Vec{{X: 300, Y: 200}}) || subtitles != 1 {
		t.Errorf("there are barks at %v, and %d subtitles", at, subtitles)
	}
}
