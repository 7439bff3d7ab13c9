package editor

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/sequence"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// TrackID tells what a track does: its kind and, for the kind "property", what it animates, such as hero.position.
type TrackID struct{ Kind, Property string }

// String returns the name under which the timeline shows the track.
func (id TrackID) String() string { return cmp.Or(id.Property, id.Kind) }

// HasCurve reports whether its keys have eases, and values that blend.
func (id TrackID) HasCurve() bool {
	return id.Kind == "property" || id.Kind == "camera" || id.Kind == "fade"
}

// HasClips reports whether its keys last for some time.
func (id TrackID) HasClips() bool { return !id.HasCurve() && id.Kind != "events" }

// Track is one track of a Sequence.
type Track struct {
	TrackID
	Place *core.Place // nil if it is not written yet
	Path  edit.Path
	Keys  []*Key // in the order written

	isAngle bool
}

// Key is one key of a Track. It has the fields of all kinds of key that the timeline shows.
type Key struct {
	Track *Track
	Place *core.Place // nil if a mistake in its track has kept it from being compiled
	Path  edit.Path
	At    Time
	For   Time // its Written is "" if it is left out
	// End is At for a key that is a point in time. For a sound without For, it is the end of the sequence.
	End float64
	// Value is its value, look, text, clip or sub-sequence.
	Value        flow.Expr
	Curve        cinematics.Curve
	Loops, Holds bool
	// Who is a subtitle's speaker, or an animation's role.
	Who flow.Expr

	role            flow.Expr
	offset          Time    // into a sub-sequence
	speed           float64 // of a sub-sequence
	fadeIn, fadeOut float64 // of a sound
	source          *flow.Source
}

// trackSpecs returns the tracks as structs, whether Go has given them as values or as pointers.
func trackSpecs(spec *cinematics.Sequence) (tracks []reflect.Value) {
	for _, track := range spec.Tracks {
		if value := reflect.Indirect(reflect.ValueOf(track)); value.IsValid() {
			tracks = append(tracks, value)
		}
	}
	return tracks
}

// fieldOf returns a field of a track's or a key's spec, or the zero value if its kind has none of that name.
func fieldOf[T any](spec reflect.Value, name string) (value T) {
	if field := spec.FieldByName(name); field.IsValid() {
		value, _ = field.Interface().(T)
	}
	return value
}

// keysOf returns the keys of one type that a project's sequences have.
func keysOf[K any](project *script.Project) (keys []K) {
	for i := range project.Sequences {
		for _, track := range trackSpecs(&project.Sequences[i]) {
			keys = append(keys, fieldOf[[]K](track, "Keys")...)
		}
	}
	return keys
}

func (s *Sequence) readTrack(spec reflect.Value) *Track {
	kind := cmp.Or(fieldOf[string](spec, "Kind"), verbs.For(spec.Interface()).Name)
	track := &Track{TrackID: TrackID{kind, strings.TrimSpace(fieldOf[string](spec, "Property"))}}
	track.isAngle = fieldOf[bool](spec, "Angle") || strings.HasSuffix(track.Property, ".rotation")
	for _, key := range spec.FieldByName("Keys").Seq2() {
		text := func(name string) flow.Expr { return fieldOf[flow.Expr](key, name) }
		k := &Key{
			Track: track, At: s.time(text("At")), For: s.time(text("For")),
			Value: cmp.Or(text("Value"), text("Look"), text("Text"), text("Clip"), flow.Expr(fieldOf[string](key, "Play"))),
			Curve: fieldOf[cinematics.Curve](key, "Curve"), Loops: fieldOf[bool](key, "Loop"), Holds: fieldOf[bool](key, "Hold"),
			fadeIn: s.time(text("FadeIn")).Seconds, fadeOut: s.time(text("FadeOut")).Seconds,
			Who: cmp.Or(text("Who"), text("Role")), role: text("Role"), offset: s.time(text("Offset")), speed: cmp.Or(max(s.time(text("Speed")).exact, 0), 1),
			source: fieldOf[*flow.Source](key, "Source"),
		}
		k.End = k.At.Seconds + k.For.Seconds
		track.Keys = append(track.Keys, k)
	}
	return track
}

// findEnds works out the ends of the clips that have no `for`, or whose sub-sequence is over sooner.
func (s *Sequence) findEnds(track *Track) {
	if !track.HasClips() {
		return
	}
	next := map[flow.Expr]float64{} // by role, the start of the clip that follows
	for _, key := range slices.Backward(track.InTimeOrder()) {
		end, followed := next[key.role]
		if !followed || end == key.At.Seconds || track.Kind == "audio" || track.Kind == "sequences" {
			end = max(s.Length.Seconds, key.At.Seconds)
		}
		if key.For.Written == "" {
			key.End = end
		}
		if natural := s.LatestEnd(key); natural < key.End || key.For.Written == "" && !math.IsInf(natural, 1) {
			key.End = natural
		}
		next[key.role] = key.At.Seconds
	}
}

// Gain returns what its fades leave of a sound's volume, some seconds into a clip that lasts for some.
func (k *Key) Gain(seconds, lasts float64) float64 {
	return sequence.Faded(1, seconds, lasts-seconds, k.fadeIn, k.fadeOut)
}

// Speed returns how fast a key plays its sub-sequence.
func (k *Key) Speed() float64 { return k.speed }

// InnerTime returns the time within a key's sub-sequence that goes with a time of the key's own sequence.
func (k *Key) InnerTime(outer float64) float64 {
	return (outer-k.At.Seconds)*k.speed + k.offset.Seconds
}

// InTimeOrder returns the keys, earliest first. Those at one time are in the order written.
func (t *Track) InTimeOrder() []*Key {
	return slices.SortedStableFunc(slices.Values(t.Keys), func(a, b *Key) int { return cmp.Compare(a.At.Seconds, b.At.Seconds) })
}
