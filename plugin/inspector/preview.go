package inspector

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/headless"
	"github.com/stagecraft/stagecraft/internal/preview"
	"github.com/stagecraft/stagecraft/internal/stageparts"
)

// previewView is the preview of the sequence that is open in the editor.
type previewView struct {
	*previewSettings // of the sequence that is open, or was last
	sequence         string
	settings         map[string]*previewSettings

	wanted  bool             // the user has asked for a preview, and not gone back to the game
	shown   *preview.Preview // nil unless it is wanted, and could begin
	refusal string           // why it could not
	tried   *core.Program    // the program with which it could not

	seeking bool // the preview has yet to get to the playhead
	playing bool
	owed    float64 // ticks of the sequence that are due, where the game updates at another rate
}

// previewSettings is what the editor remembers of each sequence. It outlasts reloads.
type previewSettings struct {
	seconds          float64
	loopFrom, loopTo float64
	looping          bool
	cast             map[string]flow.EntityID
	answers          map[int]int
}

func (in *Inspector) previewSettings() *previewSettings {
	v := &in.preview
	if v.previewSettings == nil {
		v.previewSettings = &previewSettings{cast: map[string]flow.EntityID{}, answers: map[int]int{}}
	}
	return v.previewSettings
}

// playhead returns the time at which the editor adds and changes keys, in seconds.
func (in *Inspector) playhead() float64 { return in.previewSettings().seconds }

// scrubTo moves the playhead, and has the game show that time.
func (in *Inspector) scrubTo(seconds float64) {
	v, seconds := &in.preview, max(seconds, 0)
	v.seeking = v.seeking || v.playing || seconds != in.playhead()
	in.previewSettings().seconds, v.wanted, v.playing = seconds, true, false
}

// loopRange returns the stretch that playing repeats, if the user has marked one.
func (in *Inspector) loopRange() (from, to float64, ok bool) {
	s := in.previewSettings()
	return s.loopFrom, s.loopTo, s.loopTo > s.loopFrom
}

// setLoopRange marks a stretch and switches looping on. An empty one does the opposite.
func (in *Inspector) setLoopRange(from, to float64) {
	s := in.previewSettings()
	s.loopFrom, s.loopTo = max(min(from, to), 0), max(from, to, 0)
	s.looping = s.loopTo > s.loopFrom
}

// shownParts returns the inside of the stage that the game draws: the preview's, or else its own.
func (in *Inspector) shownParts() *stageparts.Parts { return in.parts.Shown() }

// shownRun returns the run of the open sequence among the shownParts, or nil.
func (in *Inspector) shownRun() *core.Run {
	if shown := in.shownParts(); shown != in.parts {
		return shown.Engine.Run(in.preview.shown.Run())
	}
	return in.engine.Run(in.scripts.run)
}

// actorOf returns who plays a role of the open sequence, or else the entity of that name, or 0.
func (in *Inspector) actorOf(name string) flow.EntityID {
	if shown := in.preview.shown; shown != nil {
		return shown.Actor(name)
	}
	if actor := in.previewSettings().cast[name]; in.engine.Alive(actor) {
		return actor
	}
	return in.engine.Named(name)
}

// followOpenSequence ends the preview when its sequence is no longer open, and takes up another's playhead.
func (in *Inspector) followOpenSequence(script *core.Script) {
	v := &in.preview
	if script == nil || script.Name != v.sequence {
		in.endPreview()
	}
	if script == nil || script.Name == v.sequence {
		return
	}
	if v.settings == nil {
		v.settings = map[string]*previewSettings{}
	}
	v.sequence, v.previewSettings = script.Name, v.settings[script.Name]
	v.settings[script.Name] = in.previewSettings()
}

// endPreview goes back to the game.
func (in *Inspector) endPreview() {
	in.renewPreview()
	in.preview.wanted, in.preview.playing = false, false
}

// renewPreview closes the preview. If it is still wanted, updatePreview opens another.
func (in *Inspector) renewPreview() {
	v := &in.preview
	if v.shown != nil {
		v.shown.Close()
		in.edits++
	}
	v.shown, v.refusal, v.tried = nil, "", nil
}

// updatePreview ends a frame: it has the game show what the controls, the timeline and any reload have come to.
func (in *Inspector) updatePreview() {
	v := &in.preview
	if v.shown != nil && v.shown.Outdated() {
		in.renewPreview()
	}
	if v.wanted && v.shown == nil && v.tried != in.engine.Program {
		in.openPreview()
	}
	if v.shown == nil {
		v.playing = false
		return
	}
	switch {
	case v.seeking:
		v.seeking = !v.shown.Seek(duration(v.seconds))
	case v.playing:
		in.playPreview()
	}
	v.shown.SetPlaying(v.playing && !v.seeking)
}

func duration(seconds float64) time.Duration {
	const longest = 24 * 3600
	return time.Duration(min(seconds, longest) * float64(time.Second))
}

func (in *Inspector) openPreview() {
	v := &in.preview
	for role, actor := range v.cast {
		if !in.engine.Alive(actor) {
			delete(v.cast, role)
		}
	}
	shown, err := preview.Open(in.stage, preview.Request{Sequence: v.sequence, Cast: v.cast, Lead: in.leadActor(), Answers: v.answers})
	if err != nil {
		v.refusal, v.tried = core.AsDiagnostic(err).Message, in.engine.Program
		return
	}
	v.shown, v.refusal, v.seeking, in.transport = shown, "", true, transport{}
}

// leadActor returns who plays the roles that whoever starts a sequence would fill: the followed entity, or else the player.
func (in *Inspector) leadActor() flow.EntityID {
	if in.engine.Alive(in.followed) {
		return in.followed
	}
	if players := in.stage.AppendTaggedIDs(nil, headless.PlayerTag); len(players) > 0 {
		return players[0]
	}
	return 0
}

// playPreview lets one of the game's updates pass in the preview.
func (in *Inspector) playPreview() {
	v := &in.preview
	from, to, marked := in.loopRange()
	if v.looping && (v.shown.AtEnd() || marked && v.seconds >= to) {
		v.seconds, v.seeking = from, !v.shown.Seek(duration(from))
		return
	}
	if v.shown.AtEnd() {
		v.playing = v.shown.PlayEnding()
		if !v.playing {
			v.shown.Step(0)
		}
		return
	}
	if rate := ebiten.TPS(); rate > 0 {
		v.owed += float64(in.stage.TickRate()) / float64(rate)
	} else {
		v.owed++
	}
	ticks := int(v.owed)
	v.owed -= float64(ticks)
	in.stepPreview(ticks)
}

// stepPreview moves the preview by some ticks, and the playhead with it.
func (in *Inspector) stepPreview(ticks int) {
	v := &in.preview
	v.shown.Step(ticks)
	v.seconds = v.shown.Time().Seconds()
}
