package inspector

import "github.com/stagecraft/stagecraft/flow"

// EaseHandle returns where a handle of the ease was drawn.
func (in *Inspector) EaseHandle(i int) flow.Vec { return in.timeline.ease.shown[i] }

// LoopRange returns the range that the preview repeats.
func (in *Inspector) LoopRange() (from, to float64) {
	from, to, _ = in.loopRange()
	return from, to
}

// Waveform returns how long a sound that the timeline has drawn lasts, and how loud its first and its last quarter are.
func (in *Inspector) Waveform(clip string) (seconds, start, end float64) {
	w := in.timeline.waveforms[clip]
	return w.seconds, w.peak(0, w.seconds/4), w.peak(w.seconds*3/4, w.seconds)
}
