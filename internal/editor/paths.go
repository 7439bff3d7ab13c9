package editor

import (
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
)

// CameraTrack is the track that moves the camera.
var CameraTrack = TrackID{Kind: "camera"}

var splineEase = KeyField{"ease", edit.String("spline")}

// Actor returns the role or the entity that a track moves or turns, or "".
func (id TrackID) Actor() string {
	for _, suffix := range [...]string{".position", ".rotation"} {
		if actor, found := strings.CutSuffix(id.Property, suffix); found {
			return actor
		}
	}
	return ""
}

// HasPath reports whether a track leads an actor or the camera through the world.
func (id TrackID) HasPath() bool {
	return id == CameraTrack || strings.HasSuffix(id.Property, ".position")
}

// Waypoint is a key of a track that HasPath.
type Waypoint struct {
	Key     *Key // nil for where the track starts, if its first key comes later
	Seconds float64
	Ease    cinematics.Easing
	// At is set if the point is a constant. It is Written if the key itself gives it, and not an earlier one.
	At      flow.Value
	Written bool
}

// Waypoints returns the keys of a track in the order of time.
func (s *Sequence) Waypoints(track *Track) (points []Waypoint) {
	var at flow.Value
	for _, key := range track.InTimeOrder() {
		if len(points) == 0 && key.At.Seconds > 0 {
			points = append(points, Waypoint{})
		}
		if key.Value != "" {
			at = s.constantPoint(key.Value)
		}
		ease, _ := key.Curve.Easing() // one with a mistake is drawn straight
		points = append(points, Waypoint{key, key.At.Seconds, ease, at, key.Value != "" && at.IsSet()})
	}
	return points
}

func (s *Sequence) constantPoint(text flow.Expr) flow.Value {
	if x, _, err := s.linked.Expression(text); err == nil && x.Constant.Type() == flow.TypeVec {
		return x.Constant
	}
	return flow.Value{}
}

// decisiveTrack is Track for the last that does something, since that wins over the others.
func (s *Sequence) decisiveTrack(id TrackID) *Track {
	for _, track := range slices.Backward(s.Tracks) {
		if track.TrackID == id {
			return track
		}
	}
	return &Track{TrackID: id}
}

// keyAfter returns the first key that is later than a time, or nil.
func (t *Track) keyAfter(seconds float64) *Key {
	for _, key := range t.InTimeOrder() {
		if key.At.Seconds > seconds+sameTime {
			return key
		}
	}
	return nil
}

// KeyPose keys an actor's rotation if two poses differ in that, and otherwise its position. It returns where the key
// stands. A new key on a smooth path keeps it smooth.
func (s *Sequence) KeyPose(d *edit.Document, actor string, seconds float64, from, to core.Pose) (edit.Path, error) {
	id, value := TrackID{"property", actor + ".position"}, KeyField{"value", edit.Vec(to.At)}
	if to.Rotation != from.Rotation {
		id.Property, value.Value = actor+".rotation", edit.Number(to.Rotation)
	}
	track := s.decisiveTrack(id)
	next := track.keyAfter(seconds)
	onSmoothPath := next != nil && next.Curve.Ease == "spline" && seconds > 0
	if onSmoothPath && s.KeyAt(track, seconds) == nil {
		return s.AddKey(d, track, seconds, value, splineEase)
	}
	return s.SetKey(d, id, seconds, value)
}

// MoveWaypoint gives a key of a path another point.
func (s *Sequence) MoveWaypoint(d *edit.Document, key *Key, to flow.Vec) error {
	if key.Track.TrackID == CameraTrack {
		return d.Set(key.Path.Key("look"), edit.Vec(to))
	}
	return d.Set(key.Path.Key("value"), edit.Vec(to))
}

// Bend leads the way to a key through a point at an earlier time, in a smooth curve. It returns where the new key stands.
func (s *Sequence) Bend(d *edit.Document, next *Key, seconds float64, through flow.Vec) (edit.Path, error) {
	if err := s.SetCurve(d, []*Key{next}, cinematics.Curve{Ease: "spline"}); err != nil {
		return edit.Path{}, err
	}
	return s.AddKey(d, next.Track, seconds, KeyField{"value", edit.Vec(through)}, splineEase)
}

// Shot is what the camera shows, to be kept as a key.
type Shot struct {
	Look edit.Value // a point, or the name of whom to follow
	Zoom float64
	// Panned and Zoomed tell which of the two the user has changed.
	Panned, Zoomed bool
	Cut            bool
}

// KeyCamera makes the camera show a shot at a time. It returns where the key stands.
func (s *Sequence) KeyCamera(d *edit.Document, seconds float64, shot Shot) (edit.Path, error) {
	track := s.decisiveTrack(CameraTrack)
	key := s.KeyAt(track, seconds)
	// After its last key the camera stays as it is, and a look that is left out goes on following whom it followed.
	looksOn := track.keyAfter(seconds) == nil && slices.ContainsFunc(track.Keys, func(key *Key) bool { return key.Value != "" })
	var fields []KeyField
	if shot.Panned || key == nil && !looksOn {
		fields = append(fields, KeyField{"look", shot.Look})
	}
	if shot.Zoomed || key == nil {
		fields = append(fields, KeyField{"zoom", edit.Number(shot.Zoom)})
	}
	switch {
	case key == nil && shot.Cut:
		return s.AddKey(d, track, seconds, append(fields, KeyField{"ease", edit.String("step")})...)
	case key == nil:
		return s.AddKey(d, track, seconds, fields...)
	}
	if err := setFields(d, key.Path, fields); err != nil || !shot.Cut {
		return key.Path, err
	}
	return key.Path, s.SetCurve(d, []*Key{key}, cinematics.Curve{Ease: "step"})
}

// AddSpawnedRole gives the sequence an actor of its own, which a prefab makes at a point.
func (s *Sequence) AddSpawnedRole(d *edit.Document, name, prefab string, at flow.Vec) error {
	return s.declare(d, "roles", name, edit.Map(edit.Entry("spawn", edit.String(prefab)), edit.Entry("at", edit.Vec(at))))
}
