package director

import (
	"iter"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/digest"
)

// Frame works out what is to be shown now. It changes no state.
func (d *Director) Frame() *cinematics.Frame {
	e, f := d.e, &d.frame
	*f = cinematics.Frame{
		Paused: e.PausedOrHalted(), Line: d.Line(f.Line.Choices), Subtitles: f.Subtitles[:0], Sounds: f.Sounds[:0], Clips: f.Clips[:0],
	}
	var ambient, staged layer
	for m := range d.shown() {
		for _, s := range d.spots {
			switch d.present(m, s); {
			case len(s.seq.cameras) == 0:
			case m.seq.ambient:
				ambient = s.camera(e, d.game.Locate).times(m.presence()).over(ambient)
			default:
				staged = s.camera(e, d.game.Locate).over(staged)
			}
		}
	}
	if p, ok := d.cutscene(); ok {
		f.Cutscene, f.CanSkip = p.seq.script.Name, p.skippable()
		staged[bars] = 1
		staged = staged.times(p.presence())
	}
	all := staged.over(d.glow().over(ambient))
	f.Camera, f.Letterbox = all.shot(d.duration(e.Clocks[1]).Seconds()), all[bars]
	return f
}

// shown yields each player that has scenery and is near enough, with its tree of runs in d.spots.
func (d *Director) shown() iter.Seq[*member] {
	return func(yield func(*member) bool) {
		d.levelNewcomers()
		for _, index := range d.cast {
			if m := &d.members[index]; !m.ended && m.every != 0 {
				if d.spots = d.spread(d.spots[:0], m.spot(), float64(m.heading())); !yield(m) {
					return
				}
			}
		}
	}
}

func (d *Director) present(m *member, s spot) {
	e, f := d.e, &d.frame
	for i := range s.seq.fades {
		if fade := s.seq.fades[i].at(e, s); fade.Amount > f.Fade.Amount {
			f.Fade = fade
		}
	}
	for _, i := range d.liveKeys(s.seq.subtitleSpans, s.time) {
		key := &s.seq.subtitles[i]
		f.Subtitles = append(f.Subtitles, cinematics.Subtitle{
			Who: d.game.Show(e, s.thread, &key.who), Text: d.game.Show(e, s.thread, &key.text),
			Elapsed: d.duration(s.time - key.at), Left: d.duration(min(key.end, s.seq.length) - s.time),
		})
	}
	for _, i := range d.liveKeys(s.seq.soundSpans, s.time) {
		if key := &s.seq.sounds[i]; isSet(key.clip.of(e, s.thread)) {
			f.Sounds = append(f.Sounds, cinematics.Sound{
				ID: m.cueID(s, i), Clip: key.clip.of(e, s.thread).Text(), Offset: d.duration(s.time - key.at),
				Volume: key.level(e, s), Rate: m.rate() * s.rate, Loop: key.loop,
			})
		}
	}
	for _, i := range d.liveKeys(s.seq.clipSpans, s.time) {
		key := &s.seq.clips[i]
		if !e.Alive(key.actor.of(e, s.thread).Entity()) {
			continue
		}
		offset := s.time - key.at
		if key.loop && m.is(flagHolding) {
			// Whoever talks or idles through a line of dialogue should not stand like a statue.
			offset += e.Now(m.root) - m.get(fieldClock)
		}
		f.Clips = append(f.Clips, cinematics.Clip{
			Entity: key.actor.of(e, s.thread).Entity(), Name: key.name.of(e, s.thread).Text(), Offset: d.duration(offset), Loop: key.loop,
		})
	}
}

// liveKeys returns a list that the next call overwrites.
func (d *Director) liveKeys(index spanIndex, time int64) []int {
	d.live = index.below(1, d.live[:0], time)
	return d.live
}

// cueID names one stretch of unbroken time within a key.
func (p *player) cueID(s spot, key int) uint64 {
	return digest.ID(s.thread.Ticket, uint64(s.pass), uint64(key), uint64(p.get(fieldJumps)), uint64(p.d.e.Epoch))
}

// rate is the speed at which its sounds play. A hold does not stop them, or a say would silence the music.
func (p *player) rate() float64 {
	if p.is(flagPaused) || p.d.e.PausedOrHalted() {
		return 0
	}
	return float64(abs(p.get(fieldSpeed))*p.heading()) / core.SubTicks * float64(p.d.e.TickLength) / core.SubTicks
}

// Line returns the line that is up, with its choices in the room of an earlier list.
func (d *Director) Line(room []string) cinematics.Line { return d.Dialogue.Line(d.e, room) }

// LineID returns the ID of the line that is up, or 0.
func (d *Director) LineID() uint64 { return d.Dialogue.LineID(d.e) }

// CanAnswer reports whether a line is up that takes this choice.
func (d *Director) CanAnswer(choice int) bool { return d.Dialogue.CanAnswer(d.e, choice) }
