package view

import (
	"encoding/binary"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
)

const frameBytes = 8 // two channels of float32

// A mixer is a stream of all that sounds. The game's goroutine updates it, and the sound device's reads it.
type mixer struct {
	rate int // frames a second

	mu            sync.Mutex
	playing       []*playback
	master        float64
	framesAllowed int // frames that may be mixed before the game must update again
	closed        bool
	sum           [][2]float32
}

// update makes what plays follow the sounds, and calls open for each sound that is new. A game's own sounds have no ID.
func (m *mixer) update(sounds []cinematics.Sound, master float64, elapsed time.Duration, open func(clip string) *playback) {
	// A game that stalls, or sits in a hidden tab, falls silent after this long and is picked up where it is.
	const longestStall = time.Second / 2
	m.mu.Lock()
	defer m.mu.Unlock()
	m.master, m.framesAllowed = master, int(longestStall.Seconds()*float64(m.rate))
	for _, v := range m.playing {
		if v.ID == 0 {
			// Once it sounds it keeps the device's time, so it is not cut short however often the game updates.
			if !v.positioned {
				v.Offset += elapsed
			}
			v.stopped = v.Offset > v.length()+longestStall
		} else if !slices.ContainsFunc(sounds, v.plays) {
			v.stopped = true
		}
		if v.stopped {
			v.stoppedFor += elapsed
		}
	}
	m.playing = slices.DeleteFunc(m.playing, func(v *playback) bool { return v.stopped && (v.gain == 0 || v.stoppedFor > longestStall) })
	for _, s := range sounds {
		if i := slices.IndexFunc(m.playing, func(v *playback) bool { return v.plays(s) }); i >= 0 {
			m.playing[i].Sound = s
		} else if v := open(s.Clip); v != nil {
			v.Sound = s
			m.playing = append(m.playing, v)
		}
	}
}

func (m *mixer) add(v *playback) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.playing = append(m.playing, v)
}

func (m *mixer) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed, m.playing = true, nil
}

func (m *mixer) Read(out []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return 0, io.EOF
	}
	n := len(out) / frameBytes
	m.sum = slices.Grow(m.sum[:0], n)[:n]
	clear(m.sum)
	for _, v := range m.playing {
		if m.framesAllowed > 0 {
			v.mix(m.sum, m.rate, m.master)
			if v.ID == 0 {
				v.Offset += time.Duration(n) * time.Second / time.Duration(m.rate)
			}
		} else {
			v.positioned = false
		}
	}
	m.framesAllowed = max(0, m.framesAllowed-n)
	for i, frame := range m.sum {
		for channel, level := range frame {
			binary.LittleEndian.PutUint32(out[i*frameBytes+4*channel:], math.Float32bits(min(max(level, -1), 1)))
		}
	}
	return n * frameBytes, nil
}
