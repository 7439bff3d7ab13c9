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

// A mixer is a stream of all that sounds. The game's goroutine steers it, and the sound device's reads it.
type mixer struct {
	rate int // frames a second

	mu     sync.Mutex
	voices []*voice
	master float64
	credit int // frames that may be mixed before the game must update again
	closed bool
	sum    [][2]float32
}

// steer makes the voices follow the sounds, and calls open for each sound that is new. A game's own sounds have no ID.
func (m *mixer) steer(sounds []cinematics.Sound, master float64, elapsed time.Duration, open func(clip string) *voice) {
	// A game that stalls, or sits in a hidden tab, falls silent after this long and is picked up where it is.
	const patience = time.Second / 2
	m.mu.Lock()
	defer m.mu.Unlock()
	m.master, m.credit = master, int(patience.Seconds()*float64(m.rate))
	for _, v := range m.voices {
		if v.ID == 0 {
			// Once it sounds it keeps the device's time, so it is not cut short however often the game updates.
			if !v.cued {
				v.Offset += elapsed
			}
			v.stopped = v.Offset > v.length()+patience
		} else if !slices.ContainsFunc(sounds, v.plays) {
			v.stopped = true
		}
		if v.stopped {
			v.lingered += elapsed
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.stopped && (v.gain == 0 || v.lingered > patience) })
	for _, s := range sounds {
		if i := slices.IndexFunc(m.voices, func(v *voice) bool { return v.plays(s) }); i >= 0 {
			m.voices[i].Sound = s
		} else if v := open(s.Clip); v != nil {
			v.Sound = s
			m.voices = append(m.voices, v)
		}
	}
}

func (m *mixer) add(v *voice) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.voices = append(m.voices, v)
}

func (m *mixer) close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed, m.voices = true, nil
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
	for _, v := range m.voices {
		if m.credit > 0 {
			v.mix(m.sum, m.rate, m.master)
			if v.ID == 0 {
				v.Offset += time.Duration(n) * time.Second / time.Duration(m.rate)
			}
		} else {
			v.cued = false
		}
	}
	m.credit = max(0, m.credit-n)
	for i, frame := range m.sum {
		for channel, level := range frame {
			binary.LittleEndian.PutUint32(out[i*frameBytes+4*channel:], math.Float32bits(min(max(level, -1), 1)))
		}
	}
	return n * frameBytes, nil
}
