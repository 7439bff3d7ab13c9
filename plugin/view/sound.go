package view

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"path"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"github.com/stagecraft/stagecraft/cinematics"
)

// A jukebox finds clips and plays them through a mixer.
type jukebox struct {
	files   fs.FS
	speaker Speaker
	clips   map[string]clipFile // the zero clipFile is one that cannot be played
	mixer   *mixer              // nil until something is to be heard
}

type clipFile struct {
	format string
	data   []byte
}

// PlaySound plays a clip of Options.Sounds once, apart from any sequence. A volume of 1 is the file's own.
func (v *View) PlaySound(clip string, volume float64) {
	if v.jukebox.files == nil || clip == "" {
		return
	}
	if voice := v.jukebox.open(clip); voice != nil {
		voice.Sound = cinematics.Sound{Clip: clip, Volume: volume, Rate: 1}
		v.jukebox.start().add(voice)
	}
}

// Close ends the view's sound for good. Call it when a game goes on without this view.
func (v *View) Close() {
	if v.jukebox.files = nil; v.jukebox.mixer != nil {
		v.jukebox.mixer.close()
	}
}

func (v *View) updateSounds(frame *cinematics.Frame) {
	if j := &v.jukebox; j.files != nil && (j.mixer != nil || len(frame.Sounds) > 0) {
		j.start().steer(frame.Sounds, v.Volume, v.tick(), j.open)
	}
}

func (j *jukebox) start() *mixer {
	if j.mixer == nil {
		j.mixer = &mixer{rate: j.speaker.SampleRate()}
		j.speaker.Play(j.mixer)
	}
	return j.mixer
}

// open returns a voice for the clip, or nil, with a warning the first time, if it cannot be played.
func (j *jukebox) open(clip string) *voice {
	file, known := j.clips[clip]
	if known && file.data == nil {
		return nil
	}
	var decoded stream
	var err error
	if !known {
		file, err = j.find(clip)
	}
	if err == nil {
		decoded, err = file.decode()
	}
	if err == nil && (decoded.Length() < frameBytes || decoded.SampleRate() <= 0) {
		err = errors.New("it holds no sound")
	}
	if err != nil {
		slog.Warn("view: cannot play a sound", "clip", clip, "error", err)
		j.clips[clip] = clipFile{}
		return nil
	}
	j.clips[clip] = file
	return &voice{clip: decoded}
}

func (j *jukebox) find(clip string) (clipFile, error) {
	for _, name := range []string{clip + ".wav", clip + ".ogg", clip + ".mp3", clip} {
		if data, err := fs.ReadFile(j.files, name); !errors.Is(err, fs.ErrNotExist) {
			return clipFile{strings.ToLower(path.Ext(name)), data}, err
		}
	}
	return clipFile{}, errors.New("there is no .wav, .ogg or .mp3 file of that name in Options.Sounds")
}

func (f clipFile) decode() (stream, error) {
	var data io.Reader = bytes.NewReader(f.data)
	switch f.format {
	case ".wav":
		return wav.DecodeF32(data)
	case ".ogg":
		return vorbis.DecodeF32(data)
	case ".mp3":
		return mp3.DecodeF32(data)
	}
	return nil, errors.New("it is no .wav, .ogg or .mp3 file")
}
