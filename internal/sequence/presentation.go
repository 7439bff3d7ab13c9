package sequence

import (
	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
)

// presentation is the tracks of a sequence that are only shown or heard. They have no state but their captures.
type presentation struct {
	cameras    []cameraTrack
	followed   []cameraTarget // the targets of camera keys that are entities
	fades      []fadeTrack
	subtitles  []subtitle
	sounds     []sound
	clips      []clip
	customKeys []customKey

	subtitleSpans, soundSpans, clipSpans, customSpans spanIndex
}

func (p *presentation) showsNothing() bool {
	return len(p.cameras)+len(p.fades)+len(p.subtitles)+len(p.sounds)+len(p.clips)+len(p.customKeys) == 0
}

func (p *presentation) indexSpans() {
	p.subtitleSpans, p.soundSpans = newSpanIndex(p.subtitles), newSpanIndex(p.sounds)
	p.clipSpans, p.customSpans = newSpanIndex(p.clips), newSpanIndex(p.customKeys)
}

type fadeTrack struct {
	curve
	amounts, colours []operand // by key
}

func (f *fadeTrack) sample(e *core.Engine, at position) cinematics.Fade {
	point := f.segmentAt(at.time)
	amount := f.blend(point, func(key int) float64 { return f.amounts[key].value(e, at.root).Float() })
	colour := f.blendColour(point, func(key int) flow.Value { return f.colours[key].value(e, at.root) })
	return cinematics.Fade{Color: UnpackColour(colour), Amount: min(max(amount, 0), 1)}
}

type subtitle struct {
	span
	words       *dialogue.Words
	readingTime int64
}

type sound struct {
	span
	clip, volume    operand
	fadeIn, fadeOut int64
	loop            bool
}

// volumeAt returns the sound's volume with its fades.
func (s *sound) volumeAt(e *core.Engine, at position) float64 {
	volume := max(s.volume.value(e, at.root).Float(), 0)
	since, left := at.time-s.start, min(s.end, at.seq.length)-at.time
	return Faded(volume, float64(since), float64(left), float64(s.fadeIn), float64(s.fadeOut))
}

// Faded returns what a sound's fades leave of its volume, some time since its start and with some time left.
// The four times may be in any one unit.
func Faded(volume, since, left, fadeIn, fadeOut float64) float64 {
	if fadeIn > 0 && since < fadeIn {
		volume *= since / fadeIn
	}
	if fadeOut > 0 && left < fadeOut {
		volume *= left / fadeOut
	}
	return volume
}

// clip is a key of an animation track.
type clip struct {
	span
	actor, name operand
	loop        bool
}
