package sequence

import (
	"iter"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// Frame works out what is to be shown now. It changes no state, and the next call overwrites the result.
func (s *Sequencer) Frame() *cinematics.Frame {
	e, f := s.engine, &s.frame
	*f = cinematics.Frame{
		Paused: e.PausedOrHalted(), Line: s.dialogue.Line(e, f.Line.Choices),
		Subtitles: f.Subtitles[:0], Sounds: f.Sounds[:0], Clips: f.Clips[:0],
	}
	var ambient, cutscene cameraLayer
	for active := range s.shown() {
		for _, at := range s.positions {
			s.addToFrame(&active.playback, at)
			switch {
			case len(at.seq.cameras) == 0:
			case active.seq.ambient:
				ambient = at.camera(e, s.game.Locate).times(active.blendedIn()).over(ambient)
			default:
				cutscene = at.camera(e, s.game.Locate).over(cutscene)
			}
		}
	}
	f.Subtitles = s.dialogue.AppendBarks(f.Subtitles, e)
	if p, ok := s.cutscene(); ok {
		f.Cutscene, f.CutsceneID, f.CanSkip = p.seq.script.Name, core.Serial(e.RunOf(p.root).ID), p.canSkip()
		cutscene[letterbox] = 1
		cutscene = cutscene.times(p.blendedIn())
	}
	camera := cutscene.over(s.blendOut.layer(e).over(ambient))
	f.Camera, f.Letterbox = camera.shot(s.duration(e.Clocks[1]).Seconds()), camera[letterbox]
	return f
}

// shown yields each active sequence that has something to show and is near enough. Meanwhile s.positions holds its
// position and those of its sub-sequences.
func (s *Sequencer) shown() iter.Seq[*activeSequence] {
	return func(yield func(*activeSequence) bool) {
		s.rateNewSequences()
		for _, index := range s.active.visible {
			active := &s.active.sequences[index]
			if active.ended || active.interval == 0 {
				continue
			}
			s.positions = s.appendPositions(s.positions[:0], active.position(), active.direction())
			if !yield(active) {
				return
			}
		}
	}
}

// addToFrame adds the fades, subtitles, sounds and clips of one run of a playback.
func (s *Sequencer) addToFrame(p *playback, at position) {
	e, f, seq := s.engine, &s.frame, at.seq
	for i := range seq.fades {
		if fade := seq.fades[i].sample(e, at); fade.Amount > f.Fade.Amount {
			f.Fade = fade
		}
	}
	for _, i := range s.liveAt(seq.subtitleSpans, at.time) {
		key := &seq.subtitles[i]
		if s.dialogue.IsEmpty(e, at.root, key.words) {
			continue
		}
		shown := s.dialogue.Subtitle(e, at.root, key.words)
		shown.ID, shown.Elapsed, shown.Left = p.cueID(at, -1-i), s.duration(at.time-key.start), s.duration(min(key.end, seq.length)-at.time)
		f.Subtitles = append(f.Subtitles, shown)
	}
	for _, i := range s.liveAt(seq.soundSpans, at.time) {
		key := &seq.sounds[i]
		if clip := key.clip.value(e, at.root); clip.IsSet() {
			f.Sounds = append(f.Sounds, cinematics.Sound{
				ID: p.cueID(at, i), Clip: clip.Text(), Offset: s.duration(at.time - key.start),
				Volume: key.volumeAt(e, at), Rate: p.soundRate() * at.rate, Loop: key.loop,
			})
		}
	}
	for _, i := range s.liveAt(seq.clipSpans, at.time) {
		key := &seq.clips[i]
		actor, offset := key.actor.value(e, at.root).Entity(), at.time-key.start
		if key.loop && p.is(flagHolding) {
			// Whoever talks or idles through a line of dialogue should not stand like a statue.
			offset += e.Now(p.root) - p.get(fieldClock)
		}
		if e.Alive(actor) {
			f.Clips = append(f.Clips, cinematics.Clip{
				Entity: actor, Name: key.name.value(e, at.root).Text(), Offset: s.duration(offset), Loop: key.loop,
			})
		}
	}
}

// cueID identifies one unbroken stretch of time within a key. It changes with each seek, loop and restore.
func (p *playback) cueID(at position, key int) uint64 {
	return digest.ID(at.root.Ticket, uint64(at.pass), uint64(key), uint64(p.get(fieldJumps)), uint64(p.s.engine.Epoch))
}

// soundRate is the speed at which the playback's sounds play. A hold does not stop them, or a line of dialogue would
// silence the music.
func (p *playback) soundRate() float64 {
	e := p.s.engine
	if p.is(flagPaused) || e.PausedOrHalted() {
		return 0
	}
	return float64(abs(p.get(fieldSpeed))*p.direction()) / normalSpeed * float64(e.TickLength) / core.SubTicks
}
