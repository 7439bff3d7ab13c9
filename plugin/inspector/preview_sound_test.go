package inspector_test

import (
	"io"
	"os"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

// testSpeaker hands the view's sound to the test.
type testSpeaker struct{ stream io.Reader }

func (*testSpeaker) SampleRate() int         { return 48000 }
func (s *testSpeaker) Play(stream io.Reader) { s.stream = stream }

func TestThePreviewSoundsWhileItPlaysAKeyAndNotOtherwise(t *testing.T) {
	d := newDesigner(t, "sequences:\n  Act:\n    length: 6s\n    tracks:\n      - audio: [{at: 2s, clip: trial}]\n")
	speaker := &testSpeaker{}
	v := view.New(d.Stage, view.Options{Sounds: os.DirFS("../../assets/sound"), Speaker: speaker, Input: func(*view.Input) {}})
	expectSound := func(want bool, when string) {
		t.Helper()
		samples := make([]byte, speaker.SampleRate()/60*8) // a tick of two channels of float32
		for range 20 {
			d.wait(1)
			v.Update()
			if speaker.stream != nil {
				_, err := io.ReadFull(speaker.stream, samples)
				d.must(err)
			}
		}
		if heard := slices.Max(samples) > 0; heard != want {
			t.Errorf("%s: sound is heard: %v", when, heard)
		}
	}
	d.click("Play")
	expectSound(false, "before the key")
	d.press(ebiten.KeySpace)
	d.ScrubTo(2.5)
	expectSound(false, "standing within the key")
	d.click("Play")
	expectSound(true, "playing within the key")
	d.click("Back to the game")
	expectSound(false, "back in the game")
}
