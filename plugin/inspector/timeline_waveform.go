package inspector

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/stagecraft/stagecraft/internal/stageparts"
	"github.com/stagecraft/stagecraft/plugin/inspector/internal/ui"
)

// waveform is how loud a sound is over time. It is decoded a piece in each frame, so that a long one stalls nothing.
type waveform struct {
	seconds float64
	peaks   []float32 // peaksASecond of them, as far as it is decoded
	loudest float32

	unread stageparts.Sound // nil once it is all decoded
	buffer []byte
	frame  int64 // in which a piece was last decoded
}

const (
	peaksASecond    = 200
	soundFrameBytes = 8 // two channels of float32
)

// soundNames returns the clips that the stage's view can play.
func (t *timeline) soundNames() []string {
	if t.in.parts.Sounds == nil {
		return nil
	}
	return t.in.parts.Sounds.Names()
}

// waveformOf returns the waveform of a clip, or nil if the stage's view has no such sound.
func (t *timeline) waveformOf(clip string) *waveform {
	if t.waveforms[clip] != nil || t.in.parts.Sounds == nil {
		return t.waveforms[clip]
	}
	sound := t.in.parts.Sounds.Open(clip)
	if sound == nil {
		return nil
	}
	if t.waveforms == nil {
		t.waveforms = map[string]*waveform{}
	}
	t.waveforms[clip] = &waveform{seconds: float64(sound.Length()/soundFrameBytes) / float64(sound.SampleRate()), unread: sound}
	return t.waveforms[clip]
}

// decodeMore decodes another half second.
func (w *waveform) decodeMore() {
	rate := w.unread.SampleRate()
	for range peaksASecond / 2 {
		frames := (len(w.peaks)+1)*rate/peaksASecond - len(w.peaks)*rate/peaksASecond
		w.buffer = slices.Grow(w.buffer[:0], frames*soundFrameBytes)[:frames*soundFrameBytes]
		read, err := io.ReadFull(w.unread, w.buffer)
		var peak float32
		for at := 0; at+4 <= read; at += 4 {
			if sample := math.Float32frombits(binary.LittleEndian.Uint32(w.buffer[at:])); max(sample, -sample) > peak {
				peak = max(sample, -sample)
			}
		}
		w.peaks, w.loudest = append(w.peaks, peak), max(w.loudest, peak)
		if err != nil {
			w.unread, w.buffer = nil, nil
			return
		}
	}
}

// peak returns how loud the sound gets between two times, from 0 to 1 for its loudest.
func (w *waveform) peak(from, to float64) float64 {
	first := int(from * peaksASecond)
	if first < 0 || first >= len(w.peaks) || w.loudest == 0 {
		return 0
	}
	return float64(slices.Max(w.peaks[first:min(max(int(to*peaksASecond), first+1), len(w.peaks))]) / w.loudest)
}

// drawWaveform draws the part of a key's sound that is in view, within its clip and with its fades.
func (t *timeline) drawWaveform(key *timelineKey, clip ui.Rect, ink ui.Ink) {
	const columnWidth = 1.5
	w := key.sound
	if w.unread != nil && w.frame != t.in.frames {
		w.frame = t.in.frames
		w.decodeMore()
	}
	column := columnWidth / t.scale * key.row.part.speed // in seconds of the sound
	lasts, shown := clip.W/columnWidth*column, clip.Intersect(t.lanes.Inset(0, -trackHeight))
	// Columns count from the clip's start, so that the picture holds still while the view pans.
	hidden := math.Floor((shown.X - clip.X) / columnWidth)
	for i := range int(shown.W / columnWidth) {
		n := hidden + float64(i)
		at, gain := n*column, key.Gain(n*column, lasts)
		if key.Loops {
			at = math.Mod(at, w.seconds)
		}
		if peak := w.peak(at, at+column); peak > 0 {
			half := max(peak*gain*(clip.H/2-1), 0.5)
			t.in.ui.Rect(ui.Rect{X: clip.X + n*columnWidth, Y: clip.Centre().Y - half, W: columnWidth, H: 2 * half}, ink)
		}
	}
}
