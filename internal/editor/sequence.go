package editor

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/stagecraft/stagecraft/cinematics"
	"github.com/stagecraft/stagecraft/flow"
	"github.com/stagecraft/stagecraft/internal/compile"
	"github.com/stagecraft/stagecraft/internal/core"
	"github.com/stagecraft/stagecraft/internal/edit"
	"github.com/stagecraft/stagecraft/internal/script"
	"github.com/stagecraft/stagecraft/internal/source"
	"github.com/stagecraft/stagecraft/internal/verbs"
)

// Sequence is one sequence of the text with its times worked out, as far as its mistakes allow. It lasts until the text
// changes. Times are in seconds.
//
// The methods that take a Document find keys where the text had them, so each must be the first to change its tracks.
type Sequence struct {
	Spec   *cinematics.Sequence
	Script *core.Script
	// File is "" if the sequence cannot be edited, and then it has no paths.
	File    string
	Path    edit.Path
	Tracks  []*Track // in the order written
	Markers []Marker // likewise
	// Length is how long it plays. The Written is "" if the keys decide that.
	Length Time

	linked   *compile.Linked
	file     *source.File
	document *edit.Document // as it was read
	markers  map[string]flow.Value
}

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
	Value flow.Expr
	Curve cinematics.Curve
	Loops bool
	// Who is a subtitle's speaker, or an animation's role.
	Who flow.Expr

	role   flow.Expr
	offset Time    // into a sub-sequence
	speed  float64 // of a sub-sequence
	source *flow.Source
}

// Marker is a named time of a Sequence.
type Marker struct {
	Name string
	At   Time
}

// Sequence returns the sequence of a name, or nil.
func (s *Session) Sequence(name string) *Sequence {
	linked := s.Project.Index.Linked
	if linked == nil {
		return nil
	}
	sequence := ReadSequence(linked, name)
	if sequence != nil && sequence.Spec.Source != nil {
		sequence.locate(s.File(sequence.Spec.Source.Start().File))
	}
	return sequence
}

// ReadSequence returns a sequence only to be shown, or nil if the project has none of that name.
func ReadSequence(linked *compile.Linked, name string) *Sequence {
	at := slices.IndexFunc(linked.Project.Sequences, func(spec cinematics.Sequence) bool { return spec.Name == name })
	script := linked.Program.Scripts.Find(name)
	if at < 0 || script == nil || script.Kind != flow.KindSequence {
		return nil
	}
	s := newSequence(linked, &linked.Project.Sequences[at])
	s.Script = script
	s.Length.Seconds, _ = linked.Sequencer.Extent(linked.Program, script)
	if s.Spec.Length != "" {
		s.Length = s.time(s.Spec.Length)
	}
	places := slices.DeleteFunc(slices.Clone(script.Place.Children), func(place *core.Place) bool { return place.Kind == "role" })
	for i, track := range s.Tracks[:min(len(s.Tracks), len(places))] {
		track.Place = places[i]
		for j, key := range track.Keys[:min(len(track.Keys), len(track.Place.Children))] {
			key.Place = track.Place.Children[j]
		}
		s.findEnds(track)
	}
	return s
}

func newSequence(linked *compile.Linked, spec *cinematics.Sequence) *Sequence {
	s := &Sequence{Spec: spec, linked: linked, markers: map[string]flow.Value{}}
	for _, marker := range spec.Markers {
		at := s.time(marker.At)
		s.Markers, s.markers[marker.Name] = append(s.Markers, Marker{marker.Name, at}), flow.Seconds(at.exact)
	}
	for _, track := range trackSpecs(spec) {
		s.Tracks = append(s.Tracks, s.readTrack(track))
	}
	return s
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
			Curve: fieldOf[cinematics.Curve](key, "Curve"), Loops: fieldOf[bool](key, "Loop"),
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

// locate finds the paths of the sequence and its parts in their file.
func (s *Sequence) locate(file *source.File) {
	d := edit.Open(file)
	path, found := d.PathOf(s.Spec.Source)
	if !found {
		return
	}
	s.File, s.Path, s.file, s.document = file.Name, path, file, d
	for i, spec := range trackSpecs(s.Spec) {
		track := s.Tracks[i]
		track.Path, _ = d.PathOf(fieldOf[*flow.Source](spec, "Source"))
		for _, key := range track.Keys {
			key.Path, _ = d.PathOf(key.source)
		}
	}
}

// SubSequence returns the sequence that a key plays, or nil.
func (s *Sequence) SubSequence(key *Key) *core.Script {
	inner := s.linked.Program.Scripts.Find(string(key.Value))
	if key.Track.Kind != "sequences" || inner == nil || inner.Kind != flow.KindSequence {
		return nil
	}
	return inner
}

// Speed returns how fast a key plays its sub-sequence.
func (k *Key) Speed() float64 { return k.speed }

// InnerTime returns the time within a key's sub-sequence that goes with a time of the key's own sequence.
func (k *Key) InnerTime(outer float64) float64 {
	return (outer-k.At.Seconds)*k.speed + k.offset.Seconds
}

// Track returns the first track that does something. If there is none, it returns one that is not written yet.
func (s *Sequence) Track(id TrackID) *Track {
	if at := slices.IndexFunc(s.Tracks, func(track *Track) bool { return track.TrackID == id }); at >= 0 {
		return s.Tracks[at]
	}
	return &Track{TrackID: id}
}

// InTimeOrder returns the keys, earliest first. Those at one time are in the order written.
func (t *Track) InTimeOrder() []*Key {
	return slices.SortedStableFunc(slices.Values(t.Keys), func(a, b *Key) int { return cmp.Compare(a.At.Seconds, b.At.Seconds) })
}

// KeyAt returns the last key of a track that is in the same tick as a time, or nil.
func (s *Sequence) KeyAt(track *Track, seconds float64) *Key {
	for _, key := range slices.Backward(track.Keys) {
		if s.linked.Program.Ticks(key.At.Seconds) == s.linked.Program.Ticks(seconds) {
			return key
		}
	}
	return nil
}

// Summary returns the fields of a key as they are written, but for its times and its curve.
func (s *Sequence) Summary(key *Key) string {
	if s.document == nil {
		return string(key.Value)
	}
	node, err := s.document.Node(key.Path)
	if err != nil {
		return string(key.Value)
	}
	var fields []string
	for i := range node.Children {
		if field := &node.Children[i]; field.Key != nil && !slices.Contains([]string{"at", "for", "ease", "handles"}, field.Key.Text) {
			fields = append(fields, strings.TrimPrefix(field.Key.Text+" ", "look ")+summary(s.file, field))
		}
	}
	return strings.Join(fields, ", ")
}

// Field returns a single value of a key as it is written, or "".
func (s *Sequence) Field(key *Key, name string) string {
	if s.document == nil {
		return ""
	}
	node, err := s.document.Node(key.Path.Key(name))
	if err != nil {
		return ""
	}
	return (&Form{file: s.file}).textOf(node)
}
