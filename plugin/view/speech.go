package view

import (
	"strings"
	"time"

	"github.com/stagecraft/stagecraft/cinematics"
)

// speech plays the voices of lines, options, barks and subtitles.
type speech struct {
	clips    map[string]string // the file for each voice in the current language; "" if there is none
	language string
	sounds   []cinematics.Sound // all that should sound now

	line         uint64        // the ID of the line that is up
	lineAge      time.Duration // since its voice began; negative while the option before it is still being said
	lineIsVoiced bool
	optionLeft   time.Duration // of the voice of the option that was picked last
}

// voiceClip returns the clip to play for a line, or "". It looks first in a folder named for the current language.
// A voice that a script names is expected to exist, but one that only goes by the line's id may be unrecorded.
func (v *View) voiceClip(d *cinematics.Details) string {
	const kept = 1024
	s := &v.speech
	if d.Voice == "" || v.soundPlayer.files == nil {
		return ""
	}
	if language := v.stage.Language(); language != s.language || s.clips == nil || len(s.clips) >= kept {
		s.language, s.clips = language, map[string]string{}
	}
	clip, known := s.clips[d.Voice]
	if known {
		return clip
	}
	base, _, _ := strings.Cut(s.language, "-")
	for _, folder := range [...]string{s.language + "/", base + "/", ""} {
		if clip == "" && (v.soundPlayer.has(folder+d.Voice) || folder == "" && d.Voice != d.StableID) {
			clip = folder + d.Voice
		}
	}
	s.clips[d.Voice] = clip
	return clip
}

// sayOption plays the voice of an option that the player has picked. The next line's voice waits for its end.
func (v *View) sayOption(d cinematics.Details) {
	v.speech.optionLeft = v.playOnce(v.voiceClip(&d), 1)
}

// soundsOf returns a frame's sounds, and the voices of what is being said. The next call overwrites the result.
func (v *View) soundsOf(frame *cinematics.Frame) []cinematics.Sound {
	s := &v.speech
	s.sounds = append(s.sounds[:0], frame.Sounds...)
	rate, elapsed := 1.0, v.soundTick()
	if frame.Paused {
		rate, elapsed = 0, 0
	}
	speak := func(id uint64, d *cinematics.Details, offset time.Duration) bool {
		clip := v.voiceClip(d)
		if clip != "" && offset >= 0 {
			s.sounds = append(s.sounds, cinematics.Sound{ID: id, Clip: clip, Offset: offset, Volume: 1, Rate: rate})
		}
		return clip != ""
	}
	s.lineAge, s.optionLeft = s.lineAge+elapsed, max(s.optionLeft-elapsed, 0)
	if frame.Line.ID != s.line {
		s.line, s.lineAge = frame.Line.ID, -s.optionLeft
	}
	s.lineIsVoiced = v.Pieces.Dialogue != nil && speak(s.line, &frame.Line.Details, s.lineAge)
	for i := range v.captions.subtitles {
		said := &v.captions.subtitles[i]
		speak(said.ID, &said.Details, said.Elapsed)
	}
	for i := range v.captions.barks {
		said := &v.captions.barks[i]
		speak(said.ID, &said.Details, said.Elapsed)
	}
	return s.sounds
}
