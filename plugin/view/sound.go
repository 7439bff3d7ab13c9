package view

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio/mp3"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// A soundPlayer finds clips and plays them through a mixer.
type soundPlayer struct {
	files   fs.FS
	speaker Speaker
	clips   map[string]clipFile // the zero clipFile is one that cannot be played
	bytes   int                 // in those
	mixer   *mixer              // nil until something is to be heard
}

type clipFile struct {
	format string
	data   []byte
}

// PlaySound plays a clip of Options.Sounds once, apart from any sequence. A volume of 1 is the file's own.
func (v *View) PlaySound(clip string, volume float64) { v.playOnce(clip, volume) }

// playOnce is PlaySound, and returns how long the clip is.
func (v *View) playOnce(clip string, volume float64) time.Duration {
	if v.soundPlayer.files == nil || clip == "" {
		return 0
	}
	playing := v.soundPlayer.open(clip)
	if playing == nil {
		return 0
	}
	playing.Sound = cinematics.Sound{Clip: clip, Volume: volume, Rate: 1}
	length := playing.length()
	v.soundPlayer.start().add(playing)
	return length
}

// Close ends the view's sound for good. Call it when a game goes on without this view.
func (v *View) Close() {
	v.soundPlayer.files = nil
	if v.soundPlayer.mixer != nil {
		v.soundPlayer.mixer.close()
	}
}

func (v *View) updateSounds() {
	p := &v.soundPlayer
	if p.files == nil {
		return
	}
	v.sortCaptions()
	if sounds := v.soundsOf(v.stage.Frame()); p.mixer != nil || len(sounds) > 0 {
		p.start().update(sounds, v.Volume, v.soundTick(), p.open)
	}
}

// soundTick returns the least real time that an Update stands for. A game whose TPS is above the stage's tick rate may
// call it in each of its own ticks.
func (v *View) soundTick() time.Duration {
	return time.Second / time.Duration(max(v.stage.TickRate(), ebiten.TPS()))
}

func (p *soundPlayer) start() *mixer {
	if p.mixer == nil {
		p.mixer = &mixer{rate: p.speaker.SampleRate()}
		p.speaker.Play(p.mixer)
	}
	return p.mixer
}

// open returns a playback of the clip, or nil, with a warning the first time, if it cannot be played.
func (p *soundPlayer) open(clip string) *playback {
	file, known := p.clips[clip]
	if known && file.data == nil {
		return nil
	}
	var decoded stageparts.Sound
	var err error
	if !known {
		file, err = p.find(clip)
	}
	if err == nil {
		decoded, err = file.decode()
	}
	if err == nil && (decoded.Length() < frameBytes || decoded.SampleRate() <= 0) {
		err = errors.New("it holds no sound")
	}
	if err != nil {
		slog.Warn("view: cannot play a sound", "clip", clip, "error", err)
		p.clips[clip] = clipFile{}
		return nil
	}
	if !known {
		p.remember(clip, file)
	}
	return &playback{clip: decoded}
}

// remember keeps a clip for the next time. It forgets the others once they are many, as a voiced game's lines are.
func (p *soundPlayer) remember(clip string, file clipFile) {
	const mostBytes = 64 << 20
	if p.bytes > mostBytes {
		maps.DeleteFunc(p.clips, func(_ string, old clipFile) bool { return old.data != nil })
		p.bytes = 0
	}
	p.clips[clip] = file
	p.bytes += len(file.data)
}

func fileNames(clip string) []string {
	return []string{clip + ".wav", clip + ".ogg", clip + ".mp3", clip}
}

// has reports whether there is a file for a clip.
func (p *soundPlayer) has(clip string) bool {
	return slices.ContainsFunc(fileNames(clip), func(name string) bool {
		info, err := fs.Stat(p.files, name)
		return err == nil && !info.IsDir()
	})
}

func (p *soundPlayer) find(clip string) (clipFile, error) {
	for _, name := range fileNames(clip) {
		if data, err := fs.ReadFile(p.files, name); !errors.Is(err, fs.ErrNotExist) {
			return clipFile{strings.ToLower(path.Ext(name)), data}, err
		}
	}
	return clipFile{}, errors.New("there is no .wav, .ogg or .mp3 file of that name in Options.Sounds")
}

func (f clipFile) decode() (stageparts.Sound, error) {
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
