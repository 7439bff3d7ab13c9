package view_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"log"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/plugin/view"
)

const clipRate, speakerRate = 1000, 6000

// ramp holds a clip of ten seconds whose level tells the time: 0.1 for each second.
func ramp() fstest.MapFS {
	const samples = 10 * clipRate
	le := binary.LittleEndian
	wav := append(le.AppendUint32([]byte("RIFF"), 36+2*samples), "WAVEfmt "...)
	for _, word := range []uint32{16, 1<<16 | 1, clipRate, 2 * clipRate, 16<<16 | 2, le.Uint32([]byte("data")), 2 * samples} {
		wav = le.AppendUint32(wav, word)
	}
	for i := range samples {
		wav = le.AppendUint16(wav, uint16(i*math.MaxInt16/samples))
	}
	return fstest.MapFS{"ramp.wav": {Data: wav}, "cut.wav": {Data: wav[:30]}, "empty.ogg": {}, "noise.mp3": {Data: []byte("not sound")}}
}

func tune(fields string) string {
	return "start: [Tune]\nsequences: {Tune: {length: 1m, tracks: [{audio: [{at: 0s, clip: ramp, " + fields + "}]}]}}"
}

type speaker struct{ stream io.Reader }

func (*speaker) SampleRate() int         { return speakerRate }
func (s *speaker) Play(stream io.Reader) { s.stream = stream }

// A listener plays a game, and takes its sound at the pace of a device.
type listener struct {
	*rig
	speaker
}

func listen(t *testing.T, script string) *listener {
	l := &listener{}
	l.rig = newRig(t, script, view.Options{Sounds: ramp(), Speaker: &l.speaker})
	l.Update()
	return l
}

func (l *listener) hear() float64 {
	var tick [speakerRate / 60][2]float32
	if err := binary.Read(l.stream, binary.LittleEndian, &tick); err != nil {
		l.t.Fatal(err)
	}
	return float64(tick[len(tick)-1][0])
}

func (l *listener) expectAfter(ticks int, want float64) {
	l.t.Helper()
	var level float64
	for range ticks {
		l.Update()
		level = l.hear()
		if err := l.Tick(1); err != nil {
			l.t.Fatal(err)
		}
	}
	if math.Abs(level-want) > 0.012 {
		l.t.Fatalf("the level is %.3f, want %.3f", level, want)
	}
}

func TestSoundFollowsItsSequence(t *testing.T) {
	l := listen(t, tune("loop: true"))
	playback, _ := l.Stage.Playback("Tune")
	l.expectAfter(60, 0.1)
	playback.Seek(25 * time.Second)
	l.expectAfter(60, 0.6)
	playback.Pause()
	l.expectAfter(60, 0)
	playback.Resume()
	l.expectAfter(60, 0.7)
	if err := playback.SetSpeed(2); err != nil {
		t.Fatal(err)
	}
	l.expectAfter(120, 0.1)
	l.Volume = 0.5
	l.expectAfter(60, 0.15)
	playback.Skip()
	l.expectAfter(12, 0)
}

func TestSoundFadesAndEnds(t *testing.T) {
	l := listen(t, tune("fade_in: 4s, volume: 0.8"))
	l.expectAfter(120, 0.2*0.4)
	l.expectAfter(180, 0.5*0.8)
	l.expectAfter(330, 0)
}

func TestADeviceThatOpensLateJoinsInTime(t *testing.T) {
	l := listen(t, tune("volume: 1"))
	l.wait(180)
	l.expectAfter(60, 0.4)
}

func TestAStalledGameFallsSilentAndPicksUpWhereItIs(t *testing.T) {
	l := listen(t, tune("volume: 1"))
	l.expectAfter(120, 0.2)
	for range 60 {
		l.hear()
	}
	if level := l.hear(); level != 0 {
		t.Fatalf("it still sounds at %v", level)
	}
	l.expectAfter(60, 0.3)
}

func TestAGamesOwnSoundPlaysUntilTheViewCloses(t *testing.T) {
	l := listen(t, "")
	l.hold(keys(ebiten.KeyE), 1)
	if l.stream != nil {
		t.Fatal("the device was opened with nothing to play")
	}
	l.PlaySound("ramp", 0.5)
	l.expectAfter(240, 0.2)
	l.Close()
	if _, err := l.stream.Read(make([]byte, 8)); err != io.EOF {
		t.Errorf("a closed view's stream gives %v", err)
	}
}

func TestABadClipIsNamedOnceAndTheGameGoesOn(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	l := listen(t, tune("volume: 1"))
	for _, clip := range []string{"absent", "cut", "empty", "noise"} {
		l.PlaySound(clip, 1)
		l.PlaySound(clip, 1)
		if n := strings.Count(logged.String(), "clip="+clip); n != 1 {
			t.Errorf("%s is named %d times in %s", clip, n, &logged)
		}
	}
	l.expectAfter(60, 0.1)
}
