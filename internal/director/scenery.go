package director

import (
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/dialogue"
)

// scenery is the tracks that are only shown. They have no state but their captures.
type scenery struct {
	cameras   []cameraTrack
	fades     []fadeTrack
	subtitles []subtitle
	sounds    []sound
	clips     []clip
	customs   []custom

	subtitleSpans, soundSpans, clipSpans, customSpans spanIndex
}

func (s *scenery) empty() bool {
	return len(s.cameras)+len(s.fades)+len(s.subtitles)+len(s.sounds)+len(s.clips)+len(s.customs) == 0
}

func (s *scenery) index() {
	s.subtitleSpans, s.soundSpans = indexSpans(s.subtitles), indexSpans(s.sounds)
	s.clipSpans, s.customSpans = indexSpans(s.clips), indexSpans(s.customs)
}

type fadeTrack struct {
	curve
	amounts, colours []operand
}

type subtitle struct {
	span
	who, text dialogue.Text
}

type sound struct {
	span
	clip, volume    operand
	fadeIn, fadeOut int64
	loop            bool
}

type clip struct {
	span
	actor, name operand
	loop        bool
}

func (f *fadeTrack) at(e *core.Engine, s spot) (fade cinematics.Fade) {
	from, to, fraction := f.curve.at(s.time)
	amount := f.between(from, to, fraction, func(key int) float64 { return f.amounts[key].of(e, s.thread).Float() })
	rgba := f.blendColour(from, to, fraction, func(key int) flow.Value { return f.colours[key].of(e, s.thread) })
	return cinematics.Fade{Color: UnpackColour(rgba), Amount: min(max(amount, 0), 1)}
}

// level returns the volume at a time, with the fades.
func (s *sound) level(e *core.Engine, at spot) float64 {
	volume := max(s.volume.of(e, at.thread).Float(), 0)
	if since := at.time - s.at; since < s.fadeIn {
		volume *= float64(since) / float64(s.fadeIn)
	}
	if left := min(s.end, at.seq.length) - at.time; left < s.fadeOut {
		volume *= float64(left) / float64(s.fadeOut)
	}
	return volume
}

func (d *Director) duration(subTicks int64) time.Duration {
	return time.Duration(scale(subTicks, int64(time.Second), int64(d.e.Program.Settings.TickRate)*core.SubTicks, 0))
}
