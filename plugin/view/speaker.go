package view

import (
	"io"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/audio"
)

// Speaker takes a view's sound. A game gives its own to send that through its own mixer or effects.
type Speaker interface {
	// SampleRate returns how many frames it plays in a second.
	SampleRate() int
	// Play is called once, when there first is something to hear. The stream has two channels of
	// little-endian float32, ends when the view is closed, and may be read from any goroutine.
	Play(stream io.Reader)
}

// A soundDevice plays through the game's audio context. If the game has none it opens the device by itself, since a
// context made on a machine without sound would end the game with an error.
type soundDevice struct {
	player interface{ Play() } // a player stops when it is collected
}

const latency, deviceRate = 80 * time.Millisecond, 48000

func (d *soundDevice) SampleRate() int {
	if context := audio.CurrentContext(); context != nil {
		return context.SampleRate()
	}
	return deviceRate
}

func (d *soundDevice) Play(stream io.Reader) {
	context := audio.CurrentContext()
	if context == nil && runtime.GOOS == "js" {
		context = audio.NewContext(d.SampleRate())
	}
	if context == nil {
		go d.playDirectly(stream)
		return
	}
	player, err := context.NewPlayerF32(stream)
	if warnOfSilence(err); err == nil {
		player.SetBufferSize(latency)
		d.player = player
		player.Play()
	}
}

// openDevice is shared by all views, because a process can open the device only once.
var openDevice = sync.OnceValues(func() (*oto.Context, error) {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: deviceRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency / 2})
	if err == nil {
		<-ready
		err = context.Err()
	}
	warnOfSilence(err)
	return context, err
})

func (d *soundDevice) playDirectly(stream io.Reader) {
	if context, err := openDevice(); err == nil {
		player := context.NewPlayer(stream)
		player.SetBufferSize(int(latency.Seconds()*deviceRate) * frameBytes)
		d.player = player
		player.Play()
	}
}

func warnOfSilence(err error) {
	if err != nil {
		slog.Warn("view: playing on without sound", "error", err)
	}
}
