package cinematics

import (
	"image/color"
	"time"

	"github.com/stagecraft/stagecraft/flow"
)

// Frame is all that sequences and dialogue want shown and heard now. It describes a state and not changes,
// so a presenter that follows it is right after a seek, a skip or a restore too. Its texts are already translated.
// A stage reuses the frame and its slices: copy what has to outlast the next call on the stage.
type Frame struct {
	Cutscene   string  // the cutscene that plays, if any
	CutsceneID uint64  // differs from one cutscene to the next, also when the same one plays again
	CanSkip    bool    // whether skipping would move it on
	Paused     bool    // whether the game is paused
	Letterbox  float64 // from 0, no bars, to 1, full bars
	Camera     Shot
	Fade       Fade
	Line       Line       // the say or ask that waits for the player; its ID is 0 if there is none
	Subtitles  []Subtitle // those of sequences, and then the barks
	Sounds     []Sound
	Clips      []Clip
}

// Shot is what sequences want of the camera. The zero Shot leaves the game's camera alone.
type Shot struct {
	Look   flow.Vec // the point to centre on
	Weight float64  // how far to move to Look: 0 stays with the game's camera, 1 goes all the way
	Zoom   float64  // a factor on the game's own zoom, already blended; 0 counts as 1
	Shake  flow.Vec // an offset in world units, already blended
}

// Over returns the centre and the zoom to draw with, given where the game's own camera is now.
func (s Shot) Over(centre flow.Vec, zoom float64) (flow.Vec, float64) {
	if s.Zoom != 0 {
		zoom *= s.Zoom
	}
	return flow.Vec{
		X: Lerp(centre.X, s.Look.X, s.Weight) + s.Shake.X,
		Y: Lerp(centre.Y, s.Look.Y, s.Weight) + s.Shake.Y,
	}, zoom
}

// Fade is a colour over the whole screen.
type Fade struct {
	Color  color.NRGBA
	Amount float64 // from 0, not there, to 1, covering
}

// Sound is a sound that should be playing. Start one whose ID is new, at Offset; stop one whose ID is gone.
// A jump in time, such as a seek, a new pass of a loop or a restore, gives a new ID.
type Sound struct {
	ID     uint64
	Clip   string
	Offset time.Duration // since the sound began; it may be past the clip's end, and is not wrapped for a loop
	Volume float64       // with fades applied
	Rate   float64       // 1 at normal speed, 0 while paused, negative in reverse; a hold does not stop it
	Loop   bool
}

// Clip is one of the game's animations that an entity should show.
type Clip struct {
	Entity flow.EntityID
	Name   string
	Offset time.Duration // since the clip began; it is not wrapped for a loop
	Loop   bool
}

// ClipOf returns the animation that an entity should show, if a sequence gives it one. The last one started wins.
func (f *Frame) ClipOf(entity flow.EntityID) (Clip, bool) {
	for i := len(f.Clips) - 1; i >= 0; i-- {
		if f.Clips[i].Entity == entity {
			return f.Clips[i], true
		}
	}
	return Clip{}, false
}

// Band is a level of detail for ambient sequences: those at least From away from the viewpoint
// sample their cosmetic tracks once in Every ticks, or never if Every is 0.
type Band struct {
	From  float64
	Every int
}

// Cue tells one of the game's kinds of track how far a live key has come.
type Cue struct {
	ID       uint64        // as for a Sound
	Entity   flow.EntityID // the one that the sequence plays on, or 0
	Elapsed  time.Duration
	Progress float64 // from 0 to 1
	First    bool    // this is the first call for the ID, which after a seek or a restore may be midway
	Last     bool    // the key is over, however it ended; this repeats the call before
}
