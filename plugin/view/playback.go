package view

import (
	"encoding/binary"
	"io"
	"math"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// A playback plays one clip. It resamples by itself, because a sequence can change speed while it sounds.
type playback struct {
	cinematics.Sound
	clip       stageparts.Sound
	stopped    bool
	stoppedFor time.Duration // since it was stopped

	positioned, ended bool
	gain              float32       // follows the volume over a few milliseconds, so that no change clicks
	recent            [4][2]float32 // frames of the clip; what sounds now lies between the middle two
	phase             float64
	buffer            [256 * frameBytes]byte
	unread            []byte
}

func (v *playback) plays(s cinematics.Sound) bool {
	return !v.stopped && v.ID == s.ID && v.Clip == s.Clip
}

func (v *playback) length() time.Duration {
	return time.Duration(v.clip.Length()/frameBytes) * time.Second / time.Duration(v.clip.SampleRate())
}

// seekToOffset goes to where the sound should be by now. That waits for the device, which may open long after the sound began.
func (v *playback) seekToOffset() {
	at, frames := int64(max(0, v.Offset.Seconds())*float64(v.clip.SampleRate())), v.clip.Length()/frameBytes
	if v.Loop {
		at %= frames
	}
	// Starting a little late is better than losing the attack.
	if v.Offset < time.Second/10 {
		at, v.gain = 0, float32(v.Volume)
	}
	_, err := v.clip.Seek(min(at, frames)*frameBytes, io.SeekStart)
	v.positioned, v.ended, v.unread, v.recent, v.phase = true, err != nil, nil, [4][2]float32{}, 3
}

func (v *playback) mix(sum [][2]float32, rate int, master float64) {
	glide := float32(0.01) // seconds between silence and full volume
	if v.Rate < 0 {
		v.positioned, v.gain = false, 0
		return
	}
	target, speed := float32(max(0, v.Volume)), min(v.Rate, 16)
	if v.stopped || v.Rate == 0 {
		target, speed, glide = 0, 1, 0.1
		if v.gain == 0 {
			v.positioned = false
			return
		}
	}
	if !v.positioned {
		v.seekToOffset()
	}
	step, slew := speed*float64(v.clip.SampleRate())/float64(rate), 1/(glide*float32(rate))
	for i := 0; i < len(sum) && !v.ended; i++ {
		for ; v.phase >= 1; v.phase-- {
			v.recent = [4][2]float32{v.recent[1], v.recent[2], v.recent[3], v.next()}
		}
		v.gain = min(max(target, v.gain-slew), v.gain+slew)
		t := float32(v.phase)
		for channel := range 2 {
			a, b, c, d := v.recent[0][channel], v.recent[1][channel], v.recent[2][channel], v.recent[3][channel]
			catmullRom := b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
			sum[i][channel] += catmullRom * v.gain * float32(master)
		}
		v.phase += step
	}
}

func (v *playback) next() (frame [2]float32) {
	if len(v.unread) < frameBytes && !v.refill() {
		v.ended = true
		return frame
	}
	for channel := range frame {
		frame[channel] = math.Float32frombits(binary.LittleEndian.Uint32(v.unread[4*channel:]))
	}
	v.unread = v.unread[frameBytes:]
	return frame
}

// refill reads on. A clip that turns out to be damaged ends there.
func (v *playback) refill() bool {
	n, _ := io.ReadFull(v.clip, v.buffer[:])
	if n < frameBytes && v.Loop {
		if _, err := v.clip.Seek(0, io.SeekStart); err == nil {
			n, _ = io.ReadFull(v.clip, v.buffer[:])
		}
	}
	v.unread = v.buffer[:n]
	return n >= frameBytes
}
