package cinematics

import "github.com/stagecraft/stagecraft/flow"

// Track is one of the types in this package whose names end in Track.
type Track interface{ track() }

// PropertyTrack animates a variable, or a property of an entity such as "lead.position".
type PropertyTrack struct {
	Property string `script:",whole,required"`
	Keys     []Key  `script:",required"`
	Restore  bool   `script:"end,words=keep|restore"` // put the old value back at the end; a script writes end: restore
	Angle    bool   // the numbers are degrees, and turn the short way round, as a rotation's do
	Source   *flow.Source
}

// Key is a value at a time.
type Key struct {
	At    flow.Expr `script:",required"`
	Value flow.Expr `script:",required"`
	Curve
	Source *flow.Source
}

// Curve shapes the way to a key.
type Curve struct {
	Ease    string    // linear by default
	Handles []float64 // x1, y1, x2, y2 of a bezier ease
}

// EventTrack runs steps at given times.
type EventTrack struct {
	Keys   []EventKey `script:",whole"`
	Source *flow.Source
}

// EventKey runs its steps exactly once a pass.
type EventKey struct {
	At       flow.Expr  `script:",required"`
	Do       flow.Steps `script:",required"`
	Hold     bool       // the steps may wait, and the playhead waits with them
	Cosmetic bool       // a skip drops it; it cannot change script state
	Source   *flow.Source
}

// CameraTrack moves the camera.
type CameraTrack struct {
	Keys   []CameraKey `script:",whole"`
	Source *flow.Source
}

// CameraKey is a shot. What it leaves out stays as in the shot before; the step ease makes it a cut.
type CameraKey struct {
	At    flow.Expr `script:",required"`
	Look  flow.Expr // a point, or an entity to follow
	Zoom  flow.Expr
	Shake flow.Expr // how far the camera trembles, in world units
	Curve
	Source *flow.Source
}

// SubtitleTrack shows lines.
type SubtitleTrack struct {
	Keys   []SubtitleKey `script:",whole"`
	Source *flow.Source
}

// SubtitleKey is one line. Without For it shows until the next one.
type SubtitleKey struct {
	At     flow.Expr `script:",required"`
	For    flow.Expr
	Who    flow.Expr
	Text   flow.Expr `script:",required"`
	Source *flow.Source
	flow.LineInfo
}

// FadeTrack covers the screen with a colour.
type FadeTrack struct {
	Keys   []FadeKey `script:",whole"`
	Source *flow.Source
}

// FadeKey is how much of the screen's light is covered, from 0 to 1.
type FadeKey struct {
	At    flow.Expr `script:",required"`
	Value flow.Expr `script:",required"`
	Color string    // "#rrggbb"; black by default
	Curve
	Source *flow.Source
}

// AudioTrack plays sounds.
type AudioTrack struct {
	Keys   []AudioKey `script:",whole"`
	Source *flow.Source
}

// AudioKey is one sound. Without For it lasts until the clip or the sequence ends.
type AudioKey struct {
	At              flow.Expr `script:",required"`
	For             flow.Expr
	Clip            flow.Expr `script:",required"`
	Volume          flow.Expr
	FadeIn, FadeOut flow.Expr
	Loop            bool
	Source          *flow.Source
}

// AnimationTrack plays the game's animation clips on roles.
type AnimationTrack struct {
	Keys   []AnimationKey `script:",whole"`
	Source *flow.Source
}

// AnimationKey is one clip. Without For it lasts until the next one of its role.
type AnimationKey struct {
	At      flow.Expr `script:",required"`
	For     flow.Expr
	Role    flow.Expr `script:",required"`
	Clip    flow.Expr `script:",required"`
	Loop    bool
	Every   flow.Expr // the length of one round of a looping clip, after which its markers repeat
	Markers []Marker
	Source  *flow.Source
}

// Marker raises Animation.Marker at the role, some time into a clip.
type Marker struct {
	At     flow.Expr `script:",required"`
	Name   string    `script:",required"`
	Source *flow.Source
}

// SequenceTrack plays other sequences as parts of this one.
type SequenceTrack struct {
	Keys   []SequenceKey `script:",whole"`
	Source *flow.Source
}

// SequenceKey is one sub-sequence.
type SequenceKey struct {
	At     flow.Expr `script:",required"`
	Play   string    `script:",required"`
	For    flow.Expr // cuts it short; one that loops otherwise lasts as long as its parent
	Offset flow.Expr // how far into the sub-sequence it starts
	Speed  flow.Expr
	With   []flow.Assign
	Source *flow.Source
}

// CustomTrack is a track of a kind that the game adds. A script writes the kind's name as its key.
type CustomTrack struct {
	Kind   string      `script:",key"`
	Keys   []CustomKey `script:",whole"`
	Source *flow.Source
}

// CustomKey is one key of a CustomTrack, with the fields that its kind declares.
// Without For it lasts until the next one.
type CustomKey struct {
	At     flow.Expr `script:",required"`
	For    flow.Expr
	Fields []flow.Assign `script:",rest"`
	Source *flow.Source
}

func (PropertyTrack) track()  {}
func (EventTrack) track()     {}
func (CameraTrack) track()    {}
func (SubtitleTrack) track()  {}
func (FadeTrack) track()      {}
func (AudioTrack) track()     {}
func (AnimationTrack) track() {}
func (SequenceTrack) track()  {}
func (CustomTrack) track()    {}
